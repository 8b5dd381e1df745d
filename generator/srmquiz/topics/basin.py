"""Where a nudged start ends, and how many starting pairs are bad."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from srmquiz.authoring import mistakes, traps
from srmquiz.authoring.parts import with_traps
from srmquiz.authoring.quantities import compound, count, givens_of, number, verdict
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong
from srmquiz.authoring.working import worked
from srmquiz.kmeans.geometry import by_first_appearance
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.problem import Problem
from srmquiz.quiz.model import Difficulty

IN_SUMMING = mistakes.IN_SUMMING[2:]


def drafts(draw: Draw) -> Iterator[Draft]:
    return nudged(draw) if draw.slot.form == "nudged" else pairs(draw)


def nudged(draw: Draw) -> Iterator[Draft]:
    rng, escapes = draw.rng, draw.rng.choice((True, False))
    for landscape in traps.landscapes(draw):
        best, bad = landscape.optimum, rng.choice(landscape.fixed_points[1:])
        for _ in range(8):
            moved, centers = rng.randrange(2), list(bad.centers)
            centers[moved] = tuple(Fraction(round(x) + rng.randint(-3, 3)) for x in centers[moved])
            run = Run(Problem(landscape.points, tuple(centers)))
            ends_as_planned = run.last.wcss == (best if escapes else bad).wcss
            if ends_as_planned and tuple(centers) != bad.centers and traps.is_clean(run):
                facts = {"run": run, "bad": bad, "best": best, "moved": moved + 1}
                ask = _end(run, escapes, best, bad)
                outcome = "escapes" if escapes else "falls back"
                yield Draft(outcome, givens_of(run.problem), [ask], facts, run.last.number)
                break


def _end(run: Run, escapes: bool, best: State, bad: State) -> Ask:
    t = run.last.number
    quantity = compound(number("final_wcss"), verdict("is_optimal"))
    ask = worked(quantity, run, lambda w: (w.wcss(t), escapes), IN_SUMMING, t, iteration=None)
    # No run ends above the fixed point that it left and is still the optimum.
    ask = replace(ask, plausible=lambda value: value[0] <= bad.wcss or not value[1])
    if escapes:
        return with_traps(
            ask,
            Wrong("nudge-ignored", (bad.wcss, False)),
            Wrong("optimum-doubted", (best.wcss, False)),
        )
    return with_traps(
        ask,
        Wrong("nudge-escapes", (best.wcss, True)),
        Wrong("stable-means-optimal", (bad.wcss, True)),
    )


def pairs(draw: Draw) -> Iterator[Draft]:
    for landscape, bad in traps.with_bad_starts(draw):
        runs = {pair: landscape.run_from(pair) for pair in traps.pairs_of(landscape)}
        facts = {"points": landscape.points, "runs": runs, "bad": bad, "best": landscape.optimum}
        yield Draft(
            "pairs",
            {"points": landscape.points},
            [_pairs(landscape, bad, list(runs.values()))],
            facts,
            3,
        )


def _pairs(landscape: Landscape, bad: State, runs: list[Run]) -> Ask:
    missing = Fraction(sum(run.last.wcss == bad.wcss for run in runs))
    unfinished = sum(by_first_appearance(run[1].labels) != landscape.optimum.labels for run in runs)
    ask = worked(
        compound(count("bad_starts"), number("bad_wcss")),
        traps.run_of(bad),
        lambda w: (missing, w.wcss(0)),
        IN_SUMMING,
        0,
        iteration=None,
        plausible=lambda value: 1 <= value[0] < len(runs),
    )
    return with_traps(
        ask,
        Wrong("start-not-followed", (Fraction(unfinished), bad.wcss)),
        Wrong("complement", (len(runs) - missing, bad.wcss)),
        Wrong("ends-counted", (Fraction(1), bad.wcss)),
        Wrong("orders-counted", (2 * missing, bad.wcss)),
        Wrong("optimum-for-bad", (missing, landscape.optimum.wcss)),
    )


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    return (4, 2) if form == "pairs" else traps.few_points(difficulty, dim, form)


TOPIC = Topic(
    "basin",
    "Where a nudged start ends, and how many starting pairs are bad",
    forms=("nudged", "pairs"),
    drafts=drafts,
    outcomes=("escapes", "falls back", "pairs"),
    group="bad fixed points",
    position=22,
    size=size,
)
