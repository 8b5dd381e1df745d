"""A cluster empties under a stated policy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from random import Random

import numpy as np

from srmquiz.authoring.narrow_ranges import NarrowRanges
from srmquiz.authoring.options import Frame, Likeliest
from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic, UnsuitableData, sized
from srmquiz.exact.points import Point
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.parts.clusters import centers_after
from srmquiz.kmeans.parts.data import Misgrouping, RunAmong
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.problem import Empty, Problem
from srmquiz.kmeans.sampling.batches import COORDINATES, Integers, as_points
from srmquiz.kmeans.sampling.runs import runs_meeting, settling_at
from srmquiz.kmeans.sampling.starts import squares_to
from srmquiz.quiz.model import Difficulty

_TRIES = 400
_WHATEVER_THE_START = 3
"""So many of the wrongly taken observations follow from the clusters and the empty center alone."""


@dataclass(frozen=True)
class Emptying(RunAmong):
    takeable: Sequence[Point] = ()
    """The observations that the options give to the empty cluster, if drawn with the data."""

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


def _emptyings(draw: Draw, policy: Empty, t: int = 1) -> Iterator[Emptying]:
    for run in runs_meeting(draw, "empty", settling_at(1)) if t == 1 else _pulled_apart(draw):
        if run[t].emptied and min(map(run[t].labels.count, run[t].labels)) > 1:
            data = Emptying(Run(replace(run.problem, empty=policy)), t)
            if data.is_simple:
                yield data


def _pulled_apart(draw: Draw) -> Iterator[Run]:
    """On a line, a middle cluster that first takes the inner end of each of two distant groups."""
    rng, half = draw.rng, draw.slot.size // 2
    for _ in range(_TRIES):
        low = sorted(rng.sample(range(1, 10), half))
        high = sorted(rng.sample(range(19, 30), draw.slot.size - half))
        middle = rng.randint(low[-1] + 2, high[0] - 2)
        # The outer centers mirror the middle one in points just short of those ends.
        start = (2 * low[-1] - 1 - middle, middle, 2 * high[0] + 1 - middle)
        if start[0] > 0:
            points, centers = (tuple((Fraction(x),) for x in xs) for xs in (low + high, start))
            if not (run := Run(Problem(points, centers=centers)))[2].tied:
                yield run


def sample_centers(draw: Draw) -> Iterator[Emptying]:
    """Four observations that some start would leave farthest, and then the start for one of them.

    A center that stays can be copied from the question, so `keep` is left to the WCSS.
    """
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    for data in _emptyings(draw, "farthest"):
        if min(map(data.assigned.labels.count, data.assigned.labels)) < 3:
            # Taking either of a pair gives the same centers. The release's five points have a pair.
            yield from [data] if draw.slot.size < 6 else []
            continue
        starts = _starts_by_farthest(data, rng)
        tempting = [point for _, point in _wrongly_taken(data)][:_WHATEVER_THE_START]
        takeable = sorted(starts, key=lambda point: point not in tempting)
        clusters = map(data.assigned.members, set(data.assigned.labels))
        four = [point for own in clusters for point in [p for p in takeable if p in own][:2]]
        if len(four) == 4:
            centers = as_points(draw.rng.choice(starts[draw.rng.choice(four)]))
            yield Emptying(Run(replace(data.run.problem, centers=centers)), 1, takeable=four)


def _starts_by_farthest(data: Emptying, rng: np.random.Generator) -> dict[Point, list[Integers]]:
    """Starts that assign just as this one does, under the observation that each leaves farthest."""
    step, axis = data.assigned, COORDINATES[data.run.problem.dim]
    shifts = rng.integers(-3, 4, size=(_TRIES, len(step.centers), len(step.points[0])))
    shifts[:, data.empty - 1] = 0
    starts = (np.array(step.before.centers, dtype=int) + shifts).clip(axis[0], axis[-1])
    squares = squares_to(step.points, starts)
    own, next_nearest = np.moveaxis(np.sort(squares)[..., :2], 2, 0)
    fit = ((squares.argmin(axis=2) + 1 == step.labels) & (own < next_nearest)).all(axis=1)
    fit &= (own == own.max(axis=1, keepdims=True)).sum(axis=1) == 1
    farthest = own.argmax(axis=1)
    return {step.points[i]: list(starts[fit & (farthest == i)]) for i in set(farthest[fit])}


def sample_wcss(draw: Draw) -> Iterator[Emptying]:
    # One iteration on a line is too little work for a hard question.
    t = draw.by_difficulty(1, 1, 2) if draw.slot.dim == 1 else 1
    return _emptyings(draw, draw.rng.choice(("keep", "keep", "farthest")), t)


def ask_centers(data: Emptying, rng: Random) -> Draft:
    """Four options follow the stated policy, since it can be read off an option without work."""
    other_policy, *mishandled = _mishandled(data)
    part = centers_after(data, rng, [other_policy, *mishandled])
    four = [_refilled(data, "", point).centers for point in data.takeable]
    if data.is_own:
        part = replace(part, plan=Likeliest())
    elif four:
        part = replace(part, plan=Frame([*four, other_policy.centers], in_order=False))
    return data.draft(data.policy, part, seconds=work.STEP, empty=data.policy)


def ask_wcss(data: Emptying, rng: Random) -> Draft:
    part = replace(
        wcss_after(data.run, data.t, list(_mishandled(data))),
        plan=Likeliest() if data.is_own else NarrowRanges(range(1, 4)),
    )
    seconds = work.STEP + work.summing(data.run)
    return data.draft(data.policy, part, seconds=seconds, empty=data.policy)


def _wrongly_taken(data: Emptying) -> Iterator[tuple[str, Point]]:
    step, squares = data.assigned, data.squares
    old, mean_of = step.centers[data.empty - 1], dict(zip(step.points, step.labels, strict=True))
    by_distance = sorted(step.points, key=lambda point: geometry.squared_distance(point, old))
    yield "empty-takes-nearest", by_distance[0]
    yield "farthest-from-empty", by_distance[-1]
    yield (
        "farthest-after-update",
        max(step.points, key=lambda p: geometry.squared_distance(p, step.centers[mean_of[p] - 1])),
    )
    for cluster in sorted(set(step.labels)):
        yield "farthest-in-one-cluster", max(step.members(cluster), key=squares.__getitem__)


def _refilled(
    data: Emptying, mistake: str, center: Point, *, taken: bool = True, stale: bool = False
) -> Misgrouping:
    """With the empty cluster's center here. `stale` leaves the other means as they were."""
    step = data.assigned
    clusters = [step.members(j) for j in range(1, len(step.centers) + 1)]
    if taken:
        donor = step.labels[step.points.index(center)] - 1
        at = clusters[donor].index(center)
        clusters[donor] = clusters[donor][:at] + clusters[donor][at + 1 :]
        clusters[data.empty - 1] = (center,)
    centers = list(step.centers) if stale else [geometry.mean(c or [center]) for c in clusters]
    centers[data.empty - 1] = center
    return Misgrouping(mistake, clusters, tuple(centers), {"center": center})


