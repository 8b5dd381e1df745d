"""A tie under a stated rule."""

from collections.abc import Iterator
from dataclasses import replace

from srmquiz.authoring import sampling
from srmquiz.authoring.parts import centers_after, from_clusters, wcss_after, with_traps
from srmquiz.authoring.quantities import givens_of
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong
from srmquiz.kmeans.geometry import mean
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.problem import Ties


def drafts(draw: Draw) -> Iterator[Draft]:
    # In iteration 1 an observation has no cluster to stay in.
    t = draw.by_difficulty(1, 2, 2)
    rule: Ties = draw.rng.choice(("lowest", "stay")) if t > 1 else "lowest"
    for found in sampling.runs_meeting(draw, "tie", sampling.settling_at(t)):
        run = Run(replace(found.problem, ties=rule))
        step, tied = run[t], run[t].tied[0]
        row = step.squared_distances[tied - 1]
        nearest = [j for j, square in enumerate(row, 1) if square == min(row)]
        rules_differ = t == 1 or step.before.labels[tied - 1] == nearest[-1]
        shared = all(set(step.members(j)) - {step.points[tied - 1]} for j in nearest)
        if len(step.tied) == 1 and len(nearest) == 2 and rules_differ and shared:
            ask = centers_after(run, t) if draw.slot.form == "centers" else wcss_after(run, t)
            ask = with_traps(ask, *_mishandled(ask, step, tied, nearest))
            facts = {"run": run, "t": t, "tied": tied, "nearest": nearest, "rule": rule}
            yield Draft(rule, givens_of(run.problem) | {"ties": rule}, [ask], facts, passes=t)


def _mishandled(ask: Ask, step: Iteration, tied: int, nearest: list[int]) -> Iterator[Wrong]:
    point, own = step.points[tied - 1], step.labels[tied - 1]
    homes = {"tie-reversed": [sum(nearest) - own], "tie-in-both": nearest, "tie-left-out": []}
    for mistake, clusters in homes.items():
        members = [
            tuple(other for other in step.members(j) if other != point) + (point,) * (j in clusters)
            for j in range(1, len(step.centers) + 1)
        ]
        yield Wrong(mistake, from_clusters(ask, members, tuple(map(mean, members))))


TOPIC = Topic(
    "ties",
    "An observation equally near two centers, under a stated rule",
    forms=("centers", "wcss"),
    drafts=drafts,
    outcomes=("lowest", "stay"),
    group="exam forms",
    position=17,
)
