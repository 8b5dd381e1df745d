"""A run's log, with no data: the measures, and which rules hold."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import AnyPartDraft, Draft, Draw, Form, Topic, sized
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Iteration
from srmquiz.kmeans.mistakes import in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stops import stop_and_rules, testing
from srmquiz.kmeans.quantities import CHANCE, from_givens
from srmquiz.kmeans.sampling.logs import UNIT, replay, rows_of_lengths, steps_by_length
from srmquiz.kmeans.sampling.stops import STOPS, Stop, outcome_of
from srmquiz.kmeans.stopping import Measure, Rules, combine
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity, compound

TOLERANCES = (50, 60, 75, 80, 100, 120, 150)
"""In thousandths, as are the lengths that are drawn here."""
MEASURES: tuple[Measure, Measure] = ("max", "total")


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
    frame: list[Stop]
    gives_centers: bool = True
    """If not, it gives their movements."""

    def asking(self, part: AnyPartDraft, needed: list[Iteration], seconds: int) -> Draft:
        rules = self.run.problem.rules
        rows = [
            {"iteration": step.number, "changed": not step.repeated, "movements": step.movements}
            for step in needed
        ]
        givens = {"log": rows, "tol": rules.tol, "measure": rules.measure, "cap": rules.cap}
        return Draft(outcome_of(self.run.rules_holding(self.t)), givens, [part], seconds=seconds)


class RowAbove(Working):
    name = in_runs.IterationEarly.name

    def movements(self, t: int) -> tuple[Exact, ...]:
        return super().movements(t - 1)


class RowBelow(Working):
    name = in_runs.IterationLate.name

    def movements(self, t: int) -> tuple[Exact, ...]:
        return super().movements(t + 1)


def _row_measuring(size: int, measure: Measure, sizes: list[int], draw: Draw) -> list[int]:
    """Movements whose measure is `size`. The other measure is among `sizes` if it can be."""
    rng, k = draw.rng, draw.slot.k
    if measure == "max":
        larger = [each for each in sizes if each > size] or range(size + 10, 2 * size)
        largest, total = size, rng.choice(larger)
    else:
        smaller = [each for each in sizes if each < size] or range(size // 2 + 1, size - 10)
        largest, total = rng.choice(smaller), size
    cuts = [0, *sorted(rng.sample(range(1, total - largest), k - 2)), total - largest]
    return rng.sample([largest, *(high - low for low, high in pairwise(cuts))], k)


def sample_one_row(draw: Draw) -> Iterator[Log]:
    rng = draw.rng
    tol, measure, t = rng.choice(TOLERANCES[3:]), rng.choice(MEASURES), rng.randint(3, 6)
    rules = Rules(UNIT * tol, measure, t + rng.randint(0, 1))
    # No size is twice another, so any two can be the largest and the total of one row.
    sizes = sorted(rng.sample(range(tol - tol // 28 * 7, tol * 7 // 5, 7), len(LETTERS)))
    sizes = [size if size == tol else size + rng.randint(-1, 1) for size in sizes]
    frame: list[Stop] = [(UNIT * size, rules.holding(t, False, UNIT * size)) for size in sizes]
    key = sizes[draw.places[0]]
    while True:
        above, below = sorted(rng.sample([size for size in sizes if size != key], 2), reverse=True)
        measured = [*[above] * (t - 1), key, below]
        rows = [_row_measuring(size, measure, sizes, draw) for size in measured]
        run = replay(rows, 1, rng).under(rules)
        yield Log(run, t, [run[number] for number in range(t - 2, t + 2)], frame)


def ask_one_row(data: Log, rng: Random) -> Draft:
    run, t, measure = data.run, data.t, data.run.problem.rules.measure

    def answer(w: Working) -> Stop:
        return w.measured(t, measure), w.holding(t)

    mistakes: Mistakes = (
        *in_runs.IN_COMBINING,
        in_runs.StrictTolerance,
        RowAbove,
        RowBelow,
        in_rules.CenterOverlooked,
        *in_rules.IN_NAMING_RULES,
        in_runs.ToleranceIgnored,
        in_rules.CapOverrun,
    )
    part = worked(ONE_ROW[measure], run, answer, mistakes, t)
    part = replace(part, plan=Frame(data.frame))
    return data.asking(part, [run[t]], testing(run, range(t, t + 1), tests=3))


def _row_meeting(by_max: bool, by_total: bool, tol: int, dim: int, draw: Draw) -> list[int]:
    """Movements that meet the tolerance or not, but never so plainly as to need no working."""
    longest = range(tol // 3, tol + 1) if by_max else range(tol + 1, tol * 3 // 2)
    totals = range(tol * 2 // 3, tol + 1) if by_total else range(tol + 1, 3 * tol)
    rows = rows_of_lengths(draw.rng, dim, draw.slot.k, longest)
    return next(row for row in rows if sum(row) in totals)


def _row_far_from(tol: int, dim: int, draw: Draw) -> list[int]:
    """Movements that fail the tolerance even if one is overlooked."""
    lengths = [length for length in steps_by_length(dim) if tol < length < tol * 3 // 2]
    return draw.rng.sample(lengths, draw.slot.k)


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
    tol, measure = rng.choice(TOLERANCES), rng.choice(MEASURES)
    first = draw.by_difficulty(2, 5, 8) if dim == 1 else draw.by_difficulty(2, 4, 4)
    first = first if gives_centers else 2
    last = first + len(LETTERS) - 1
    cap = last + rng.choice((-1, -1, 0, 1))
    met, length = first + draw.places[0], last if cap < last else last - 1
    while True:
        # Miscounting leads to the rows next to the key's, so the other measure leads further off.
        sooner = rng.choice(range(first, met - 1) or [met - 1])
        later = rng.choice(range(met + 2, last + 1) or [met + 1])
        by_max, by_total = (met, later) if measure == "max" else (sooner, met)
        rows = [
            _row_far_from(tol, dim, draw)
            if t < min(first, by_max)
            else _row_meeting(t >= by_max, t >= by_total, tol, dim, draw)
            for t in range(1, length + 1)
        ]
        run = replay(rows, dim, rng).under(Rules(UNIT * tol, measure, cap))
        shown = [run[t] for t in range(1, length + 2)]
        yield Log(run, run.last.number, shown, _stops_of_a_log(first, cap), gives_centers)


def ask_log(data: Log, rng: Random) -> Draft:
    run = data.run
    mistakes: Mistakes = (in_runs.Manhattan, in_runs.MoveFromStart) if data.gives_centers else ()
    part = stop_and_rules(run, (*mistakes, in_rules.CenterOverlooked), data.frame)
    moving = sum(not step.repeated for step in run.iterations)
    per_row = work.TERM * run.problem.k + data.gives_centers * work.measuring(run)
    return data.asking(part, data.shown, moving * per_row + (data.t + 1) * work.TEST)


three_centers = sized((0, 3), (0, 3), (0, 3))


def centers_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return 0, 3 if dim == 1 or difficulty == "hard" else 2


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
        Form(
            "centers",
            partial(sample_log, True),
            ask_log,
            centers_size,
            difficulties=("medium", "hard"),
        ),
    ],
    quantities=[*ONE_ROW.values(), quantities.STOP_AND_RULES],
    outcomes=("no rule", *STOPS),
    lessons=("max-for-total", "total-for-max"),
    with_any_k=("one-row", "whole-log"),
    group="stopping rules",
    position=4,
)
