"""A tie under a stated rule."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.kmeans import geometry, quantities
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.parts.clusters import centers_after
from srmquiz.kmeans.parts.data import Misgrouping, RunAt
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.problem import Ties
from srmquiz.kmeans.sampling.runs import runs_meeting, settling_at, usual_size


class Tie(RunAt):
    @property
    def rule(self) -> Ties:
        return self.run.problem.ties

    @property
    def tied(self) -> int:
        return self.run[self.t].tied[0]

    @cached_property
    def nearest(self) -> list[int]:
        row = self.run[self.t].squared_distances[self.tied - 1]
        return [j for j, square in enumerate(row, 1) if square == min(row)]


def sample(draw: Draw) -> Iterator[Tie]:
    # In iteration 1 an observation has no cluster to stay in.
    t = draw.by_difficulty(1, 2, 2)
    rule: Ties = draw.rng.choice(("lowest", "stay")) if t > 1 else "lowest"
    for run in runs_meeting(draw, "tie", settling_at(t)):
        data = Tie(Run(replace(run.problem, ties=rule)), t)
        step, index = data.run[t], data.tied - 1
        rules_differ = t == 1 or step.before.labels[index] == data.nearest[-1]
        shared = all(set(step.members(j)) - {step.points[index]} for j in data.nearest)
        if len(step.tied) == 1 and len(data.nearest) == 2 and rules_differ and shared:
            yield data


def ask_centers(data: Tie, rng: Random) -> Draft:
    part = centers_after(data.run, data.t, misgroupings=list(_mishandled(data)))
    return data.draft(data.rule, part, ties=data.rule)


def ask_wcss(data: Tie, rng: Random) -> Draft:
    part = wcss_after(data.run, data.t, list(_mishandled(data)))
    return data.draft(data.rule, part, ties=data.rule)


def _mishandled(data: Tie) -> Iterator[Misgrouping]:
    step, nearest = data.run[data.t], data.nearest
    point, own = step.points[data.tied - 1], step.labels[data.tied - 1]
    homes = {"tie-reversed": [sum(nearest) - own], "tie-in-both": nearest, "tie-left-out": []}
    for mistake, clusters in homes.items():
        members = [
            tuple(other for other in step.members(j) if other != point) + (point,) * (j in clusters)
            for j in range(1, len(step.centers) + 1)
        ]
        yield Misgrouping(mistake, members, tuple(map(geometry.mean, members)), {})


TOPIC = Topic(
    "ties",
    "An observation equally near two centers, under a stated rule",
    forms=[
        Form("centers", sample, ask_centers, usual_size),
        Form("wcss", sample, ask_wcss, usual_size),
    ],
    quantities=[quantities.CENTERS, quantities.WCSS],
    outcomes=("lowest", "stay"),
    group="exam forms",
    position=17,
)
