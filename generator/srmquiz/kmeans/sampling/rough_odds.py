"""Seeding odds on a batch of data sets, and what the mistakes make of them, to propose data."""

from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from srmquiz.kmeans.sampling.batches import Floats, Integers
from srmquiz.kmeans.sampling.ladders import Rough
from srmquiz.kmeans.sampling.landscapes import Pair, Survey
from srmquiz.kmeans.seeding import Seeding

Marks = NDArray[np.bool_]


def pairs_among(size: int) -> list[Pair]:
    return list(combinations(range(size), 2))


def _squares(points: Integers) -> Floats:
    """By observation, observation and data set."""
    axes = np.ascontiguousarray(points.T, dtype=float)
    return np.asarray(((axes[:, :, None] - axes[:, None]) ** 2).sum(axis=0))


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=-2, keepdims=True))


def _if_farthest(weights: Floats) -> Floats:
    return _shares(1.0 * (weights == weights.max(axis=-2, keepdims=True)))


def of_a_third_center(points: Integers) -> Rough:
    """That the third observation follows the first two."""
    first, latest = _squares(points)[:2, 2:]
    nearest, farthest = np.minimum(first, latest), np.maximum(first, latest)
    weights = [nearest, np.sqrt(nearest), nearest**0, first, latest, first + latest, farthest]
    key, *wrongs = _shares(np.array(weights))[:, 0]
    return Rough(key, wrongs, [_if_farthest(nearest)[0]])


def of_a_greedy_pick(points: Integers) -> Rough:
    """That the second observation follows the first."""
    squares = _squares(points)
    weights, left = squares[0], np.minimum(squares[0], squares).sum(axis=1)

    def kept(chances: Floats, costs: Floats) -> Floats:
        no_better = (chances * (costs >= costs[1])).sum(axis=0)
        return np.asarray(chances[1] * (no_better + (chances * (costs > costs[1])).sum(axis=0)))

    chances = _shares(weights)
    drawn = chances[1]
    key = np.where((left[1:] == left[1]).sum(axis=0) == 1, kept(chances, left), np.nan)
    misweighed = kept(chances, -weights), kept(_shares(np.sqrt(weights)), left)
    miscounted = 1 - (1 - drawn) ** 2, drawn**2, (key + drawn**2) / 2, key - drawn**2
    offered = [drawn, key / len(squares), *misweighed, *miscounted]
    return Rough(key, offered, [_if_farthest(weights)[1]])


def _in_each_order(weights: Floats, is_counted: Marks) -> Floats:
    """The chance of the marked pairs in the order in which they are written, and in the other."""
    lower, higher = np.transpose(pairs_among(len(weights)))
    chances = _shares(weights) / len(weights)
    orders = np.array([chances[lower, higher], chances[higher, lower]])
    return np.asarray((orders * is_counted).sum(axis=1))


def by_the_farthest(points: Integers, is_counted: Marks) -> Floats:
    """As `of_pairs`, if the second center is always the farthest observation."""
    return np.asarray(_in_each_order(_if_farthest(_squares(points)), is_counted).sum(axis=0))


def of_pairs(points: Integers, is_counted: Marks, how: Seeding) -> Rough:
    """That the two centers are one of some pairs, which are marked by pair and data set."""
    squares, size = _squares(points), points.shape[1]
    lower, higher = map(list, zip(*pairs_among(size), strict=True))

    orders = _in_each_order(squares, is_counted)
    weighted, uniform = orders.sum(axis=0), is_counted.mean(axis=0) * np.ones(len(points))
    if how == "random":
        return Rough(uniform, [uniform * (size - 1) / size, uniform / 2, 2 * uniform, weighted])
    unsquared = _in_each_order(np.sqrt(squares), is_counted).sum(axis=0)
    of_all = (_shares(squares[lower, higher]) * is_counted).sum(axis=0)
    written = orders[0]
    return Rough(weighted, [unsquared, uniform, size * weighted, written, 2 * written, of_all])


def of_a_pair(points: Integers) -> Rough:
    """That the two centers are the first two observations."""
    is_first = np.arange(len(pairs_among(points.shape[1])))[:, None] == 0
    given = _shares(_squares(points))
    return of_pairs(points, is_first, "kmeans++").joined_by(
        given[0, 1], typed=[by_the_farthest(points, is_first)]
    )


class Endings(Survey):
    """Where each pair of observations leads."""

    @cached_property
    def _ends(self) -> Integers:
        return self.settled(self.starts(pairs_among(self.points.shape[1])))

    @cached_property
    def best(self) -> Integers:
        return np.asarray(self.excess.argmin(axis=1))

    @cached_property
    def misses(self) -> Marks:
        return np.asarray(self._ends != self.best[:, None])

    @cached_property
    def bad(self) -> Integers:
        """The one split at which every miss ends, or else -1."""
        bad = np.where(self.misses, self._ends, -1).max(axis=1)
        is_alone = ((self._ends == bad[:, None]) == self.misses).all(axis=1)
        return np.where(is_alone & self.has_one_optimum, bad, -1)

    @property
    def cost(self) -> Floats:
        return np.asarray(self.excess[np.arange(len(self.bad)), self.bad] / self.unit)

    @property
    def optimum(self) -> Floats:
        labels = np.array(self.splits)[self.best].T
        together = labels[:, None] == labels
        return np.asarray((_squares(self.points) * _shares(together * 1.0)).sum(axis=(0, 1)) / 2)

    def of_a_miss(self, how: Seeding, suits: Marks) -> Rough:
        """`suits` says which sets of bad pairs will do, with a bit for each pair."""
        rough = of_pairs(self.points, self.misses.T, how)
        is_fit = (self.bad >= 0) & suits[self.misses @ (1 << np.arange(self.misses.shape[1]))]
        return replace(rough, key=np.where(is_fit, rough.key, np.nan))
