"""A student's working of seeding odds with two centers, and the named mistakes in it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import ClassVar

from srmquiz.exact.surd import rounded, sqrt
from srmquiz.kmeans.seeding import SEEDINGS, Seeding, Squares, Start, next_center


class SeedingWorking:
    """Without a mistake, every step gives what the engine gives."""

    name: ClassVar[str] = ""
    macro: ClassVar[str] = "misdrawn"
    """The one that words its diagnosis."""
    slip: ClassVar[str] = ""
    """The way in which it is made, where a mistake has more than one."""
    under: ClassVar[tuple[Seeding, ...]] = SEEDINGS

    def __init__(self, squares: Squares, seeding: Seeding, bad_pairs: Sequence[Start] = ()) -> None:
        self.squares, self.seeding, self.bad_pairs = squares, seeding, bad_pairs
        self.size = len(squares)

    def second(self, first: int) -> list[Fraction]:
        return next_center(self.squares, (first,), self.seeding, 2)

    def given(self, first: int, second: int) -> Fraction:
        return self.second(first)[second]

    def in_order(self, first: int, second: int) -> Fraction:
        return self.second(first)[second] / self.size

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(a, b) + self.in_order(b, a)

    def miss(self) -> Fraction:
        return sum((self.pair(*pair) for pair in self.bad_pairs), Fraction(0))

    def expected_excess(self, best: Fraction, bad: Fraction) -> Fraction:
        return (bad - best) * self.miss()

    def mistaken(self) -> Iterator["SeedingWorking"]:
        for mistake in MISTAKES:
            if self.seeding in mistake.under:
                yield mistake(self.squares, self.seeding, self.bad_pairs)


class DistanceNotSquared(SeedingWorking):
    name = "distance-not-squared"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def second(self, first: int) -> list[Fraction]:
        # As a calculator gives them.
        distances = [rounded(sqrt(square), 8) for square in self.squares[first]]
        return [distance / sum(distances) for distance in distances]


class UniformForWeighted(SeedingWorking):
    name = "uniform-for-weighted"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def second(self, first: int) -> list[Fraction]:
        return next_center(self.squares, (first,), "random", 2)


class WeightedForUniform(SeedingWorking):
    name = "weighted-for-uniform"
    under: ClassVar[tuple[Seeding, ...]] = ("random",)

    def second(self, first: int) -> list[Fraction]:
        return next_center(self.squares, (first,), "kmeans++", 2)


class GreedyAsPlain(WeightedForUniform):
    name = "greedy-as-plain"
    under: ClassVar[tuple[Seeding, ...]] = ("greedy",)


class FarthestAlways(SeedingWorking):
    name = "farthest-always"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++", "greedy")

    def second(self, first: int) -> list[Fraction]:
        row = self.squares[first]
        return [Fraction(square == max(row), row.count(max(row))) for square in row]


class WithReplacement(SeedingWorking):
    name = "with-replacement"
    under: ClassVar[tuple[Seeding, ...]] = ("random",)

    def second(self, first: int) -> list[Fraction]:
        return [Fraction(1, self.size)] * self.size


class OneOrderOnly(SeedingWorking):
    name = "one-order-only"

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(min(a, b), max(a, b))


class OtherOrderOnly(SeedingWorking):
    name = "one-order-only"
    slip = "other-order-only"

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(max(a, b), min(a, b))


class OrdersCounted(SeedingWorking):
    name = "orders-counted"

    def pair(self, a: int, b: int) -> Fraction:
        return 2 * super().pair(a, b)


class OnePairOnly(SeedingWorking):
    name = "one-pair-only"

    def miss(self) -> Fraction:
        return self.pair(*self.bad_pairs[0])


class DrawsReversed(SeedingWorking):
    name = "draws-reversed"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def given(self, first: int, second: int) -> Fraction:
        return super().given(second, first)


class BothCandidatesNeeded(SeedingWorking):
    name = "both-candidates-needed"
    under: ClassVar[tuple[Seeding, ...]] = ("greedy",)

    def second(self, first: int) -> list[Fraction]:
        return [chance**2 for chance in next_center(self.squares, (first,), "kmeans++", 2)]


class OneCandidateEnough(BothCandidatesNeeded):
    name = "one-candidate-enough"

    def second(self, first: int) -> list[Fraction]:
        chances = next_center(self.squares, (first,), "kmeans++", 2)
        return [1 - (1 - chance) ** 2 for chance in chances]


class FirstDrawForgotten(SeedingWorking):
    name = "first-draw-forgotten"

    def in_order(self, first: int, second: int) -> Fraction:
        return self.given(first, second)


class FirstDrawCounted(SeedingWorking):
    name = "first-draw-counted"

    def given(self, first: int, second: int) -> Fraction:
        return self.in_order(first, second)


class Complement(SeedingWorking):
    name = "complement"

    def given(self, first: int, second: int) -> Fraction:
        return 1 - super().given(first, second)

    def miss(self) -> Fraction:
        return 1 - super().miss()


class UnweightedAverage(SeedingWorking):
    name, macro = "unweighted-average", "unweighted_average"

    def expected_excess(self, best: Fraction, bad: Fraction) -> Fraction:
        return (bad - best) / 2


class LevelForExcess(SeedingWorking):
    name, macro = "level-for-fall", "level_for_fall"

    def expected_excess(self, best: Fraction, bad: Fraction) -> Fraction:
        return bad * self.miss()


MISTAKES: tuple[type[SeedingWorking], ...] = (
    DistanceNotSquared,
    GreedyAsPlain,
    UniformForWeighted,
    WeightedForUniform,
    FarthestAlways,
    WithReplacement,
    BothCandidatesNeeded,
    OneCandidateEnough,
    OneOrderOnly,
    OtherOrderOnly,
    OrdersCounted,
    OnePairOnly,
    DrawsReversed,
    FirstDrawForgotten,
    FirstDrawCounted,
    Complement,
    UnweightedAverage,
    LevelForExcess,
)
