"""Runs that are known by their logs alone, with rows that are built for the traps.

A row is a table of whole numbers: for each center, the change in each coordinate.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, product
from math import isqrt
from random import Random

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.mistakes import in_logs, in_rules, in_runs
from srmquiz.kmeans.mistakes.working import PATIENCE, Mistakes, Working
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.batches import Flags, Floats, Integers
from srmquiz.kmeans.sampling.movements import Shifts, below, within
from srmquiz.kmeans.sampling.rungs import Rungs
from srmquiz.kmeans.stopping import Measure

PLACES = {1: 3, 2: 2}
"""By dimension. In the plane a tolerance is near 1, where a forgotten root does not show."""
_POOL, _BATCHES = 2400, 8
_JUST_OVER = 1
"""In the last place: how far over the tolerance a measure may be that is rounded down to it."""


def unit(dim: int) -> Fraction:
    return Fraction(1, 10 ** PLACES[dim])


@cache
def _steps(dim: int, longest: int) -> Integers:
    """Those of whole length, so that a log's movements are rational. The shortest come first."""
    squares = {step: sum(x * x for x in step) for step in product(range(3, longest), repeat=dim)}
    whole = [step for step, size in squares.items() if isqrt(size) ** 2 == size <= longest**2]
    return np.array(sorted(whole, key=squares.__getitem__))


def _can_follow(earlier: Integers, later: Integers) -> Flags:
    """On a line, a center can only move the way that one of its own boundaries last moved."""
    boundaries = np.sign(earlier[..., :-1, 0] + earlier[..., 1:, 0])
    headings = np.sign(later[..., 0])
    is_led = np.zeros(headings.shape, bool)
    is_led[..., :-1] |= headings[..., :-1] == boundaries
    is_led[..., 1:] |= headings[..., 1:] == boundaries
    return np.asarray(is_led.all(axis=-1))


def can_oppose(k: int, dim: int) -> bool:
    """Whether centers can keep moving opposite ways. Two on a line follow the same boundary."""
    return dim > 1 or k > 2


def random_rows(rng: np.random.Generator, k: int, dim: int, longest: int, count: int) -> Integers:
    """About `count`, of every size, any of which can follow any other.

    Each center keeps to one heading, and if possible they do not all agree.
    """
    steps, headings = _steps(dim, longest), rng.choice((-1, 1), (k, dim))
    turn = rng.integers(1, k) if can_oppose(k, dim) else k
    headings[:, 0] = np.where(np.arange(k) < turn, 1, -1) * headings[0, 0]
    drawn = count if dim > 1 else 2 * count
    shares = rng.random((drawn, k)) * rng.uniform(0.2, 1, (drawn, 1))
    rows: Integers = steps[(shares * len(steps)).astype(int)] * headings
    return rows if dim > 1 else rows[_can_follow(rows, rows)][:count]


@dataclass(frozen=True)
class RowPool:
    """Rows to choose from, and who takes each to be within the tolerance."""

    rows: Integers
    tol: int
    measure: Measure

    @classmethod
    def drawn(
        cls, rng: np.random.Generator, k: int, dim: int, tol: int, measure: Measure
    ) -> "RowPool":
        return cls(random_rows(rng, k, dim, 2 * tol, _POOL), tol, measure)

    @cached_property
    def _shifts(self) -> Shifts:
        return Shifts(self.rows.astype(float))

    @cached_property
    def passes(self) -> dict[type[Working], Flags]:
        shifts, measure, dim = self._shifts, self.measure, self.rows.shape[2]
        right, other = shifts.measured(measure), shifts.other(measure)
        figures: dict[type[Working], Floats] = {
            Working: right,
            in_runs.MaxForTotal: other,
            in_runs.TotalForMax: other,
            in_rules.SignsKept: shifts.signed(measure),
            in_rules.RootForgotten: shifts.squared(measure) * float(unit(dim)),
            in_rules.LargestCoordinate: shifts.largest_coordinate(),
            in_runs.Manhattan: shifts.manhattan(measure),
            in_rules.RoundedToTolerance: right - 4,
        }
        passes = {mistake: within(each, self.tol) for mistake, each in figures.items()}
        return passes | {in_runs.StrictTolerance: below(right, self.tol)}

    def in_turn(self, mistakes: Mistakes) -> list[type[Working]]:
        """In the order in which they can stop a run: the more rows one passes, the sooner."""
        right = int(self.passes[Working].sum())
        leniency = {mistake: int(passed.sum()) for mistake, passed in self.passes.items()}
        leniency |= dict.fromkeys((in_logs.RowBelow, in_logs.RowAbove), right)
        leniency[in_logs.RowsSubtracted] = len(self.rows)
        return sorted(mistakes, key=lambda mistake: -leniency.get(mistake, 0))

    def log(
        self, stops: Mapping[type[Working], int], length: int, rng: np.random.Generator
    ) -> Integers | None:
        """Rows in which the tolerance seems to be first met where `stops` says, to each working."""
        size, chosen = self._shifts.measured(self.measure), list[int]()
        is_usable = ~self.passes[in_rules.RoundedToTolerance] | within(size, self.tol + _JUST_OVER)
        is_usable &= size > self.tol * 0.6
        for t in range(1, length + 1):
            passes, suits = self.passes, is_usable.copy()
            if in_logs.RowsSubtracted in stops and chosen:
                changes = Shifts((self.rows - self.rows[chosen[-1]]).astype(float))
                subtracted = within(changes.measured(self.measure), self.tol)
                passes = passes | {in_logs.RowsSubtracted: subtracted}
            for working, stop in stops.items():
                if working in passes and (t <= stop or working is Working):
                    suits &= passes[working] == (t >= stop)
            suits[chosen] = False
            if not suits.any():
                return None
            # A run that converges takes smaller steps as it goes.
            few = rng.choice(suits.nonzero()[0], 6)
            usual = self.tol * max(1 + (stops[Working] - t) / 5, 0.7)
            chosen.append(few[abs(size[few] - usual).argmin()])
        return self.rows[chosen]


