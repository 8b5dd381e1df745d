"""Whether, or when, a maximum rule and a total rule stop the same run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement, islice
from random import Random
from typing import TypeAlias

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.verdict import Verdict
from srmquiz.authoring.options import Among, Frame
from srmquiz.authoring.topic import (
    Aim,
    AnyPartDraft,
    ChoiceDraft,
    Draft,
    Draw,
    Form,
    Given,
    NotThisForm,
    PartDraft,
    Topic,
    UnsuitableData,
    sized,
)
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.givens import givens_of
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.own_runs import moving_iteration, own_run
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.movement import moves_unevenly, require_movement
from srmquiz.kmeans.parts.stops import testing
from srmquiz.kmeans.quantities import COUNT, from_run
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.movements import Bounds, first_within, runs_within
from srmquiz.kmeans.sampling.runs import settling_after, usual_size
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
MISTAKES: Mistakes = (
    in_runs.StrictTolerance,
    *in_runs.IN_MEASURING,
    *in_runs.IN_THE_PROCESS,
    in_rules.CenterOverlooked,
)


@dataclass(frozen=True)
class TwoRules(RunAt):
    """`run` has the maximum rule."""

    @property
    def tol(self) -> Fraction:
        if not self.run.problem.rules.tol:
            raise UnsuitableData("Two movement rules need a tolerance above 0. Raise `tol`.")
        return self.run.problem.rules.tol

    def asking(self, outcome: str, part: AnyPartDraft, tested: range) -> Draft:
        givens = givens_of(self.run.problem)
        del givens["measure"]
        seconds = work.iterating(self.run, tested[-1]) + testing(self.run, tested, tests=2)
        return Draft(outcome, givens, [part], tested[-1], seconds)


@dataclass(frozen=True)
class TwoStops(TwoRules):
    pairs: Sequence[tuple[int, int]] = ((1, 2), (1, 3), (2, 2), (2, 3), (3, 3))
    """The options, or all that could be. The total rule is never sooner than the maximum rule."""


def _pairs_of_stops(draw: Draw) -> list[tuple[int, int]]:
    """Of the six in three iterations. Only when easy is the first of them work enough."""
    first = draw.by_difficulty(1, 1, 2) if draw.slot.dim == 1 else 1
    same = first + draw.by_difficulty(draw.rng.randint(1, 2), 0, 0)
    pairs = combinations_with_replacement(range(first, first + 3), 2)
    return [(by_max, by_total) for by_max, by_total in pairs if not by_max == by_total == same]


def sample_when(draw: Draw) -> Iterator[TwoStops]:
    pairs = _pairs_of_stops(draw)
    tol = tolerances.typical(draw, "max") + Fraction(1, 2)
    by_max, by_total = pairs[draw.places[0]]
    bounds = {
        **first_within(tol, "max", by_max, by_max),
        **first_within(tol, "total", by_total, by_total),
    }
    for run in runs_within(draw, settling_after(by_total - 1), bounds):
        yield TwoStops(run.under(Rules(tol)), by_total, pairs)


def ask_when(data: TwoStops, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Exact]:
        return Fraction(w.stop_iteration("max")), Fraction(w.stop_iteration("total"))

    by_max, by_total = data.run.last.number, _under(data.run, "total").last.number
    frame: list[tuple[Exact, Exact]] = [(Fraction(a), Fraction(b)) for a, b in data.pairs]
    mistakes = (*MISTAKES, in_runs.ToleranceIgnored)
    part = worked(
        WHEN,
        data.run,
        answer,
        mistakes,
        by_max,
    )
    plan = Frame(frame) if len(frame) == len(LETTERS) else Among(frame)
    part = replace(part, iteration=None, plan=plan, plausible=frame.__contains__)
    outcome = "same stop" if by_max == by_total else "maximum first"
    return data.asking(outcome, part, range(1, by_total + 1))


OUTCOMES = {
    (True, True): "both stop",
    (True, False): "maximum only",
    (False, False): "neither stops",
}
ZONES = [(Fraction(low, 100), Fraction(low + 25, 100)) for low in (75, 130, 160)]
"""In tolerances: where the three totals on offer lie. In a wider one, a total's size would hint at
the maximum rule's verdict."""
CELLS = ((0, True), (1, True), (1, False), (2, True), (2, False))
"""For each option, its total's zone and whether the maximum rule holds. No others can occur."""
TOLERANCES = {1: ("2.5", "3"), 2: ("2", "2.5"), 3: ("2",)}
"""By iteration: those at which none of the five is rare."""


