"""Five neighbouring clusterings, laid out and given a key before there are any data.

A run tends to an even split, and is one step from each of its mistakes. So the pattern comes
first, then the key's place in it, and last a run that fits: neither the clusters' sizes nor what
the options share can then tell which is the key.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_runs import CLOSE_CALL
from srmquiz.kmeans.problem import Ties
from srmquiz.kmeans.sampling.batches import LARGEST_CLUSTER, Candidates, Integers
from srmquiz.kmeans.sampling.runs import splits_of_a_line

Corner: TypeAlias = tuple[int, ...]
Inside: TypeAlias = Callable[[Integers, Integers], NDArray[np.bool_]]
"""From an iteration's labels and those before it, for one run or for a row of each."""

_HAIR = 1e-6
_SQUARE_AND_ONE = ((0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 0), (0, 0, 1))
"""No five corners of a cube are closer together."""


@dataclass(frozen=True)
class Splits:
    """Ways to cut a line, each one observation away from another."""

    splits: Sequence[Labels]
    key: Labels

    @classmethod
    def drawn(cls, rng: Random, size: int, k: int) -> "Splits | None":
        """None if the line is too short."""
        if k == 2:
            every = [each for each in splits_of_a_line(size, 2) if _is_friendly(each)]
            windows = [every[first : first + 5] for first in range(len(every) - 4)]
        else:
            windows = list(_blocks_of_three_way_splits(size))
            # Few runs leave an outermost observation alone, so those are slow to find.
            windows = [w for w in windows if not any(map(_has_a_lone_end, w))] or windows
        if not windows:
            return None
        window = rng.choice(windows)
        return cls(window, rng.choice(window))

    def around(self, run: Run, t: int) -> Iterator[Sequence[Labels]]:
        if run[t].labels == self.key:
            yield self.splits


def _is_friendly(labels: Labels) -> bool:
    return max(map(labels.count, labels)) <= LARGEST_CLUSTER


def _has_a_lone_end(split: Labels) -> bool:
    return split[0] != split[1] or split[-1] != split[-2]


def _blocks_of_three_way_splits(size: int) -> Iterator[list[Labels]]:
    """Two places for one cut by three for the other, less a corner."""
    for first, second in product(range(1, size), repeat=2):
        if first + 1 < second < size - 2:
            cuts = product((first, first + 1), range(second, second + 3))
            block = [tuple(1 + (i >= a) + (i >= b) for i in range(size)) for a, b in cuts]
            mirrored = [tuple(4 - label for label in reversed(split)) for split in block]
            for splits, corner in product((block, mirrored), (0, 2, 3, 5)):
                yield splits[:corner] + splits[corner + 1 :]


def in_first_cluster(labels: Integers, before: Integers) -> NDArray[np.bool_]:
    return np.equal(labels, 1)


@dataclass(frozen=True)
class Crossings:
    """Ways for the three observations nearest the boundary of two clusters to lie across it."""

    corners: Sequence[Corner]
    """For each of the three, 1 if it is inside."""
    key: Corner
    others_inside: int
    inside: Inside = in_first_cluster
    """Whatever the options show of each observation, which crossing the boundary reverses."""

    @classmethod
    def drawn(cls, rng: Random, size: int, k: int) -> "Crossings | None":
        """None unless there are two clusters, and each can keep an observation."""
        if k != 2 or size < 5:
            return None
        while True:
            corners, half_of_others = close_corners(rng), (size - 3 + rng.randrange(2)) // 2
            sizes = [half_of_others + sum(corner) for corner in corners]
            if max(*sizes, size - min(sizes)) <= max(LARGEST_CLUSTER, size - 4):
                return cls(corners, rng.choice(corners), half_of_others)

    def around(self, run: Run, t: int) -> Iterator[Sequence[Labels]]:
        """The clusterings, for each way in which iteration t matches the key."""
        step = run[t]
        inside = self.inside(np.array(step.labels), np.array(step.before.labels)).tolist()
        if sum(inside) != self.others_inside + sum(self.key):
            return
        margins = [abs(a - b) for a, b in run.distances(step.before.centers)]
        nearest = sorted(range(len(margins)), key=margins.__getitem__)[:3]
        for three in permutations(sorted(nearest)):
            if tuple(inside[index] for index in three) == self.key:
                yield [self._crossed(step.labels, three, corner) for corner in self.corners]

    def _crossed(self, labels: Labels, three: Sequence[int], corner: Corner) -> Labels:
        crossing = [i for i, new, old in zip(three, corner, self.key, strict=True) if new != old]
        return tuple(3 - label if i in crossing else label for i, label in enumerate(labels))


