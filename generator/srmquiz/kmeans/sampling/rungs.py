"""Five narrow bands, laid about a tolerance before the data, each of which holds one option.

Mistakes in a formula give telling multiples of the key. The bands keep the gaps alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Generic, TypeVar

import numpy as np

from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Aim, ChoiceDraft, PartDraft
from srmquiz.kmeans.sampling.batches import ROUNDING, Floats, Integers
from srmquiz.quiz.model import LETTERS

V = TypeVar("V")
_STEP, _GAP = Fraction(13, 10), Fraction(11, 10)
"""The factors from the top of one rung to the top of the next, and to its foot."""


@dataclass(frozen=True)
class Rungs:
    tol: Fraction
    tops: Sequence[Fraction]

    @classmethod
    def about(cls, tol: Fraction, rng: Random) -> "Rungs":
        """One or two are within the tolerance."""
        lowest = -rng.randint(0, 1)
        return cls(tol, [tol * _STEP ** (lowest + place) for place in range(len(LETTERS))])

    @cached_property
    def bands(self) -> list[tuple[Fraction, Fraction]]:
        """Each is above its first figure, and at most its second."""
        return [(top * self.tops[0] / self.tops[1] * _GAP, top) for top in self.tops]

    def places(self, figures: Floats) -> Integers:
        """From 0, or -1 for a figure that is on no rung."""
        ends = [float(end) + ROUNDING for band in self.bands for end in band]
        passed = np.searchsorted(ends, figures)
        return np.where(passed % 2, passed // 2, -1)


@dataclass(frozen=True)
class OnRungs(Generic[V]):
    """The rungs that the key leaves free each take the likeliest mistake that lands there."""

    rungs: Rungs

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        offered = (each.value for each in part.likeliest_first(aim) if not each.points_to_key)
        placed: dict[int, V] = {}
        bands = self.rungs.bands
        for value in (part.value, *offered):
            size = part.quantity.kind.numbers(value)[0]
            for place, (low, high) in enumerate(bands):
                if place not in placed and low < size <= high:
                    placed[place] = value
        return Frame([placed[place] for place in sorted(placed)]).options(part, aim)
