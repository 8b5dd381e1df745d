"""The points or the matrix that a question gives: drawn, stored and restored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import comb
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.exact.storage import Stored, restore_points
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.dissimilarities import Cluster, Dissimilarities

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

_SIDE = 10
"""Of the plane that the shared stories suit."""
_PLANE, _GAPS = range(_SIDE**2), range(1, 13)
_STEPS = [np.array([*up, *(-step for step in up)]) for up in ([1, 2, 3, 4], [1], [1, 9, 10, 11])]
"""To a neighbouring entry, gap, or place in the plane."""
_NEAR, _FAR, _MOST_SHIFT = range(2, 10), range(10, 46), 50
_BEYOND, _WEIGHT = 12, 4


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


def dim_of(table: Dissimilarities) -> int:
    """0 for a matrix."""
    return len(table.points[0]) if table.points else 0


def entries(table: Dissimilarities) -> Iterator[Exact]:
    return (table.between(i, j) for i, j in combinations(range(1, len(table) + 1), 2))


@dataclass(frozen=True)
class Batch:
    """Many data sets in floats."""

    distances: Floats
    """By data set and two observations."""
    points: Floats
    """By data set, observation and coordinate. Matrices have no coordinates."""

    def table(self) -> Dissimilarities:
        """The first, exactly. Its entries or its coordinates are whole."""
        if self.points.size:
            points = self.points[0].tolist()
            return Dissimilarities.of_points([tuple(map(Fraction, point)) for point in points])
        return Dissimilarities.of_matrix(self.distances[0].astype(int).tolist())

    @cached_property
    def entries(self) -> Floats:
        """By pair and data set."""
        return self.distances[:, ~np.tri(self.distances.shape[1], dtype=bool)].T

    @cached_property
    def spread(self) -> Floats:
        return np.asarray(np.ptp(self.entries, axis=0))

    @property
    def is_distinct(self) -> Flags:
        return np.asarray(self.entries.all(axis=0))

    @property
    def city_blocks(self) -> Floats:
        return np.asarray(abs(_differences(self.points)).sum(axis=0))


def _differences(points: Floats) -> Floats:
    """By coordinate, data set and two observations."""
    axes = np.ascontiguousarray(points.transpose(2, 0, 1))
    return axes[..., None] - axes[..., None, :]


@dataclass(frozen=True)
class Source:
    """Makes a data set from a row of cells: entries, gaps on a line, or places in the plane."""

    size: int
    dim: int
    """0 for a matrix."""
    cells: Sequence[int]
    """To draw from, in rising order."""
    direction: tuple[int, int] = (_SIDE, 1)
    """Points are numbered across the plane this way."""
    fixed: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """Entries that are not drawn."""

    @property
    def width(self) -> int:
        return self.size if self.dim else comb(self.size, 2)

    def drawn(self, count: int, rng: np.random.Generator) -> Integers:
        return np.array(self.cells)[rng.integers(len(self.cells), size=(count, self.width))]

    def changed(self, cells: Integers, rng: np.random.Generator) -> Integers:
        """Each is nudged or drawn afresh."""
        steps = _STEPS[self.dim]
        nudged = cells + steps[rng.integers(len(steps), size=cells.shape)]
        is_nudged = (rng.random(cells.shape) < 0.5) & (nudged >= self.cells[0])
        return np.where(is_nudged & (nudged <= self.cells[-1]), nudged, self.drawn(len(cells), rng))

    def batch(self, cells: Integers) -> Batch:
        if self.dim:
            points = self._points(cells).astype(float)
            return Batch(np.sqrt((_differences(points) ** 2).sum(axis=0)), points)
        return Batch(self._matrices(cells).astype(float), np.empty((len(cells), self.size, 0)))

    def _points(self, cells: Integers) -> Integers:
        if self.dim == 1:
            return cells.cumsum(axis=1)[..., None]
        points = np.stack(np.divmod(cells, _SIDE), axis=-1)
        order = (points @ self.direction).argsort(axis=1, kind="stable")
        return np.asarray(points[np.arange(len(cells))[:, None], order])

    def _matrices(self, cells: Integers) -> Integers:
        upper = np.zeros((len(cells), self.size, self.size), np.int64)
        upper[:, ~np.tri(self.size, dtype=bool)] = cells
        for (i, j), entry in self.fixed.items():
            upper[:, i - 1, j - 1] = entry
        return upper + upper.transpose(0, 2, 1)


def scattered(size: int, dim: int) -> Source:
    return Source(size, dim, _PLANE if dim > 1 else _GAPS)


def side_by_side(size: int, rng: Random) -> Source:
    """Points numbered across the plane in some direction, so that a run of them is a cluster."""
    direction = rng.choice([(1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (1, 2)])
    return Source(size, 2, _PLANE, direction)


def matrices_around(size: int, values: Sequence[int]) -> Source:
    """The values themselves come oftener, since most heights are entries."""
    around = range(max(values[0] - _BEYOND, 1), values[-1] + _BEYOND)
    return Source(size, 0, sorted([*around, *list(values) * _WEIGHT]))


def matrices_that_form(clusters: Sequence[Cluster], rng: Random) -> Source:
    """Every linkage forms these clusters before any other."""
    shift = rng.randrange(_MOST_SHIFT)
    inside = [pair for cluster in clusters for pair in combinations(cluster, 2)]
    near = (entry + shift for entry in rng.sample(_NEAR, len(inside)))
    fixed = dict(zip(inside, near, strict=True))
    return Source(sum(map(len, clusters)), 0, [entry + shift for entry in _FAR], fixed=fixed)
