"""Reported movements, with no data: the measures, and which rules hold."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from srmquiz.authoring import mistakes
from srmquiz.authoring.parts import stop_and_rules
from srmquiz.authoring.quantities import compound, number
from srmquiz.authoring.stops import STOPS, rules_giving, some_stop
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic
from srmquiz.authoring.working import PATIENCE, worked
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.stopping import Measure, Rule
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.values import Quantity, Value

TOLERANCES = [Fraction(n, 1000) for n in (20, 25, 30, 40, 50, 60, 75, 80, 100, 120, 150, 200, 250)]
MID_RUN: dict[str, tuple[Rule, ...]] = {"no rule": ()} | {
    outcome: held for outcome, held in STOPS.items() if "assignments" not in held
}
_MISADDED = (-20, -11, -10, -9, 9, 10, 11, 18, 20, 27, 30, 40)
TRAPS = (*mistakes.IN_COMBINING, *mistakes.IN_READING_RULES)


def replay(log: list[list[Fraction]]) -> Run:
    """A run known by its log alone: each row's movements, then rows in which nothing changes."""
    origin = tuple((Fraction(0),) for _ in log[0])
    before = State((), (), origin)
    steps = []
    still = [[Fraction(0)] * len(origin)] * PATIENCE
    for t, movements in enumerate(log + still, 1):
        centers = tuple((at[0] + by,) for at, by in zip(before.centers, movements, strict=True))
        before = Iteration((), (), centers, number=t, before=before, repeated=t > len(log))
        steps.append(before)
    return Run(Problem(origin, centers=origin), steps)


def _log(draw: Draw, rows: int, quietest: int) -> list[list[Fraction]]:
    """Movements in thousandths that tend to shrink, and are smallest by row `quietest`."""
    scales = [draw.rng.randint(45, 90) + 70 * max(quietest - t, 0) for t in range(1, rows + 1)]
    return [
        [Fraction(n, 1000) for n in draw.rng.sample(range(scale // 4, scale), draw.slot.k)]
        for scale in scales
    ]


def drafts(draw: Draw) -> Iterator[Draft]:
    rng, one_row = draw.rng, draw.slot.form == "one-row"
    outcome, held = rng.choice(list(MID_RUN.items())) if one_row else some_stop(rng)
    measure: Measure = rng.choice(("max", "total"))
    t = rng.randint(3, 8) if one_row else rng.randint(2, 5)
    exactly = rng.randrange(4) == 0
    while True:
        rows = t - 1 if "assignments" in held else t + rng.randint(0, 1)
        log = replay(_log(draw, rows, min(t, rows)))
        rules = rules_giving(held, log, t, measure, rng, exactly, TOLERANCES)
        if rules is None:
            continue
        run = log.under(rules)
        shown = [run[t]] if one_row else [run[number] for number in range(1, rows + 2)]
        rows_given = [
            {"iteration": step.number, "changed": not step.repeated, "movements": step.movements}
            for step in shown
        ]
        givens = {"log": rows_given, "tol": rules.tol, "measure": measure, "cap": rules.cap}
        ask = (
            _one_row(run, t, rng)
            if one_row
            else stop_and_rules(run, (*TRAPS, *mistakes.IN_COUNTING))
        )
        yield Draft(outcome, givens, [ask], {"run": run, "t": t, "shown": shown})


def _one_row(run: Run, t: int, rng: Random) -> Ask:
    rules = run.problem.rules
    measured = number(f"logged_{rules.measure}", places=3)

    def plausible(value: Value) -> bool:
        size, held = value
        consistent = size == rules.tol or ("movement" in held) == (size <= rules.tol)
        return bool(size > 0 and consistent and (t == rules.cap or "cap" not in held))

    # No mistake gives more than the total, so without these it would always be the largest.
    nearby = [run[t].measured(rules.measure) + Fraction(n, 1000) for n in rng.sample(_MISADDED, 6)]
    return worked(
        compound(measured, Quantity(kind="rules", asks="rules_holding")),
        run,
        lambda w: (w.measured(t, rules.measure), w.holding(t)),
        TRAPS,
        t,
        plausible=plausible,
        slips=[(size, rules.holding(t, False, size)) for size in nearby],
    )


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    return 0, 2 if difficulty == "easy" else 3


TOPIC = Topic(
    "run-log",
    "From reported movements: the measures, and which stopping rules hold",
    forms=("one-row", "whole-log"),
    drafts=drafts,
    outcomes=("no rule", *STOPS),
    group="stopping rules",
    position=4,
    size=size,
)
