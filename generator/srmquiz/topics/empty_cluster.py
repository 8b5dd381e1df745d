"""A cluster empties under a stated policy."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from srmquiz.authoring import sampling
from srmquiz.authoring.parts import centers_after, from_clusters, wcss_after, with_traps
from srmquiz.authoring.quantities import givens_of
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong
from srmquiz.kmeans.geometry import Point, Points, mean, squared_distance
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.problem import Empty
from srmquiz.quiz.model import Difficulty


def drafts(draw: Draw) -> Iterator[Draft]:
    policy: Empty = draw.rng.choice(("keep", "farthest"))
    for kept in sampling.runs_meeting(draw, "empty", sampling.settling_at(1)):
        step, refilled = kept[1], Run(replace(kept.problem, empty="farthest"))
        farthest = sorted(map(min, step.squared_distances))[-2:]
        sizes = [step.labels.count(j) for j in set(step.labels)]
        if len(step.emptied) == 1 and farthest[0] < farthest[1] and min(sizes) > 1:
            run = kept if policy == "keep" else refilled
            ask = centers_after(run, 1) if draw.slot.form == "centers" else wcss_after(run, 1)
            taken = refilled[1].relocated[0]
            ask = with_traps(ask, *_mishandled(ask, step, step.points[taken - 1], policy))
            facts = {"run": run, "policy": policy, "empty": step.emptied[0], "taken": taken}
            yield Draft(policy, givens_of(run.problem) | {"empty": policy}, [ask], facts, passes=1)


def _mishandled(ask: Ask, step: Iteration, farthest: Point, policy: Empty) -> Iterator[Wrong]:
    """`step` is the iteration with the cluster left empty."""
    empty = step.emptied[0]
    old = step.centers[empty - 1]

    def wrong(mistake: str, center: Point, taken: bool = False, stale: bool = False) -> Wrong:
        clusters: list[Points] = [
            (center,) * taken
            if j == empty
            else tuple(p for p in step.members(j) if not taken or p != center)
            for j in range(1, len(step.centers) + 1)
        ]
        centers = tuple(
            center if j == empty else step.centers[j - 1] if stale else mean(members)
            for j, members in enumerate(clusters, 1)
        )
        return Wrong(mistake, from_clusters(ask, clusters, centers), {"center": center})

    by_distance = sorted(step.points, key=lambda point: squared_distance(point, old))
    if policy == "keep":
        yield wrong("other-empty-policy", farthest, taken=True)
        yield wrong("empty-to-origin", (Fraction(0),) * len(old))
        yield wrong("empty-to-grand-mean", mean(step.points))
    else:
        yield wrong("donor-not-updated", farthest, taken=True, stale=True)
        yield wrong("other-empty-policy", old)
        yield wrong("farthest-from-empty", by_distance[-1], taken=True)
    yield wrong("empty-takes-nearest", by_distance[0], taken=True)


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    return {"easy": 5, "medium": 6, "hard": 7}[difficulty], 3


TOPIC = Topic(
    "empty-cluster",
    "A cluster that no observation joins, under a stated policy",
    forms=("centers", "wcss"),
    drafts=drafts,
    outcomes=("keep", "farthest"),
    group="exam forms",
    position=18,
    size=size,
)
