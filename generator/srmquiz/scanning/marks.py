"""What the ink in a page's bubbles and boxes says."""

from typing import Literal, TypeAlias

import numpy as np

from srmquiz.scanning.corners import Floats
from srmquiz.scanning.ink import SCALE, Ink
from srmquiz.scanning.rings import Snapped, patches
from srmquiz.sheets.layout import Box

Mark: TypeAlias = Literal["empty", "solid", "filled", "unsure", "hidden"]
"""A solid mark is one that even a black-and-white scan kept whole."""

_REACH = 14
_Y, _X = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1] / SCALE
_DISTANCE = np.hypot(_X, _Y)
_INSIDE = _DISTANCE <= 1.6
_EIGHTH = np.round(np.arctan2(_Y, _X) / (np.pi / 4)) % 8
_OUTSIDE = [(_DISTANCE >= 3.4) & (n == _EIGHTH) for n in range(8)]
_EMPTY, _LIGHTEST, _ALWAYS_DARK_ENOUGH = (0.05, 0.08), 0.12, 0.27


def marks_of(ink: Ink, rows: list[Snapped]) -> list[list[Mark]]:
    """Each bubble is judged beside the page's empty ones and the student's usual mark."""
    if not rows:
        return []
    squares = patches(ink, np.concatenate([row.middles for row in rows]), _REACH)
    clarity = np.concatenate([row.clarity for row in rows])
    inside = squares[:, _INSIDE]
    inside = inside - min(0.1, np.quantile(inside.mean(1), 0.25))
    level, darkest = inside.mean(1), np.quantile(inside, 0.92, axis=1)
    usual = np.median(level[level > _LIGHTEST]) if (level > _LIGHTEST).sum() > 2 else 1
    is_dark = level > np.clip(0.55 * usual, _LIGHTEST, _ALWAYS_DARK_ENOUGH)
    is_even = (inside > 0.45 * darkest[:, None]).mean(1) > 0.68
    # Strokes that cross a mark out leave it on opposite sides, which a careless fill does not.
    beyond = np.array([np.sort(squares[:, part])[:, -2] for part in _OUTSIDE[1::2]])
    is_crossed = np.minimum(beyond[:2], beyond[2:]).max(0) > np.maximum(0.15, 0.35 * darkest)
    sides = np.array([squares[:, part].max(1) for part in _OUTSIDE[::4]])
    is_crossed |= sides.min(0) > np.maximum(0.25, 0.65 * darkest)
    is_filled = is_dark & is_even & ~is_crossed
    is_empty = (level < np.clip(0.15 * usual, *_EMPTY)) & (darkest < 0.18)
    is_on_paper = np.median(squares[:, _DISTANCE >= 3.4], axis=1) < 0.3 * level
    kinds: list[tuple[Mark, object]] = [
        ("empty", is_empty & (clarity > 0.5)),
        ("hidden", is_empty | (is_dark & ~is_on_paper)),
        ("solid", is_filled & (level > 0.85)),
        ("filled", is_filled),
    ]
    marks: list[Mark] = ["unsure"] * len(level)
    for mark, where in reversed(kinds):
        for n in np.flatnonzero(np.asarray(where)):
            marks[n] = mark
    each = iter(marks)
    return [[next(each) for _ in row.middles] for row in rows]


def is_surely_empty(ink: Ink, box: Box, shift: Floats) -> bool:
    """Its whole frame is seen, and there is no ink in it."""
    reach, gap = 2 * SCALE, 4
    left, top = (np.array(box[:2]) * SCALE + shift).astype(int) - reach
    width, height = round(box.width * SCALE), round(box.height * SCALE)
    area = ink[max(top, 0) : top + height + 2 * reach, max(left, 0) : left + width + 2 * reach]
    if area.shape != (height + 2 * reach, width + 2 * reach):
        return False
    across, down = area.mean(0), area.mean(1)
    x = int((across[: 2 * reach] + across[width:]).argmax())
    y = int((down[: 2 * reach] + down[height:]).argmax())
    inside = area[y + gap : y + height - gap + 1, x + gap : x + width - gap + 1]
    lines = [area[max(at - 3, 0) : at + 4, x + gap : x + width - gap] for at in (y, y + height)]
    frame, paper = np.concatenate([line.max(0) for line in lines]), np.median(inside)
    is_framed = frame.min() - paper > max(0.04, 0.4 * (np.median(frame) - paper))
    return bool(is_framed and (inside > paper + 0.08).sum() < 3)
