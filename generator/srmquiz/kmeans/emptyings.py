"""Runs in which a cluster is left empty, and natural mistakes give every wrong option."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Point
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.parts.lined_up import LinedUp
from srmquiz.kmeans.problem import Empty
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers, as_run
from srmquiz.kmeans.sampling.odd_sums import TYPED_ONLY, filling_ranges, misassigned, missummed
from srmquiz.kmeans.sampling.passes import HAIR, Pass, only_where
from srmquiz.kmeans.sampling.runs import CELLS
from srmquiz.quiz.model import LETTERS

NEARLY_AS_FAR = Fraction(9, 10)
"""The least ratio of two squared distances at which the lesser could be taken for the greater."""
OTHER_POLICY = "other-empty-policy"
_STARTS = 3000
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
        groups = _unrelated(cells[second & is_far & (own < most)], len(LETTERS) - far_in_first)
        if not (theirs := list(groups)):
            continue
        farthest = cells[own == most].tolist()
        ours = [
            group
            for group in _unrelated(cells[first & is_far], far_in_first)
            if [point for point in group if point in farthest] == [group[rank]]
        ]
        size = (draw.slot.size + rng.randrange(2)) // 2
        pools = (
            (cells[first & is_near].tolist(), size - far_in_first),
            (cells[second & is_near].tolist(), draw.slot.size - size - len(theirs[0])),
        )
        if ours and all(len(pool) >= count for pool, count in pools):
            near = (point for each in pools for point in rng.sample(*each))
            points = np.array(sorted([*rng.choice(ours), *rng.choice(theirs), *near]))
            yield Emptying(_under("farthest", as_run(points, start)), 1)


def _unrelated(cells: Integers, count: int) -> Iterator[tuple[list[int], ...]]:
    """Of two neighbours, one is plainly the farther. Mirror images tie, so neither is the key."""
    for group in combinations(cells.tolist(), count):
        gaps = ((abs(x - u), abs(y - v)) for (x, y), (u, v) in combinations(group, 2))
        if all(min(gap) > 0 and max(gap) > 1 for gap in gaps):
            yield group


def sample_wcss(draw: Draw) -> Iterator[Emptying]:
    # On a line, only taking an observation gives enough ways to go wrong.
    policy: Empty = "keep" if draw.slot.dim > 1 and draw.rng.randrange(5) else "farthest"

    def figures(batch: Candidates) -> tuple[Floats, dict[str, Floats]]:
        asked = Pass(batch, 1)
        labels, other, sizes = asked.labels, _refilled(asked), asked.sizes(asked.labels)
        is_fit = (other[0] >= 0) & ((sizes > 1).sum(axis=0) == len(sizes) - 1)
        if policy == "keep":
            wrongs = misassigned(asked)
        else:
            labels, other = other, labels
            donor_stale = np.where(sizes[:, None] == 0, asked.means(labels), asked.means(other))
            wrongs = {
                "nearly-farthest": asked.wcss(_wrongly_refilled(asked)),
                "donor-not-updated": asked.wcss(labels, donor_stale),
            }
        mistaken = {OTHER_POLICY: asked.wcss(other)} | wrongs | missummed(asked, labels)
        return np.where(is_fit, asked.wcss(labels), np.nan), mistaken

    # Few go against a stated policy, but on a line nothing else leads to one of the ranges.
    is_offered = draw.slot.dim == 1 or draw.slot.tempting == OTHER_POLICY
    typed_only = TYPED_ONLY if is_offered else (*TYPED_ONLY, OTHER_POLICY)
    found = filling_ranges(draw, "empty", 1, figures, from_labels=False, typed_only=typed_only)
    return (Emptying(_under(policy, run), 1, ranges=ranges) for run, ranges in found)