def logs_on_rungs(
    rungs: Rungs, measure: Measure, t: int, draw: Draw
) -> Iterator[list[list[list[int]]]]:
    """Logs on a line in which row t's measure is on the key's rung, and mistakes on the others."""
    rng, (place, *_) = np.random.default_rng(draw.rng.getrandbits(64)), draw.places
    others = np.delete(np.arange(len(rungs.tops)), place)[:, None, None]

    def missing(results: Sequence[Floats]) -> Integers:
        return np.asarray((rungs.places(np.array(results)) != others).all(axis=1).sum(axis=0))

    for _ in range(_BATCHES):
        pool = random_rows(rng, draw.slot.k, 1, int(rungs.tops[-1] / unit(1)) + 1, _POOL)
        rows = Shifts(pool.astype(float) * float(unit(1)))
        # Of the rows that give the key, the best put the other measure on offer, and kept signs.
        doubt = missing([rows.other(measure)]) + missing(
            [rows.other(measure), rows.signed(measure)]
        )
        doubt += 10 * (rungs.places(rows.measured(measure)) != place)
        logs = pool[rng.integers(len(pool), size=(t + 1, _POOL // 2))]
        # A center that turns back keeps one option from being the sum of two others.
        turns = rng.choice((-1, 1, 1), logs.shape)
        turns[1:, :, (0, -1)] = 1  # an outer center is only free in the first row
        logs *= turns
        logs[t - 1] = rng.choice(pool[doubt == doubt.min()], _POOL // 2)
        logs = logs[:, _can_follow(logs[:-1], logs[1:]).all(axis=0)]
        if not logs.size:
            continue
        shifts = Shifts(logs.astype(float) * float(unit(1)))
        row, sizes = Shifts(shifts.changes[t - 1]), shifts.measured(measure)
        either_side = Shifts(row.changes + shifts.changes[t]).measured(measure)
        likely = [row.other(measure), row.signed(measure), sizes[t], either_side]
        likely.append(shifts.from_start(measure)[t - 1])
        doubt = 4 * missing([*likely, sizes[t - 2]]) + missing(likely)
        yield logs[:, (doubt + 2 * _has_a_sum(sizes[t - 1], likely)).argmin()].tolist()


def _has_a_sum(keys: Floats, others: Sequence[Floats]) -> Flags:
    """Whether the key is the sum or the difference of two others, which would point to it."""
    gaps = [abs(abs(a + sign * b) - keys) for a, b in combinations(others, 2) for sign in (1, -1)]
    return within(np.min(gaps, axis=0), 0)


def replay(rows: Sequence[Sequence[Sequence[int]]], rng: Random) -> Run:
    """The centers change by these rows, and after the last the assignments repeat."""
    k, dim = len(rows[0]), len(rows[0][0])
    at = [[rng.randrange(2000 * j, 2000 * j + 1000) for _ in range(dim)] for j in range(1, k + 1)]
    path = np.cumsum([at, *rows], axis=0)
    # Neighbours start further apart by as much as they close in, so that they never cross.
    gaps = np.diff(path[:, :, 0])
    path[:, 1:, 0] += np.cumsum(gaps[0] - gaps.min(axis=0))
    centers = [tuple(tuple(unit(dim) * x for x in c) for c in row) for row in path.tolist()]
    before, steps = State((), (), centers[0]), []
    for t in range(1, len(rows) + PATIENCE + 1):
        now = centers[min(t, len(rows))]
        before = Iteration((), (), now, number=t, before=before, repeated=t > len(rows))
        steps.append(before)
    return Run(Problem(centers[0], centers=centers[0]), steps)
