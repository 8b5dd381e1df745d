"""One assignment on a whole batch, under a tie rule, and the other ways a student might make it.

These floats only propose. Runs lie along the last axis, where numpy is quickest, and the ways of
assigning along the first. A way that is not open to a run has the labels -1 there, and gives NaN.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from srmquiz.kmeans.problem import Ties
from srmquiz.kmeans.sampling.batches import Candidates, Flags, Floats, Integers
from srmquiz.kmeans.sampling.estimates import misplaced

HAIR = 1e-6
NEAR_A_TIE = {1: 0.66, 2: 0.88}
"""By dimension, the least ratio of two squared distances that are easily taken the wrong way."""
_MOST_CALLS = 4


def only_where(is_open: Flags, labels: Integers) -> Integers:
    return np.where(is_open[..., None, :], labels, -1)


@dataclass(frozen=True)
class Pass:
    batch: Candidates
    t: int
    ties: Ties = "lowest"

    @cached_property
    def points(self) -> Floats:
        """By observation, coordinate and run."""
        return np.ascontiguousarray(np.moveaxis(self.batch.points, 0, -1), dtype=float)

    @cached_property
    def centers(self) -> Floats:
        """By cluster, coordinate and run."""
        return np.ascontiguousarray(np.moveaxis(self.batch.centers[self.t - 1], 0, -1))

    @cached_property
    def before(self) -> Integers:
        """By observation and run: its cluster so far, from 0, or -1."""
        if self.t > 1:
            return self.batch.labels(self.t - 1).T.copy()
        starts = self.batch.starts
        return starts.T.copy() if starts.ndim == 2 else np.full(self.points[:, 0].shape, -1)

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
    def is_near_a_tie(self) -> Flags:
        return self.closeness > NEAR_A_TIE[self.points.shape[1]]

    @cached_property
    def is_close(self) -> Flags:
        """Whether a named mistake misplaces an observation, which is not tied."""
        # An empty cluster has no mean, and none is wanted here.
        with np.errstate(invalid="ignore"):
            figures = misplaced(self.batch, self.t, lambda wrong: np.zeros(len(wrong.points)))
        return ~np.isnan(figures) & ~self.is_tied

    def close_calls(self, among: Flags) -> Integers:
        """With one of these misplaced: a way for each of the closest."""
        is_open = self.is_close & among
        ranks = np.where(is_open, -self.closeness, 0).argsort(axis=0, kind="stable")
        return self.moving((ranks[:_MOST_CALLS, None] == np.arange(len(ranks))[:, None]) & is_open)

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
        """The believable ways: with a near tie misjudged, or a switch missed, or by city blocks."""
        is_tempting = self.is_near_a_tie | (self.runners_up == self.before)
        return np.concatenate([self.close_calls(is_tempting), [self.by_city_blocks()]])
