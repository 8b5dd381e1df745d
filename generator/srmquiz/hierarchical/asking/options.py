"""Options that are laid out before the data, which are then made to reach each by a mistake.

Mistakes crowd around the key, so options that followed the data would point to it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

import numpy as np

from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.proposed import Proposed
from srmquiz.authoring.ranges import CLEAR_OF_ENDS, Ranges
from srmquiz.authoring.topic import Draw, OnDemand, OptionPlan
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.asking.estimates import NOISE, Estimates
from srmquiz.hierarchical.asking.search import sought
from srmquiz.hierarchical.asking.tables import Batch, Flags, Floats, Source, entries
from srmquiz.hierarchical.dissimilarities import Dissimilarities

_RARITY = {
    "averaged-averages": -0.3,
    "another-linkage": -0.05,
    "merges-miscounted": 0.0,
    "never-updated": 0.05,
    "city-block-distances": 0.05,
    "divided-by-observations": 0.1,
    "pair-overlooked": 0.1,
    "least-overlooked": 0.1,
    "squared-distances": 0.1,
    "root-taken-last": 0.2,
}
"""What it costs to offer each mistake, where to miss an option by the whole span costs 1."""
_ASKED_FOR, _MISSED = -0.5, 0.1


def plan_for(table: Dissimilarities, plan: OptionPlan[Exact] | None) -> OptionPlan[Exact]:
    """An instructor's data come with no plan, and may have too few mistakes."""
    return plan or Neighbours(OnDemand(entries(table)))


@dataclass(frozen=True)
class Layout:
    """Where each of the five options is to lie."""

    place: int
    """The key's."""
    bounds: Sequence[tuple[Fraction, Fraction]]
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the options are printed as such."""
    slips: int = 0
    """How many of those ranges no mistake need reach."""

    @classmethod
    def of_values(cls, place: int, values: Sequence[int]) -> "Layout":
        return cls(place, [(Fraction(value), Fraction(value)) for value in values])

    @classmethod
    def within(cls, place: int, ends: Sequence[Fraction], as_ranges: bool) -> "Layout":
        margin = (ends[1] - ends[0]) * CLEAR_OF_ENDS
        bounds = [(low + margin, high - margin) for low, high in pairwise(ends)]
        if not as_ranges:
            return cls(place, bounds)
        wrong = [(low, high - margin / 10) for low, high in pairwise(ends)]
        return cls(place, [*wrong[:place], bounds[place], *wrong[place + 1 :]], ends)

    def met(
        self, source: Source, estimate: Callable[[Batch], Estimates], draw: Draw
    ) -> Iterator[tuple[Dissimilarities, OptionPlan[Exact]]]:
        def judge(batch: Batch) -> tuple[Floats, Flags]:
            return self._judged(estimate(batch), draw.slot.tempting)

        for batch in sought(source, judge, draw.rng):
            if self.ends:
                yield batch.table(), Ranges(ends=self.ends, place=self.place)
                continue
            found = estimate(batch)
            costs, _ = self._costs(found, draw.slot.tempting)
            offered = found.results[costs.argmin(axis=1).ravel(), 0]
            yield batch.table(), Proposed(list(map(Fraction, offered.tolist())))

    @cached_property
    def _bounds(self) -> Floats:
        return np.array(self.bounds, float)

    def _misses(self, values: Floats, bounds: Floats) -> Floats:
        """By how much, with a step up for any miss at all."""
        span = self._bounds[-1, 1] - self._bounds[0, 0]
        beyond = np.fmin(np.maximum(bounds[0] - values, values - bounds[1]) / span, 1)
        return np.where(beyond > NOISE, beyond + _MISSED, 0)

    def _costs(self, found: Estimates, tempting: str | None) -> tuple[Floats, Floats]:
        """By wrong option, mistake and data set: the cost, and the part that is due to a miss."""
        bounds = np.delete(self._bounds, self.place, axis=0).T[..., None, None]
        misses = self._misses(found.results, bounds)
        rarity = [_ASKED_FOR if name == tempting else _RARITY[name] for name, _ in found.wrongs]
        return misses + np.where(misses, _MISSED, np.array(rarity)[:, None]), misses

    def _judged(self, found: Estimates, tempting: str | None) -> tuple[Floats, Flags]:
        costs, misses = self._costs(found, tempting)
        of_key = 2 * self._misses(found.key, self._bounds[self.place])
        if self.ends:
            low, high = map(float, self.ends[self.place : self.place + 2])
            is_wrong = abs(found.results - found.key) > NOISE
            is_inside = (low - NOISE < found.results) & (found.results < high) & is_wrong
            of_key += _MISSED * is_inside.sum(axis=0)
        will_do = (of_key == 0) & ((misses.min(axis=1) > 0).sum(axis=0) <= self.slips)
        return of_key + costs.min(axis=1).sum(axis=0), will_do
