"""A cluster empties under a stated policy."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.exact.points import Point
from srmquiz.kmeans import geometry, quantities
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.parts.clusters import centers_after
from srmquiz.kmeans.parts.data import Misgrouping, RunAt
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.problem import Empty
from srmquiz.kmeans.sampling.runs import runs_meeting, settling_at
from srmquiz.quiz.model import Difficulty


class Emptying(RunAt):
    @property
    def policy(self) -> Empty:
        return self.run.problem.empty

    @property
    def empty(self) -> int:
        return self.run[1].emptied[0]

    @cached_property
    def taken(self) -> int:
        return Run(replace(self.run.problem, empty="farthest"))[1].relocated[0]


def sample(draw: Draw) -> Iterator[Emptying]:
    policy: Empty = draw.rng.choice(("keep", "farthest"))
    for run in runs_meeting(draw, "empty", settling_at(1)):
        step = run[1]
        second, farthest = sorted(map(min, step.squared_distances))[-2:]
        sizes = [step.labels.count(j) for j in set(step.labels)]
        if len(step.emptied) == 1 and second < farthest and min(sizes) > 1:
            yield Emptying(Run(replace(run.problem, empty=policy)), 1)


def ask_centers(data: Emptying, rng: Random) -> Draft:
    part = centers_after(data.run, 1, misgroupings=list(_mishandled(data)))
    return data.draft(data.policy, part, empty=data.policy)


def ask_wcss(data: Emptying, rng: Random) -> Draft:
    part = wcss_after(data.run, 1, list(_mishandled(data)))
    return data.draft(data.policy, part, empty=data.policy)


def _mishandled(data: Emptying) -> Iterator[Misgrouping]:
    step = Run(replace(data.run.problem, empty="keep"))[1]
    old, farthest = step.centers[data.empty - 1], step.points[data.taken - 1]

    def wrong(mistake: str, center: Point, taken: bool = False, stale: bool = False) -> Misgrouping:
        clusters = [step.members(j) for j in range(1, len(step.centers) + 1)]
        if taken:
            clusters = [tuple(p for p in members if p != center) for members in clusters]
            clusters[data.empty - 1] = (center,)
        centers = list(step.centers) if stale else [geometry.mean(c or [old]) for c in clusters]
        centers[data.empty - 1] = center
        return Misgrouping(mistake, clusters, tuple(centers), {"center": center})

    by_distance = sorted(step.points, key=lambda point: geometry.squared_distance(point, old))
    if data.policy == "keep":
        yield wrong("other-empty-policy", farthest, taken=True)
        yield wrong("empty-to-origin", (Fraction(0),) * len(old))
        yield wrong("empty-to-grand-mean", geometry.mean(step.points))
    else:
        yield wrong("donor-not-updated", farthest, taken=True, stale=True)
        yield wrong("other-empty-policy", old)
        yield wrong("farthest-from-empty", by_distance[-1], taken=True)
    yield wrong("empty-takes-nearest", by_distance[0], taken=True)


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return {"easy": 5, "medium": 6, "hard": 7}[difficulty], 3


TOPIC = Topic(
    "empty-cluster",
    "A cluster that no observation joins, under a stated policy",
    forms=[Form("centers", sample, ask_centers, size), Form("wcss", sample, ask_wcss, size)],
    quantities=[quantities.CENTERS, quantities.WCSS],
    outcomes=("keep", "farthest"),
    group="exam forms",
    position=18,
)
