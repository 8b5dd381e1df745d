"""Sieves for runs on which mistakes with a maximum rule and a total rule fill the options."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import starmap

import numpy as np

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.mistakes.in_two_rules import SLIGHTLY_OVER
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers
from srmquiz.kmeans.sampling.doubts import DOUBTFUL, doubt_about
from srmquiz.kmeans.sampling.movements import (
    Bools,
    Shifts,
    after_near_ties,
    are_clear,
    below,
    first,
    rounding_down,
    seems_to_repeat,
    within,
)
from srmquiz.kmeans.sampling.rungs import Rungs

_SLIGHT = Fraction(8, 5)
_PAIR = 16
"""In a batch, two stops are one number: the first counts for so much."""


@dataclass(frozen=True)
class PairsOfStops:
    """Each option is the stop under the maximum rule, and the stop under the total rule."""

    tol: Fraction
    pairs: Sequence[tuple[int, int]]
    key: tuple[int, int]

    def has_the_key(self, batch: Candidates) -> Bools:
        shifts = Shifts.in_iterations(batch, self.key[1])
        by_max, by_total = shifts.measured("max"), shifts.measured("total")
        is_clear = (are_clear(by_max, self.tol) & are_clear(by_total, self.tol)).all(axis=0)
        return np.asarray(is_clear & (self._stops(by_max, by_total) == _code(*self.key)))

    def doubt(self, batch: Candidates) -> Integers:
        shifts, (sooner, later) = self._shifts(batch), self.key
        by_max, by_total = shifts.measured("max"), shifts.measured("total")
        repeats = first(shifts.repeated)
        # Nobody mismeasures their way past a movement that dwarfs the tolerance.
        is_slight = within(by_max[0], self.tol * _SLIGHT)
        remeasured = [self._stops(*each) * is_slight for each in _remeasured(shifts)]
        likely = [
            first(below(by_max, self.tol)) * _PAIR + first(below(by_total, self.tol)),
            self._stops(by_max[1:], by_total[1:]) + _code(1, 1),
            (sooner - (repeats == sooner)) * _PAIR + later - (repeats == later),
            _code(min(sooner, 2), 2) * (seems_to_repeat(batch, 2) & (later > 1)),
            *remeasured,
        ]
        late = np.full_like(repeats, _code(sooner + 1, later + 1))
        given = (self.key, (sooner, sooner), (later, later), (sooner - 1, later - 1))
        others = [_code(*pair) for pair in self.pairs if pair not in given]
        near_ties = after_near_ties(batch, max(sooner, 2), self._ending)
        rounded = self._stops(self._rounded(by_max), self._rounded(by_total))
        return doubt_about(others, likely, [late, rounded, repeats * _code(1, 1), *near_ties])

    def _rounded(self, figures: Floats) -> Floats:
        is_slight = within(figures, self.tol * SLIGHTLY_OVER)
        return np.where(is_slight, rounding_down(figures, self.tol), figures)

    def _shifts(self, batch: Candidates) -> Shifts:
        return Shifts.in_iterations(batch, max(map(max, self.pairs)))

    def _ending(self, batch: Candidates) -> Floats:
        shifts = self._shifts(batch)
        return self._stops(shifts.measured("max"), shifts.measured("total")).astype(float)

    def _stops(self, by_max: Floats, by_total: Floats) -> Integers:
        return first(within(by_max, self.tol)) * _PAIR + first(within(by_total, self.tol))


def _code(by_max: int, by_total: int) -> int:
    return by_max * _PAIR + by_total


@dataclass(frozen=True)
class TotalsOnRungs:
    """Each option is a total movement in iteration t, with its verdicts."""

    rungs: Rungs
    limit: Fraction
    """The maximum rule holds in the options up to this total, lest a verdict mark the key."""
    too_round: int
    """No total is whole in so many parts. Only some mistakes give those, and so mark the key."""
    t: int
    place: int

    def suits(self, total: Exact, max_met: bool) -> bool:
        is_round = isinstance(total, Fraction) and (total * self.too_round).denominator == 1
        return not is_round and max_met == (total <= self.limit)

    def has_the_key(self, batch: Candidates) -> Bools:
        last, tol = _last(batch, self.t), self.rungs.tol
        largest, total = last.measured("max"), last.measured("total")
        # A maximum and a total with the same decimals would stand out as a pair.
        is_uneven = ~within(abs(total - largest - (total - largest).round()), 0)
        is_clear = are_clear(largest, tol) & are_clear(total, tol)
        return np.asarray(is_clear & is_uneven & (self._ending(batch) == self.place))

    def doubt(self, batch: Candidates) -> Floats:
        shifts, last = Shifts.in_iterations(batch, self.t), _last(batch, self.t)
        largest = last.measured("max")
        totals = [
            self._usable(largest, largest),
            *starmap(self._usable, _remeasured(last)[:2]),
            self._usable(shifts.from_start("max"), shifts.from_start("total"))[-1],
            self._usable(shifts.measured("max"), shifts.measured("total"))[-2],
        ]
        likely = [self.rungs.places(each) for each in totals]
        others = [place for place in range(len(self.rungs.tops)) if place != self.place]
        near_ties = after_near_ties(batch, self.t, self._ending)
        lacks_lesson = (likely[0] < 0) & (self.place > 0)
        doubt = doubt_about(others, likely, list(near_ties)) + DOUBTFUL * lacks_lesson
        # How far the totals are from the rungs gives a climb a slope where the doubt has none.
        gaps = self.rungs.gaps(np.array(totals))[others].sum(axis=0)
        return np.asarray(doubt + gaps / (1 + gaps))

    def _ending(self, batch: Candidates) -> Floats:
        last = _last(batch, self.t)
        total = self._usable(last.measured("max"), last.measured("total"))
        return self.rungs.places(total).astype(float)

    def _usable(self, largest: Floats, total: Floats) -> Floats:
        """The total where it suits, and else 0."""
        parts = total * self.too_round
        suits = within(total, self.limit) == within(largest, self.rungs.tol)
        return np.where(suits & ~within(abs(parts - parts.round()), 0), total, 0)


def _remeasured(shifts: Shifts) -> list[tuple[Floats, Floats]]:
    """The maximum and the total, by each mistake in the plane's formula. Lengths come first."""
    if shifts.changes.shape[-1] == 1:
        return []
    return list(zip(shifts.mismeasured("max"), shifts.mismeasured("total"), strict=True))


def _last(batch: Candidates, t: int) -> Shifts:
    return Shifts(Shifts.in_iterations(batch, t).changes[-1])
