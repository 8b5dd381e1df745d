"""Five tempting claims about two iterations under two movement rules. The data make one true."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import convert

from srmquiz.answers.statements import NUMERALS, Statements
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, PartDraft, UnsuitableData, WrongDraft
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import at_a_stop, in_rules, in_runs
from srmquiz.kmeans.mistakes.in_movements import NEAR_TIE
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.sampling import endings
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.climbing import climbing
from srmquiz.kmeans.sampling.runs import settling_after, settling_at
from srmquiz.kmeans.sampling.tolerances import CLEARANCE
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import Difficulty, Part, Question
from srmquiz.quiz.quantity import Quantity

_CLIMBS = 10
_TOLERANCES = {1: (7, 8), 2: (5, 6, 7)}
"""In halves, by dimension."""


class _AlwaysShrinking(Working):
    name = "movement-always-shrinks"


def _shrinks(w: Working) -> bool:
    return isinstance(w, _AlwaysShrinking) or w.measured(2, "total") < w.measured(1, "total")


class _Claim(NamedTuple):
    t: int
    seems_true: Callable[[Working], bool]
    mistakes: Mistakes


_CLAIMS = {
    "maximum-second": _Claim(
        1,
        lambda w: w.tolerance_met(2, "max") and not w.tolerance_met(1, "max"),
        (in_rules.FirstIterationUntested,),
    ),
    "both-second": _Claim(2, lambda w: w.tolerance_met(2, "total"), (in_runs.MaxForTotal,)),
    "shrinks": _Claim(2, _shrinks, (_AlwaysShrinking,)),
    "one-switch": _Claim(
        2,
        lambda w: len(w.switching(1)) == 1,
        in_rules.made_in(range(2, 3), at_a_stop.OneOfSeveralMissed),
    ),
    "stable": _Claim(2, lambda w: not w.switching(2), (in_runs.SmallMoveMeansStable,)),
}


CLAIM_NAMES = tuple(_CLAIMS)


def _true(run: Run, names: Sequence[str]) -> tuple[str, ...]:
    judged = (_CLAIMS[name].seems_true(Working(run)) for name in names)
    return tuple(numeral for numeral, is_true in zip(NUMERALS, judged, strict=True) if is_true)


def _recompute(question: Question, part: Part) -> tuple[str, ...]:
    return _true(Givens(question.givens).run, convert(question.givens["claims"], list[str]))


TRUE_CLAIM = Quantity("true_claim", Statements(), _recompute)


@dataclass(frozen=True)
class Claims(RunAt):
    """`run` has the maximum rule."""

    tol: Fraction
    claims: Sequence[str]

    @cached_property
    def key(self) -> tuple[str, ...]:
        return _true(self.run, self.claims)

    @property
    def true(self) -> str:
        (numeral,) = self.key
        return self.claims[NUMERALS.index(numeral)]


def sample_claims(draw: Draw) -> Iterator[Claims]:
    # Places outlast an attempt, so a claim that is hard to make true is true as often as any.
    true = CLAIM_NAMES[draw.places[1]]
    names = draw.rng.sample([name for name in _CLAIMS if name != true], len(_CLAIMS) - 1)
    names.insert(draw.places[0], true)
    tol = Fraction(draw.rng.choice(_TOLERANCES[draw.slot.dim]), 2)

    def over(higher: Floats | float, lower: Floats | float) -> Floats:
        """0 where the one is clearly above the other."""
        return np.asarray((np.divide(lower, higher) * float(1 + CLEARANCE) - 1).clip(0))

    def shortfall(batch: Candidates) -> Floats:
        (max_1, max_2), (total_1, total_2) = (batch.measured(each)[:2] for each in ("max", "total"))
        limit = float(tol)
        pairs = {
            "maximum-second": (max_1, limit),
            "both-second": (limit, total_2),
            "shrinks": (total_1, total_2),
        }
        short = sum(over(*pair[:: 1 if name == true else -1]) for name, pair in pairs.items())
        if true == "one-switch":
            short += abs(endings.switching(batch, 2).sum(axis=1) - 1)
        else:
            short += endings.short_of_a_missable_switch(batch, 2, 2, NEAR_TIE)
        return np.asarray(short + over(limit, max_2))

    settles = settling_at(3) if true == "stable" else settling_after(3)
    batches = endings.settling(draw, settles, from_clusters=False)
    for run in climbing(draw, batches, settles, repeat(shortfall, _CLIMBS)):
        yield Claims(run.under(Rules(tol)), 2, tol, names)


def _taken_for_true(data: Claims) -> Iterator[WrongDraft[tuple[str, ...]]]:
    for numeral, name in zip(NUMERALS, data.claims, strict=True):
        t, seems_true, mistakes = _CLAIMS[name]
        for wrong in worked(quantities.TOLERANCE_MET, data.run, seems_true, mistakes, t).wrongs:
            if wrong.value:
                yield WrongDraft(wrong.mistake, (numeral,), wrong.facts)


def ask_claims(data: Claims, rng: Random) -> Draft:
    run = data.run
    if len(data.key) != 1:
        raise UnsuitableData("Just one of the claims must be true.")
    plan = Frame[tuple[str, ...]]([(numeral,) for numeral in NUMERALS])
    part = PartDraft(TRUE_CLAIM, data.key, list(_taken_for_true(data)), data.t, plan)
    seconds = 2 * work.measuring(run) + work.assigning(run, 3) + len(NUMERALS) * work.TEST
    return data.draft(data.true, part, seconds=seconds, claims=data.claims)


def claims_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return (8, 2) if difficulty == "easy" else (8, 3)
    return 5, 2
