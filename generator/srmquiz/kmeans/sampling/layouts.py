"""Five places that are fixed before the data, and how well a key and its mistakes fill them.

A misfit is about the logarithm of the ratio between a figure and its place. Floats only propose.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, starmap
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.ranges import CLEAR_OF_ENDS
from srmquiz.kmeans.sampling.batches import Floats, Integers
from srmquiz.quiz.model import LETTERS

_DOUBT, _FAR = 0.12, 0.9
"""The misfit of a doubtful mistake in its place, and that of one that cannot be made."""
_STEPS = ((1.07, 2.1), (1.07, 1.8), (1.07, 1.7), (1.07, 1.8))
"""The least and the greatest ratio between each rung and the next."""
_LEAST_GAP = 0.06
_DIAGONAL, _ON_THE_DIAGONAL = np.log(2) / 2, 0.02
"""Any move near a diagonal puts several mistakes at this one ratio to the key, which shows it."""
_SHIFT = 0.7
"""How much it matters that all five are shifted, which shows the key less than their gaps do."""
_PLACES = np.arange(len(LETTERS))[:, None]
_PAIRS = np.array(list(combinations(range(len(LETTERS)), 2))).T
_PRINTED_ALIKE, _ROUNDING = 0.011, 1e-9


class Fit(NamedTuple):
    """Each is by run."""

    options: Floats
    """With a row for each place."""
    worst: Floats
    doubts: Floats
    misses: Integers
    """How many places no mistake fills exactly, with one more if the wanted one fills none."""
    overall: Floats
    is_usable: NDArray[np.bool_]
    """Whether it would make a question at all, if a worse one."""


@dataclass(frozen=True)
class Traps:
    """Which of the mistakes to offer."""

    doubtful: Collection[str]
    """Few students make these, so they serve only when the others are slow to."""
    wanted: str | None = None
    """One that must have a place."""


class _Table:
    """The keys in the first row, and below them a row for each way to make a mistake."""

    def __init__(self, keys: Floats, mistaken: Mapping[str, Floats], traps: Traps) -> None:
        tables = [np.atleast_2d(each) for each in (keys, *mistaken.values())]
        self.names = np.repeat(["", *mistaken], list(map(len, tables))).tolist()
        self.figures, self.traps = np.concatenate(tables), traps

    def named(self, names: Collection[str | None]) -> NDArray[np.bool_]:
        return np.array([name in names for name in self.names])

    def fit(self, off: Floats, place: int, of_the_key: Floats) -> Fit:
        """`off` is by place, row and run."""
        is_doubtful, runs = self.named(self.traps.doubtful), np.arange(off.shape[2])
        best: Integers = (off + _DOUBT * is_doubtful[:, None]).argmin(axis=1)
        best[place] = 0
        misfits = off[_PLACES, best, runs]
        misfits[place] = np.fmin(of_the_key, _FAR)
        worst, overall = misfits.max(axis=0), misfits.sum(axis=0) + 2 * misfits[place]
        misses = np.count_nonzero(misfits, axis=0)
        if self.traps.wanted:
            wanted = np.delete(off[:, self.named([self.traps.wanted])], place, axis=0)
            missed = wanted.min(axis=(0, 1), initial=_FAR)
            worst, overall = np.maximum(worst, missed), overall + missed
            misses += missed > 0
        doubts = is_doubtful[best].sum(axis=0)
        overall += worst + _DOUBT * doubts
        return Fit(self.figures[best, runs], worst, doubts, misses, overall, of_the_key == 0)


def _is_round(figures: Floats) -> NDArray[np.bool_]:
    """Mistakes give whole numbers, halves and thirds far more often than keys do."""
    return np.asarray(abs(6 * figures - (6 * figures).round()) < _ROUNDING)


@dataclass(frozen=True)
class Rungs:
    """For options that are values. The nearer they lie to their rungs, the less they show."""

    heights: Floats
    place: int

    @classmethod
    def around(cls, middle: float, place: int, rng: Random) -> "Rungs":
        heights = np.log([1, *starmap(rng.uniform, _STEPS)]).cumsum()
        return cls(heights - heights[len(LETTERS) // 2] + np.log(middle), place)

    def misfit_of(self, keys: Floats) -> Floats:
        return np.asarray(_SHIFT * abs(np.log(keys) - self.heights[self.place]))

    def fit(self, keys: Floats, mistaken: Mapping[str, Floats], traps: Traps) -> Fit:
        table = _Table(keys, mistaken, traps)
        above_key = np.log(np.maximum(table.figures, _ROUNDING) / keys)
        gaps = abs(above_key)
        above_key[(gaps < _LEAST_GAP) | (abs(gaps - _DIAGONAL) < _ON_THE_DIAGONAL)] = np.nan
        above_key[_is_round(table.figures)] = np.nan
        wanted = self.heights - self.heights[self.place]
        off = np.fmin(abs(above_key - wanted[:, None, None]), _FAR)
        fit = table.fit(off, self.place, self.misfit_of(keys))
        options = fit.options
        is_in_order = (options[1:] > (1 + _LEAST_GAP) * options[:-1]).all(axis=0)
        # An option that is the sum of two others shows that the key is one of the three.
        sums = options[_PAIRS[0]] + options[_PAIRS[1]]
        has_a_sum = (abs(sums[:, None] - options[2:]) < _PRINTED_ALIKE).any(axis=(0, 1))
        is_usable = is_in_order & ~has_a_sum & ~_is_round(options).any(axis=0)
        worst, overall = np.where(is_usable, fit.worst, _FAR), fit.overall + 2 * _DOUBT * ~is_usable
        return fit._replace(worst=worst, overall=overall, is_usable=is_usable)


@dataclass(frozen=True)
class Steps:
    """For options that are ranges. To miss one at all is a misfit that is never accepted."""

    ends: Sequence[Fraction]
    place: int

    def _off(self, figures: Floats, margin: float = 0) -> Floats:
        ends = np.array(self.ends, dtype=float).reshape(-1, *[1] * figures.ndim)
        widths = np.diff(ends, axis=0)
        outside = abs((figures + _ROUNDING - ends[:-1]) / widths - 1 / 2) - 1 / 2 + margin
        return np.where(outside < 0, 0, np.fmin(_FAR / 2 + outside / 4, _FAR))

    def misfit_of(self, keys: Floats) -> Floats:
        return np.asarray(self._off(keys, float(CLEAR_OF_ENDS))[self.place])

    def fit(self, keys: Floats, mistaken: Mapping[str, Floats], traps: Traps) -> Fit:
        table = _Table(keys, mistaken, traps)
        off = self._off(table.figures)
        spoiling = ((off[self.place] == 0) & (abs(table.figures - keys) > _ROUNDING)).any(axis=0)
        return table.fit(off, self.place, self.misfit_of(keys) + _FAR / 2 * spoiling)
