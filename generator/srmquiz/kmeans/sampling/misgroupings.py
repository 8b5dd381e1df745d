"""The clusterings that single mistakes give in one iteration, on a whole batch of runs.

These floats only propose.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from srmquiz.kmeans.mistakes.in_runs import (
    CLOSE_CALL,
    EASILY_MISSED,
    BorderlineMisassigned,
    SwitchMissed,
)
from srmquiz.kmeans.sampling.batches import LARGEST_CLUSTER, Candidates, Floats, Integers
from srmquiz.kmeans.sampling.passes import HAIR

_STANDS_OUT = 2
"""By how much the gaps that the eye takes are wider than the rest."""
_NEAR_TIE, _SUBTLE_SWITCH = 0.92, 0.84
"""In the plane: ratios of squared distances from which anyone might misplace an observation, or
leave it where it was."""
_AS_CLOSE = 0.025
"""Two calls whose ratios differ by no more are equally hard."""


@dataclass(frozen=True)
class Groupings:
    """Each is one iteration of one of a batch's runs, as some student has it."""

    batch: Candidates
    rows: Integers
    labels: Integers
    """From 0, by grouping and observation."""
    before: Floats
    """The centers that the student then measures movement from, if any."""

    @classmethod
    def true(cls, batch: Candidates, t: int) -> "Groupings":
        return cls(batch, np.arange(len(batch.points)), batch.labels(t), batch.centers[t - 1])

    def only(self, chosen: Integers) -> "Groupings":
        return Groupings(self.batch, self.rows[chosen], self.labels[chosen], self.before[chosen])

    @cached_property
    def points(self) -> Integers:
        return self.batch.points.take(self.rows, axis=0)

    @cached_property
    def members(self) -> Floats:
        """By grouping, cluster and observation: 1 or 0."""
        return np.equal(self.labels[:, None], np.arange(self.before.shape[1])[:, None]) * 1.0

    @cached_property
    def sizes(self) -> Floats:
        return np.asarray(np.einsum("gki->gk", self.members))

    @cached_property
    def centers(self) -> Floats:
        return np.asarray(self.members @ self.points / np.maximum(self.sizes, 1)[..., None])

    @cached_property
    def wcss(self) -> Floats:
        explained = np.einsum("gk,gkd->g", self.sizes, self.centers**2)
        return np.asarray(np.einsum("gid,gid->g", self.points, self.points) - explained)

    @property
    def switching(self) -> Integers:
        """A bit for each observation that the new centers would move."""
        moves = _distances(self.points, self.centers, 2).argmin(axis=0) != self.labels
        return np.asarray(moves @ 2 ** np.arange(moves.shape[1]))

    def wcss_about(self, centers: Floats, labels: Integers | None = None) -> Floats:
        """With these labels, or else with each observation at its nearest."""
        squares = _distances(self.points, centers, 2)
        own = squares.min(axis=0) if labels is None else np.choose(labels, squares)
        return np.asarray(own.sum(axis=1))

    @property
    def codes(self) -> Integers:
        """Equal for the same clustering of the same run, and ascending with the run."""
        k, size = self.before.shape[1], self.labels.shape[1]
        return np.asarray(self.rows * k**size + self.labels @ k ** np.arange(size))

    @property
    def is_sound(self) -> NDArray[np.bool_]:
        return np.asarray(((self.sizes > 0) & (self.sizes <= LARGEST_CLUSTER)).all(axis=1))

    def following(self, power: int = 2) -> "Groupings":
        return _assigned(self.batch, self.rows, self.centers, power)


def misgroupings(batch: Candidates, t: int) -> tuple[Groupings, Floats]:
    """Those that differ from iteration t's own, and how much each strains belief.

    Two mistakes may give one clustering. The less strained comes first.
    """
    key = Groupings.true(batch, t)
    earlier = [Groupings.true(batch, t - 1)] if t > 1 else []
    settled = Groupings(batch, key.rows, batch.labels(len(batch.sizes)), key.before * np.nan)
    miscounts = [*earlier, *([settled] if earlier else []), Groupings.true(batch, t + 1)]
    found = [
        (each.rows, each.labels, each.before)
        for each in (*miscounts, *_misplacings(key, earlier, t))
    ]
    rows, labels, before = map(np.concatenate, zip(*found, strict=True))
    strains = np.zeros(len(rows))
    if batch.points.shape[2] > 1:
        rest = slice(len(miscounts) * len(key.rows), None)
        strains[rest] = _strains(key, earlier[0] if earlier else key, rows[rest], labels[rest])
    every = Groupings(batch, rows, labels, before)
    kept = np.flatnonzero((every.codes != key.codes[rows]) & every.is_sound)
    return every.only(kept), strains[kept]


