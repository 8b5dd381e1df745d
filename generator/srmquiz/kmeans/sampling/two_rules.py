"""A sieve for runs on which mistakes with a maximum rule and a total rule fill the options."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from srmquiz.kmeans.mistakes.in_two_rules import SLIGHTLY_OVER
from srmquiz.kmeans.sampling.batches import Candidates, Flags, Floats, Integers
from srmquiz.kmeans.sampling.doubts import doubt_about
from srmquiz.kmeans.sampling.movements import (
    Shifts,
    after_near_ties,
    are_clear,
    below,
    first,
    rounding_down,
    seems_to_repeat,
    within,
)

_SLIGHT = Fraction(8, 5)
_PAIR = 16
"""In a batch, two stops are one number: the first counts for so much."""


@dataclass(frozen=True)
class PairsOfStops:
    """Each option is the stop under the maximum rule, and the stop under the total rule."""

    tol: Fraction
    pairs: Sequence[tuple[int, int]]
    key: tuple[int, int]

    def has_the_key(self, batch: Candidates) -> Flags:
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


def _remeasured(shifts: Shifts) -> list[tuple[Floats, Floats]]:
    """The maximum and the total, by each mistake in the plane's formula. Lengths come first."""
    if shifts.changes.shape[-1] == 1:
        return []
    return list(zip(shifts.mismeasured("max"), shifts.mismeasured("total"), strict=True))
