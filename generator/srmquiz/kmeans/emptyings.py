"""Runs in which a cluster is left empty, and natural mistakes give every wrong option."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice, repeat

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Point
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.mistakes.in_movements import ALMOST_A_TIE
from srmquiz.kmeans.parts.lined_up import LinedUp
from srmquiz.kmeans.problem import Empty
from srmquiz.kmeans.refills import outdone, taken
from srmquiz.kmeans.sampling.batches import Candidates, Flags, Floats, Integers
from srmquiz.kmeans.sampling.climbing import climbing
from srmquiz.kmeans.sampling.odd_sums import (
    TYPED_ONLY,
    Figures,
    filling_ranges,
    misassigned,
    missummed,
)
from srmquiz.kmeans.sampling.passes import Pass, only_where
from srmquiz.kmeans.sampling.runs import screened, settling_at
from srmquiz.quiz.model import LETTERS

OTHER_POLICY, STALE_DONOR = "other-empty-policy", "donor-not-updated"
_SELDOM_MADE = {1: set(), 2: {OTHER_POLICY}}
"""By dimension. Few depart from a stated policy, but a line has no other way to some ranges."""
_SMALL_BATCHES, _SOUGHT = 2, np.array([0.86, 0.86, 0.88, 0.9])
_CLIMBS = (6, 2)
"""The key falls back only once, or the few places that are easy to fill would give it away."""


class Emptying(LinedUp):
    @property
    def policy(self) -> Empty:
        return self.run.problem.empty

    @cached_property
    def assigned(self) -> Iteration:
        """The iteration with the cluster left empty."""
        run = self.run if self.policy == "keep" else Run(replace(self.run.problem, empty="keep"))
        return run[self.t]

    @property
    def empty(self) -> int:
        return self.assigned.emptied[0]

    @cached_property
    def squares(self) -> dict[Point, Fraction]:
        """From each observation to the center that it was assigned to."""
        step = self.assigned
        return dict(zip(step.points, map(min, step.squared_distances), strict=True))

    @property
    def farthest(self) -> Point:
        return max(self.squares, key=self.squares.__getitem__)

    @property
    def taken(self) -> int:
        return self.assigned.points.index(self.farthest) + 1

    @cached_property
    def candidates(self) -> list[tuple[str, int]]:
        """Each mistake, and the number of an observation that it takes. The right one is first."""
        step = self.assigned
        found = taken(np.array([step.points]), np.array([step.before.centers]))
        return [
            (name, int(at) + 1) for name, (flags,) in found.items() for at in flags.nonzero()[0]
        ]

    @property
    def wrongly_taken(self) -> list[tuple[str, int]]:
        return [(mistake, number) for mistake, number in self.candidates if number != self.taken]

    @property
    def is_simple(self) -> bool:
        """One cluster is empty, and one observation is farthest, whose cluster can spare it."""
        return len(self.assigned.emptied) == 1 and ("", self.taken) in self.candidates


def _taking(asked: Pass, is_taken: Flags) -> Integers:
    """The labels once the empty cluster has this observation, where there is just one."""
    labels = np.where(is_taken.T, asked.sizes(asked.labels).argmin(axis=0), asked.labels)
    return only_where(is_taken.sum(axis=1) == 1, labels)


def _under(policy: Empty, run: Run) -> Run:
    return Run(replace(run.problem, empty=policy))


def sample_taking(draw: Draw) -> Iterator[Emptying]:
    """Four other observations are nearly the farthest, and none of the five is beside another.

    A center that stays can be copied from the question, so `keep` is left to the WCSS.
    """

    def shortfall(batch: Candidates) -> Floats:
        own = batch.squares(1).min(axis=2)
        shares = np.sort(own * ~outdone(batch.points, own)) / own.max(axis=1, keepdims=True)
        rivals = shares[:, -len(LETTERS) : -1]
        is_unfit = (rivals[:, -1] == 1) | ((batch.sizes[0] < 2).sum(axis=1) > 1)
        return np.asarray((_SOUGHT - rivals).clip(0).sum(axis=1) + is_unfit)

    when = settling_at(1)
    batches = islice(screened(draw, "empty", when), _SMALL_BATCHES, None)
    for run in climbing(draw, batches, when, repeat(shortfall, _CLIMBS[0]), "empty"):
        # In sorted data, the first and the last would be the likeliest to be far.
        points = draw.rng.sample(run.problem.points, draw.slot.size)
        yield Emptying(Run(replace(run.problem, points=tuple(points), empty="farthest")), 1)


def _if_kept(batch: Candidates) -> Figures:
    asked = Pass(batch, 1)
    sizes = asked.sizes(asked.labels)
    # Nobody fills by mistake the cluster that the question hints will be empty.
    leaves_it_empty = asked.runners_up != sizes.argmin(axis=0)
    mistaken = misassigned(asked, leaves_it_empty & (asked.closeness > float(ALMOST_A_TIE[2])))
    keys = np.where(_has_company(sizes), asked.wcss(asked.labels), np.nan)
    return keys, mistaken | missummed(asked, asked.labels)


def _if_refilled(batch: Candidates) -> Figures:
    asked = Pass(batch, 1)
    ways = {name: _taking(asked, at) for name, at in taken(batch.points, batch.centers[0]).items()}
    labels, sizes = ways.pop(""), asked.sizes(asked.labels)
    mistaken = {name: asked.wcss(each) for name, each in ways.items()}
    donor_stale = np.where(sizes[:, None] == 0, asked.means(labels), asked.means(asked.labels))
    mistaken[STALE_DONOR] = asked.wcss(labels, donor_stale)
    mistaken[OTHER_POLICY] = asked.wcss(asked.labels)
    keys = np.where(_has_company(sizes), asked.wcss(labels), np.nan)
    return keys, mistaken | missummed(asked, labels)


def _has_company(sizes: Integers) -> Flags:
    """Whether one cluster is empty, and each other has two or more."""
    return np.asarray((sizes > 1).sum(axis=0) == len(sizes) - 1)


def sample_wcss(draw: Draw) -> Iterator[Emptying]:
    """On a line, only taking an observation gives enough ways to go wrong."""
    policy: Empty = "keep" if draw.slot.dim > 1 else "farthest"
    figures, ruled = _if_kept if policy == "keep" else _if_refilled, partial(_under, policy)
    typed_only = {*TYPED_ONLY, *(_SELDOM_MADE[draw.slot.dim] - {draw.slot.tempting})}
    found = filling_ranges(
        draw, "empty", 1, figures, ruled, from_labels=False, climbs=_CLIMBS, typed_only=typed_only
    )
    return (Emptying(run, 1, ranges=ranges) for run, ranges in found)
