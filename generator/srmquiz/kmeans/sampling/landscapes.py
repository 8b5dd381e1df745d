"""Small data sets on which k-means with k = 2 can end in more than one way.

Batches of candidates are screened at once, in whole numbers, so the screen for ends is exact.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes.in_runs import CLOSE_CALL, EASILY_MISSED
from srmquiz.kmeans.partitions import clustering, partitions
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.batches import COORDINATES, Floats, Integers, as_points
from srmquiz.kmeans.sampling.runs import splits_of_a_line

_BATCHES = (256, *[1024] * 24)
CLEAR = 0.01
"""The least pull, either way, that a search relies on."""
Pair = tuple[int, int]
"""The indices of two observations."""


@dataclass(frozen=True)
class Survey:
    """Some splits into two clusters, tried on a batch: a row for each data set."""

    points: Integers
    splits: Sequence[Labels]

    @property
    def unit(self) -> int:
        """Every mean and every WCSS is a whole number of its reciprocal."""
        return lcm(*range(1, self.points.shape[1] + 1))

    @cached_property
    def _in_second(self) -> NDArray[np.bool_]:
        return np.asarray(np.array(self.splits) == 2)

    @cached_property
    def _to_means(self) -> Integers:
        """By cluster, row, split and observation: the squared distance, times `unit` squared."""
        scaled = self.points * self.unit
        means = [
            members @ scaled // members.sum(axis=1)[:, None]
            for members in (~self._in_second, self._in_second)
        ]
        return squares_to(scaled, np.array(means))

    @cached_property
    def _margins(self) -> Integers:
        """For each split and observation, how much nearer the second mean is than the first."""
        return np.asarray(self._to_means[0] - self._to_means[1])

    @cached_property
    def pulls(self) -> Floats:
        """For each split and observation, from -1 at its own mean to 1 at the other."""
        towards_second = self._margins / np.maximum(self._to_means.sum(axis=0), 1)
        return np.asarray(np.where(self._in_second, -towards_second, towards_second))

    @cached_property
    def moving(self) -> Integers:
        """How many observations would leave each split, or -1 where one is on its boundary."""
        leaving = ((self._margins > 0) != self._in_second).sum(axis=2)
        return np.where((self._margins == 0).any(axis=2), -1, leaving)

    @cached_property
    def excess(self) -> Integers:
        """Each split's WCSS above the least, times `unit`."""
        explained = np.zeros((len(self.points), len(self.splits)), dtype=np.int64)
        for members in (~self._in_second, self._in_second):
            totals = members @ self.points
            explained += (totals**2).sum(axis=2) * (self.unit // members.sum(axis=1))
        return np.asarray(explained.max(axis=1, keepdims=True) - explained)

    @property
    def has_one_optimum(self) -> NDArray[np.bool_]:
        return np.asarray((self.excess == 0).sum(axis=1) == 1)

    def _to_starts(self, pairs: Sequence[Pair]) -> Integers:
        return squares_to(self.points, self.points[:, np.transpose(pairs)].swapaxes(0, 1))

    def starts(self, pairs: Sequence[Pair]) -> Integers:
        """The split that each pair's first assignment gives, or -1 if it has a tie."""
        return self._splits_from(np.subtract(*self._to_starts(pairs)))

    @cached_property
    def following(self) -> Integers:
        """The same for the assignment to each split's means."""
        return self._splits_from(self._margins)

    def settled(self, splits: Integers) -> Integers:
        """Where runs go from these splits. It is -1 after a tie, or past two more passes."""
        ends = np.where(splits < 0, -1, np.take_along_axis(self.following, splits, axis=1))
        return np.where(np.take_along_axis(self.moving, ends, axis=1) == 0, ends, -1)

    def ends(self, pairs: Sequence[Pair]) -> Integers:
        """The split at which each pair's run ends, or -1."""
        return self.settled(self.starts(pairs))

    def misplacing(self, pairs: Sequence[Pair] = ()) -> Iterator[Integers]:
        """For each observation, the splits that it gives by going astray in a close call, or -1.

        They stand in for the `starts` of these pairs, or else for `following`.
        """
        squares = self._to_starts(pairs) if pairs else self._to_means
        margins, (_, size, dim) = np.subtract(*squares), self.points.shape
        ratios = squares.min(axis=0) / np.maximum(squares.max(axis=0), 1)
        if pairs:
            # On a line, nobody misjudges the distances to two whole numbers.
            is_close = (ratios >= float(CLOSE_CALL[dim])) & (dim > 1)
        else:
            least = np.where(self.pulls > 0, float(EASILY_MISSED[dim]), float(CLOSE_CALL[dim]))
            is_close = ratios >= least
        for index in range(1, size - 1) if dim == 1 else range(size):
            flipped = margins * np.where(np.arange(size) == index, -1, 1)
            yield np.where(is_close[:, :, index], self._splits_from(flipped), -1)

    def _splits_from(self, margins: Integers) -> Integers:
        """Which split each assignment is, or -1 if it has a tie."""
        bits = 1 << np.arange(self.points.shape[1])
        by_members = np.full(2 * bits[-1], -1)
        for members in (self._in_second, ~self._in_second):
            by_members[members @ bits] = np.arange(len(self.splits))
        return np.where((margins == 0).any(axis=2), -1, by_members[(margins > 0) @ bits])

    def state(self, row: int, split: int) -> State:
        return clustering(as_points(self.points[row]), self.splits[split])


def squares_to(points: Integers, centers: Integers) -> Integers:
    """From each row's observations to each of its centers. The observations' axis comes last."""
    axes = range(points.shape[2])
    return np.asarray(sum((points[:, None, :, i] - centers[..., i, None]) ** 2 for i in axes))


def pull_at(ratio: Fraction) -> float:
    """The size of an observation's pull when its two squared distances are in this ratio."""
    return float((1 - ratio) / (1 + ratio))


def every_split(size: int, dim: int) -> list[Labels]:
    """Those that a run could reach. Points on a line are in ascending order."""
    if dim == 1:
        return splits_of_a_line(size, 2)
    return [tuple(labels) for labels in (partitions(size, 2) + 1).tolist()]


def surveys(draw: Draw, splits: Sequence[Labels] = ()) -> Iterator[Survey]:
    """Of distinct points, sorted, under these splits or else every one."""
    size, dim = draw.slot.size, draw.slot.dim
    rng, axis = np.random.default_rng(draw.rng.getrandbits(64)), COORDINATES[dim]
    for batch in _BATCHES:
        cells = np.sort(rng.integers(len(axis) ** dim, size=(batch, size)), axis=1)
        cells = cells[np.diff(cells, axis=1).all(axis=1)]
        points = np.stack(np.unravel_index(cells, (len(axis),) * dim), axis=-1) + axis.start
        yield Survey(points, splits or every_split(size, dim))


@dataclass(frozen=True)
class BadStarts:
    """Data on which some pairs of observations lead to `bad`, and the others to the optimum."""

    points: Points
    best_labels: Labels
    bad_labels: Labels
    cost: Fraction
    """How much greater the bad end's WCSS is."""
    bad_pairs: tuple[Pair, ...]

    @cached_property
    def best(self) -> State:
        return clustering(self.points, self.best_labels)

    @cached_property
    def bad(self) -> State:
        return clustering(self.points, self.bad_labels)


def run_of(state: State) -> Run:
    return Run(Problem(state.points, labels=state.labels))
