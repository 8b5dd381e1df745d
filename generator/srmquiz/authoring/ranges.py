"""Five equal ranges as options, for a number whose mistakes are multiples of it or all one side."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import floor
from random import Random

from srmquiz.authoring.topic import Aim, ChoiceDraft, PartDraft
from srmquiz.exact.surd import Exact, rounded
from srmquiz.quiz.model import LETTERS

_WIDTHS = [
    Fraction(10) ** power * Fraction(step)
    for power in range(-3, 5)
    for step in ("1", "2", "2.5", "5")
]
_FEWEST_NAMED = 2
_CLEAR_OF_ENDS = Fraction(1, 10)


@dataclass(frozen=True)
class Ranges:
    """They are laid around the key of other data, so they say nothing of which holds this one.

    No range is open-ended: a key there would share it with every mistake on that side.
    """

    widths_up: range = range(2, 6)
    """About how many widths from zero that other key lies. Fewer makes the ranges wider."""

    def options(self, part: PartDraft[Exact], aim: Aim[Exact]) -> list[ChoiceDraft[Exact]] | None:
        if not aim.earlier_keys:
            return None
        ranges = list(pairwise(self._ends(aim.earlier_keys[0], Random(aim.seed))))
        low, high = ranges[aim.place]
        margin = (high - low) * _CLEAR_OF_ENDS
        if not low + margin <= part.value <= high - margin:
            return None
        if not all(part.plausible((low + high) / 2) for low, high in ranges):
            return None
        wrongs = part.likeliest_first(aim)
        if any(low <= wrong.value < high for wrong in wrongs):
            return None
        options: list[ChoiceDraft[Exact]] = [
            ChoiceDraft(None, tuple(w for w in wrongs if low <= w.value < high), range=(low, high))
            for low, high in ranges
        ]
        return options if sum(bool(option.wrongs) for option in options) >= _FEWEST_NAMED else None

    def _ends(self, key: Exact, rng: Random) -> list[Fraction]:
        wanted = rounded(key, 6) / rng.choice(self.widths_up)
        width = min(_WIDTHS, key=lambda each: abs(wanted / each - 1))
        first = max(floor(key / width) - rng.randrange(len(LETTERS)), 1)
        return [width * (first + step) for step in range(len(LETTERS) + 1)]
