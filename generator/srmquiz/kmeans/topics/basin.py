"""Where a nudged start ends, and how many starting pairs are bad."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from srmquiz.answers.clusters import by_first_appearance
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.verdict import Verdict
from srmquiz.authoring.topic import Draft, Draw, Form, Topic, WrongDraft
from srmquiz.kmeans import quantities
from srmquiz.kmeans.givens import Givens, givens_of
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import worked
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import COUNT, NUMBER, from_givens, from_run
from srmquiz.kmeans.sampling import landscapes
from srmquiz.quiz.quantity import Quantity, compound


def _landscape(givens: Givens) -> Landscape:
    return Landscape(givens.points, 2)


def _bad_ends(givens: Givens) -> list[Fraction]:
    landscape = _landscape(givens)
    ends = [landscape.end(pair).wcss for pair in landscapes.pairs_of(landscape)]
    return [wcss for wcss in ends if wcss > landscape.optimum.wcss]


END = compound(
    Quantity("final_wcss", NUMBER, from_run(lambda run, t: run.last.wcss), quantities.OF_WCSS),
    Quantity(
        "is_optimal",
        Verdict(),
        from_givens(lambda givens: givens.run.last.wcss == _landscape(givens).optimum.wcss),
        Vocabulary(
            r"(?:global(?:ly)? )?(?:optim(?:um|al)|min(?:imum)?)|global|best",
            opposites=r"local(?: optimum| min(?:imum)?)?|sub-?optimal",
        ),
    ),
)
BAD_PAIRS = compound(
    Quantity(
        "bad_starts",
        COUNT,
        from_givens(lambda givens: Fraction(len(_bad_ends(givens)))),
        Vocabulary("pairs?|starts?", "bad miss"),
    ),
    Quantity("bad_wcss", NUMBER, from_givens(lambda g: max(_bad_ends(g))), quantities.OF_WCSS),
)
MISTAKES = (*in_runs.IN_THE_FORMULA, in_runs.GrandMean)


@dataclass(frozen=True)
class Nudge:
    run: Run
    bad: State
    best: State
    moved: int


def sample_nudged(draw: Draw) -> Iterator[Nudge]:
    rng, escapes = draw.rng, draw.rng.choice((True, False))
    for landscape in landscapes.landscapes(draw):
        best, bad = landscape.optimum, rng.choice(landscape.fixed_points[1:])
        for _ in range(8):
            moved, centers = rng.randrange(2), list(bad.centers)
            centers[moved] = tuple(Fraction(round(x) + rng.randint(-3, 3)) for x in centers[moved])
            run = Run(Problem(landscape.points, tuple(centers)))
            ends_as_planned = run.last.wcss == (best if escapes else bad).wcss
            if ends_as_planned and tuple(centers) != bad.centers and landscapes.is_clean(run):
                yield Nudge(run, bad, best, moved + 1)
                break


def ask_nudged(data: Nudge, rng: Random) -> Draft:
    t, best, bad = data.run.last.number, data.best.wcss, data.bad.wcss
    escapes = data.run.last.wcss == best
    part = replace(
        worked(END, data.run, lambda w: (w.wcss(t), escapes), MISTAKES, t),
        iteration=None,
        # No run ends above the fixed point that it left and is still the optimum.
        plausible=lambda value: value[0] <= bad or not value[1],
    )
    if escapes:
        own = (
            WrongDraft("nudge-ignored", (bad, False)),
            WrongDraft("optimum-doubted", (best, False)),
        )
    else:
        own = (
            WrongDraft("nudge-escapes", (best, True)),
            WrongDraft("stable-means-optimal", (bad, True)),
        )
    outcome = "escapes" if escapes else "falls back"
    return Draft(outcome, givens_of(data.run.problem), [part.led_by(*own)], t)


def ask_pairs(data: landscapes.BadStarts, rng: Random) -> Draft:
    every, bad = list(data.runs.values()), data.bad.wcss
    missing = Fraction(sum(run.last.wcss == bad for run in every))
    unfinished = sum(by_first_appearance(run[1].labels) != data.best.labels for run in every)
    part = replace(
        worked(BAD_PAIRS, landscapes.run_of(data.bad), lambda w: (missing, w.wcss(0)), MISTAKES, 0),
        iteration=None,
        plausible=lambda value: 1 <= value[0] < len(every),
    ).led_by(
        WrongDraft("start-not-followed", (Fraction(unfinished), bad)),
        WrongDraft("complement", (len(every) - missing, bad)),
        WrongDraft("ends-counted", (Fraction(1), bad)),
        WrongDraft("orders-counted", (2 * missing, bad)),
        WrongDraft("optimum-for-bad", (missing, data.best.wcss)),
    )
    return Draft("pairs", {"points": data.points}, [part], 3)


TOPIC = Topic(
    "basin",
    "Where a nudged start ends, and how many starting pairs are bad",
    forms=[
        Form("nudged", sample_nudged, ask_nudged, landscapes.few_points),
        Form("pairs", landscapes.with_bad_starts, ask_pairs, lambda difficulty, dim: (4, 2)),
    ],
    quantities=[END, BAD_PAIRS],
    outcomes=("escapes", "falls back", "pairs"),
    group="bad fixed points",
    position=22,
)
