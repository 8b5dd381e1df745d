"""Backwards: the least tolerance that stops a run in time; the value where a point switches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor
from random import Random
from statistics import mean

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.ranges import Ranges, ends_from
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_rules import CenterOverlooked
from srmquiz.kmeans.mistakes.in_tolerances import IN_CHOOSING, Mischoosing
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Reworking, Working, worked
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.movement import (
    AmongOthers,
    is_no_lesser_movement,
    last_iteration,
    moves_unevenly,
    require_movement,
)
from srmquiz.kmeans.quantities import NUMBER, from_givens
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.runs import point_sets, settling_after, usual_size
from srmquiz.kmeans.sampling.sizes import on_a_ladder, sized_runs
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import Quantity


def _least_tolerance(question: Question, part: Part) -> Exact:
    givens, numbers = Givens(question.givens), range(1, (part.iteration or 1) + 1)
    return min(givens.run[t].measured(givens.settings.measure) for t in numbers)


def _switching_value(givens: Givens) -> Exact:
    """Its lean towards center 1 is linear in the unknown, so two trials find the zero."""

    def lean(a: int) -> Fraction:
        labels = (*givens.run.start.labels, givens.whole("unknown_in"))
        (first,), (second,) = geometry.means((*givens.points, (Fraction(a),)), labels)
        return first + second - 2 * a

    return lean(0) / (lean(0) - lean(1))


LEAST_TOLERANCE = Quantity(
    "least_tolerance",
    NUMBER,
    _least_tolerance,
    Vocabulary(r"tol\w*|eps\w*|ε", "least min minimum smallest"),
)
SWITCHING_VALUE = Quantity(
    "switching_value", NUMBER, from_givens(_switching_value), Vocabulary("b|threshold|boundary")
)
RANGE_WIDTH = Fraction(1, 2)
"""Less than the error of leaving the moving observation out of its mean."""


class Deadline(AmongOthers):
    """A run that is to stop by iteration `t`."""

    def measures_of(self, run: Run) -> list[Exact]:
        return [run[number].measured(self.measure) for number in range(1, self.t + 1)]

    @cached_property
    def measured(self) -> list[Exact]:
        return self.measures_of(self.run)

    @property
    def least(self) -> int:
        return self.measured.index(min(self.measured)) + 1

    @property
    def decoys(self) -> list[Exact]:
        return [min(self.measures_of(other)) for other in self.others]


def sample_tolerance(draw: Draw) -> Iterator[Deadline]:
    t = max(last_iteration(draw), 2)
    measure: Measure = draw.rng.choice(("max", "total"))
    least_at_the_end = draw.rng.choice((True, False))

    def key(batch: Candidates) -> Floats:
        measured = batch.measured(measure)
        is_fit = (measured.argmin(axis=0) == t - 1) == least_at_the_end
        return np.where(is_fit, measured.min(axis=0), 0)

    def trap(batch: Candidates) -> Floats:
        return batch.measured(measure).max(axis=0) if least_at_the_end else batch.last(measure)

    for rung in on_a_ladder(draw, sized_runs(draw, t, settling_after(t), key, trap)):
        data = Deadline(rung.run, t, measure, rung.others)
        if moves_unevenly(data.run, data.least):
            yield data


def ask_tolerance(data: Deadline, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        measures = [w.measured(number, data.measure) for number in range(1, data.t + 1)]
        if isinstance(w, Mischoosing):
            return w.chosen(measures)
        least = min(measures)
        if least == 0 or (least != measures[data.least - 1] and not isinstance(w, Reworking)):
            raise LeadsNowhere("A diagnosis quotes the iteration that decides the right answer.")
        return least

    require_movement(data.run, data.t)
    mistakes: Mistakes = (
        *IN_CHOOSING,
        *in_runs.IN_MEASURING,
        CenterOverlooked,
        *in_runs.IN_ASSIGNING,
    )
    part = replace(
        worked(
            LEAST_TOLERANCE,
            data.run,
            answer,
            mistakes,
            data.least,
            data.measure,
        ),
        iteration=data.t,
        plan=Decoys(data.decoys),
        plausible=lambda value: is_no_lesser_movement(data.run[data.least], value),
    )
    outcome = "least at the end" if data.least == data.t else "least earlier"
    seconds = data.t * work.measuring(data.run)
    return data.draft(outcome, part, seconds=seconds, measure=data.measure)


@dataclass(frozen=True)
class Unknown:
    """An observation at the inner end of `cluster`, which drags its own center along."""

    low: list[Fraction]
    high: list[Fraction]
    cluster: int
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the data were sampled."""
    points: Points = ()
    """In the instructor's order, if they were not."""

    @property
    def known(self) -> list[Fraction]:
        return self.low if self.cluster == 1 else self.high

    @property
    def other(self) -> list[Fraction]:
        return self.high if self.cluster == 1 else self.low

    @property
    def far(self) -> Fraction:
        return mean(self.other)

    @property
    def key(self) -> Fraction:
        return _midway(self.known, len(self.known) + 1, self.far)


