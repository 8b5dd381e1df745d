"""The data change units: what becomes of movement, WCSS and the stop."""

from collections.abc import Iterator
from fractions import Fraction

from srmquiz.authoring import mistakes, sampling, tolerances
from srmquiz.authoring.parts import moves_unevenly, with_traps
from srmquiz.authoring.quantities import compound, count, givens_of, number
from srmquiz.authoring.statements import scaled
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong
from srmquiz.authoring.working import Working, worked
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.values import Value

FACTORS = (Fraction(2), Fraction(3), Fraction(4), Fraction(1, 2), Fraction(1, 4))
TRAPS = (mistakes.TotalForMax, mistakes.StaleCenters, mistakes.FactorTwo, mistakes.AveragedWcss)


def drafts(draw: Draw) -> Iterator[Draft]:
    return values(draw) if draw.slot.form == "values" else stop(draw)


def values(draw: Draw) -> Iterator[Draft]:
    t, factor = draw.by_difficulty(1, 1, 2), draw.rng.choice((*FACTORS, Fraction(10)))
    for run in sampling.runs(draw, sampling.settling_after(t)):
        if moves_unevenly(run, t):
            moved, wcss = run[t].measured("max"), run[t].wcss
            ask = worked(
                compound(number("scaled_movement"), number("scaled_wcss")),
                scaled(run, factor),
                lambda w: (w.measured(t, "max"), w.wcss(t)),
                (*TRAPS, mistakes.SmallestMove),
                t,
            )
            ask = with_traps(
                ask,
                Wrong("wcss-scaled-linearly", (moved * factor, wcss * factor)),
                Wrong("movement-scaled-squared", (moved * factor**2, wcss * factor**2)),
                Wrong("scale-ignored", (moved, wcss)),
            )
            yield _draft("values", run, factor, ask, t)


def stop(draw: Draw) -> Iterator[Draft]:
    outcome = draw.rng.choice(("stops sooner", "stops later", "same stop"))
    for free in sampling.runs(draw, range(3, draw.most_passes + 1)):
        factor, t = draw.rng.choice(FACTORS), draw.rng.randint(1, free.last.number)
        tol = tolerances.pick(draw.rng, tolerances.stopping_at(scaled(free, factor), "max", t))
        if tol is None:
            continue
        run = free.under(Rules(tol))
        before = run.last
        if (
            outcome
            == ("stops sooner", "same stop", "stops later")[
                1 + (t > before.number) - (t < before.number)
            ]
        ):
            ask = with_traps(
                _stop(scaled(run, factor), t),
                Wrong("tolerance-scaled-too", (Fraction(before.number), before.wcss * factor**2)),
                Wrong("wcss-scaled-linearly", (Fraction(t), run[t].wcss * factor)),
                Wrong("scale-ignored", (Fraction(before.number), before.wcss)),
            )
            yield _draft(outcome, run, factor, ask, t)


def _stop(run: Run, t: int) -> Ask:
    def answer(w: Working) -> Value:
        last = w.stop_iteration()
        return Fraction(last), w.wcss(last)

    return worked(
        compound(count("scaled_stop"), number("scaled_wcss")),
        run,
        answer,
        (*TRAPS, *mistakes.IN_COUNTING),
        t,
        iteration=None,
        plausible=lambda value: 1 <= value[0] <= 4,
    )


def _draft(outcome: str, run: Run, factor: Fraction, ask: Ask, t: int) -> Draft:
    givens = givens_of(run.problem) | {"factor": factor}
    return Draft(outcome, givens, [ask], {"run": run, "t": t, "factor": factor}, passes=t)


TOPIC = Topic(
    "scale",
    "The data change units: what becomes of the movement, the WCSS and the stop",
    forms=("values", "stop"),
    drafts=drafts,
    outcomes=("values", "stops sooner", "stops later", "same stop"),
    group="exam forms",
    position=15,
)
