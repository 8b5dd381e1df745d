"""A cluster empties under a stated policy."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from srmquiz.authoring.options import Likeliest
from srmquiz.authoring.topic import Draft, Form, Given, Topic, UnsuitableData, WrongDraft, sized
from srmquiz.exact.points import Point
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.emptyings import (
    NEARLY_AS_FAR,
    OTHER_POLICY,
    STALE_DONOR,
    Emptying,
    sample_centers,
    sample_wcss,
)
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.parts.data import Misgrouping
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.quiz.model import Difficulty


def ask_centers(data: Emptying, rng: Random) -> Draft:
    run, t = data.run, data.t
    mishandled = [WrongDraft(each.mistake, each.centers, each.facts) for each in _mishandled(data)]
    mistakes: Mistakes = (*in_runs.IN_COUNTING, *in_runs.IN_ASSIGNING)
    part = replace(
        worked(quantities.CENTERS, run, lambda w: w.centers(w.iteration(t)), mistakes, t),
        plan=Likeliest(),
        plausible=lambda centers: centers != run.problem.centers,
    )
    return data.draft(data.policy, part.led_by(*mishandled), seconds=work.STEP, empty=data.policy)


def ask_wcss(data: Emptying, rng: Random) -> Draft:
    part = wcss_after(data.run, data.t, list(_mishandled(data)))
    part = replace(part, plan=data.ranges or Likeliest())
    seconds = work.STEP + work.summing(data.run)
    if data.policy == "farthest":
        seconds += work.PLACING * len(data.run.problem.points)
    return data.draft(data.policy, part, seconds=seconds, empty=data.policy)


def _wrongly_taken(data: Emptying) -> Iterator[tuple[str, Point]]:
    step, most = data.assigned, data.squares[data.farthest]
    for point, square in data.squares.items():
        if NEARLY_AS_FAR * most <= square < most and data.can_spare(point):
            yield "nearly-farthest", point
    own = zip(step.points, step.labels, strict=True)
    blocks = {point: _city_blocks(point, step.before.centers[j - 1]) for point, j in own}
    farthest = [point for point in blocks if blocks[point] == max(blocks.values())]
    if len(farthest) == 1 and data.can_spare(farthest[0]):
        yield "farthest-by-city-blocks", farthest[0]


def _city_blocks(start: Point, end: Point) -> Fraction:
    return sum((abs(a - b) for a, b in zip(start, end, strict=True)), Fraction(0))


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
    """The likeliest first."""
    if not data.is_simple:
        raise UnsuitableData(
            f"Iteration {data.t} needs just one empty cluster, and just one observation that is "
            "farthest from its center, and not alone there. Move a point or a center."
        )
    if data.policy == "keep":
        yield _refilled(data, OTHER_POLICY, data.farthest)
    else:
        yield from (_refilled(data, *wrong) for wrong in _wrongly_taken(data))
        yield _refilled(data, STALE_DONOR, data.farthest, stale=True)
        yield _refilled(data, OTHER_POLICY, data.assigned.centers[data.empty - 1], taken=False)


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
    return Emptying(own.run, workable(first))


def wcss_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    sizes = sized((7, 3), (8, 3), (11, 4)) if dim == 1 else sized((4, 3), (6, 3), (8, 3))
    return sizes(difficulty, dim)


_CENTERS = Form(
    "centers", sample_centers, ask_centers, sized((7, 3), (8, 3), (9, 3)), dim=2, adopt=adopt
)
_WCSS = Form("wcss", sample_wcss, ask_wcss, wcss_size, adopt=adopt)

TOPIC = Topic(
    "empty-cluster",
    "A cluster that no observation joins, under a stated policy",
    # A line leaves few natural mistakes, so it is drawn least.
    forms=[
        *[_CENTERS] * 10,
        replace(_WCSS, difficulties=("easy", "medium")),
        *[replace(_WCSS, dim=2)] * 8,
    ],
    quantities=[quantities.CENTERS, quantities.WCSS],
    outcomes=("keep", "farthest"),
    lessons=("nearly-farthest",),
    group="exam forms",
    position=18,
)
