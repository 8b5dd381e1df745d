"""Five ranges as options, for a number whose mistakes are multiples of it or all one side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import floor, log, log10
from random import Random
from typing import TypeAlias

from srmquiz.authoring.options import Likeliest
from srmquiz.authoring.topic import Aim, ChoiceDraft, OptionPlan, PartDraft, count_named
from srmquiz.exact.surd import Exact, rounded
from srmquiz.quiz.model import LETTERS

_STEPS = [Fraction(step) for step in ("1", "2", "2.5", "5")]
_WIDTHS = [Fraction(10) ** power * step for power in range(-3, 5) for step in _STEPS]
_LAYOUTS, _NAMED_WANTED = 12, 2
CLEAR_OF_ENDS = Fraction(1, 10)
Shapes: TypeAlias = tuple[tuple[int, ...], ...]
"""Sets of six ends, to be multiplied by a round width."""


@dataclass(frozen=True)
class Ranges:
    """They are laid around the key of other data, so they say nothing of which holds this one.

    No range is open-ended: a key there would share it with every mistake on that side.
    """

    widths_up: range = range(2, 6)
    """About how many widths from zero that other key lies. Fewer makes the ranges wider."""
    ends: Sequence[Fraction] = ()
    """The six ends, where a sampler has laid them out and then sought data for the key's range."""
    typed_only: Collection[str] = ()
    """Mistakes too rare to account for a range. They must still miss the key's."""
    place: int | None = None
    """The key's, where mistakes are too few on one side for it to take the place that was drawn."""

    def options(self, part: PartDraft[Exact], aim: Aim[Exact]) -> list[ChoiceDraft[Exact]] | None:
        if not (self.ends or aim.earlier_keys):
            return None
        ranges = list(pairwise(self.ends or _around(aim.earlier_keys[0], self.widths_up, aim.seed)))
        low, high = ranges[aim.place if self.place is None else self.place]
        margin = (high - low) * CLEAR_OF_ENDS
        if not low + margin <= part.value <= high - margin:
            return None
        if not all(part.plausible((low + high) / 2) for low, high in ranges):
            return None
        wrongs = part.likeliest_first(aim)
        if any(low <= wrong.value < high for wrong in wrongs):
            return None
        wrongs = [wrong for wrong in wrongs if wrong.mistake not in self.typed_only]
        return [
            ChoiceDraft(None, tuple(w for w in wrongs if low <= w.value < high), range=(low, high))
            for low, high in ranges
        ]


@dataclass(frozen=True)
class _OnFixedData:
    """The ranges that most mistakes reach. If few reach any, the mistakes' own results."""

    ranges: Ranges

    def options(self, part: PartDraft[Exact], aim: Aim[Exact]) -> list[ChoiceDraft[Exact]] | None:
        keys = enumerate(aim.earlier_keys[:_LAYOUTS], aim.seed)
        aims = (replace(aim, seed=seed, earlier_keys=[key]) for seed, key in keys)
        layouts = filter(None, (self.ranges.options(part, each) for each in aims))
        best = max(layouts, key=count_named, default=[])
        return best if count_named(best) >= _NAMED_WANTED else Likeliest[Exact]().options(part, aim)


def for_any_data(ranges: Ranges) -> OptionPlan[Exact]:
    """An instructor's data come with no ends, and cannot be passed over for others."""
    return ranges if ranges.ends else _OnFixedData(ranges)


@lru_cache(maxsize=16)
def _around(key: Exact, widths_up: range, seed: int) -> list[Fraction]:
    rng = Random(seed)
    width = round_width(rounded(key, 6) / rng.choice(widths_up))
    first = max(floor(key / width) - rng.randrange(len(LETTERS)), 1)
    return ends_from(first * width, width)


def round_width(wanted: Fraction) -> Fraction:
    """
    >>> [str(round_width(Fraction(wanted))) for wanted in ("0.23", "8", "447492000")]
    ['1/4', '10', '500000000']
    """
    unit = Fraction(10) ** floor(log10(max(wanted, _WIDTHS[0])))
    widths = [unit * step for step in _STEPS] + [unit * 10]
    return min(widths, key=lambda each: abs(wanted / each - 1))


def ends_from(least: Fraction, width: Fraction) -> list[Fraction]:
    return [least + step * width for step in range(len(LETTERS) + 1)]


def shaped_ends(middle: float, shapes: Shapes) -> list[Fraction]:
    """The multiple of a shape whose third range lies most nearly about `middle`.

    >>> [int(end) for end in shaped_ends(33, ((1, 2, 3, 4, 5, 7), (3, 6, 9, 12, 16, 22)))]
    [10, 20, 30, 40, 50, 70]
    """
    _, shape, width = min(
        (abs(log((shape[2] * shape[3]) ** 0.5 * size / middle)), shape, width)
        for width, size in zip(_WIDTHS, map(float, _WIDTHS), strict=True)
        for shape in shapes
    )
    return [width * end for end in shape]
