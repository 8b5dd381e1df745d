"""Sieves for runs on which mistakes with a maximum rule and a total rule fill the options."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import starmap

import numpy as np

from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers
from srmquiz.kmeans.sampling.doubts import CLOSE_CALL, doubt_about
from srmquiz.kmeans.sampling.movements import (
    Bools,
    Shifts,
    after_close_calls,
    are_clear,
    below,
    first,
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
        misconceived = [
            first(below(by_max, self.tol)) * _PAIR + first(below(by_total, self.tol)),
            self._stops(by_max[1:], by_total[1:]) + _code(1, 1),
            *(self._stops(*each) * is_slight for each in _remeasured(shifts)),
            repeats * _code(1, 1),
            (sooner - (repeats == sooner)) * _PAIR + later - (repeats == later),
            sooner * _PAIR + repeats,
        ]
        given = (self.key, (sooner, sooner), (later, later), (sooner - 1, later - 1))
        return doubt_about(
            [_code(*pair) for pair in self.pairs if pair not in given],
            misconceived,
            after_close_calls(batch, 2, 0, self._ending),
            [np.full_like(repeats, _code(sooner + 1, later + 1))],
        )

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
    """Each option is a total movement in iteration t. Its rung says if the maximum rule holds."""

    rungs: Rungs
    max_met: Sequence[bool]
    t: int
    place: int
    done: int

    def has_the_key(self, batch: Candidates) -> Bools:
        last, tol = _last(batch, self.t), self.rungs.tol
        largest, total = last.measured("max"), last.measured("total")
        # A maximum and a total with the same decimals would stand out as a pair.
        is_uneven = ~within(abs(total - largest - (total - largest).round()), 0)
        is_clear = are_clear(largest, tol) & are_clear(total, tol)
        return np.asarray(is_clear & is_uneven & (self._place(largest, total) == self.place))

    def doubt(self, batch: Candidates) -> Integers:
        shifts, last = Shifts.in_iterations(batch, self.t), _last(batch, self.t)
        largest, totals = last.measured("max"), shifts.measured("total")
        misconceived = [
            self._place(largest, largest),
            *starmap(self._place, _remeasured(last)[:2]),
            self._place(shifts.from_start("max"), shifts.from_start("total"))[-1],
            self._place(shifts.measured("max"), totals)[-2],
            self._place(largest, totals.sum(axis=0)),
        ]
        others = [place for place in range(len(self.max_met)) if place != self.place]
        close_calls = after_close_calls(batch, self.t, self.done, self._ending)
        lacks_lesson = (misconceived[0] < 0) & (self.place > 0)
        return doubt_about(others, misconceived, close_calls, ()) + CLOSE_CALL * lacks_lesson

    def _ending(self, batch: Candidates) -> Floats:
        last = _last(batch, self.t)
        return self._place(last.measured("max"), last.measured("total")).astype(float)

    def _place(self, largest: Floats, total: Floats) -> Integers:
        place = self.rungs.places(total)
        return np.where(np.array(self.max_met)[place] == within(largest, self.rungs.tol), place, -1)


def _remeasured(shifts: Shifts) -> list[tuple[Floats, Floats]]:
    """The maximum and the total, by each mistake in the formula. Lengths come first."""
    if shifts.changes.shape[-1] == 1:
        return [(shifts.signed("max"), shifts.signed("total"))]
    return [
        *((way("max"), way("total")) for way in (shifts.squared, shifts.manhattan)),
        (shifts.at_once("max"), shifts.measured("total")),
        (shifts.measured("max"), shifts.at_once("total")),
    ]


def _last(batch: Candidates, t: int) -> Shifts:
    return Shifts(Shifts.in_iterations(batch, t).changes[-1])
