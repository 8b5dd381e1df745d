"""The points or the matrix that a question gives: drawn, stored and restored."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, product
from random import Random

from srmquiz.exact.points import Points
from srmquiz.exact.storage import Stored, restore_points
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.dissimilarities import Cluster, Dissimilarities

_PLANE = list(product(range(10), repeat=2))
"""What the shared stories suit."""
_NEAR, _FAR, _MOST_SHIFT = range(2, 10), range(10, 46), 50
_fraction = cache(Fraction)


def givens_of(table: Dissimilarities) -> dict[str, object]:
    if table.points:
        return {"points": table.points}
    numbers = range(1, len(table) + 1)
    rows = [[table.between(i, j) for j in numbers] for i in numbers]
    return {"observations": len(table), "dissimilarities": rows}


def table_in(givens: Mapping[str, Stored]) -> Dissimilarities:
    if "points" in givens:
        return Dissimilarities.of_points(restore_points(givens["points"]))
    return Dissimilarities.of_matrix(restore_points(givens["dissimilarities"]))


def entries(table: Dissimilarities) -> Iterator[Exact]:
    return (table.between(i, j) for i, j in combinations(range(1, len(table) + 1), 2))


def scattered(size: int, dim: int, rng: Random) -> Dissimilarities:
    if dim > 1:
        return _of_whole_points(sorted(rng.sample(_PLANE, size)))
    # Equal gaps would nearly always tie.
    gaps = rng.sample(range(1, size + 2), size - 1)
    return _of_whole_points([(x,) for x in accumulate(gaps, initial=rng.randint(1, 5))])


def side_by_side(size: int, rng: Random) -> Dissimilarities:
    """Points numbered across the plane in some direction, so that a run of them is a cluster."""
    across, up = rng.choice([(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2)])
    points = sorted(rng.sample(_PLANE, size), key=lambda p: across * p[0] + up * p[1])
    return _of_whole_points(points)


def matrix(size: int, rng: Random, merged: Sequence[Cluster] = ()) -> Dissimilarities:
    """No two entries are equal. Every linkage forms the `merged` clusters before any other."""
    pairs = list(combinations(range(1, size + 1), 2))
    inside = [pair for cluster in merged for pair in combinations(cluster, 2)]
    outside = [pair for pair in pairs if pair not in inside]
    # A height's size would show it, if every matrix had the same range.
    shift = rng.randrange(_MOST_SHIFT)
    drawn = rng.sample(_NEAR, len(inside)) + rng.sample(_FAR, len(outside))
    rows = [[0] * size for _ in range(size)]
    for (i, j), entry in zip(inside + outside, drawn, strict=True):
        rows[i - 1][j - 1] = rows[j - 1][i - 1] = entry + shift
    return Dissimilarities.of_matrix(rows)


def _of_whole_points(points: Sequence[Sequence[int]]) -> Dissimilarities:
    """Squared in whole numbers, since most that are drawn are passed over."""
    squares = [
        [sum((x - y) ** 2 for x, y in zip(a, b, strict=True)) for b in points] for a in points
    ]
    return Dissimilarities(_exact(squares), _exact(points))


def _exact(rows: Sequence[Sequence[int]]) -> Points:
    return tuple(tuple(map(_fraction, row)) for row in rows)