def _strains(key: Groupings, previous: Groupings, rows: Integers, labels: Integers) -> Floats:
    """How far the misplaced observations are from near ties, and from their runs' nearest."""
    near, far, *_ = np.sort(_distances(key.points, key.before, 2), axis=0)
    ratios, is_misplaced = (near / far)[rows], labels != key.labels[rows]
    least = np.where(labels == previous.labels[rows], _SUBTLE_SWITCH, _NEAR_TIE)
    plainness = ((least - ratios).clip(0) * is_misplaced).sum(axis=1)
    caught, missed = ((ratios * each).max(axis=1) for each in (~is_misplaced, is_misplaced))
    return np.asarray(plainness + (caught - missed - _AS_CLOSE).clip(0))


def _misplacings(key: Groupings, earlier: list[Groupings], t: int) -> Iterator[Groupings]:
    batch = key.batch
    yield _close_calls(key, *earlier)
    if batch.points.shape[2] == 1:
        yield _at_the_widest_gaps(key)
        for previous, cut in product(earlier, range(key.before.shape[1] - 1)):
            labels = key.labels - (key.labels > cut) + (previous.labels > cut)
            yield Groupings(batch, key.rows, labels, key.before)
    else:
        by_blocks = _assigned(batch, key.rows, batch.centers[0], power=1)
        for _ in range(1, t):
            by_blocks = by_blocks.only(np.flatnonzero(by_blocks.is_sound)).following(power=1)
        yield by_blocks


def _distances(points: Integers, centers: Floats, power: int) -> Floats:
    """By cluster, grouping and observation, since numpy is slow to reduce a short last axis."""
    gaps = points.transpose(2, 0, 1)[:, None] - centers.T[..., None]
    return np.asarray(np.add.reduce(np.ascontiguousarray(abs(gaps) ** power)))


def _assigned(batch: Candidates, rows: Integers, centers: Floats, power: int) -> Groupings:
    """Those with no tie."""
    distances = _distances(batch.points.take(rows, axis=0), centers, power)
    is_nearest = distances < distances.min(axis=0) + HAIR
    labels = np.einsum("k,kgi->gi", np.arange(len(distances)), is_nearest)
    is_clear = is_nearest.sum(axis=(0, 2)) == labels.shape[1]
    return Groupings(batch, rows, labels, centers).only(np.flatnonzero(is_clear))


def _close_calls(step: Groupings, previous: Groupings | None = None) -> Groupings:
    """One observation goes to a center that is nearly as near, or stays with one."""
    dim, squares = step.points.shape[2], _distances(step.points, step.before, 2)
    clusters = np.arange(len(squares))[:, None, None]
    stays = np.broadcast_to(clusters == (previous.labels if previous else -1), squares.shape)
    least = np.where(stays, float(EASILY_MISSED[dim]), float(CLOSE_CALL[dim]))
    ratios = squares.min(axis=0) / (squares + HAIR) * (clusters != step.labels)
    if previous:
        ratios *= stays | (previous.labels == step.labels)
    is_open = (ratios >= least - HAIR) & (clusters == ratios.argmax(axis=0))
    if dim == 1:
        is_open[..., 1:-1] &= (clusters == step.labels[:, :-2]) | (clusters == step.labels[:, 2:])
        is_open[..., [0, -1]] = False
        is_open &= stays | (squares.min(axis=0) % 1 + squares % 1 > HAIR)
    others, rows, moved = is_open.nonzero()
    # Like the named mistake, it tries only a run's closest calls.
    kinds = 2 * rows + stays[is_open]
    order = np.lexsort((-moved, -ratios[is_open].round(6), kinds))
    most = np.where(kinds[order] % 2, SwitchMissed.MOST, BorderlineMisassigned.MOST)
    order = order[np.arange(len(rows)) - kinds[order].searchsorted(kinds[order]) < most]
    others, rows, moved = others[order], rows[order], moved[order]
    calls = step.only(rows)
    calls.labels[np.arange(len(rows)), moved] = others
    return calls


def _at_the_widest_gaps(key: Groupings) -> Groupings:
    gaps, k = np.diff(key.points[..., 0], prepend=key.points[:, :1, 0]), key.before.shape[1]
    labels = (gaps >= np.sort(gaps)[:, [-k]] + _STANDS_OUT).cumsum(axis=1)
    return Groupings(key.batch, key.rows, labels, key.before)
