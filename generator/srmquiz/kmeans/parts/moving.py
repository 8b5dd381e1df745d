"""Data for a question on movement, whose wrong options four natural mistakes give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain
from random import Random
from typing import TypeVar, cast

import numpy as np

from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.proposed import Proposed
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import AnyPartDraft, Draft, Draw, OptionPlan, PartDraft
from srmquiz.kmeans import work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working, worked
from srmquiz.kmeans.parts.data import MeasuredRun
from srmquiz.kmeans.parts.movement import moves_unevenly, require_movement
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.breeding import filling
from srmquiz.kmeans.sampling.layouts import Rungs, Steps, Traps
from srmquiz.kmeans.sampling.mismeasured import in_the_last_step, mismeasured
from srmquiz.kmeans.sampling.runs import runs, settling_after
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity

V = TypeVar("V")
_MIDDLE_OPTION = {
    (1, "total"): (2.6, 5.2),
    (2, "max"): (1.7, 3.1),
    (2, "total"): (2.2, 4.1),
}
"""By dimension and measure, the sizes at which mistakes most often reach every rung."""
_ENDS = {
    (1, "max"): "0 1.5 2.5 3.5 5 8",
    (1, "total"): "0 1.5 2.5 3.5 5 8",
    (1, "squared"): "0 3 5 8 14 30",
    (2, "max"): "1 1.5 2 2.5 3.5 6",
    (2, "total"): "1.5 2 2.75 3.5 4.5 6",
    (2, "squared"): "2.5 3.5 5 8 12 18",
}
"""Of the ranges, by dimension and measure."""
_WITH_THE_LESSON = 0.6
"""A lesson's value lies at a telling distance from the key, so only this share must offer it."""
_DOUBTFUL = (
    "iteration-late",
    "one-root-for-all",
    "manhattan",
    "moves-accumulated",
    "signs-kept",
    "largest-coordinate",
    "borderline-misassigned",
    "largest-square-only",
    "squares-left-out",
)


@dataclass(frozen=True)
class Moving(MeasuredRun):
    others: Sequence[Fraction] = ()
    """About how large the four wrong options are, if the data were found for them."""
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the data were found for ranges."""
    place: int | None = None
    """The key's, among the ranges."""
    given: int = 0
    """How many iterations the question works for the student."""

    def part(
        self, quantity: Quantity[V], answer: Callable[[Working], V], mistakes: Mistakes
    ) -> PartDraft[V]:
        def if_anything_moves(w: Working) -> V:
            if isinstance(w, in_runs.IterationLate) and not self.run.switching(self.t):
                raise LeadsNowhere("Nobody reports an iteration in which nothing moves.")
            return answer(w)

        require_movement(self.run, self.t)
        part = worked(quantity, self.run, if_anything_moves, mistakes, self.t, self.measure)
        if self.ends:
            ranges = Ranges(ends=self.ends, place=self.place)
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


def place_among(draw: Draw, letters: str) -> int:
    """The key's, where natural mistakes are too few on one side for it to take every letter."""
    return next((at for at in draw.places if LETTERS[at] in letters), LETTERS.index(letters[1]))


def measured_in(t: int, measure: Measure, batch: Candidates) -> Floats:
    """NaN where the maximum and the total have the same decimals, and would be seen as a pair."""
    moves = batch.movements[t - 1]
    rest = moves.sum(axis=1) - moves.max(axis=1)
    return np.where(abs(rest - rest.round()) < 1e-6, np.nan, batch.measured(measure)[t - 1])


@dataclass(frozen=True)
class Movement:
    """A question on the measure in iteration `t`, as the search for its data sees it."""

    t: int
    measure: Measure
    dim: int
    in_ranges: bool

    @property
    def ends(self) -> list[Fraction]:
        return list(map(Fraction, _ENDS[self.dim, self.measure].split())) if self.in_ranges else []

    @property
    def traps(self) -> Traps:
        return Traps(_DOUBTFUL)

    def layout(self, place: int, rng: Random) -> Rungs | Steps:
        if self.in_ranges:
            return Steps(self.ends, place)
        return Rungs.around(rng.uniform(*_MIDDLE_OPTION[self.dim, self.measure]), place, rng)

    def key(self, batch: Candidates) -> Floats:
        return measured_in(self.t, self.measure, batch)

    def mistakes(self, batch: Candidates) -> dict[str, Floats]:
        t, measure = self.t, self.measure
        measured, so_far = batch.measured(measure), batch.until(t)
        return {
            **{name: rows[-1] for name, rows in mismeasured(so_far, measure).items()},
            **({"moves-accumulated": measured[:t].sum(axis=0)} if measure == "total" else {}),
            "iteration-early": measured[t - 2],
            "iteration-late": np.where(measured[t] > 0, measured[t], np.nan),
            **in_the_last_step(so_far, t, lambda each: each.last(measure)),
        }


def with_traps(draw: Draw, sought: Movement, place: int, lesson: str | None) -> Iterator[Moving]:
    """Runs on which four mistakes put the key at its place, or if there are none, any."""
    t, measure, given = sought.t, sought.measure, iterations_given(draw)
    if not sought.in_ranges and draw.rng.random() > _WITH_THE_LESSON:
        lesson = None
    found = filling(sought, draw, place, draw.slot.tempting or lesson)
    if first := next(found, None):
        return (
            Moving(run, t, measure, others, sought.ends, place, given)
            for run, others in chain([first], found)
        )
    usual = (run for run in runs(draw, settling_after(t)) if moves_unevenly(run, t))
    return (Moving(run, t, measure, given=given) for run in usual)
