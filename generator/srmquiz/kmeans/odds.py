"""The exact chance of each final WCSS under a seeding, and for the best of several runs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, lcm
from operator import add, sub
from typing import TypeVar

from srmquiz import limits
from srmquiz.kmeans import seeding
from srmquiz.kmeans.geometry import Grid
from srmquiz.kmeans.seeding import Seeding, Start

T = TypeVar("T")


@dataclass(frozen=True)
class Outlook:
    miss: Fraction
    expected_wcss: Fraction


@dataclass(frozen=True)
class Share:
    """The chance that some of the starts give to each level of WCSS, in parts of a whole."""

    parts: dict[int, int]
    whole: int

    def __add__(self, other: "Share") -> "Share":
        common = gcd(self.whole, other.whole)
        parts: dict[int, int] = defaultdict(int)
        for share, scale in ((self, other.whole // common), (other, self.whole // common)):
            for level, part in share.parts.items():
                parts[level] += part * scale
        return Share(parts, self.whole // common * other.whole)


@dataclass(frozen=True)
class Odds:
    """A level is a WCSS times `unit`.

    Over one denominator the chances run to 100,000 digits, so shares stay apart until needed.
    """

    least: int
    unit: int
    shares: Sequence[Share]

    @property
    def optimum(self) -> Fraction:
        return Fraction(self.least, self.unit)

    @cached_property
    def miss(self) -> Fraction:
        return self._mean(lambda level: level != self.least)

    @cached_property
    def expected_wcss(self) -> Fraction:
        return self._mean(lambda level: level) / self.unit

    def _mean(self, of: Callable[[int], int]) -> Fraction:
        return _in_halves(
            add,
            [
                Fraction(sum(of(level) * part for level, part in share.parts.items()), share.whole)
                for share in self.shares
            ],
        )

    def best_of(self, restarts: int) -> Outlook:
        """The best run is no better than a level only if every run is."""
        if restarts == 1:
            return Outlook(self.miss, self.expected_wcss)
        total = _in_halves(add, self.shares)
        common = gcd(total.whole, *total.parts.values())
        whole, levels = total.whole // common, sorted(total.parts)
        most = max(limits.ODDS_BITS // whole.bit_length(), 1)
        limits.at_most(restarts, most, "restarts for exact odds on data with so many digits")
        no_better = accumulate(
            (total.parts[level] // common for level in levels), sub, initial=whole
        )
        rises = map(sub, levels, [0, *levels])
        top = sum(rise * parts**restarts for rise, parts in zip(rises, no_better, strict=False))
        return Outlook(self.miss**restarts, Fraction(top, whole**restarts * self.unit))


def shares_of(squares: Grid, k: int, how: Seeding, level: Callable[[Start], int]) -> list[Share]:
    """A share for each set of first centers, since their order does not affect the last draw."""
    orders: dict[Start, dict[Start, Fraction]] = defaultdict(dict)
    for first, chance in seeding.starts(squares, k, how, drawn=k - 1):
        orders[tuple(sorted(first))][first] = chance
    shares = []
    for chosen, chances in sorted(orders.items()):
        firsts, first_whole = _in_parts(list(chances.values()))
        lasts, last_whole = _in_parts(seeding.next_center(squares, chosen, how, k))
        parts: dict[int, int] = defaultdict(int)
        for first, first_parts in zip(chances, firsts, strict=True):
            for last, last_parts in enumerate(lasts):
                if last_parts:
                    parts[level((*first, last))] += first_parts * last_parts
        shares.append(Share(parts, first_whole * last_whole))
    return shares


def _in_parts(chances: list[Fraction]) -> tuple[list[int], int]:
    whole = lcm(*(chance.denominator for chance in chances))
    return [chance.numerator * (whole // chance.denominator) for chance in chances], whole


def _in_halves(join: Callable[[T, T], T], terms: Sequence[T]) -> T:
    """Only the last few steps then meet long numbers."""
    if len(terms) == 1:
        return terms[0]
    half = len(terms) // 2
    return join(_in_halves(join, terms[:half]), _in_halves(join, terms[half:]))
