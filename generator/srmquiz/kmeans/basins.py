"""With two centers and the first one fixed, where the run ends for each start of the second."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from srmquiz.exact.points import Point, Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.partitions import whole
from srmquiz.kmeans.problem import Problem

STEPS = (160, 120)
_REACH = (Fraction(1), Fraction(5, 6))


@dataclass(frozen=True)
class BasinMap:
    low: Point
    high: Point
    rows: list[list[State]]
    """From the bottom up; a line has one row."""


def basin_map(points: Points, first: Point) -> BasinMap:
    """Over a window twice as wide as the data."""
    axes = list(zip(*points, strict=True))
    span = max(max(axis) - min(axis) for axis in axes)
    ticks = [
        [
            (min(axis) + max(axis)) / 2 + span * reach * Fraction(2 * n - steps, steps)
            for n in range(steps + 1)
        ]
        for axis, reach, steps in zip(axes, _REACH, STEPS, strict=False)
    ]
    seconds = tuple(
        (x, *y) for y in ([(y,) for y in ticks[1]] if ticks[1:] else [()]) for x in ticks[0]
    )
    known: dict[bytes, State] = {}
    ends = []
    for second, signature in zip(seconds, _signatures(points, first, seconds), strict=True):
        if signature not in known:
            known[signature] = Run(Problem(points, (first, second))).last
        ends.append(known[signature])
    width = len(ticks[0])
    return BasinMap(
        seconds[0], seconds[-1], [ends[at : at + width] for at in range(0, len(ends), width)]
    )


def _signatures(points: Points, first: Point, seconds: Points) -> list[bytes]:
    """Starts with the same signature end alike, so only one of them need be run.

    The first assignment decides a run, unless it leaves a cluster empty. The other center then
    moves to the mean of all the data, and the second assignment decides.
    """
    grid = whole(geometry.on_grid((*points, first, geometry.mean(points), *seconds))[0])
    data, centers = grid[: len(points)], grid[len(points) :]
    squares = ((centers[:, None] - data[None]) ** 2).sum(axis=2)
    to_first, to_mean, to_second = squares[0], squares[1], squares[2:]
    taken = to_second < to_first
    taken_later = (to_second < to_mean) & ~taken.any(axis=1, keepdims=True)
    return [row.tobytes() for row in np.hstack([taken, taken_later]).astype(np.bool_)]
