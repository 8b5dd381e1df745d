"""Runs in which a cluster is left empty, and natural mistakes give every wrong option."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations, islice

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Point
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.parts.lined_up import LinedUp
from srmquiz.kmeans.problem import Empty
from srmquiz.kmeans.sampling.batches import COORDINATES, Candidates, Floats, Integers, as_run
from srmquiz.kmeans.sampling.odd_sums import TYPED_ONLY, filling_ranges, missummed
from srmquiz.kmeans.sampling.passes import HAIR, Pass, only_where
from srmquiz.kmeans.sampling.runs import screened, settling_at

NEARLY_AS_FAR = Fraction(3, 4)
"""The least ratio of two squared distances at which the lesser could be taken for the greater."""
OTHER_POLICY = "other-empty-policy"
_STARTS, _SHIFT = 500, 3
_SETS, _STRICT_SETS = 120, 8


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
    """A way for each observation that is nearly the farthest, and for each other measure."""
    squares, empty = asked.squares.min(axis=0), asked.sizes(asked.labels).argmin(axis=0)
    is_close = squares >= float(NEARLY_AS_FAR) * squares.max(axis=0)
    measures = [
        asked.own(asked.squares, np.broadcast_to(empty, squares.shape)),
        asked.terms(asked.labels),
        asked.own(asked.city_blocks, asked.labels),
    ]
    return _taking(asked, np.concatenate([np.eye(len(squares))[:, :, None] * is_close, measures]))


def _under(policy: Empty, run: Run) -> Run:
    return Run(replace(run.problem, empty=policy))


def _with_one_empty(draw: Draw) -> Iterator[tuple[Integers, Integers, Integers]]:
    """Points, a start and its labels. Taking either of a pair would give the same centers."""
    for batch in screened(draw, "empty", settling_at(1)):
        fit = batch.only(np.sort(batch.sizes[0], axis=1)[:, 1] >= min(draw.slot.size // 2, 3))
        yield from zip(fit.points, fit.starts, fit.labels(1), strict=True)


def _other_starts(
    points: Integers, start: Integers, labels: Integers, rng: np.random.Generator
) -> Pass:
    """Those that assign just as this one does, and have the same center left empty."""
    axis = COORDINATES[points.shape[1]]
    shifts = rng.integers(-_SHIFT, _SHIFT + 1, size=(*start.shape, _STARTS))
    shifts[np.bincount(labels, minlength=len(start)) == 0] = shifts[..., 0] = 0
    centers = (start[..., None] + shifts).clip(axis[0], axis[-1]).astype(float)
    each = Pass(points[..., None].astype(float), centers, np.full((len(points), 1), -1))
    centers = centers[..., (each.nearest(each.squares) == labels[:, None]).all(axis=0)]
    return Pass(each.points.repeat(centers.shape[-1], axis=-1), centers, each.before)


def sample_centers(draw: Draw) -> Iterator[Emptying]:
    """Four observations, each the farthest from some start that makes the others tempting.

    A center that stays can be copied from the question, so `keep` is left to the WCSS.
    """
    rng, size = np.random.default_rng(draw.rng.getrandbits(64)), draw.slot.size
    bits, fours = 1 << np.arange(size), np.array(list(combinations(range(size), 4)))
    masks = bits[fours].sum(axis=1)[:, None]
    for tried, (points, start, labels) in enumerate(islice(_with_one_empty(draw), _SETS)):
        asked = _other_starts(points, start, labels, rng)
        (empty,) = set(range(len(start))) - set(labels)
        key = bits @ (_refilled(asked) == empty)
        tempting = bits @ (_wrongly_refilled(asked) == empty).any(axis=0)
        fits = (masks & (key | tempting) == masks) & (masks & key > 0)
        keys = np.bitwise_or.reduce(fits * key, axis=1)
        # After a while, three of the four will do.
        (fair,) = (np.bitwise_count(keys) >= 4 - (tried >= _STRICT_SETS)).nonzero()
        if len(fair):
            at = rng.choice(fair)
            taken = rng.choice((keys[at] & bits).nonzero()[0])
            column = rng.choice((fits[at] & (key == bits[taken])).nonzero()[0])
            ways = np.array([np.where(bits == bits[i], empty, labels) for i in fours[at]])
            ways[fours[at] == taken] = labels
            options = asked.updated(ways[..., None])[..., column].reshape(len(ways), -1).tolist()
            run = as_run(points, asked.centers[..., column].astype(np.int64))
            yield Emptying(_under("farthest", run), 1, options)
    for points, start, _ in _with_one_empty(draw):
        yield Emptying(_under("farthest", as_run(points, start)), 1)


def sample_wcss(draw: Draw) -> Iterator[Emptying]:
    policy: Empty = draw.rng.choice(("keep", "keep", "farthest"))

    def figures(batch: Candidates) -> tuple[Floats, dict[str, Floats]]:
        asked = Pass.of(batch, 1)
        labels, other, sizes = asked.labels, _refilled(asked), asked.sizes(asked.labels)
        is_fit = (other[0] >= 0) & ((sizes > 1).sum(axis=0) == len(sizes) - 1)
        if policy == "keep":
            wrongs = asked.wcss(asked.misplaced())
        else:
            labels, other = other, labels
            donor_stale = np.where(sizes[:, None] == 0, asked.means(labels), asked.means(other))
            taken = asked.wcss(_wrongly_refilled(asked))
            wrongs = np.concatenate([taken, [asked.wcss(labels, donor_stale)]])
        mistaken = {OTHER_POLICY: asked.wcss(other), "misplaced": wrongs} | missummed(asked, labels)
        return np.where(is_fit, asked.wcss(labels), np.nan), mistaken

    # Nobody who is told that a center stays would give it the farthest observation.
    typed_only = (*TYPED_ONLY, OTHER_POLICY) if policy == "keep" else TYPED_ONLY
    # From centers, one iteration on a line is too little work for a hard question.
    is_long = (draw.slot.dim, draw.slot.difficulty) == (1, "hard")
    found = filling_ranges(draw, "empty", 1, figures, from_labels=is_long, typed_only=typed_only)
    return (Emptying(_under(policy, run), 1, ranges=ranges) for run, ranges in found)
