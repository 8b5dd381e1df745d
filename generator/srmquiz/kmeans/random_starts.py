"""Runs from random initial clusters, among the neighbours that their options come from."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import (
    Draw,
)
from srmquiz.exact.points import Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.parts.data import RunAmong
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.batches import Integers
from srmquiz.kmeans.sampling.neighbours import (
    Crossings,
    close_corners,
    fitting,
    promising,
    unsorted,
)
from srmquiz.kmeans.sampling.runs import point_sets, runs, screened, settling_after, settling_at

ONE_OR_TWO_OF_THREE = ((1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1), (1, 0, 1))
"""A smallest cluster has few sizes to choose from, so its neighbours keep to two of them."""


def smallest_cluster(run: Run) -> Points:
    return min(map(run[1].members, set(run[1].labels)), key=len)


@dataclass(frozen=True)
class RandomStart(RunAmong):
    observation: int = 1


def sample_centroids(draw: Draw) -> Iterator[RandomStart]:
    """Five tables that differ in the clusters of three observations. Any may be the one printed."""
    rng, size, k = draw.rng, draw.slot.size, draw.slot.k
    for points in point_sets(draw):
        labels = rng.sample([1 + index % k for index in range(size)], size)
        three = rng.sample(range(size), 3)
        tables = []
        for corner in close_corners(rng):
            moved = set(compress(three, corner))
            tables.append(tuple(j % k + 1 if i in moved else j for i, j in enumerate(labels)))
        if all(len(set(table)) == k for table in tables):
            yield RandomStart(Run(Problem(points, labels=rng.choice(tables))), 0, neighbours=tables)


def _reassignments(draw: Draw, pattern: Crossings | None) -> Iterator[RandomStart]:
    batches = screened(draw, "repeat", settling_after(1), from_labels=True)
    for found in promising(batches, pattern, 1):
        run = unsorted(found, draw.rng)
        for neighbours in fitting(pattern, run, 1, draw.rng)[:1]:
            yield RandomStart(run, 1, neighbours=neighbours)


def _has_moved(labels: Integers, before: Integers) -> NDArray[np.bool_]:
    return np.not_equal(labels, before)


def sample_reassign(draw: Draw) -> Iterator[RandomStart]:
    """Each option moves one observation or more, but seldom do over half of them move."""
    if draw.slot.k != 2:
        return _reassignments(draw, None)
    most = max(draw.slot.size // 2, 3)
    while True:
        corners, others = close_corners(draw.rng), draw.rng.randrange(most)
        if all(1 <= others + sum(corner) <= most for corner in corners):
            break
    return _reassignments(draw, Crossings(corners, draw.rng.choice(corners), others, _has_moved))


def _in_smaller(labels: Integers, before: Integers) -> NDArray[np.bool_]:
    return np.equal(labels, np.where(labels.mean(axis=-1, keepdims=True) > 1.5, 1, 2))


def sample_smallest(draw: Draw) -> Iterator[RandomStart]:
    """A true centroid tends to lie further out than a mistaken one, so its rank is drawn too."""
    if draw.slot.k != 2:
        yield from _reassignments(draw, None)
        return
    corners, most = draw.rng.sample(ONE_OR_TWO_OF_THREE, 5), (draw.slot.size - 1) // 2
    pattern = Crossings(corners, draw.rng.choice(corners), most - 2, _in_smaller)
    rank = draw.rng.randrange(list(map(sum, corners)).count(sum(pattern.key)))
    for data in _reassignments(draw, pattern):
        points, own = data.run.problem.points, smallest_cluster(data.run)
        cluster = data.run[1].labels[points.index(own[0])]
        others = [geometry.members(points, labels, cluster) for labels in data.neighbours]
        rivals = [geometry.mean(members) for members in others if len(members) == len(own)]
        from_the_middle = partial(geometry.squared_distance, geometry.mean(points))
        # On a line, the true centroid is always the outermost.
        if draw.slot.dim == 1 or sorted(rivals, key=from_the_middle)[rank] == geometry.mean(own):
            yield data


def sample_distance(draw: Draw) -> Iterator[RandomStart]:
    is_quick = (draw.slot.dim, draw.slot.k) == (1, 3)
    last = draw.by_difficulty(2, 3, 4) if is_quick else 2
    for run in runs(draw, settling_at(last), from_labels=True):
        for observation in draw.rng.sample(range(1, draw.slot.size + 1), draw.slot.size):
            yield RandomStart(run, 1, observation)