def _zone(total: Exact, tol: Fraction) -> int | None:
    inside = (zone for zone, (low, high) in enumerate(ZONES) if low * tol < total <= high * tol)
    return next(inside, None)


@dataclass(frozen=True)
class OneTotalInEachZone:
    """The zones that the key leaves free take a mistake's total, or else another run's."""

    tol: Fraction
    spare: Sequence[Exact]

    def options(
        self, part: PartDraft[Verdicts], aim: Aim[Verdicts]
    ) -> list[ChoiceDraft[Verdicts]] | None:
        wrongs = aim.shuffled(wrong for wrong in part.wrongs if not wrong.points_to_key)
        # Where the maximum rule holds, a second mistake can give the zone's other cell.
        wrongs.sort(key=lambda wrong: (wrong.mistake not in aim.favoured, not wrong.value[1]))
        totals: dict[int | None, Exact] = {}
        for total in [part.value[0], *(wrong.value[0] for wrong in wrongs), *self.spare]:
            if tolerances.is_clear(total, self.tol):
                totals.setdefault(_zone(total, self.tol), total)
        frame = [(totals[zone], met, zone == 0) for zone, met in CELLS if zone in totals]
        return Frame(frame).options(part, aim)


@dataclass(frozen=True)
class TwoTests(TwoRules):
    other_totals: Sequence[Exact] = ()


def sample_whether(draw: Draw) -> Iterator[TwoTests]:
    t = draw.by_difficulty(2, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 2, 2)
    tol = Fraction(draw.rng.choice(TOLERANCES[t]))

    def runs_in(zone: int, max_met: bool, least_max: Fraction = Fraction(0)) -> Iterator[Run]:
        low, high = ZONES[zone]
        bounds: Bounds = {
            (t, "total"): (low * tol, high * tol),
            (t, "max"): (least_max * tol, tol) if max_met else (tol, high * tol),
        }
        return (
            run for run in runs_within(draw, settling_after(t), bounds) if moves_unevenly(run, t)
        )

    cell = CELLS[draw.places[0]]
    others = dict(draw.rng.sample([each for each in CELLS if each[0] != cell[0]], 3))
    totals = [
        run[t].measured("total") for each in others.items() for run in islice(runs_in(*each), 1)
    ]
    # A maximum in the lowest zone puts the mistake of taking it for the total on offer.
    found = runs_in(*cell, least_max=ZONES[0][0] * (cell[0] > 0))
    return (TwoTests(run.under(Rules(tol)), t, totals) for run in found)


def ask_whether(data: TwoTests, rng: Random) -> Draft:
    def answer(w: Working) -> Verdicts:
        at = w.iteration(data.t)
        return w.measured(at, "total"), w.tolerance_met(at, "max"), w.tolerance_met(at, "total")

    def is_consistent(verdicts: Verdicts) -> bool:
        total, max_met, total_met = verdicts
        return total == data.tol or (total_met == (total < data.tol) and max_met >= total_met)

    part = worked(WHETHER, data.run, answer, MISTAKES, data.t, "total")
    part = replace(
        part, plan=OneTotalInEachZone(data.tol, data.other_totals), plausible=is_consistent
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


TOPIC = Topic(
    "tolerance",
    "Whether, or when, a maximum rule and a total rule stop the same run",
    forms=[
        Form("when", sample_when, ask_when, sized((5, 2), (8, 3), (8, 3)), dim=1, adopt=adopt_when),
        Form("whether", sample_whether, ask_whether, usual_size, adopt=adopt_whether),
    ],
    quantities=[WHEN, WHETHER],
    outcomes=("same stop", "maximum first", *OUTCOMES.values()),
    lessons=("max-for-total", "total-for-max"),
    with_any_k=("when", "whether"),
    group="stopping rules",
    position=3,
)
