"""One set of points, and five neighbouring clusterings that different starts make of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.sampling.batches import COORDINATES, LARGEST_CLUSTER, Integers
from srmquiz.kmeans.sampling.runs import point_sets

_STARTS, _LINES = 600, 400
_MIDDLE = range(4, 21)


@dataclass(frozen=True)
class Neighbourhood:
    points: Points
    starts: dict[Labels, Integers]
    """For each clustering, the starts that make it in iteration 1 with no tie."""


def neighbourhoods(draw: Draw) -> Iterator[Neighbourhood]:
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    k, dim, axis = draw.slot.k, draw.slot.dim, COORDINATES[draw.slot.dim]
    cells = np.unique(np.sort(rng.integers(len(axis) ** dim, size=(_STARTS, k))), axis=0)
    starts = np.stack(np.unravel_index(cells, (len(axis),) * dim), axis=-1) + axis.start
    for points in _crowded_lines(draw) if dim == 1 else point_sets(draw):
        squares = squares_to(points, starts)
        labels = squares.argmin(axis=2)
        sizes = (labels[..., None] == np.arange(k)).sum(axis=1)
        ties = (squares == squares.min(axis=2, keepdims=True)).sum(axis=2) > 1
        fit = (sizes.min(axis=1) > 0) & (sizes.max(axis=1) <= LARGEST_CLUSTER) & ~ties.any(axis=1)
        made: dict[Labels, list[int]] = {}
        for index, row in zip(
            np.flatnonzero(fit).tolist(), (labels[fit] + 1).tolist(), strict=True
        ):
            made.setdefault(tuple(row), []).append(index)
        if five := _five_together(list(made), draw.rng):
            yield Neighbourhood(points, {each: starts[made[each]] for each in five})


def _crowded_lines(draw: Draw) -> Iterator[Points]:
    """Close enough together for several observations to be near one boundary."""
    for _ in range(_LINES):
        yield tuple((Fraction(x),) for x in sorted(draw.rng.sample(_MIDDLE, draw.slot.size)))


def squares_to(points: Points, starts: Integers) -> Integers:
    """By start, by observation and by center."""
    whole = np.array([[x.numerator for x in point] for point in points])
    squares: Integers = ((whole[None, :, None] - starts[:, None]) ** 2).sum(axis=3)
    return squares


def _five_together(clusterings: list[Labels], rng: Random) -> list[Labels]:
    """One at random, then each time the nearest to those chosen."""
    if len(clusterings) < 5:
        return []
    rest = rng.sample(clusterings, len(clusterings))
    chosen, apart = [rest.pop()], dict.fromkeys(rest, 0)
    while len(chosen) < 5:
        for labels in apart:
            apart[labels] += len(geometry.switched(labels, chosen[-1]))
        chosen.append(min(apart, key=apart.__getitem__))
        del apart[chosen[-1]]
    return chosen
