"""Small data sets whose runs have no tie and no empty cluster, unless one is asked for."""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice, product

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import (
    COORDINATES,
    Candidates,
    Event,
    Integers,
    screen,
)
from srmquiz.quiz.model import Difficulty

LONGEST_RUN = 6
# Most questions need only the first few candidates, and a rare outcome needs thousands.
_BATCHES = (48, 128, *[512] * 60)
_SCREENED_TOGETHER = (1, 1, 1, 1, 2, *[4] * 14)
"""So many batches at a time, since a screening has a cost of its own."""
CELLS = {dim: np.array(list(product(axis, repeat=dim))) for dim, axis in COORDINATES.items()}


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
    for batch in screened(draw, event, when, from_labels, wanted):
        yield from batch.runs()


def screened(
    draw: Draw,
    event: Event,
    when: range,
    from_labels: bool = False,
    wanted: Mapping[int, Labels] | None = None,
) -> Iterator[Candidates]:
    """The same runs, a batch at a time and not yet worked exactly."""
    size, k, dim = draw.slot.size, draw.slot.k, draw.slot.dim
    rng = np.random.default_rng(draw.rng.getrandbits(64))

    batches = (random_runs(rng, batch, size, k, dim, from_labels) for batch in _BATCHES)
    for count in _SCREENED_TOGETHER:
        points, starts = map(np.concatenate, zip(*islice(batches, count), strict=True))
        yield screen(points, starts, k, event, when, wanted or {})


def random_runs(
    rng: np.random.Generator, count: int, size: int, k: int, dim: int, from_labels: bool = False
) -> tuple[Integers, Integers]:
    """Their points and their starts, as in `Candidates`."""
    points = _distinct_points(rng, count, size, dim)
    if from_labels:
        return points, rng.permuted(np.tile(np.arange(size) % k, (count, 1)), axis=1)
    return points, _starting_centers(rng, points, k)


def settling_at(iteration: int) -> range:
    return range(iteration, iteration + 1)


def settling_after(iteration: int) -> range:
    return range(iteration + 1, max(iteration + 1, LONGEST_RUN) + 1)


def _distinct_points(rng: np.random.Generator, batch: int, count: int, dim: int) -> Integers:
    cells = CELLS[dim]
    return cells.take(_distinct(rng, batch, len(cells), count), axis=0)


def _distinct(rng: np.random.Generator, batch: int, among: int, count: int) -> Integers:
    """Sorted rows without repeats: sorted draws that may repeat, each pushed past the last."""
    return np.sort(rng.integers(among - count + 1, size=(batch, count)), axis=1) + np.arange(count)


def _starting_centers(rng: np.random.Generator, points: Integers, k: int) -> Integers:
    """Observations in half of the candidates, and any grid points in the other half."""
    batch, size, dim = points.shape
    chosen = _distinct(rng, batch, size, k) + size * np.arange(batch)[:, None]
    observations = points.reshape(-1, dim).take(chosen, axis=0)
    on_data = rng.integers(2, size=(batch, 1, 1)) == 0
    return np.where(on_data, observations, _distinct_points(rng, batch, k, dim))
