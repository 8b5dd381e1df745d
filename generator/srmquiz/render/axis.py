"""Places values along one side of a figure."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain, pairwise
from typing import TypeAlias

from srmquiz.quiz.figures import StoredPoints
from srmquiz.render.lettering import widest

Spot: TypeAlias = tuple[float, ...]
Ticks: TypeAlias = list[tuple[float, str]]
_TICK_FONT = 8


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    @property
    def scale(self) -> float:
        return abs((self.end - self.start) / (self.high - self.low))

    def ticks(self, most: int) -> Ticks:
        """Round values, as (position, label)."""
        rough = (self.high - self.low) / most
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * 0.999)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1)
        return [(self(n * step), f"{n * step:.10g}".replace("-", "−")) for n in counts]

    def ticks_across(self, most: int, overhang: float) -> Ticks:
        """Those whose labels fit side by side, and pass neither end by more than `overhang`."""

        def inside(ticks: Ticks) -> Ticks:
            return [
                (at, label)
                for at, label in ticks
                if widest([label], _TICK_FONT) / 2 <= min(at - self.start, self.end - at) + overhang
            ]

        finest = inside(self.ticks(most))
        rounder = (inside(self.ticks(count)) for count in range(most - 1, 1, -1))
        thinned = (finest[::stride] for stride in range(2, len(finest)))
        return next(filter(_are_apart, chain([finest], rounder, thinned)), finest[:1])


def _are_apart(ticks: Ticks) -> bool:
    room = widest([label for _, label in ticks], _TICK_FONT) + 3
    return len(ticks) > 1 and all(b - a >= room for (a, _), (b, _) in pairwise(ticks))


def room_beside(ticks: Ticks) -> int:
    """What an upright axis needs on its left for these labels."""
    return math.ceil(widest([label for _, label in ticks], _TICK_FONT) + 5)


@lru_cache(maxsize=4096)
def _as_float(stored: str) -> float:
    return float(Fraction(stored))


def spots_of(points: StoredPoints) -> list[Spot]:
    return [tuple(map(_as_float, point)) for point in points]


def extents(spots: Sequence[Spot], margin: float) -> list[tuple[float, float]]:
    """Equally long on every axis, so that distances look as they are."""
    axes = list(zip(*spots, strict=True))
    farthest = max(abs(x) for axis in axes for x in axis)
    longest = max(max(axis) - min(axis) for axis in axes) or farthest or 2
    reach = max(longest, farthest * 1e-8) * (0.5 + margin)
    middles = [(min(axis) + max(axis)) / 2 for axis in axes]
    return [(middle - reach, middle + reach) for middle in middles]
