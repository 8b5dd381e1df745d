"""Snap rows to their printed rings, which curl and creases move from where the corners put them."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.scanning.corners import Floats
from srmquiz.scanning.ink import SCALE, Ink
from srmquiz.sheets.layout import RADIUS, Bubble

Pixels: TypeAlias = NDArray[np.int64]

_ROW_REACH, _FAR_REACH, _RING_REACH, _OUTSIDE = 10, 16, 2, RADIUS + 0.85
_FAINTEST_PRINT = 0.03
_SLOPES = (-0.06, 0.06, -0.12, 0.12)


@dataclass(frozen=True)
class Snapped:
    middles: Pixels
    clarity: Floats
    """Of each ring, where 1 is the page's usual ring and 0 is none."""


class Rings:
    """Follows the paper outwards from the corners, so that no row slips onto its neighbour."""

    def __init__(self, ink: Ink, corners: list[tuple[float, float]]) -> None:
        self._likeness = _ring_likeness(ink)
        self._anchors = [np.array(corner) * SCALE for corner in corners]
        self._shifts = [np.zeros(2) for _ in corners]
        self._usual = _FAINTEST_PRINT

    def snap(self, rows: list[tuple[Bubble, ...]]) -> list[Snapped]:
        if not rows:
            return []
        printed = [np.array([(one.x, one.y) for one in row]) * SCALE for row in rows]
        peaks = self._around(np.concatenate(printed).astype(int), 14).max((1, 2))
        self._usual = max(_FAINTEST_PRINT, float(np.quantile(peaks, 0.4)))
        centres = np.array([row.mean(0) for row in printed])
        distance = np.linalg.norm(centres[:, None] - np.array(self._anchors), axis=2).min(1)
        done: dict[int, Snapped] = {}
        while len(done) < len(rows):
            n = min(set(range(len(rows))) - set(done), key=distance.__getitem__)
            expected = printed[n] + self.shift_at(centres[n])
            row = self._snapped(expected, _ROW_REACH)
            if np.median(row.clarity) < 0.7 and distance[n] > 15 * SCALE:
                far = self._snapped(expected, _FAR_REACH)
                row = far if np.median(far.clarity) > 0.7 else row
            done[n] = row
            if np.median(row.clarity) > 0.6:
                self._anchors.append(centres[n])
                self._shifts.append(np.median(row.middles - printed[n], axis=0))
                distance = np.minimum(distance, np.linalg.norm(centres - centres[n], axis=1))
        return [done[n] for n in range(len(rows))]

    def shift_at(self, point: Floats) -> Floats:
        weights = 1 / (np.linalg.norm(np.array(self._anchors) - point, axis=1) + SCALE) ** 4
        shift: Floats = weights @ np.array(self._shifts) / weights.sum()
        return shift

    def has_slipped(self, rows: list[Snapped]) -> bool:
        """Whether neighbours moved apart, or stray rings stand by a row that lacks its own."""
        if not rows:
            return False
        places, shifts = np.array(self._anchors), np.array(self._shifts)
        apart, moved = (np.linalg.norm(each[:, None] - each, axis=2) for each in (places, shifts))
        if (moved > 1.5 * SCALE + 0.12 * apart).any():
            return True
        claimed = np.concatenate([row.middles for row in rows])
        for row in rows:
            if (lacking := row.clarity < 0.3).any():
                for axis in (0, 1):
                    near = claimed[abs(claimed - row.middles[lacking][0])[:, 1 - axis] < 3 * SCALE]
                    if self._has_strays(near, claimed):
                        return True
        return False

    def _has_strays(self, near: Pixels, claimed: Pixels) -> bool:
        steps = np.array([(7, 0), (-7, 0), (0, 7), (0, -7)]) * SCALE
        beside = (near[:, None] + steps).reshape(-1, 2)
        free = beside[abs(beside[:, None] - claimed).max(2).min(1) > 4 * SCALE]
        return bool((self._around(free, 5) > 0.7 * self._usual).any())

    def _snapped(self, expected: Floats, reach: int) -> Snapped:
        """Straight if every ring is then clear, and otherwise at the slope that fits best."""
        straight = self._slid(expected, reach)
        if straight.clarity.min() > 0.75:
            return straight
        sideways = (expected - expected.mean(0))[:, ::-1]
        sloped = [self._slid(expected + slope * sideways, reach) for slope in _SLOPES]
        return max([straight, *sloped], key=lambda row: row.clarity.clip(0, 1).sum())

    def _slid(self, expected: Floats, reach: int) -> Snapped:
        middles = np.floor(expected).astype(int)
        # Capped, so that one heavy mark cannot outvote the rings.
        votes = self._around(middles, reach).clip(0, 1.2 * self._usual).sum(0)
        middles += _peaks(votes[None])
        own = self._around(middles, _RING_REACH)
        clarity = own.max((1, 2)).astype(float) / self._usual
        return Snapped(middles + _peaks(own) * (clarity[:, None] > 0.5), clarity)

    def _around(self, middles: Pixels, reach: int) -> Ink:
        return patches(self._likeness, middles, reach)


def patches(plane: Ink, middles: Pixels, reach: int) -> Ink:
    steps = np.arange(-reach, reach + 1)
    ys = (middles[:, 1, None] + steps).clip(0, plane.shape[0] - 1)
    xs = (middles[:, 0, None] + steps).clip(0, plane.shape[1] - 1)
    squares: Ink = plane[ys[:, :, None], xs[:, None, :]]
    return squares


def _peaks(squares: Ink) -> Pixels:
    count, side, _ = squares.shape
    y, x = np.divmod(squares.reshape(count, -1).argmax(1), side)
    return np.asarray(np.column_stack([x, y]) - side // 2, np.int64)


def _ring_likeness(ink: Ink) -> Ink:
    """How much darker a circle round each pixel is than just outside, in its weakest quarter."""
    pad, (height, width) = 4 * SCALE, ink.shape
    padded = np.pad((ink.clip(-1, 1) * 255).astype(np.int16), pad)

    def moved(radius: float, angle: float) -> NDArray[np.int16]:
        x, y = (pad + round(radius * SCALE * turn(angle)) for turn in (np.cos, np.sin))
        return padded[y : y + height, x : x + width]

    weakest = np.full(ink.shape, 4 * 255, np.int16)
    # Only round the diagonals, since the next rings stand close above, below and beside.
    for quarter in np.radians(np.add.outer([45, 135, 225, 315], [-24, -8, 8, 24])):
        total = np.zeros_like(weakest)
        for angle in quarter:
            total += moved(RADIUS, angle)
            total -= moved(_OUTSIDE, angle)
        np.minimum(weakest, total, out=weakest)
    return weakest.astype(np.float32) / np.float32(4 * 255)
