"""A student's working of seeding odds with two centers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import ClassVar

from srmquiz.kmeans.seeding import SEEDINGS, Seeding, Squares, Start, next_center


class SeedingWorking:
    """Without a mistake, every step gives what the engine gives."""

    name: ClassVar[str] = ""
    macro: ClassVar[str] = "misdrawn"
    """The one that words its diagnosis."""
    slip: ClassVar[str] = ""
    """The way in which it is made, where a mistake has more than one."""
    under: ClassVar[tuple[Seeding, ...]] = SEEDINGS
    can_be_slight: ClassVar[bool] = False
    """Whether on many data it hardly changes the answer."""

    def __init__(
        self,
        squares: Squares,
        seeding: Seeding,
        bad_pairs: Sequence[Start] = (),
        chances: Callable[[int, Seeding], list[Fraction]] | None = None,
    ) -> None:
        self.squares, self.seeding, self.bad_pairs = squares, seeding, bad_pairs
        self.size = len(squares)
        # The engine's, for each second center after a first. The mistaken workings share them.
        self.chances = chances or cache(lambda first, how: next_center(squares, (first,), how, 2))

    def second(self, first: int, second: int) -> Fraction:
        return self.chances(first, self.seeding)[second]

    def given(self, first: int, second: int) -> Fraction:
        return self.second(first, second)

    def in_order(self, first: int, second: int) -> Fraction:
        return self.second(first, second) / self.size

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(a, b) + self.in_order(b, a)

    def miss(self) -> Fraction:
        return sum((self.pair(*pair) for pair in self.bad_pairs), Fraction(0))

    def expected_excess(self, best: Fraction, bad: Fraction) -> Fraction:
        return (bad - best) * self.miss()

    def reworked(self, mistake: type["SeedingWorking"]) -> "SeedingWorking":
        return mistake(self.squares, self.seeding, self.bad_pairs, self.chances)
