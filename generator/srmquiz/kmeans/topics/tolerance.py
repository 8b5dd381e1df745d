"""Whether, or when, a maximum rule and a total rule stop the same run."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.verdict import Verdict
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import AnyPartDraft, Draft, Draw, Form, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.givens import givens_of
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.movement import moving_unevenly
from srmquiz.kmeans.quantities import COUNT, from_run
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.runs import most_passes, runs, settling_after, usual_size
from srmquiz.kmeans.sampling.tolerances import going_after, stopping_at
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.quantity import Quantity, compound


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
    *in_runs.IN_UPDATING,
    *in_runs.IN_COUNTING,
)


class TwoRules(RunAt):
    """`run` has the maximum rule."""

    @property
    def by_total(self) -> Run:
        return _under(self.run, "total")

    def asking(self, outcome: str, part: AnyPartDraft) -> Draft:
        givens = givens_of(self.run.problem)
        del givens["measure"]
        return Draft(outcome, givens, [part], passes=self.t)


def sample_when(draw: Draw) -> Iterator[TwoRules]:
    pairs = list(combinations_with_replacement(range(1, most_passes(draw) + 1), 2))
    by_max, by_total = draw.rng.choice(pairs)
    exactly = by_max < min(by_total, 3) and draw.rng.randrange(3) == 0
    for run in runs(draw, settling_after(max(by_total - 1, 2))):
        window = stopping_at(run, "max", by_max) & stopping_at(run, "total", by_total)
        if tol := tolerances.pick(draw.rng, window, exactly):
            yield TwoRules(run.under(Rules(tol)), by_total)


def ask_when(data: TwoRules, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Exact]:
        return Fraction(w.stop_iteration("max")), Fraction(w.stop_iteration("total"))

    by_max = data.run.last.number
    part = replace(
        worked(WHEN, data.run, answer, (*MISTAKES, in_runs.ToleranceIgnored), by_max),
        iteration=None,
        plausible=lambda stops: 1 <= stops[0] <= stops[1] <= 5,
        plan=Neighbours(list(combinations_with_replacement(map(Fraction, range(1, 6)), 2))),
    )
    return data.asking("same stop" if by_max == data.t else "maximum first", part)


OUTCOMES = {
    (True, True): "both stop",
    (True, False): "maximum only",
    (False, False): "neither stops",
}


def sample_whether(draw: Draw) -> Iterator[TwoRules]:
    t = draw.by_difficulty(1, 2, 2)
    max_met, total_met = draw.rng.choice(list(OUTCOMES))
    exactly = max_met != total_met and draw.rng.randrange(3) == 0
    for run in (each.run for each in moving_unevenly(draw, t)):
        by_max = (stopping_at if max_met else going_after)(run, "max", t)
        by_total = (stopping_at if total_met else going_after)(run, "total", t)
        if tol := tolerances.pick(draw.rng, by_max & by_total, exactly):
            yield TwoRules(run.under(Rules(tol)), t)


def ask_whether(data: TwoRules, rng: Random) -> Draft:
    tol = data.run.problem.rules.tol or Fraction(0)

    def answer(w: Working) -> tuple[Exact, bool, bool]:
        at = w.iteration(data.t)
        return w.measured(at, "total"), w.tolerance_met(at, "max"), w.tolerance_met(at, "total")

    def plausible(value: tuple[Exact, bool, bool]) -> bool:
        moved, max_met, total_met = value
        possible = total_met <= max_met and (not max_met or moved <= data.run.problem.k * tol)
        return moved > 0 and total_met == (moved <= tol) and possible

    part = worked(WHETHER, data.run, answer, MISTAKES, data.t, "total")
    return data.asking(OUTCOMES[part.value[1:]], replace(part, plausible=plausible))


TOPIC = Topic(
    "tolerance",
    "Whether, or when, a maximum rule and a total rule stop the same run",
    forms=[
        Form("when", sample_when, ask_when, usual_size),
        Form("whether", sample_whether, ask_whether, usual_size),
    ],
    quantities=[WHEN, WHETHER],
    outcomes=("same stop", "maximum first", "both stop", "maximum only", "neither stops"),
    group="stopping rules",
    position=3,
)