def _midway(own: list[Fraction], divisor: int, far: Fraction) -> Fraction:
    """The `a` that is midway between `far` and the sum of `own` and `a` over the divisor."""
    return (divisor * far + sum(own)) / (2 * divisor - 1)


def _in_both_means(low: list[Fraction], high: list[Fraction]) -> Fraction:
    m, n = len(low) + 1, len(high) + 1
    return Fraction(n * sum(low) + m * sum(high), 2 * m * n - m - n)


def sample_switch(draw: Draw) -> Iterator[Unknown]:
    """The key moves with the data, so they are slid along the line until it is near its range."""
    cluster = draw.rng.choice((1, 2))
    ends = ends_from(draw.rng.randrange(50, 90) * RANGE_WIDTH, RANGE_WIDTH)
    for points in point_sets(draw):
        cut, line = draw.rng.randint(2, len(points) - 2), [x for (x,) in points]
        gap = draw.rng.randint(0, 4)
        low, high = line[:cut], [x + gap for x in line[cut:]]
        slide = floor(ends[draw.places[0]]) - floor(Unknown(low, high, cluster).key)
        data = Unknown([x + slide for x in low], [x + slide for x in high], cluster, ends)
        is_in_its_range = 0 < data.key - ends[draw.places[0]] < RANGE_WIDTH
        if is_in_its_range and data.low[-1] <= ends[0] and ends[-1] <= data.high[0]:
            yield data


def ask_switch(data: Unknown, rng: Random) -> Draft:
    low, high, near = data.low, data.high, mean(data.known)
    if not low[-1] < data.key < high[0]:
        raise UnsuitableData(
            "No value between the two clusters is midway between their centers. "
            "Widen the gap between them."
        )
    wrongs = [
        WrongDraft("center-held-fixed", (data.far + near) / 2, {"near": near}),
        WrongDraft("midway-between-neighbours", (low[-1] + high[0]) / 2),
        WrongDraft("wrong-cluster-mean", _midway(data.other, len(data.other) + 1, near)),
        WrongDraft("miscounted-mean", _midway(data.known, len(data.known), data.far)),
        WrongDraft("in-both-means", _in_both_means(low, high)),
        WrongDraft("grand-mean", mean(low + high)),
    ]
    part = PartDraft(
        SWITCHING_VALUE,
        data.key,
        wrongs,
        plan=Ranges(ends=data.ends),
        plausible=lambda b: low[-1] < b < high[0],
    )
    points, labels = [(x,) for x in low + high], [1] * len(low) + [2] * len(high)
    givens = {"points": points, "labels": labels, "unknown_in": data.cluster}
    # Two means, and then the equation is set up, cleared of fractions, collected and solved.
    seconds = 2 * work.MEAN + (len(points) + 1) * work.TERM + 4 * work.STEP
    return Draft(f"in cluster {data.cluster}", givens, [part], seconds=seconds)


def adopt_tolerance(given: Given) -> Deadline:
    own = OwnData(given).using("measure", "iteration")
    if (measure := own.settings.measure) not in ("max", "total"):
        raise UnsuitableData('This question needs measure = "max" or "total".')
    return Deadline(own.started, own.iteration(1 if "iteration" in own else 2), measure)


def adopt_switch(given: Given) -> Unknown:
    own = OwnData(given).using("cluster")
    if "labels" in own and own.run.problem.dim == 1 and own.run.problem.k == 2:
        low, high = (sorted(x for (x,) in own.run.start.members(j)) for j in (1, 2))
        if low[-1] < high[0] and given.get("cluster") in (1, 2):
            return Unknown(low, high, own.whole("cluster"), points=own.points)
    raise UnsuitableData(
        "This question needs points on a line, `labels` that put the lower ones in cluster 1 and "
        "the rest in cluster 2, and the `cluster`, 1 or 2, that also holds the unknown value."
    )


TOPIC = Topic(
    "threshold",
    "Backwards: the least tolerance that stops a run in time, or where an observation switches",
    forms=[
        Form(
            "tolerance",
            sample_tolerance,
            ask_tolerance,
            usual_size,
            None,
            ("medium", "hard"),
            adopt_tolerance,
        ),
        Form(
            "switch",
            sample_switch,
            ask_switch,
            sized((6, 2), (6, 2), (6, 2)),
            1,
            ("easy",),
            adopt_switch,
        ),
    ],
    quantities=[LEAST_TOLERANCE, SWITCHING_VALUE],
    outcomes=("least at the end", "least earlier", "in cluster 1", "in cluster 2"),
    lessons=("last-move-only", "every-move-within", "center-held-fixed"),
    with_any_k=("tolerance",),
    group="exam forms",
    position=14,
)
