"""Whether, or when, a maximum rule and a total rule stop the same run."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement

from srmquiz.authoring import mistakes, sampling, tolerances
from srmquiz.authoring.parts import moves_unevenly
from srmquiz.authoring.quantities import compound, count, givens_of, number, verdict
from srmquiz.authoring.tolerances import going_after, stopping_at
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic
from srmquiz.authoring.working import Working, worked
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.values import Value

WHEN = compound(count("max_stop"), count("total_stop"))
WHETHER = compound(number("total_movement"), verdict("max_met"), verdict("total_met"))
TRAPS: mistakes.Mistakes = (mistakes.StrictTolerance, *mistakes.IN_MEASURING, *mistakes.IN_UPDATING)


def drafts(draw: Draw) -> Iterator[Draft]:
    return when(draw) if draw.slot.form == "when" else whether(draw)


def when(draw: Draw) -> Iterator[Draft]:
    pairs = list(combinations_with_replacement(range(1, draw.most_passes + 1), 2))
    by_max, by_total = draw.ranked(pairs)
    exactly = by_max < min(by_total, 3) and draw.rng.randrange(3) == 0
    for run in sampling.runs(draw, sampling.settling_after(max(by_total - 1, 2))):
        window = stopping_at(run, "max", by_max) & stopping_at(run, "total", by_total)
        if tol := tolerances.pick(draw.rng, window, exactly):
            run = run.under(Rules(tol))
            outcome = "same stop" if by_max == by_total else "maximum first"
            yield _draft(outcome, run, _when(run, by_max), by_total)


def _when(run: Run, t: int) -> Ask:
    def answer(w: Working) -> Value:
        return Fraction(w.stop_iteration("max")), Fraction(w.stop_iteration("total"))

    traps: mistakes.Mistakes = (*TRAPS, *mistakes.IN_COUNTING, mistakes.ToleranceIgnored)
    pairs = combinations_with_replacement(map(Fraction, range(1, 6)), 2)
    return worked(
        WHEN,
        run,
        answer,
        traps,
        t,
        iteration=None,
        plausible=lambda stops: 1 <= stops[0] <= stops[1] <= 5,
        slips=list(pairs),
    )


def whether(draw: Draw) -> Iterator[Draft]:
    t = draw.by_difficulty(1, 2, 2)
    outcome = draw.rng.choice(("both stop", "maximum only", "neither stops"))
    exactly = outcome == "maximum only" and draw.rng.randrange(3) == 0
    for run in sampling.runs(draw, sampling.settling_after(t)):
        if not moves_unevenly(run, t):
            continue
        window = going_after(run, "max", t)
        if outcome != "neither stops":
            window = stopping_at(run, "max", t) & (
                stopping_at(run, "total", t)
                if outcome == "both stop"
                else going_after(run, "total", t)
            )
        if tol := tolerances.pick(draw.rng, window, exactly):
            run = run.under(Rules(tol))
            yield _draft(outcome, run, _whether(run, t, tol), t)


def _whether(run: Run, t: int, tol: Fraction) -> Ask:
    def answer(w: Working) -> Value:
        at = w.iteration(t)
        return w.measured(at, "total"), w.tolerance_met(at, "max"), w.tolerance_met(at, "total")

    def plausible(value: Value) -> bool:
        total, max_met, total_met = value
        possible = total_met <= max_met and (not max_met or total <= run.problem.k * tol)
        return bool(total > 0 and total_met == (total <= tol) and possible)

    traps: mistakes.Mistakes = (*TRAPS, *mistakes.IN_COUNTING)
    return worked(WHETHER, run, answer, traps, t, "total", plausible=plausible)


def _draft(outcome: str, run: Run, ask: Ask, t: int) -> Draft:
    givens = givens_of(run.problem)
    del givens["measure"]
    by_total = run.under(Rules(run.problem.rules.tol, "total"))
    return Draft(outcome, givens, [ask], {"run": run, "by_total": by_total, "t": t}, passes=t)


TOPIC = Topic(
    "tolerance",
    "Whether, or when, a maximum rule and a total rule stop the same run",
    forms=("when", "whether"),
    drafts=drafts,
    outcomes=("same stop", "maximum first", "both stop", "maximum only", "neither stops"),
    group="stopping rules",
    position=3,
)
