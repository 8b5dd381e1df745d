"""A cluster empties under a stated policy."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from srmquiz.answers.observations import Observations
from srmquiz.authoring.options import InOrder, Likeliest
from srmquiz.authoring.topic import (
    Draft,
    Form,
    Given,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.exact.points import Point
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.emptyings import (
    OTHER_POLICY,
    STALE_DONOR,
    Emptying,
    sample_taking,
    sample_wcss,
)
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.parts.data import Misgrouping
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.quantities import from_run
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity

TAKEN = Quantity(
    "taken", Observations(), from_run(lambda run, t: run[t].relocated), quantities.OF_SWITCHERS
)


def ask_taken(data: Emptying, rng: Random) -> Draft:
    points, run = data.run.problem.points, data.run
    wrongs = [
        WrongDraft(mistake, (number,), {"center": points[number - 1]})
        for mistake, number in data.wrongly_taken
    ]
    by_distance = sorted(points, key=data.squares.__getitem__, reverse=True)
    likely = [
        *(number for _, number in data.candidates),
        *(points.index(point) + 1 for point in by_distance),
    ]
    five = sorted((number,) for number in islice(dict.fromkeys(likely), len(LETTERS)))
    part = PartDraft[tuple[int, ...]](TAKEN, (data.taken,), wrongs, data.t, InOrder(five))
    seconds = work.STEP + work.PLACING * len(points) - work.averaging(run)
    return data.draft(data.policy, part, seconds=seconds, empty=data.policy)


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
        for mistake, number in data.wrongly_taken:
            yield _refilled(data, mistake, data.assigned.points[number - 1])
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
    "centers", sample_taking, ask_centers, sized((7, 3), (8, 3), (9, 3)), dim=2, adopt=adopt
)
_TAKEN = Form(
    "taken", sample_taking, ask_taken, sized((8, 3), (9, 3), (9, 3)), 2, ("easy", "medium")
)
_WCSS = Form("wcss", sample_wcss, ask_wcss, wcss_size, adopt=adopt)

TOPIC = Topic(
    "empty-cluster",
    "A cluster that no observation joins, under a stated policy",
    # A line leaves few natural mistakes, so it is drawn least.
    forms=[
        _CENTERS,
        *[_TAKEN] * 16,
        replace(_WCSS, difficulties=("easy", "medium")),
        *[replace(_WCSS, dim=2)] * 8,
    ],
    quantities=[quantities.CENTERS, quantities.WCSS, TAKEN],
    outcomes=("keep", "farthest"),
    group="exam forms",
    position=18,
)
