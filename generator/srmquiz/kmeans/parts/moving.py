"""Data for a question on movement, whose wrong options four natural mistakes give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.proposed import Proposed
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import AnyPartDraft, Draft, Draw, OptionPlan, PartDraft
from srmquiz.kmeans import work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_rules import CenterOverlooked
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Reworking, Working, worked
from srmquiz.kmeans.parts.data import MeasuredRun
from srmquiz.kmeans.parts.movement import moves_unevenly, require_movement
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.breeding import Mistaken, filling
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.layouts import Rungs, Steps, Traps
from srmquiz.kmeans.sampling.mismeasured import LOOSE_CALL, close_calls, mismeasured
from srmquiz.kmeans.sampling.runs import runs, settling_after
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity

V = TypeVar("V")
_MIDDLE_OPTION = {
    (1, "total"): (2.6, 5.2),
    (2, "max"): (1.7, 3.1),
    (2, "total"): (2.2, 4.1),
}
"""By dimension and measure, the sizes at which mistakes most often reach every rung."""
_ENDS = {
    "max": "0 2 2.5 3.25 4 6",
    "total": "1.5 2.5 3.25 4 5 7",
    "squared": "3.5 5 8 12 17 25",
}
"""Of the ranges. The other measures start above what their own mistakes make of a small key."""
_ROUND_KEYS = 0.15
"""In the plane several mistakes give rounder values than the key, so this share is made round."""
_WITH_THE_LESSON = 0.6
"""A lesson's value lies at a telling distance from the key, so only this share must offer it."""
_SEARCHES = 3
_SELDOM_MADE = (LOOSE_CALL, in_runs.ManhattanAssignment.name)


@dataclass(frozen=True)
class Moving(MeasuredRun):
    others: Sequence[Fraction] = ()
    """About how large the four wrong options are, if the data were found for them."""
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the data were found for ranges."""
    given: int = 0
    """How many iterations the question works for the student."""

    def part(
        self, quantity: Quantity[V], answer: Callable[[Working], V], mistakes: Mistakes
    ) -> PartDraft[V]:
        def from_what_is_given(w: Working) -> V:
            if self.given and isinstance(w, Reworking) and w.departure <= self.given:
                raise LeadsNowhere
            if isinstance(w, in_runs.IterationLate) and not self.run.switching(self.t):
                raise LeadsNowhere("Nobody reports an iteration in which nothing moves.")
            return answer(w)

        require_movement(self.run, self.t)
        # One center's movement is never offered, and would often share the key's range.
        mistakes += () if self.ends else (CenterOverlooked,)
        part = worked(quantity, self.run, from_what_is_given, mistakes, self.t, self.measure)
        if self.ends:
            ranges = Ranges(ends=self.ends, typed_only=_SELDOM_MADE)
            return replace(part, plan=cast(OptionPlan[V], ranges))
        plan: OptionPlan[V] = Proposed(self.others) if self.others else Decoys()
        return replace(part, plan=plan, plausible=lambda v: min(quantity.kind.numbers(v)) > 0)

    def asking(self, outcome: str, part: AnyPartDraft, seconds: int, **givens: object) -> Draft:
        seconds -= work.iterating(self.run, self.given)
        draft = self.draft(outcome, part, passes=self.t, seconds=seconds, **givens)
        return replace(draft, passes=self.t - self.given)


def moving_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else (7 if difficulty == "hard" else 6, 2)


def last_iteration(draw: Draw) -> int:
    """An iteration in the plane is about twice the work of one on a line."""
    return draw.by_difficulty(2, 2, 3) if draw.slot.dim == 1 else 2


def iterations_given(draw: Draw) -> int:
    """Most mistakes need a second iteration, so an easy question works the first."""
    return draw.by_difficulty(1, 0, 0)


def measured_in(t: int, measure: Measure, batch: Candidates) -> Floats:
    """NaN where the maximum and the total have the same decimals, and would be seen as a pair."""
    moves = batch.movements[t - 1]
    rest = moves.sum(axis=1) - moves.max(axis=1)
    return np.where(_is_whole(rest), np.nan, batch.measured(measure)[t - 1])


def mistaken_in(t: int, measure: Measure, batch: Candidates) -> dict[str, Floats]:
    """The mistakes that any question on iteration t's measure invites."""
    measured, so_far = batch.measured(measure), batch.until(t)
    return {
        **{name: rows[-1] for name, rows in mismeasured(so_far, measure).items()},
        "iteration-early": measured[t - 2],
        "iteration-late": np.where(measured[t] > 0, measured[t], np.nan),
        "iterations-pooled": (np.max if measure == "max" else np.sum)(measured[:t], axis=0),
        **close_calls(so_far, t, lambda each: each.last(measure)),
    }


def _if_round(key: Estimate, batch: Candidates) -> Floats:
    keys = key(batch)
    return np.where(_is_whole(2 * keys), keys, np.nan)


def _is_whole(figures: Floats) -> NDArray[np.bool_]:
    return np.asarray(abs(figures - figures.round()) < 1e-6)


def with_traps(
    draw: Draw,
    measure: Measure,
    mistakes: Mistaken,
    lesson: str | None = None,
    key: Estimate | None = None,
    *,
    in_ranges: bool,
    doubtful: Sequence[str] = (),
) -> Iterator[Moving]:
    """Runs on which four mistakes put the key at its place, or if there are none, any."""
    t, given, rng = last_iteration(draw), iterations_given(draw), draw.rng
    dim, place, key = draw.slot.dim, draw.places[0], key or partial(measured_in, t, measure)
    ends = list(map(Fraction, _ENDS[measure].split())) if in_ranges else []
    layout: Rungs | Steps = Steps(ends, place)
    if not in_ranges:
        layout = Rungs.around(rng.uniform(*_MIDDLE_OPTION[dim, measure]), place, rng)
        key = partial(_if_round, key) if dim > 1 and rng.random() < _ROUND_KEYS else key
        lesson = lesson if rng.random() < _WITH_THE_LESSON else None
    doubtful = [*doubtful, "iteration-late", "borderline-misassigned"]
    if dim == 1:
        doubtful += ["squared-move", *["signs-kept"] * (measure == "max")]
    traps = Traps(doubtful, _SELDOM_MADE, draw.slot.tempting or lesson)
    for _ in range(_SEARCHES):
        found = filling(layout, draw, t, key, mistakes, traps)
        if first := next(found, None):
            proposals = chain([first], found)
            return (Moving(run, t, measure, others, ends, given) for run, others in proposals)
    usual = (run for run in runs(draw, settling_after(t)) if moves_unevenly(run, t))
    return (Moving(run, t, measure, given=given) for run in usual)
