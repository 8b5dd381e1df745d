"""Whether, or when, a maximum rule and a total rule stop the same run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations_with_replacement, takewhile
from random import Random
from typing import TypeAlias

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.verdict import Verdict
from srmquiz.authoring.options import Among, Frame
from srmquiz.authoring.proposed import Proposed
from srmquiz.authoring.topic import (
    ONLY_BY_NAME,
    AnyPartDraft,
    Draft,
    Draw,
    Form,
    Given,
    NotThisForm,
    Topic,
    UnsuitableData,
    sized,
)
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.givens import givens_of
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_runs import MaxForTotal
from srmquiz.kmeans.mistakes.in_two_rules import IN_TESTING, in_stopping
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.own_runs import moving_iteration, own_run
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.movement import require_movement
from srmquiz.kmeans.parts.moving import (
    Movement,
    iterations_given,
    last_iteration,
    moving_size,
    place_among,
    with_traps,
)
from srmquiz.kmeans.parts.stops import testing
from srmquiz.kmeans.quantities import COUNT, from_run
from srmquiz.kmeans.rule_claims import (
    CLAIM_NAMES,
    TRUE_CLAIM,
    ask_claims,
    claims_size,
    sample_claims,
)
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.doubts import drawn_key, tempting_runs
from srmquiz.kmeans.sampling.runs import settling_after, settling_at, usual_size
from srmquiz.kmeans.sampling.two_rules import PairsOfStops
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.quantity import Quantity, compound

Verdicts: TypeAlias = tuple[Exact, bool, bool]
"""The total movement, whether the maximum rule holds, and whether the total rule does."""


def _under(run: Run, measure: Measure) -> Run:
    return run.under(Rules(run.problem.rules.tol, measure))


def _stop(name: str, measure: Measure) -> Quantity[Exact]:
    return Quantity(
        name,
        COUNT,
        from_run(lambda run, t: Fraction(_under(run, measure).last.number)),
        Vocabulary(
            quantities.MEASURE_NAMES[measure], f"{quantities.STOP_WORDS} rule movement under"
        ),
        quantities.STOP,
    )


def _met(name: str, measure: Measure, words: str) -> Quantity[bool]:
    recompute = from_run(lambda run, t: "movement" in _under(run, measure).rules_holding(t))
    return Quantity(name, Verdict(), recompute, quantities.of_a_rule_holding(words))


WHEN = compound(_stop("max_stop", "max"), _stop("total_stop", "total"))
WHETHER = compound(
    quantities.MOVEMENTS["total"],
    _met("max_met", "max", "max maximum"),
    _met("total_met", "total", "total tot"),
)


@dataclass(frozen=True)
class TwoRules(RunAt):
    """`run` has the maximum rule."""

    done: int = field(default=0, kw_only=True)
    """The iterations that the stem works for the student."""

    @property
    def tol(self) -> Fraction:
        if not self.run.problem.rules.tol:
            raise UnsuitableData("Two movement rules need a tolerance above 0. Raise `tol`.")
        return self.run.problem.rules.tol

    def asking(self, outcome: str, part: AnyPartDraft, tested: range) -> Draft:
        givens = givens_of(self.run.problem)
        del givens["measure"]
        return Draft(outcome, givens, [part], tested[-1], self.seconds(tested))

    def seconds(self, tested: range) -> int:
        passes = work.iterating(self.run, tested[-1]) - work.iterating(self.run, self.done)
        return passes + testing(self.run, tested, tests=2)


_PAIRS = (((1, 2), (1, 3), (2, 3)), (2, 2), (3, 3))
"""The options: the usual keys, the rare one, and one that is never the key."""
_PAIRS_ON_A_LINE = {
    "easy": (((1, 2), (2, 2), (2, 3)), (1, 1), (3, 3)),
    "medium": _PAIRS,
    "hard": (((2, 3), (3, 3), (3, 4)), (4, 4), (2, 2)),
}


@dataclass(frozen=True)
class TwoStops(TwoRules):
    pairs: Sequence[tuple[int, int]]
    """The options, or all that could be. The total rule is never sooner than the maximum rule."""


def sample_when(draw: Draw) -> Iterator[TwoStops]:
    tol = tolerances.typical(draw, "max") + Fraction(1, 2)
    dim, difficulty = draw.slot.dim, draw.slot.difficulty
    usual, rare, never = _PAIRS_ON_A_LINE[difficulty] if dim == 1 else _PAIRS
    pairs, (key, excused) = sorted([*usual, rare, never]), drawn_key(draw.rng, usual, rare)
    by_total = key[1]
    # There may be time for a third iteration only if it needs no new means.
    is_brief = by_total == 3 and (dim > 1 or difficulty == "easy")
    settles = settling_at(by_total) if is_brief else settling_after(max(by_total - 1, 1))
    least = BANDS["hard"].start if difficulty == "hard" and dim > 1 else 0
    for run in tempting_runs(draw, settles, PairsOfStops(tol, pairs, key), excused):
        data = TwoStops(run.under(Rules(tol)), by_total, pairs)
        is_enough = READING + data.seconds(range(1, by_total + 1)) >= least
        if is_enough and tolerances.is_clear_until(run, by_total, tol, "max", "total"):
            yield data


def ask_when(data: TwoStops, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Exact]:
        return Fraction(w.stop_iteration("max")), Fraction(w.stop_iteration("total"))

    by_max, by_total = data.run.last.number, _under(data.run, "total").last.number
    frame: list[tuple[Exact, Exact]] = [(Fraction(a), Fraction(b)) for a, b in data.pairs]
    part = worked(WHEN, data.run, answer, in_stopping(by_max), 2)
    plan = Frame(frame, in_order=False) if len(frame) == len(LETTERS) else Among(frame)
    part = replace(part, iteration=None, plan=plan, plausible=frame.__contains__)
    outcome = "same stop" if by_max == by_total else "maximum first"
    return data.asking(outcome, part, range(1, by_total + 1))


OUTCOMES = {
    (True, True): "both stop",
    (True, False): "maximum only",
    (False, False): "neither stops",
}


@dataclass(frozen=True)
class TwoTests(TwoRules):
    others: Sequence[Fraction] = ()
    """About how large the four wrong totals are, if the data were found for them."""


def sample_whether(draw: Draw) -> Iterator[TwoTests]:
    dim, t, done = draw.slot.dim, last_iteration(draw), iterations_given(draw)
    place = place_among(draw, "ABCDE" if dim > 1 else "BCD")
    lesson = MaxForTotal.name if place else None
    candidates = with_traps(draw, Movement(t, "total", dim, in_ranges=False), place, lesson)
    for found in takewhile(lambda each: each.others, candidates):
        largest, total = (found.run[t].measured(each) for each in ("max", "total"))
        if fitting := tolerances_among([total, *found.others], largest):
            yield TwoTests(
                found.run.under(Rules(draw.rng.choice(fitting))), t, found.others, done=done
            )


def tolerances_among(totals: Sequence[Exact], largest: Exact) -> list[Fraction]:
    """Those that divide the options, whichever is the key, and that no calculator could flip."""
    return [
        tol
        for tol in tolerances.ROUND_FIGURES
        if min(totals) < tol < max(totals)
        and all(each != tol and tolerances.is_clear(each, tol) for each in (largest, *totals))
    ]


def ask_whether(data: TwoTests, rng: Random) -> Draft:
    def answer(w: Working) -> Verdicts:
        at = w.iteration(data.t)
        return w.measured(at, "total"), w.tolerance_met(at, "max"), w.tolerance_met(at, "total")

    def is_consistent(verdicts: Verdicts) -> bool:
        total, max_met, total_met = verdicts
        return total == data.tol or (total_met == (total < data.tol) and max_met >= total_met)

    part = worked(WHETHER, data.run, answer, IN_TESTING, data.t, "total")
    part = replace(
        part, plan=Proposed(data.others) if data.others else None, plausible=is_consistent
    )
    return data.asking(OUTCOMES[part.value[1:]], part, range(data.t, data.t + 1))


def _compared(given: Given) -> OwnData:
    OwnData(given).using("tol", "iteration").needs("tol", "0.5")
    return own_run(given, "iteration")


def adopt_when(given: Given) -> TwoStops:
    own = _compared(given)
    if "iteration" in own:
        raise NotThisForm('This form finds the iteration itself. Use form = "whether".')
    by_total = workable(_under(own.run, "total").last.number)
    pairs = combinations_with_replacement(range(1, by_total + 3), 2)
    return TwoStops(own.run, by_total, list(pairs))


def adopt_whether(given: Given) -> TwoTests:
    """The question's run goes on whatever the tolerance says."""
    own = _compared(given)
    untested = OwnData({key: value for key, value in given.items() if key != "tol"})
    t = moving_iteration(untested if "iteration" in own else own)
    require_movement(own.run, t)
    return TwoTests(own.run, t)


