"""Small data sets whose runs have no tie and no empty cluster, unless one is asked for.

Candidates are screened in numpy batches of integers. The screen only proposes: every run that
it yields is worked again by the exact engine.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from math import lcm
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Problem
from srmquiz.quiz.model import Difficulty

Integers: TypeAlias = NDArray[np.int64]

LARGEST_CLUSTER = 6
"""Keeps the denominators of the means friendly."""
LONGEST_RUN = 6
COORDINATES = {1: range(1, 25), 2: range(10)}
_WHOLE = [Fraction(n) for n in range(COORDINATES[1].stop)]
# Most questions need only the first few candidates, and a rare outcome needs thousands.
_BATCHES = (48, 128, *[512] * 60)


Event: TypeAlias = Literal["repeat", "tie", "empty"]


def usual_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return {"easy": (7, 2), "medium": (8, 3), "hard": (8, 3)}[difficulty]
    return {"easy": (5, 2), "medium": (5, 2), "hard": (7, 2)}[difficulty]


def most_passes(draw: Draw) -> int:
    """How many assignments fit in six minutes by hand."""
    return draw.by_difficulty(3, 4 if draw.slot.dim == 1 else 3, 4)


def splits_of_a_line(size: int, k: int) -> list[Labels]:
    """Every way to cut sorted 1-D data into k clusters, in ascending order of labels."""
    return sorted(
        tuple(1 + sum(index >= cut for cut in cuts) for index in range(size))
        for cuts in combinations(range(1, size), k - 1)
    )


def runs(draw: Draw, settles: range, from_labels: bool = False) -> Iterator[Run]:
    """Runs whose labels first repeat at an iteration in `settles`."""
    return runs_meeting(draw, "repeat", settles, from_labels)


def runs_with_a_small_move(draw: Draw, settles: range, t: int, below: int) -> Iterator[Run]:
    """Runs in whose iteration t every center moves less than so far."""
    unit = lcm(*range(1, LARGEST_CLUSTER + 1))
    for points, starts in screened(draw, "repeat", settles):
        scaled, before, centers = points * unit, starts * unit, starts * unit
        for _ in range(t):
            labels = ((scaled[:, :, None] - centers[:, None]) ** 2).sum(axis=3).argmin(axis=2)
            before, centers = centers, _means(scaled, labels, draw.slot.k)[0]
        is_small = (((centers - before) ** 2).sum(axis=2) < (below * unit) ** 2).all(axis=1)
        yield from map(as_run, points[is_small], starts[is_small])


def runs_meeting(
    draw: Draw,
    event: Event,
    when: range,
    from_labels: bool = False,
    wanted: Mapping[int, Labels] | None = None,
) -> Iterator[Run]:
    """Runs in which the first of the three events is this one, at an iteration in `when`.

    `wanted` prescribes the labels of some iterations.
    """
    for points, starts in screened(draw, event, when, from_labels, wanted):
        yield from map(as_run, points, starts)


def screened(
    draw: Draw,
    event: Event,
    when: range,
    from_labels: bool = False,
    wanted: Mapping[int, Labels] | None = None,
) -> Iterator[tuple[Integers, Integers]]:
    """Their points and their starts, a batch at a time."""
    size, k, dim = draw.slot.size, draw.slot.k, draw.slot.dim
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    for batch in _BATCHES:
        points = _distinct_points(rng, batch, size, dim)
        if from_labels:
            starts = rng.permuted(np.tile(np.arange(size) % k, (batch, 1)), axis=1)
        else:
            starts = _starting_centers(rng, points, k)
        met = _screen(points, starts, k, event, when.stop - 1, wanted or {})
        yield points[met >= when.start], starts[met >= when.start]


def as_run(points: Integers, start: Integers) -> Run:
    """From a row of labels, or from a table of centers."""
    if start.ndim == 1:
        return Run(Problem(as_points(points), labels=tuple((start + 1).tolist())))
    return Run(Problem(as_points(points), centers=as_points(start)))


def settling_at(iteration: int) -> range:
    return range(iteration, iteration + 1)


def settling_after(iteration: int) -> range:
    return range(iteration + 1, max(iteration + 1, LONGEST_RUN) + 1)


def point_sets(draw: Draw) -> Iterator[Points]:
    """Sorted sets of distinct points, with no run in mind."""
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    for batch in _BATCHES[:12]:
        yield from map(as_points, _distinct_points(rng, batch, draw.slot.size, draw.slot.dim))


def as_points(rows: Integers) -> Points:
    return tuple([tuple([_WHOLE[x] for x in row]) for row in rows.tolist()])


def _distinct_points(rng: np.random.Generator, batch: int, count: int, dim: int) -> Integers:
    axis = COORDINATES[dim]
    cells = _distinct(rng, batch, len(axis) ** dim, count)
    return np.stack(np.unravel_index(cells, (len(axis),) * dim), axis=-1) + axis.start


def _distinct(rng: np.random.Generator, batch: int, among: int, count: int) -> Integers:
    """Sorted rows without repeats: sorted draws that may repeat, each pushed past the last."""
    return np.sort(rng.integers(among - count + 1, size=(batch, count)), axis=1) + np.arange(count)


def _starting_centers(rng: np.random.Generator, points: Integers, k: int) -> Integers:
    """Observations in half of the candidates, and any grid points in the other half."""
    batch, size, dim = points.shape
    observations = np.take_along_axis(points, _distinct(rng, batch, size, k)[..., None], axis=1)
    on_data = rng.integers(2, size=(batch, 1, 1)) == 0
    return np.where(on_data, observations, _distinct_points(rng, batch, k, dim))


def _screen(
    points: Integers,
    start: Integers,
    k: int,
    event: Event,
    horizon: int,
    wanted: Mapping[int, Labels],
) -> Integers:
    """The iteration at which each run meets the event, or 0 for a run that is unfit."""
    # In units of 1/lcm(1..n) every mean is whole.
    unit = lcm(*range(1, points.shape[1] + 1))
    if 2 * (unit * int(points.max())) ** 2 >= 2**63:
        raise OverflowError("These points are too many or too large to screen in 64 bits.")
    scaled = points * unit
    met = np.zeros(len(points), dtype=np.int64)
    alive = np.arange(len(points))
    if start.ndim == 2:
        previous, centers = start, _means(scaled, start, k)[0]
    else:
        previous, centers = np.full(points.shape[:2], -1), start * unit
    for iteration in range(1, horizon + 1):
        distances = ((scaled[:, :, None] - centers[:, None]) ** 2).sum(axis=3)
        labels = distances.argmin(axis=2)
        centers, sizes = _means(scaled, labels, k)
        nearest = (distances == distances.min(axis=2, keepdims=True)).sum(axis=(1, 2))
        events = {
            "repeat": (labels == previous).all(axis=1),
            "tie": nearest > points.shape[1],
            "empty": (sizes == 0).any(axis=1),
        }
        happened = np.sum(list(events.values()), axis=0) + (sizes > LARGEST_CLUSTER).any(axis=1)
        if iteration in wanted:
            happened += 2 * (labels + 1 != wanted[iteration]).any(axis=1)
        met[alive[events[event] & (happened == 1)]] = iteration
        going = happened == 0
        alive, scaled, centers, previous = (
            alive[going],
            scaled[going],
            centers[going],
            labels[going],
        )
    return met


def _means(points: Integers, labels: Integers, k: int) -> tuple[Integers, Integers]:
    membership = (labels[:, None, :] == np.arange(k)[:, None]).astype(np.int64)
    sizes = membership.sum(axis=2)
    return membership @ points // np.maximum(sizes, 1)[..., None], sizes
