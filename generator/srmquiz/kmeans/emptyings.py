"""Runs in which a cluster is left empty, and natural mistakes give every wrong option."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Point
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.mistakes.in_movements import ALMOST_A_TIE
from srmquiz.kmeans.parts.lined_up import LinedUp
from srmquiz.kmeans.problem import Empty
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers, as_run
from srmquiz.kmeans.sampling.odd_sums import TYPED_ONLY, filling_ranges, misassigned, missummed
from srmquiz.kmeans.sampling.passes import HAIR, Pass, only_where
from srmquiz.kmeans.sampling.runs import CELLS
from srmquiz.quiz.model import LETTERS

NEARLY_AS_FAR = Fraction(17, 20)
"""The least ratio of two squared distances at which the lesser could be taken for the greater."""
OTHER_POLICY, STALE_DONOR = "other-empty-policy", "donor-not-updated"
_SELDOM_MADE = {1: set(), 2: {OTHER_POLICY, STALE_DONOR}}
"""By dimension. Few depart from a stated policy, but a line has no other way to some ranges."""
_STARTS, _TRIES = 3000, 12
_CLIMBS = (6, 2)
"""The key falls back only once, or the few places that are easy to fill would give it away."""
_MOST_TIED = 2
"""Among the rivals of the farthest. Nothing singles out one of many that are equally far."""
_FARTHEST = set(range(17, 54))
"""The squared distances that the farthest observation may have."""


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

    @property
    def is_simple(self) -> bool:
        """One cluster is empty, and one observation is farthest, whose cluster can spare it."""
        squares = [self.squares[point] for point in self.assigned.points]
        is_clear = len(self.assigned.emptied) == squares.count(max(squares)) == 1
        return is_clear and self.can_spare(self.farthest)

    def can_spare(self, point: Point) -> bool:
        step = self.assigned
        return step.labels.count(step.labels[step.points.index(point)]) > 1


def _taking(asked: Pass, figures: Floats) -> Integers:
    """The labels once the empty cluster has the one observation whose figure is greatest."""
    is_taken = figures > figures.max(axis=-2, keepdims=True) - HAIR
    labels = np.where(is_taken, asked.sizes(asked.labels).argmin(axis=0), asked.labels)
    return only_where(is_taken.sum(axis=-2) == 1, labels)


def _refilled(asked: Pass) -> Integers:
    return _taking(asked, asked.squares.min(axis=0))


def _wrongly_refilled(asked: Pass) -> Integers:
    """A way for each observation that is nearly the farthest, and one by city blocks."""
    squares = asked.squares.min(axis=0)
    is_close = squares >= float(NEARLY_AS_FAR) * squares.max(axis=0)
    nearly = np.eye(len(squares))[:, :, None] * is_close
    return _taking(asked, np.concatenate([nearly, [asked.own(asked.city_blocks, asked.labels)]]))


def _under(policy: Empty, run: Run) -> Run:
    return Run(replace(run.problem, empty=policy))


def sample_centers(draw: Draw) -> Iterator[Emptying]:
    """The centers come first. Two of them share the farthest observation and four that nearly are.

    A center that stays can be copied from the question, so `keep` is left to the WCSS.
    """
    rng, cells, k = draw.rng, CELLS[2], draw.slot.k
    # Three options take from one cluster and two from the other. The key is any of the five.
    far_in_first, rank = rng.choice([(count, at) for count in (2, 3) for at in range(count)])
    for _ in range(_STARTS):
        start = cells[sorted(rng.sample(range(len(cells)), k))]
        squares = ((cells - start[:, None]) ** 2).sum(axis=2)
        own, labels = squares.min(axis=0), squares.argmin(axis=0)
        is_untied = (squares == own).sum(axis=0) == 1
        first, second = ((labels == j) & is_untied for j in rng.sample(range(k), 2))
        # Either cluster could hold the farthest.
        if not (shared := sorted({*own[first].tolist()} & {*own[second].tolist()} & _FARTHEST)):
            continue
        most = rng.choice(shared)
        is_near = own < float(NEARLY_AS_FAR) * most
        is_far = ~is_near & (own <= most)
        groups = _apart(cells[second & is_far & (own < most)], len(LETTERS) - far_in_first)
        if not (theirs := list(groups)):
            continue
        farthest = cells[own == most].tolist()
        ours = [
            group
            for group in _apart(cells[first & is_far], far_in_first)
            if [point for point in group if point in farthest] == [group[rank]]
        ]
        size = (draw.slot.size + rng.randrange(2)) // 2
        pools = (
            (cells[first & is_near].tolist(), size - far_in_first),
            (cells[second & is_near].tolist(), draw.slot.size - size - len(theirs[0])),
        )
        if not ours or any(len(pool) < count for pool, count in pools):
            continue
        for _ in range(min(len(ours) * len(theirs), _TRIES)):
            far = np.array([*rng.choice(ours), *rng.choice(theirs)])
            points = np.array([*far, *(point for each in pools for point in rng.sample(*each))])
            rivals = ((far - start[:, None]) ** 2).sum(axis=2).min(axis=0)
            if np.bincount(rivals).max() <= _MOST_TIED and _are_outermost(far, points):
                yield Emptying(_under("farthest", as_run(np.unique(points, axis=0), start)), 1)
                break


def _are_outermost(some: Integers, points: Integers) -> bool:
    """Whether each lies on the rim of the data: some line through it has them all to one side."""
    gaps = points - some[:, None]
    sides = gaps[:, :, None, 0] * gaps[:, None, :, 1] - gaps[:, :, None, 1] * gaps[:, None, :, 0]
    is_an_edge = np.asarray((sides >= 0).all(axis=2) & gaps.any(axis=2))
    return bool(is_an_edge.any(axis=1).all())


def _apart(cells: Integers, count: int) -> Iterator[tuple[list[int], ...]]:
    """Of two neighbours, one is plainly the farther."""
    for group in combinations(cells.tolist(), count):
        gaps = ((abs(x - u), abs(y - v)) for (x, y), (u, v) in combinations(group, 2))
        if all(max(gap) > 1 for gap in gaps):
            yield group


def sample_wcss(draw: Draw) -> Iterator[Emptying]:
    # On a line, only taking an observation gives enough ways to go wrong.
    policy: Empty = "keep" if draw.slot.dim > 1 and draw.rng.randrange(4) else "farthest"

    def figures(batch: Candidates) -> tuple[Floats, dict[str, Floats]]:
        asked = Pass(batch, 1)
        labels, other, sizes = asked.labels, _refilled(asked), asked.sizes(asked.labels)
        is_fit = (other[0] >= 0) & ((sizes > 1).sum(axis=0) == len(sizes) - 1)
        if policy == "keep":
            # Nobody fills by mistake the cluster that the question hints will be empty.
            leaves_it_empty = asked.runners_up != sizes.argmin(axis=0)
            wrongs = misassigned(
                asked, leaves_it_empty & (asked.closeness > float(ALMOST_A_TIE[2]))
            )
        else:
            labels, other = other, labels
            donor_stale = np.where(sizes[:, None] == 0, asked.means(labels), asked.means(other))
            wrongs = {
                "nearly-farthest": asked.wcss(_wrongly_refilled(asked)),
                STALE_DONOR: asked.wcss(labels, donor_stale),
            }
        mistaken = {OTHER_POLICY: asked.wcss(other)} | wrongs | missummed(asked, labels)
        return np.where(is_fit, asked.wcss(labels), np.nan), mistaken

    typed_only = {*TYPED_ONLY, *(_SELDOM_MADE[draw.slot.dim] - {draw.slot.tempting})}
    ruled = partial(_under, policy)
    found = filling_ranges(
        draw, "empty", 1, figures, ruled, from_labels=False, climbs=_CLIMBS, typed_only=typed_only
    )
    return (Emptying(run, 1, ranges=ranges) for run, ranges in found)
