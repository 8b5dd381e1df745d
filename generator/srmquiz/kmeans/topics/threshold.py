"""Backwards: the least tolerance that stops a run in time; the value where a point switches."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import cast

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    OnDemand,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_movements import IN_THE_COORDINATES
from srmquiz.kmeans.mistakes.in_tolerances import IN_CHOOSING, Mischoosing
from srmquiz.kmeans.mistakes.working import (
    LeadsNowhere,
    Mistakes,
    Working,
)
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.boundary import SWITCHING_VALUE, adopt_switch, ask_switch, sample_switch
from srmquiz.kmeans.parts.moving import (
    Moving,
    iterations_given,
    last_iteration,
    measured_in,
    moving_size,
    with_traps,
)
from srmquiz.kmeans.quantities import NUMBER
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.mismeasured import close_calls, mismeasured, one_more
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity


def _least_tolerance(question: Question, part: Part) -> Exact:
    givens, numbers = Givens(question.givens), range(1, (part.iteration or 1) + 1)
    return min(givens.run[t].measured(givens.settings.measure) for t in numbers)


LEAST_TOLERANCE = Quantity(
    "least_tolerance",
    NUMBER,
    _least_tolerance,
    Vocabulary(r"tol\w*|eps\w*|ε", "least min minimum smallest"),
)


class Deadline(Moving):
    """A run that is to stop by iteration `t`."""

    @cached_property
    def measured(self) -> list[Exact]:
        return [self.run[number].measured(self.measure) for number in range(1, self.t + 1)]

    @property
    def least(self) -> int:
        return self.measured.index(min(self.measured)) + 1


def _least_by(t: int, measure: Measure, is_earlier: bool, batch: Candidates) -> Floats:
    least = batch.measured(measure)[:t].argmin(axis=0)
    keys = np.choose(least, [measured_in(each, measure, batch) for each in range(1, t + 1)])
    return np.where((least < t - 1) == is_earlier, keys, np.nan)


def _mistaken_by(t: int, given: int, measure: Measure, batch: Candidates) -> dict[str, Floats]:
    def least(runs: Candidates) -> Floats:
        return np.asarray(runs.measured(measure).min(axis=0))

    measured, so_far = batch.measured(measure), batch.until(t)
    calls = close_calls(so_far, t, least)
    if t - 1 > given:
        earlier = close_calls(batch.until(t - 1), t - 1, lambda runs: least(one_more(runs)))
        calls = {name: np.concatenate([rows, earlier[name]]) for name, rows in calls.items()}
    return {
        "last-move-only": measured[t - 1],
        "every-move-within": measured[:t].max(axis=0),
        "moves-accumulated": measured[:t].sum(axis=0),
        "iteration-early": measured[: t - 1].min(axis=0),
        "iteration-late": measured[: t + 1].min(axis=0),
        **{name: rows.min(axis=0) for name, rows in mismeasured(so_far, measure).items()},
        **calls,
    }


def sample_tolerance(draw: Draw) -> Iterator[Deadline]:
    has_room_above = draw.places[0] < len(LETTERS) - 1
    # Few mistakes give less than a maximum. It is rare, so that to ask for it says little.
    is_max = draw.places[0] <= len(LETTERS) // 2 and draw.rng.randrange(3) == 0
    measure: Measure = "max" if is_max else "total"
    is_earlier = has_room_above and draw.rng.random() < 0.55
    lesson = "last-move-only" if is_earlier else "every-move-within" if has_room_above else None
    t = last_iteration(draw)
    key = partial(_least_by, t, measure, is_earlier)
    mistakes = partial(_mistaken_by, t, iterations_given(draw), measure)
    found = with_traps(draw, measure, mistakes, lesson, key, in_ranges=draw.slot.dim == 1)
    return (Deadline(**vars(each)) for each in found)


def ask_tolerance(data: Deadline, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        measures = [w.measured(t, data.measure) for t in range(1, w.iteration(data.t) + 1)]
        if isinstance(w, Mischoosing):
            return w.chosen(measures)
        if not measures:
            raise LeadsNowhere
        return min(measures)

    def quoting_its_own_least(wrong: WrongDraft[Exact]) -> WrongDraft[Exact]:
        measured = cast(Working, wrong.facts["wrong"]).measured
        own = (t for t in range(1, data.t + 1) if measured(t, data.measure) == wrong.value)
        return replace(wrong, facts={**wrong.facts, "t": next(own, data.t)})

    mistakes: Mistakes = (
        *IN_CHOOSING,
        *in_runs.IN_MEASURING,
        *IN_THE_COORDINATES,
        in_runs.OneRootForAll,
        in_runs.SwitchMissed,
        in_runs.BorderlineMisassigned,
        *in_runs.IN_COUNTING,
        in_runs.ManhattanAssignment,
    )
    part = data.part(LEAST_TOLERANCE, answer, mistakes)
    part = replace(part, wrongs=OnDemand(map(quoting_its_own_least, part.wrongs)))
    outcome = "least at the end" if data.least == data.t else "least earlier"
    return data.asking(outcome, part, data.t * work.measuring(data.run), measure=data.measure)


def adopt_tolerance(given: Given) -> Deadline:
    own = OwnData(given).using("measure", "iteration")
    if (measure := own.settings.measure) not in ("max", "total"):
        raise UnsuitableData('This question needs measure = "max" or "total".')
    return Deadline(own.started, own.iteration(1 if "iteration" in own else 2), measure)


TOLERANCE_FORM = Form(
    "tolerance", sample_tolerance, ask_tolerance, moving_size, adopt=adopt_tolerance
)
TOPIC = Topic(
    "threshold",
    "Backwards: the least tolerance that stops a run in time, or where an observation switches",
    forms=[
        TOLERANCE_FORM,
        TOLERANCE_FORM,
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
