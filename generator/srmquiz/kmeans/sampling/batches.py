"""Lloyd's algorithm on many small data sets at once, to find those worth working exactly.

It only proposes: every run that a question uses is worked again by the exact engine.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.stopping import Measure

Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Event: TypeAlias = Literal["repeat", "tie", "empty"]

ROUNDING = 1e-9
"""Estimates that differ by less are taken to be equal."""
LARGEST_CLUSTER = 6
"""Keeps the denominators of the means friendly."""
COORDINATES = {1: range(1, 25), 2: range(10)}
_WHOLE = [Fraction(n) for n in range(COORDINATES[1].stop)]
_UNIT = lcm(*range(1, LARGEST_CLUSTER + 1))
"""In so many parts of 1, every mean is whole."""
_FIELD = 10
"""Enough bits for the sum of one coordinate over a data set."""
_SHIFTS = _FIELD * np.arange(3, dtype=np.int32)[:, None, None]


@dataclass(frozen=True)
class Candidates:
    """Runs that passed the screen. After the event that it looked for, no center moves."""

    points: Integers
    """By run, observation and coordinate."""
    starts: Integers
    """For each run, a row of labels from 0, or a table of centers."""
    centers: Floats
    """By iteration from 0, run, cluster and coordinate."""
    sizes: Integers
    """By iteration from 1, run and cluster."""

    def runs(self, chosen: NDArray[np.bool_] | None = None) -> Iterator[Run]:
        rows = slice(None) if chosen is None else chosen
        return map(as_run, self.points[rows], self.starts[rows])

    @cached_property
    def movements(self) -> Floats:
        """By iteration from 1, run and cluster."""
        shifts = self.centers[1:] - self.centers[:-1]
        return np.asarray(np.sqrt(np.einsum("trkd,trkd->trk", shifts, shifts)))

    @cached_property
    def wcss(self) -> Floats:
        """By iteration from 1, and run."""
        explained = np.einsum("trk,trkd->tr", self.sizes, self.centers[1:] ** 2)
        return np.asarray((self.points**2).sum(axis=(1, 2)) - explained)

    def only(self, chosen: NDArray[np.bool_]) -> "Candidates":
        return Candidates(
            self.points[chosen], self.starts[chosen], self.centers[:, chosen], self.sizes[:, chosen]
        )

    def squares(self, t: int) -> Floats:
        """The squared distances in iteration t, by run, observation and cluster."""
        gaps = self.points[:, :, None] - self.centers[t - 1, :, None]
        return np.asarray(np.einsum("rikd,rikd->rik", gaps, gaps))

    def two_least_squares(self, t: int) -> Floats:
        """Those to the nearest center and to the next, each by run and observation."""
        return np.moveaxis(np.sort(self.squares(t)), 2, 0)[:2]

    def labels(self, t: int) -> Integers:
        """From 0, by run and observation. They are sound only where iteration t has no tie."""
        return np.asarray(self.squares(t).argmin(axis=2))

    def until(self, t: int) -> "Candidates":
        rows = np.minimum(np.arange(t + 1), len(self.sizes))
        return Candidates(self.points, self.starts, self.centers[rows], self.sizes[rows[1:] - 1])

    def measured(self, measure: Measure) -> Floats:
        """By iteration and run. The relative improvement has no row for iteration 1."""
        match measure:
            case "max":
                return np.asarray(self.movements.max(axis=2))
            case "total":
                return np.asarray(self.movements.sum(axis=2))
            case "squared":
                return np.asarray((self.movements**2).sum(axis=2))
        return 1 - self.wcss[1:] / self.wcss[:-1]

    def last(self, measure: Measure) -> Floats:
        return np.asarray(self.measured(measure)[-1])


def screen(
    points: Integers,
    starts: Integers,
    k: int,
    event: Event,
    when: range,
    wanted: Mapping[int, Labels],
) -> Candidates:
    """The runs in which the first of the three events is this one, at an iteration in `when`."""
    count, size, dim = points.shape
    # The runs lie along the last axis, because numpy is slow to reduce a short one.
    whole = np.ascontiguousarray(points.T, dtype=np.int32)
    # Each observation is also packed into one number with a 1, so that one sum totals and counts.
    packed = sum((axis << _FIELD * at for at, axis in enumerate(whole, 1)), np.int32(1))
    columns = np.concatenate([whole * _UNIT, [packed]])
    numbers = np.arange(k, dtype=np.int32)[:, None, None]
    if starts.ndim == 2:
        members = numbers == starts.T
        centers, _ = _means(columns, members)
    else:
        members = np.zeros((k, size, count), dtype=bool)
        centers = np.ascontiguousarray(starts.T * _UNIT, dtype=np.int32)
    alive: Integers = np.arange(count)
    first, steps = centers, []
    ends = np.zeros(count, dtype=np.int64)
    for t in range(1, when.stop):
        distances = np.square(columns[0] - centers[0, :, None])
        for axis in range(1, dim):
            distances += np.square(columns[axis] - centers[axis, :, None])
        previous, members = members, distances == np.minimum.reduce(distances)
        is_tied = np.zeros(len(alive), dtype=bool)
        for j in range(1, k):
            placed = members[0] if j == 1 else np.logical_or.reduce(members[:j])
            twice = members[j] & placed
            members[j] ^= twice
            is_tied |= np.logical_or.reduce(twice)
        centers, sizes = _means(columns, members)
        steps.append((alive, centers, sizes))
        events = {
            "repeat": np.logical_and.reduce((members == previous).reshape(k * size, -1)),
            "tie": is_tied,
            "empty": np.minimum.reduce(sizes) == 0,
        }
        is_found = events.pop(event)
        is_fit = ~np.logical_or(*events.values()) & (np.maximum.reduce(sizes) <= LARGEST_CLUSTER)
        if t in wanted:
            is_fit &= members[np.array(wanted[t]) - 1, np.arange(size)].all(axis=0)
        if t in when:
            ends[alive[is_fit & is_found]] = t
        (going,) = (is_fit & ~is_found).nonzero()
        if not len(going) or t + 1 == when.stop:
            break
        alive, members = alive[going], members.take(going, axis=-1)
        columns, centers = columns.take(going, axis=-1), centers.take(going, axis=-1)
    (met,) = ends.nonzero()
    # The steps are laid end to end. Each run reads its own column of each, and then keeps its last.
    ids = np.concatenate([t * count + step[0] for t, step in enumerate(steps, 1)])
    at = ids.searchsorted(np.minimum(np.arange(1, when.stop)[:, None], ends[met]) * count + met)
    later, counts = (np.concatenate([s[i] for s in steps], axis=-1).T[at] for i in (1, 2))
    path = np.concatenate([[first.T[met]], later]) / _UNIT
    return Candidates(points[met], starts[met], path, counts.astype(np.int64))


def _means(columns: NDArray[np.int32], members: NDArray[np.bool_]) -> tuple[NDArray[np.int32], ...]:
    sums = np.add.reduce(columns[-1] * members, axis=1, dtype=np.int32)
    fields = sums >> _SHIFTS[: len(columns)] & (1 << _FIELD) - 1
    return fields[1:] * _UNIT // np.maximum(fields[0], 1), fields[0]


def are_distinct(tables: Integers) -> Flags:
    """For each table of points, whether it has none twice."""
    cells = tables @ COORDINATES[tables.shape[2]].stop ** np.arange(tables.shape[2])
    return np.asarray(np.diff(np.sort(cells)).all(axis=1))


def as_run(points: Integers, start: Integers) -> Run:
    """From a row of labels, or from a table of centers."""
    if start.ndim == 1:
        return Run(Problem(as_points(points), labels=tuple((start + 1).tolist())))
    return Run(Problem(as_points(points), centers=as_points(start)))


def as_points(rows: Integers) -> Points:
    return tuple([tuple([_WHOLE[x] for x in row]) for row in rows.tolist()])
