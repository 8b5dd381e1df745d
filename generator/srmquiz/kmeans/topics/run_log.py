"""Reported movements, with no data: the measures, and which rules hold."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import AnyPartDraft, Draft, Draw, Form, Topic, sized
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import PATIENCE, Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stops import Stop, stop_and_rules
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import CHANCE, from_givens
from srmquiz.kmeans.sampling.stops import STOPS, outcome_of, rules_giving, some_stop
from srmquiz.kmeans.stopping import Measure, Rule, combine
from srmquiz.quiz.quantity import Quantity, compound

TOLERANCES = [Fraction(n, 1000) for n in (20, 25, 30, 40, 50, 60, 75, 80, 100, 120, 150, 200, 250)]
MID_RUN = [(), *(held for held in STOPS.values() if "assignments" not in held)]
MISTAKES = (*in_runs.IN_COMBINING, *in_runs.IN_READING_RULES)
_MISADDED = (-20, -11, -10, -9, 9, 10, 11, 18, 20, 27, 30, 40)


def _logged(name: str, measure: Measure) -> Quantity[Exact]:
    return Quantity(
        name,
        CHANCE,
        from_givens(lambda givens: combine(givens.log[0].moved, measure)),
        quantities.MOVEMENTS[measure].vocabulary,
    )


RULES_HOLDING = replace(
    quantities.STOPPED_BY,
    name="rules_holding",
    recompute=from_givens(lambda givens: givens.holding(givens.log[0])),
    tags=quantities.RULES_HELD,
)
ONE_ROW = {
    "max": compound(_logged("logged_max", "max"), RULES_HOLDING),
    "total": compound(_logged("logged_total", "total"), RULES_HOLDING),
}


@dataclass(frozen=True)
class Log(RunAt):
    shown: list[Iteration]

    def asking(self, part: AnyPartDraft) -> Draft:
        rules = self.run.problem.rules
        rows = [
            {"iteration": step.number, "changed": not step.repeated, "movements": step.movements}
            for step in self.shown
        ]
        givens = {"log": rows, "tol": rules.tol, "measure": rules.measure, "cap": rules.cap}
        return Draft(outcome_of(self.run.rules_holding(self.t)), givens, [part])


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


def _logs(draw: Draw, held: tuple[Rule, ...], iterations: range) -> Iterator[Log]:
    rng = draw.rng
    measure: Measure = rng.choice(("max", "total"))
    t, exactly = rng.choice(iterations), rng.randrange(4) == 0
    while True:
        rows = t - 1 if "assignments" in held else t + rng.randint(0, 1)
        run = replay(_log(draw, rows, min(t, rows)))
        if rules := rules_giving(held, run, t, measure, rng, exactly, TOLERANCES):
            yield Log(run.under(rules), t, [run[number] for number in range(1, rows + 2)])


def sample_one_row(draw: Draw) -> Iterator[Log]:
    logs = _logs(draw, draw.rng.choice(MID_RUN), range(3, 9))
    return (replace(log, shown=[log.run[log.t]]) for log in logs)


def ask_one_row(data: Log, rng: Random) -> Draft:
    t, rules = data.t, data.run.problem.rules

    def answer(w: Working) -> Stop:
        return w.measured(t, rules.measure), w.holding(t)

    def plausible(value: Stop) -> bool:
        size, held = value
        consistent = size == rules.tol or ("movement" in held) == (size <= (rules.tol or 0))
        return size > 0 and consistent and (t == rules.cap or "cap" not in held)

    part = worked(ONE_ROW[rules.measure], data.run, answer, MISTAKES, t)
    # No mistake gives more than the total, so without these it would always be the largest.
    nearby = [part.value[0] + Fraction(n, 1000) for n in rng.sample(_MISADDED, 6)]
    slips = [(size, rules.holding(t, False, size)) for size in nearby]
    return data.asking(replace(part, plausible=plausible, plan=Neighbours(slips)))


def sample_whole_log(draw: Draw) -> Iterator[Log]:
    return _logs(draw, some_stop(draw.rng), range(2, 6))


def ask_whole_log(data: Log, rng: Random) -> Draft:
    return data.asking(stop_and_rules(data.run, (*MISTAKES, *in_runs.IN_COUNTING)))


size = sized((0, 2), (0, 3), (0, 3))


TOPIC = Topic(
    "run-log",
    "From reported movements: the measures, and which stopping rules hold",
    forms=[
        Form("one-row", sample_one_row, ask_one_row, size),
        Form("whole-log", sample_whole_log, ask_whole_log, size),
    ],
    quantities=[*ONE_ROW.values(), quantities.STOP_AND_RULES],
    outcomes=("no rule", *STOPS),
    group="stopping rules",
    position=4,
)
