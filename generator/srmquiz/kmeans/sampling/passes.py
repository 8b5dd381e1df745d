"""One assignment on a whole batch, under a tie rule, and the other ways a student might make it.

These floats only propose. Runs lie along the last axis, where numpy is quickest, and the ways of
assigning along the first. A way that is not open to a run has the labels -1 there, and gives NaN.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.problem import Ties
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers

Flags: TypeAlias = NDArray[np.bool_]
HAIR = 1e-6


def only_where(is_open: Flags, labels: Integers) -> Integers:
    return np.where(is_open[..., None, :], labels, -1)


@dataclass(frozen=True)
class Pass:
    points: Floats
    """By observation, coordinate and run."""
    centers: Floats
    """By cluster, coordinate and run."""
    before: Integers
    """By observation and run: its cluster so far, from 0, or -1."""
    ties: Ties = "lowest"

    @classmethod
    def of(cls, batch: Candidates, t: int, ties: Ties = "lowest") -> "Pass":
        given = batch.starts if batch.starts.ndim == 2 else np.full(batch.points.shape[:2], -1)
        tables = batch.points, batch.centers[t - 1], batch.labels(t - 1) if t > 1 else given
        points, centers, before = (np.ascontiguousarray(np.moveaxis(a, 0, -1)) for a in tables)
        return cls(points.astype(float), centers, before, ties)

    @cached_property
    def clusters(self) -> Integers:
        return np.arange(len(self.centers))[:, None, None]

    def squares_to(self, centers: Floats) -> Floats:
        """By cluster, observation and run."""
        gaps = self.points - centers[..., None, :, :]
        return np.asarray((gaps * gaps).sum(axis=-2))

    @cached_property
    def squares(self) -> Floats:
        return self.squares_to(self.centers)

    @cached_property
    def labels(self) -> Integers:
        stays = (self.before == self.clusters) & (self.ties == "stay")
        return np.asarray((self.squares + HAIR * (self.clusters - 3 * stays)).argmin(axis=0))

    @cached_property
    def runners_up(self) -> Integers:
        others = np.where(self.labels == self.clusters, np.inf, self.squares)
        return np.asarray(others.argmin(axis=0))

    @cached_property
    def closeness(self) -> Floats:
        """An observation's squared distance to its center, over that to the runner-up."""
        near, far = (self.own(self.squares, each) for each in (self.labels, self.runners_up))
        return (near + HAIR) / (far + HAIR)

    @cached_property
    def is_tied(self) -> Flags:
        return self.closeness > 1 - HAIR

    def own(self, table: Floats, labels: Integers) -> Floats:
        """Of a figure for each cluster and observation, each observation's own cluster's."""
        return np.asarray(np.where(self.members(labels), table, 0).sum(axis=-3))

    def members(self, labels: Integers) -> Flags:
        return np.asarray(labels[..., None, :, :] == self.clusters)

    def sizes(self, labels: Integers) -> Integers:
        return np.asarray(self.members(labels).sum(axis=-2))

    def means(self, labels: Integers) -> Floats:
        """An empty cluster's is NaN."""
        members = self.members(labels).astype(float)
        sizes = members.sum(axis=-2, keepdims=True)
        sums = np.einsum("...knr,ndr->...kdr", members, self.points)
        return np.asarray(sums / np.where(sizes > 0, sizes, np.nan))

    def updated(self, labels: Integers) -> Floats:
        """The means, where an empty cluster keeps its center."""
        means = self.means(labels)
        return np.where(np.isnan(means), self.centers, means)

    def terms(self, labels: Integers, centers: Floats | None = None) -> Floats:
        """Each observation's squared distance to its cluster's mean, or to these centers."""
        squares = self.squares_to(self.means(labels) if centers is None else centers)
        return np.where(labels < 0, np.nan, self.own(squares, labels))

    def wcss(self, labels: Integers, centers: Floats | None = None) -> Floats:
        return np.asarray(self.terms(labels, centers).sum(axis=-2))

    def moving(self, chosen: Flags) -> Integers:
        """With the chosen observations in their runners-up."""
        return only_where(
            np.asarray(chosen.any(axis=-2)), np.where(chosen, self.runners_up, self.labels)
        )

    @cached_property
    def is_close(self) -> Flags:
        """Whether an observation is a close call, though not a tie."""
        is_close = (
            self.closeness > float(in_runs.CLOSE_CALL[self.points.shape[1]])
        ) & ~self.is_tied
        is_close &= self.own(self.sizes(self.labels)[:, None].astype(float), self.labels) > 1
        if self.points.shape[1] == 1:
            # Points are sorted, so one beside a cut has a neighbour in the other cluster.
            own, other = self.labels, self.runners_up[1:-1]
            is_close[1:-1] &= (own[:-2] == other) | (own[2:] == other)
            is_close[[0, -1]] = False
        return is_close

    def close_calls(self) -> Integers:
        """With one of them misplaced: a way for each of the closest."""
        ranks = np.where(self.is_close, -self.closeness, 0).argsort(axis=0, kind="stable")
        places = np.arange(len(ranks))[:, None]
        chosen = ranks[: in_runs.BorderlineMisassigned.MOST + 1, None] == places
        return self.moving(chosen & self.is_close)

    def nearest(self, table: Floats) -> Integers:
        """The labels by these distances, where they leave no tie."""
        is_least = table < table.min(axis=-3, keepdims=True) + HAIR
        labels = (is_least * self.clusters).sum(axis=-3)
        return only_where((is_least.sum(axis=-3) == 1).all(axis=-2), labels)

    @property
    def city_blocks(self) -> Floats:
        return np.asarray(abs(self.points - self.centers[:, None]).sum(axis=-2))

    def by_city_blocks(self) -> Integers:
        return self.nearest(self.city_blocks)

    def following(self, labels: Integers) -> Integers:
        """The next iteration's labels."""
        return self.nearest(self.squares_to(self.means(labels)))

    def one_at_a_time(self) -> Integers:
        """With the centers recomputed after each observation."""
        members = self.members(self.before)
        sizes = self.sizes(self.before)[:, None].astype(float)
        sums, is_open = self.centers * sizes, np.ones(sizes.shape[-1], dtype=bool)
        for index, point in enumerate(self.points):
            squares = ((point - sums / np.maximum(sizes, 1)) ** 2).sum(axis=1)
            joins = squares < squares.min(axis=0) + HAIR
            change = (joins.astype(float) - members[:, index])[:, None]
            members[:, index], sizes, sums = joins, sizes + change, sums + change * point
            is_open &= (joins.sum(axis=0) == 1) & (sizes.min(axis=(0, 1)) > 0)
        return only_where(is_open, (members * self.clusters).sum(axis=0))

    def misplaced(self) -> Integers:
        return np.concatenate([self.close_calls(), [self.by_city_blocks()]])