_WHEN = Form("when", sample_when, ask_when, usual_size, 1, adopt=adopt_when)
_WHETHER = Form("whether", sample_whether, ask_whether, moving_size, 2, adopt=adopt_whether)
_CLAIMS = Form("claims", sample_claims, ask_claims, claims_size, 1, ("easy", "medium"))

TOPIC = Topic(
    "tolerance",
    "Whether, or when, a maximum rule and a total rule stop the same run",
    # Natural mistakes seldom give every option of `when`, and `whether` is the easiest to guess.
    forms=[
        *[_WHEN] * 2,
        *[replace(_WHEN, size=sized((5, 2), (5, 2), (5, 2)), dim=2, difficulties=("hard",))] * 2,
        replace(_WHETHER, dim=1, difficulties=ONLY_BY_NAME),
        *[_WHETHER] * 2,
        *[_CLAIMS] * 18,
        *[replace(_CLAIMS, dim=2, difficulties=("hard",))] * 18,
    ],
    quantities=[WHEN, WHETHER, TRUE_CLAIM],
    outcomes=("same stop", "maximum first", *OUTCOMES.values(), *CLAIM_NAMES),
    lessons=("max-for-total",),
    with_any_k=("when", "whether", "claims"),
    group="stopping rules",
    position=3,
)