def close_corners(rng: Random) -> list[Corner]:
    flips = [rng.randrange(2) for _ in range(3)]
    return [tuple(map(int.__xor__, corner, flips)) for corner in _SQUARE_AND_ONE]


Pattern: TypeAlias = Splits | Crossings | None


def pattern_for(draw: Draw) -> Pattern:
    shape = Splits if draw.slot.dim == 1 else Crossings
    return shape.drawn(draw.rng, draw.slot.size, draw.slot.k)


def fitting(pattern: Pattern, run: Run, t: int, rng: Random) -> list[Sequence[Labels]]:
    """In random order, the sets of neighbours that this run has."""
    found = [()] if pattern is None else list(pattern.around(run, t))
    return rng.sample(found, len(found))


def unsorted(run: Run, rng: Random) -> Run:
    """In the plane, observations in order of one coordinate would show which split is natural."""
    problem = run.problem
    if problem.dim == 1:
        return run
    order = rng.sample(range(len(problem.points)), len(problem.points))
    labels = problem.labels and tuple(problem.labels[i] for i in order)
    return Run(replace(problem, points=tuple(problem.points[i] for i in order), labels=labels))


def tied_from_above(batch: Candidates, t: int, ties: Ties) -> Candidates:
    """The runs in which iteration t changes a label, and ties one that was the higher of two."""
    squares = batch.squares(t)
    is_nearest = squares < squares.min(axis=2, keepdims=True) + _HAIR
    before = batch.labels(t - 1)
    was_in_one = np.take_along_axis(is_nearest, before[..., None], axis=2)[..., 0]
    was_higher = was_in_one & (before > is_nearest.argmax(axis=2))
    return batch.only(was_higher.any(axis=1) & (~was_in_one.all(axis=1) | (ties == "lowest")))


def promising(
    batches: Iterator[Candidates], pattern: Pattern, t: int, ties: Ties = "lowest"
) -> Iterator[Run]:
    """Of screened runs, those likely to fit. The floats only save time."""
    for batch in batches:
        if not len(batch.points):
            continue
        squares = batch.squares(t)
        if t > 1:
            before = batch.labels(t - 1)
        else:
            before = batch.starts if batch.starts.ndim == 2 else np.full(squares.shape[:2], -1)
        numbers = np.arange(squares.shape[2])
        stays = (before[..., None] == numbers) & (ties == "stay")
        labels = (squares + _HAIR * (numbers - 2 * stays)).argmin(axis=2)
        near, far = np.moveaxis(np.sort(squares)[..., :2], 2, 0)
        is_close = near >= float(CLOSE_CALL[batch.points.shape[2]]) * far
        keep = is_close.sum(axis=1) >= (0 if pattern is None else 2)
        if isinstance(pattern, Crossings):
            inside = pattern.inside(labels + 1, before + 1)
            three = np.argsort(far - near, kind="stable")[:, :3]
            keep &= np.take_along_axis(is_close, three, axis=1).all(axis=1)
            keep &= inside.sum(axis=1) == pattern.others_inside + sum(pattern.key)
            keep &= np.take_along_axis(inside, three, axis=1).sum(axis=1) == sum(pattern.key)
        for run in batch.runs(keep):
            yield run if ties == "lowest" else Run(replace(run.problem, ties=ties))