def _mishandled(data: Emptying) -> Iterator[Misgrouping]:
    """The other policy's result comes first."""
    if not data.is_simple:
        raise UnsuitableData(
            f"Iteration {data.t} needs just one empty cluster, and just one observation that is "
            "farthest from its center, and not alone there. Move a point or a center."
        )
    step = data.assigned
    old = step.centers[data.empty - 1]
    taken = (_refilled(data, *wrong) for wrong in _wrongly_taken(data) if data.can_spare(wrong[1]))
    if data.policy == "keep":
        yield _refilled(data, "other-empty-policy", data.farthest)
        yield _refilled(data, "empty-to-origin", (Fraction(0),) * len(old), taken=False)
        yield _refilled(data, "empty-to-grand-mean", geometry.mean(step.points), taken=False)
        yield from (each for each in islice(taken, 1) if each.mistake == "empty-takes-nearest")
    else:
        yield _refilled(data, "other-empty-policy", old, taken=False)
        yield _refilled(data, "donor-not-updated", data.farthest, stale=True)
        yield from taken


def adopt(given: Given) -> Emptying:
    own = OwnData(given).using("iteration")
    first = next((step.number for step in own.started.iterations if step.emptied), None)
    if first is None:
        raise UnsuitableData(
            "No cluster is ever empty in this run. Start a center where no observation is nearest "
            "to it, such as far beyond the data."
        )
    if given.get("iteration", first) != first:
        raise UnsuitableData(f"A cluster is first empty in iteration {first}. Ask about that one.")
    return Emptying(own.run, workable(first), is_own=True)


def wcss_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    on_a_line, in_the_plane = {"easy": (7, 4), "medium": (8, 6), "hard": (8, 8)}[difficulty]
    return (on_a_line if dim == 1 else in_the_plane), 3


TOPIC = Topic(
    "empty-cluster",
    "A cluster that no observation joins, under a stated policy",
    forms=[
        Form(
            "centers",
            sample_centers,
            ask_centers,
            sized((7, 3), (8, 3), (9, 3)),
            dim=2,
            adopt=adopt,
        ),
        Form("wcss", sample_wcss, ask_wcss, wcss_size, adopt=adopt),
    ],
    quantities=[quantities.CENTERS, quantities.WCSS],
    outcomes=("keep", "farthest"),
    lessons=("other-empty-policy",),
    group="exam forms",
    position=18,
)
