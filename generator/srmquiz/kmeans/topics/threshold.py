"""Backwards: the least tolerance that stops a run in time; the value where a point switches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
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
from srmquiz.kmeans.mistakes.in_movements import (
    IN_THE_COORDINATES,
    IN_THE_LAST_STEP,
    SquaredInThePlane,
)
from srmquiz.kmeans.mistakes.in_tolerances import IN_CHOOSING, Mischoosing
from srmquiz.kmeans.mistakes.working import (
    LeadsNowhere,
    Mistakes,
    Working,
)
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.boundary import SWITCHING_VALUE, adopt_switch, ask_switch, sample_switch
from srmquiz.kmeans.parts.moving import (
    Movement,
    Moving,
    last_iteration,
    measured_in,
    moving_size,
    place_among,
    with_traps,
)
from srmquiz.kmeans.quantities import NUMBER
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.mismeasured import in_the_last_step, mismeasured
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

_LETTERS = {(1, "max"): "", (1, "total"): "BCD", (2, "max"): "AB", (2, "total"): "ABCDE"}
"""The key's. Few mistakes give less than a maximum, and a line invites fewer of any kind."""
_IF_EARLIER = {(1, "total"): "C", (2, "max"): "A", (2, "total"): "BCD"}
"""The same, where the least measure is not the last: no mistake in the last step gives more."""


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


@dataclass(frozen=True)
class _Least(Movement):
    """The least of the measures so far."""

    is_earlier: bool

    def key(self, batch: Candidates) -> Floats:
        t, measure = self.t, self.measure
        least = batch.measured(measure)[:t].argmin(axis=0)
        keys = np.choose(least, [measured_in(each, measure, batch) for each in range(1, t + 1)])
        return np.where((least < t - 1) == self.is_earlier, keys, np.nan)

    def mistakes(self, batch: Candidates) -> dict[str, Floats]:
        t, measure = self.t, self.measure
        measured, so_far = batch.measured(measure), batch.until(t)
        return {
            "last-move-only": measured[t - 1],
            "every-move-within": measured[:t].max(axis=0),
            "iteration-early": measured[: t - 1].min(axis=0),
            "iteration-late": np.where(measured[t] > 0, measured[: t + 1].min(axis=0), np.nan),
            **{name: rows.min(axis=0) for name, rows in mismeasured(so_far, measure).items()},
            **in_the_last_step(so_far, t, lambda runs: runs.measured(measure).min(axis=0)),
        }


def sample_tolerance(draw: Draw) -> Iterator[Deadline]:
    """The key's letter comes first, and then a measure whose mistakes can surround it."""
    dim, t = draw.slot.dim, last_iteration(draw)
    place = place_among(draw, _LETTERS[dim, "total"])
    can_be_max = LETTERS[place] in _LETTERS[dim, "max"]
    measure: Measure = "max" if can_be_max and draw.rng.random() < 0.55 else "total"
    is_earlier = LETTERS[place] in _IF_EARLIER[dim, measure] and draw.rng.random() < 0.7
    has_room_above = place < len(LETTERS) - 1
    lesson = "last-move-only" if is_earlier else "every-move-within" if has_room_above else None
    sought = _Least(t, measure, dim, in_ranges=True, is_earlier=is_earlier)
    found = with_traps(draw, sought, place, lesson)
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
        *in_runs.IN_COMBINING,
        in_runs.IterationEarly,
        in_runs.MoveFromStart,
        SquaredInThePlane,
        in_runs.Manhattan,
        *IN_THE_COORDINATES,
        *IN_THE_LAST_STEP,
        in_runs.OneRootForAll,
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
SWITCH_FORM = Form(
    "switch", sample_switch, ask_switch, sized((6, 2), (6, 2), (6, 2)), 1, ("easy",), adopt_switch
)
TOPIC = Topic(
    "threshold",
    "Backwards: the least tolerance that stops a run in time, or where an observation switches",
    # The plane invites more mistakes than a line, so it is drawn more often.
    forms=[TOLERANCE_FORM, *[replace(TOLERANCE_FORM, dim=2)] * 3, *[SWITCH_FORM] * 3],
    quantities=[LEAST_TOLERANCE, SWITCHING_VALUE],
    outcomes=("least at the end", "least earlier", "in cluster 1", "in cluster 2"),
    lessons=("last-move-only", "every-move-within", "center-held-fixed"),
    with_any_k=("tolerance",),
    group="exam forms",
    position=14,
)
