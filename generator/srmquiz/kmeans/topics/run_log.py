"""A run's log, with no data: the measures, and which rules hold."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from random import Random

import numpy as np

from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import AnyPartDraft, Draft, Draw, Form, OptionPlan, Topic, sized
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Iteration
from srmquiz.kmeans.mistakes import in_logs, in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stops import stop_and_rules, testing
from srmquiz.kmeans.quantities import CHANCE, from_givens
from srmquiz.kmeans.sampling.logs import PLACES, RowPool, can_oppose, logs_on_rungs, replay, unit
from srmquiz.kmeans.sampling.rungs import OnRungs, Rungs
from srmquiz.kmeans.sampling.stops import STOPS, Stop, outcome_of
from srmquiz.kmeans.stopping import Measure, Rules, combine
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity, compound

TOLERANCES = {1: (50, 60, 70, 80, 90), 2: (50, 60, 70, 80)}
"""By dimension, in units of a log's last place."""
_TRIES = 12
_CAPPED = 0.5
"""The share of logs of centers in which the cap comes before the repeat."""


def _logged(name: str, measure: Measure) -> Quantity[Exact]:
    return Quantity(
        name,
        CHANCE,
        from_givens(lambda givens: combine(givens.log[0].moved, measure)),
        quantities.MOVEMENTS[measure].vocabulary,
        quantities.MOVEMENT,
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
    options: OptionPlan[Stop]
    gives_centers: bool = True
    """If not, it gives their changes, on a line."""

    @property
    def places(self) -> int:
        return PLACES[self.run.problem.dim]

    def asking(self, part: AnyPartDraft, needed: list[Iteration], seconds: int) -> Draft:
        rules = self.run.problem.rules
        rows = [
            {"iteration": step.number, "changed": not step.repeated, "movements": step.movements}
            for step in needed
        ]
        givens = {"log": rows, "tol": rules.tol, "measure": rules.measure, "cap": rules.cap}
        return Draft(outcome_of(self.run.rules_holding(self.t)), givens, [part], seconds=seconds)


def _measure(draw: Draw) -> Measure:
    """Few mistakes make a maximum smaller, so it is not asked for where the key comes last."""
    is_last = draw.places[0] == len(LETTERS) - 1
    return "max" if not is_last and draw.rng.random() < 0.45 else "total"


def sample_one_row(draw: Draw) -> Iterator[Log]:
    rng, measure = draw.rng, _measure(draw)
    tol = unit(1) * rng.choice(TOLERANCES[1][2:])
    t, cap, rungs = rng.choice((2, 3, 3)), rng.choice((3, 4)), Rungs.about(tol, rng)
    for rows in logs_on_rungs(rungs, measure, t, draw):
        run = replay(rows, rng).under(Rules(tol, measure, cap))
        yield Log(run, t, [run[number] for number in range(1, t + 2)], OnRungs(rungs))


def ask_one_row(data: Log, rng: Random) -> Draft:
    run, t, measure = data.run, data.t, data.run.problem.rules.measure

    def answer(w: Working) -> Stop:
        return w.measured(t, measure), w.holding(t)

    mistakes: Mistakes = (
        *in_runs.IN_COMBINING,
        in_rules.SignsKept,
        in_logs.RowBelow,
        in_logs.RowsEitherSide,
        in_runs.MoveFromStart,
        in_logs.RowAbove,
        in_runs.StrictTolerance,
        in_runs.SmallMoveMeansStable,
        *in_rules.IN_NAMING_RULES,
        in_runs.ToleranceIgnored,
        in_rules.CapOverrun,
    )
    part = replace(worked(ONE_ROW[measure], run, answer, mistakes, t), plan=data.options)
    return data.asking(part, [run[t]], testing(run, range(t, t + 1), tests=3))


def _traps(measure: Measure, k: int, dim: int, gives_centers: bool) -> tuple[Mistakes, Mistakes]:
    """Those that stop a run too soon, and those that stop it too late, each the likeliest first."""
    sooner: Mistakes = (in_rules.SignsKept, in_rules.RoundedToTolerance, in_logs.RowsSubtracted)
    later: Mistakes = (in_runs.StrictTolerance, in_runs.ToleranceIgnored)
    if dim > 1:
        largest: Mistakes = (in_rules.LargestCoordinate,) if measure == "max" else ()
        sooner = (in_rules.RootForgotten, *largest, in_logs.RowBelow, in_rules.RoundedToTolerance)
        later = (in_runs.StrictTolerance, in_runs.Manhattan)
    elif gives_centers:
        sooner = (in_logs.RowBelow, in_rules.RoundedToTolerance, in_rules.SignsKept)
        later = (in_runs.StrictTolerance, in_logs.RowAbove)
    if not can_oppose(k, dim):
        sooner = tuple(each for each in sooner if each is not in_rules.SignsKept)
    if measure == "max":
        return sooner, (in_runs.TotalForMax, *later)
    return (in_runs.MaxForTotal, *sooner), later


def _stops_of_a_log(first: int, cap: int) -> list[Stop]:
    """Where the run stops if the tolerance is first met in row `first`, or one of the next four.

    The log's assignments repeat in the last of those rows, unless the cap comes before it.
    """
    last = first + len(LETTERS) - 1
    rules = Rules(Fraction(0), cap=cap)
    met = [(min(t, cap), t == last <= cap, Fraction(t > cap)) for t in range(first, last + 1)]
    return [(Fraction(row[0]), rules.holding(*row)) for row in met]


def sample_log(gives_centers: bool, draw: Draw) -> Iterator[Log]:
    rng, dim = draw.rng, draw.slot.dim if gives_centers else 1
    tol = rng.choice(TOLERANCES[dim])
    measure: Measure = rng.choice(("max", "total"))
    sooner, later = _traps(measure, draw.slot.k, dim, gives_centers)
    # With changes alone, waiting for a repeat must serve for one of the later stops.
    lowest = len(LETTERS) - 1 - len(later) - (not gives_centers)
    ranks = range(len(LETTERS))[max(lowest, 0) : len(sooner) + 1]
    in_order = len(ranks) == len(LETTERS)
    first = draw.by_difficulty(2, 5, 8) if dim == 1 else draw.by_difficulty(2, 4, 4)
    first = first if gives_centers else 2
    last = first + len(LETTERS) - 1
    is_capped = not gives_centers or rng.random() < _CAPPED
    cap = last + (-1 if is_capped else rng.randint(0, 1))
    rows = range(first, last + 1)
    met = rows[draw.places[0] if in_order else rng.choice(ranks)]
    length = last if cap < last else last - 1
    before = [t for t in rows if t < met]
    after = [t for t in rows if met < t and (gives_centers or t != cap)]
    numbers = np.random.default_rng(rng.getrandbits(64))
    frame = Frame(_stops_of_a_log(first, cap), in_order)
    for _ in range(_TRIES):
        pool = RowPool.drawn(numbers, draw.slot.k, dim, tol, measure)
        traps = pool.in_turn(sooner[: len(before)]) + pool.in_turn(later[: len(after)])
        stops = dict(zip(traps, before + after, strict=True))
        stops[Working] = met
        if (chosen := pool.log(stops, length, numbers)) is not None:
            run = replay(chosen.tolist(), rng).under(Rules(unit(dim) * tol, measure, cap))
            shown = [run[t] for t in range(1, length + 2)]
            yield Log(run, run.last.number, shown, frame, gives_centers)


def ask_log(data: Log, rng: Random) -> Draft:
    run, problem = data.run, data.run.problem
    sooner, later = _traps(problem.rules.measure, problem.k, problem.dim, data.gives_centers)
    part = stop_and_rules(run, (*sooner, *later), data.options)
    moving = sum(not step.repeated for step in run.iterations)
    per_row = work.TERM * run.problem.k + data.gives_centers * work.measuring(run)
    return data.asking(part, data.shown, moving * per_row + (data.t + 1) * work.TEST)


three_centers = sized((0, 3), (0, 3), (0, 3))


def centers_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return 0, 3 if dim == 1 or difficulty == "hard" else 2


_CENTERS = Form(
    "centers", partial(sample_log, True), ask_log, centers_size, difficulties=("medium", "hard")
)

TOPIC = Topic(
    "run-log",
    "From a run's log: the measures, and which stopping rules hold",
    forms=[
        Form("one-row", sample_one_row, ask_one_row, three_centers, 1, ("easy",)),
        Form(
            "whole-log",
            partial(sample_log, False),
            ask_log,
            three_centers,
            difficulties=("easy",),
        ),
        # The plane invites more mistakes than a line.
        _CENTERS,
        *[replace(_CENTERS, dim=2)] * 3,
    ],
    quantities=[*ONE_ROW.values(), quantities.STOP_AND_RULES],
    outcomes=("no rule", *STOPS),
    lessons=("max-for-total", "total-for-max"),
    with_any_k=("one-row", "whole-log"),
    group="stopping rules",
    position=4,
)
