"""Backwards: the least tolerance that stops a run in time; the value where a point switches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from statistics import mean

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import Draft, Draw, Form, PartDraft, Topic, WrongDraft, sized
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Working, worked
from srmquiz.kmeans.parts.data import MeasuredRun
from srmquiz.kmeans.parts.movement import moves_unevenly
from srmquiz.kmeans.quantities import NUMBER, from_givens
from srmquiz.kmeans.sampling.runs import point_sets, runs, settling_after, usual_size
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import Quantity


def _least_tolerance(question: Question, part: Part) -> Exact:
    givens, numbers = Givens(question), range(1, (part.iteration or 1) + 1)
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


class Deadline(MeasuredRun):
    """A run that is to stop by iteration `t`."""

    @cached_property
    def measured(self) -> list[Exact]:
        return [self.run[number].measured(self.measure) for number in range(1, self.t + 1)]

    @property
    def least(self) -> int:
        return self.measured.index(min(self.measured)) + 1


def sample_tolerance(draw: Draw) -> Iterator[Deadline]:
    t = draw.by_difficulty(2, 2, 3)
    measure: Measure = draw.rng.choice(("max", "total"))
    least_at_the_end = draw.rng.choice((True, False))
    for run in runs(draw, settling_after(t)):
        data = Deadline(run, t, measure)
        if (data.least == t) == least_at_the_end and moves_unevenly(run, data.least):
            yield data


def ask_tolerance(data: Deadline, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        least = min(w.measured(number, data.measure) for number in range(1, data.t + 1))
        if least == 0 or least != w.measured(data.least, data.measure):
            raise LeadsNowhere("A diagnosis quotes the iteration that decides the right answer.")
        return least

    mistakes = (*in_runs.IN_MEASURING, *in_runs.IN_UPDATING)
    part = replace(
        worked(LEAST_TOLERANCE, data.run, answer, mistakes, data.least, data.measure),
        iteration=data.t,
        plausible=lambda value: value > 0,
    ).led_by(
        WrongDraft("last-move-only", data.measured[-1], {"least": data.least}),
        WrongDraft("every-move-within", max(data.measured)),
    )
    outcome = "least at the end" if data.least == data.t else "least earlier"
    return data.draft(outcome, part, measure=data.measure)


@dataclass(frozen=True)
class Unknown:
    """An observation at the inner end of `cluster`, which drags its own center along."""

    low: list[Fraction]
    high: list[Fraction]
    cluster: int

    @property
    def own(self) -> list[Fraction]:
        return self.low if self.cluster == 1 else self.high

    @property
    def other(self) -> list[Fraction]:
        return self.high if self.cluster == 1 else self.low

    @property
    def far(self) -> Fraction:
        return mean(self.other)

    @property
    def key(self) -> Fraction:
        return _midway(self.own, len(self.own) + 1, self.far)


def _midway(own: list[Fraction], divisor: int, far: Fraction) -> Fraction:
    """The `a` that is midway between `far` and the sum of `own` and `a` over the divisor."""
    return (divisor * far + sum(own)) / (2 * divisor - 1)


def sample_switch(draw: Draw) -> Iterator[Unknown]:
    cluster = draw.rng.choice((1, 2))
    for points in point_sets(draw):
        cut, line = draw.rng.randint(2, len(points) - 2), [x for (x,) in points]
        data = Unknown(line[:cut], line[cut:], cluster)
        if data.low[-1] + 1 <= data.key <= data.high[0] - 1:
            yield data


def ask_switch(data: Unknown, rng: Random) -> Draft:
    low, high, near = data.low, data.high, mean(data.own)
    wrongs = [
        WrongDraft("center-held-fixed", (data.far + near) / 2, {"near": near}),
        WrongDraft("midway-between-neighbours", (low[-1] + high[0]) / 2),
        WrongDraft("wrong-cluster-mean", _midway(data.other, len(data.other) + 1, near)),
        WrongDraft("miscounted-mean", _midway(data.own, len(data.own), data.far)),
        WrongDraft("grand-mean", mean(low + high)),
    ]
    part = PartDraft(SWITCHING_VALUE, data.key, wrongs, plausible=lambda b: low[-1] < b < high[0])
    points, labels = [(x,) for x in low + high], [1] * len(low) + [2] * len(high)
    givens = {"points": points, "labels": labels, "unknown_in": data.cluster}
    return Draft(f"in cluster {data.cluster}", givens, [part])


TOPIC = Topic(
    "threshold",
    "Backwards: the least tolerance that stops a run in time, or where an observation switches",
    forms=[
        Form("tolerance", sample_tolerance, ask_tolerance, usual_size),
        Form("switch", sample_switch, ask_switch, sized((4, 2), (5, 2), (6, 2)), dim=1),
    ],
    quantities=[LEAST_TOLERANCE, SWITCHING_VALUE],
    outcomes=("least at the end", "least earlier", "in cluster 1", "in cluster 2"),
    group="exam forms",
    position=14,
)
