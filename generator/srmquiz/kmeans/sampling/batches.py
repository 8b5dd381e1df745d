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
Event: TypeAlias = Literal["repeat", "tie", "empty"]

LARGEST_CLUSTER = 6
"""Keeps the denominators of the means friendly."""
COORDINATES = {1: range(1, 25), 2: range(10)}
_WHOLE = [Fraction(n) for n in range(COORDINATES[1].stop)]
_UNIT = lcm(*range(1, LARGEST_CLUSTER + 1))
"""In so many parts of 1, every mean is whole."""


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
        return np.asarray(np.linalg.norm(np.diff(self.centers, axis=0), axis=3))

    @cached_property
    def wcss(self) -> Floats:
        """By iteration from 1, and run."""
        explained = np.einsum("trk,trkd->tr", self.sizes, self.centers[1:] ** 2)
        return np.asarray((self.points**2).sum(axis=(1, 2)) - explained)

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
    scaled = np.ascontiguousarray(points.T * _UNIT, dtype=np.int32)
    if starts.ndim == 2:
        members = np.arange(k)[:, None, None] == starts.T
        centers, _ = _means(scaled, members)
    else:
        members = np.zeros((k, size, count), dtype=bool)
        centers = np.ascontiguousarray(starts.T * _UNIT, dtype=np.int32)
    path = np.empty((when.stop, dim, k, count), dtype=np.int32)
    counts = np.empty((when.stop - 1, k, count), dtype=np.int64)
    path[:] = centers
    alive: Integers = np.arange(count)
    is_met = np.zeros(count, dtype=bool)
    for t in range(1, when.stop):
        distances = ((scaled[:, None] - centers[:, :, None]) ** 2).sum(axis=0, dtype=np.int32)
        nearest = distances == distances.min(axis=0)
        previous, members = members, nearest.copy()
        for j in range(1, k):
            members[j] &= ~nearest[:j].any(axis=0)
        centers, sizes = _means(scaled, members)
        path[t:, ..., alive], counts[t - 1 :, :, alive] = centers, sizes
        events = {
            "repeat": (members == previous).all(axis=(0, 1)),
            "tie": (members != nearest).any(axis=(0, 1)),
            "empty": (sizes == 0).any(axis=0),
        }
        is_found = events.pop(event)
        is_fit = ~np.logical_or(*events.values()) & (sizes <= LARGEST_CLUSTER).all(axis=0)
        if t in wanted:
            is_fit &= members[np.array(wanted[t]) - 1, np.arange(size)].all(axis=0)
        is_met[alive[is_fit & is_found]] = t in when
        going = np.flatnonzero(is_fit & ~is_found)
        alive, members = alive[going], members.take(going, axis=-1)
        scaled, centers = scaled.take(going, axis=-1), centers.take(going, axis=-1)
        if not len(alive):
            break
    return Candidates(
        points[is_met],
        starts[is_met],
        path[..., is_met].transpose(0, 3, 2, 1) / _UNIT,
        counts[..., is_met].transpose(0, 2, 1),
    )


def _means(scaled: NDArray[np.int32], members: NDArray[np.bool_]) -> tuple[NDArray[np.int32], ...]:
    sizes = members.sum(axis=1, dtype=np.int32)
    return (scaled[:, None] * members).sum(axis=2, dtype=np.int32) // np.maximum(sizes, 1), sizes


def as_run(points: Integers, start: Integers) -> Run:
    """From a row of labels, or from a table of centers."""
    if start.ndim == 1:
        return Run(Problem(as_points(points), labels=tuple((start + 1).tolist())))
    return Run(Problem(as_points(points), centers=as_points(start)))


def as_points(rows: Integers) -> Points:
    return tuple([tuple([_WHOLE[x] for x in row]) for row in rows.tolist()])
