"""A tie under a stated rule."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

from srmquiz.authoring.narrow_ranges import NarrowRanges
from srmquiz.authoring.options import Likeliest
from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic, UnsuitableData
from srmquiz.exact.points import Labels
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.parts.clusters import centers_after
from srmquiz.kmeans.parts.data import Misgrouping, RunAmong
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.problem import Ties
from srmquiz.kmeans.sampling.neighbours import (
    Pattern,
    Splits,
    fitting,
    pattern_for,
    promising,
    tied_from_above,
    unsorted,
)
from srmquiz.kmeans.sampling.runs import screened, settling_at, splits_of_a_line
from srmquiz.quiz.model import Difficulty


class Tie(RunAmong):
    @property
    def rule(self) -> Ties:
        return self.run.problem.ties

    @property
    def tied(self) -> int:
        return self.run[self.t].tied[0]

    @cached_property
    def nearest(self) -> list[int]:
        row = self.run.distances(self.run[self.t].before.centers)[self.tied - 1]
        return [j for j, square in enumerate(row, 1) if square == min(row)]

    @property
    def stayed(self) -> bool:
        """Whether it had a cluster to stay in, and did."""
        step, index = self.run[self.t], self.tied - 1
        had_one = self.t > 1 or self.run.problem.labels is not None
        return self.rule == "stay" and had_one and step.before.labels[index] == step.labels[index]

    @property
    def is_simple(self) -> bool:
        """One observation is tied between two clusters, and neither depends on it."""
        step = self.run[self.t]
        if len(step.tied) != 1 or len(self.nearest) != 2 or step.emptied:
            return False
        return all(set(step.members(j)) - {step.points[self.tied - 1]} for j in self.nearest)

    @property
    def settled_otherwise(self) -> Labels:
        labels = list(self.run[self.t].labels)
        labels[self.tied - 1] = sum(self.nearest) - labels[self.tied - 1]
        return tuple(labels)


def _iteration_and_rule(draw: Draw) -> tuple[int, Ties]:
    """In iteration 1 an observation has no cluster to stay in.

    In the plane it is seldom equally near to two means, so staying is left to the line.
    """
    if draw.slot.dim == 2:
        return 1, "lowest"
    rule: Ties = draw.rng.choice(("lowest", "stay", "stay", "stay"))
    return draw.by_difficulty(1 + (rule == "stay"), 2, 3 if draw.slot.k == 3 else 2), rule


def _ties(
    draw: Draw, t: int, rule: Ties, pattern: Pattern = None, lower: Labels | None = None
) -> Iterator[Tie]:
    """`lower` prescribes the clusters that come of giving the tie to the lower-numbered one."""
    batches = screened(draw, "tie", settling_at(t), wanted={t: lower} if lower else {})
    if t > 1:
        batches = (tied_from_above(batch, t, rule) for batch in batches)
    for run in promising(batches, pattern, t, rule):
        data = Tie(unsorted(run, draw.rng), t)
        step = data.run[t]
        rules_differ = t == 1 or step.before.labels[data.tied - 1] == data.nearest[-1]
        if rules_differ and data.is_simple and not step.repeated:
            yield data


def sample_centers(draw: Draw) -> Iterator[Tie]:
    t, rule = _iteration_and_rule(draw)
    t, pattern = min(t, 2), pattern_for(draw)
    other = lower = None
    if isinstance(pattern, Splits):
        other = _across_a_tie(pattern, rule, draw.rng)
        lower = other and min(other, pattern.key)
    for data in _ties(draw, t, rule, pattern, lower):
        if other in (None, data.settled_otherwise):
            fits = fitting(pattern, data.run, t, draw.rng)
            with_lesson = [each for each in fits if data.settled_otherwise in each]
            for neighbours in (with_lesson or fits)[:1]:
                yield Tie(data.run, t, neighbours=neighbours)


def _across_a_tie(pattern: Splits, rule: Ties, rng: Random) -> Labels | None:
    """A split that the other rule would make: one of the pattern's, if the key has one."""
    key = pattern.key
    splits = [
        split
        for split in splits_of_a_line(len(key), max(key))
        if len(geometry.switched(key, split)) == 1 and (key < split) == (rule == "lowest")
    ]
    offered = [split for split in splits if split in pattern.splits]
    return rng.choice(offered or splits) if splits else None


def sample_wcss(draw: Draw) -> Iterator[Tie]:
    return _ties(draw, *_iteration_and_rule(draw))


def ask_centers(data: Tie, rng: Random) -> Draft:
    part = centers_after(data, rng, _mishandled(data))
    if data.is_own:
        part = replace(part, plan=Likeliest())
    return data.draft(data.rule, part, ties=data.rule)


def ask_wcss(data: Tie, rng: Random) -> Draft:
    part = replace(
        wcss_after(data.run, data.t, _mishandled(data)),
        plan=Likeliest() if data.is_own else NarrowRanges(range(4, 9)),
    )
    return data.draft(data.rule, part, seconds=work.summing(data.run), ties=data.rule)


def _mishandled(data: Tie) -> list[Misgrouping]:
    if not data.is_simple:
        raise UnsuitableData(
            f"Iteration {data.t} needs just one observation tied, between two clusters that have "
            "others, and no empty cluster. Move a point or a center, or use the topic wcss."
        )
    step, nearest = data.run[data.t], data.nearest
    point, own = step.points[data.tied - 1], step.labels[data.tied - 1]
    homes = {"tie-reversed": [sum(nearest) - own], "tie-in-both": nearest, "tie-left-out": []}
    found = []
    for mistake, clusters in homes.items():
        members = [
            tuple(other for other in step.members(j) if other != point) + (point,) * (j in clusters)
            for j in range(1, len(step.centers) + 1)
        ]
        found.append(Misgrouping(mistake, members, tuple(map(geometry.mean, members)), {}))
    return found


def adopt(given: Given) -> Tie:
    own = OwnData(given).using("iteration")
    steps = [own.run[own.iteration()]] if "iteration" in own else own.started.iterations
    if tied := [step.number for step in steps if step.tied]:
        return Tie(own.run, workable(tied[0]), is_own=True)
    where = f"iteration {own.iteration()}" if "iteration" in own else "this run"
    raise UnsuitableData(
        f"No observation is equally near two centers in {where}. Put one midway between two, "
        'as 4 is in points = "0, 1, 4, 7, 9" with centers = "1, 7".'
    )


def centers_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else (6 if difficulty == "easy" else 10, 2)


def wcss_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return (7 if difficulty == "easy" else 8), 3
    return {"easy": 5, "medium": 8, "hard": 10}[difficulty], 2


TOPIC = Topic(
    "ties",
    "An observation equally near two centers, under a stated rule",
    forms=[
        Form(
            "centers",
            sample_centers,
            ask_centers,
            centers_size,
            difficulties=("easy", "medium"),
            adopt=adopt,
        ),
        Form("wcss", sample_wcss, ask_wcss, wcss_size, adopt=adopt),
    ],
    quantities=[quantities.CENTERS, quantities.WCSS],
    outcomes=("lowest", "stay"),
    lessons=("tie-reversed",),
    with_any_k=("centers", "wcss"),
    group="exam forms",
    position=17,
)
