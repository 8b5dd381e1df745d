"""One set of points, and five neighbouring clusterings that different starts make of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from random import Random

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans.sampling.batches import LARGEST_CLUSTER, Integers
from srmquiz.kmeans.sampling.runs import CELLS, point_sets

_STARTS, _LINES = 2400, 400
_FIVES = 3
_MIDDLE = range(4, 21)


@dataclass(frozen=True)
class Neighbourhood:
    points: Points
    starts: dict[Labels, Integers]
    """For each clustering, the starts that make it in iteration 1 with no tie."""


def neighbourhoods(draw: Draw) -> Iterator[Neighbourhood]:
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    k, dim, grid = draw.slot.k, draw.slot.dim, CELLS[draw.slot.dim]
    cells = np.sort(rng.integers(len(grid), size=(_STARTS, k)))
    starts, numbers = grid[cells], np.arange(1, k + 1, dtype=np.int8)[:, None, None]
    for points in _crowded_lines(draw) if dim == 1 else point_sets(draw):
        to_cells = squares_to(points, grid[None])[0].astype(np.int16)
        # The rows of a short axis are slow to reduce, so each center has an array of its own.
        by_center = np.array([to_cells.take(each, axis=1) for each in cells.T])
        is_nearest = by_center == by_center.min(axis=0)
        sizes = is_nearest.sum(axis=1, dtype=np.int8)
        fit = (sizes.min(axis=0) > 0) & (sizes.max(axis=0) <= LARGEST_CLUSTER)
        fit &= sizes.sum(axis=0) == len(points)
        labels = (is_nearest.compress(fit, axis=2) * numbers).sum(axis=0, dtype=np.int8).T
        codes = labels @ (k + 1) ** np.arange(len(points))
        distinct, firsts = np.unique(codes, return_index=True)
        made = dict(zip(map(tuple, labels[firsts].tolist()), distinct, strict=True))
        fitting = starts.compress(fit, axis=0)
        for _ in range(_FIVES if len(made) >= 5 else 0):
            five = _five_together(list(made), draw.rng)
            yield Neighbourhood(
                points, {each: fitting.compress(codes == made[each], axis=0) for each in five}
            )


def _crowded_lines(draw: Draw) -> Iterator[Points]:
    """Close enough together for several observations to be near one boundary."""
    for _ in range(_LINES):
        yield tuple((Fraction(x),) for x in sorted(draw.rng.sample(_MIDDLE, draw.slot.size)))


def squares_to(points: Points, starts: Integers) -> Integers:
    """By start, by observation and by center."""
    whole = np.array([[x.numerator for x in point] for point in points])
    axes = range(whole.shape[1])
    gaps = (whole[None, :, None, axis] - starts[:, None, :, axis] for axis in axes)
    return np.asarray(reduce(np.add, (gap**2 for gap in gaps)))


def _five_together(clusterings: list[Labels], rng: Random) -> list[Labels]:
    """One at random, then each time the nearest to those chosen."""
    table = np.array(rng.sample(clusterings, len(clusterings)))
    chosen, apart = [0], np.zeros(len(table))
    while len(chosen) < 5:
        apart += (table != table[chosen[-1]]).sum(axis=1) ** 2
        apart[chosen[-1]] = np.inf
        chosen.append(int(apart.argmin()))
    return list(map(tuple, table[chosen].tolist()))
