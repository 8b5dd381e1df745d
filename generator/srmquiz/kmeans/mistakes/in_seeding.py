"""A student's working of seeding odds with two centers, and the named mistakes in it."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import ClassVar

from srmquiz.kmeans.seeding import SEEDINGS, Seeding, Squares, Start, next_center


class SeedingWorking:
    """Without a mistake, every step gives what the engine gives."""

    name: ClassVar[str] = ""
    under: ClassVar[tuple[Seeding, ...]] = SEEDINGS

    def __init__(
        self,
        squares: Squares,
        ends: Mapping[Start, Fraction],
        seeding: Seeding,
        root: Callable[[Fraction], Fraction],
    ) -> None:
        self.squares, self.ends, self.seeding, self.root = squares, ends, seeding, root
        self.size = len(squares)

    def second(self, first: int) -> list[Fraction]:
        return next_center(self.squares, (first,), self.seeding, 2)

    def given(self, first: int, second: int) -> Fraction:
        return self.second(first)[second]

    def in_order(self, first: int, second: int) -> Fraction:
        return self.second(first)[second] / self.size

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(a, b) + self.in_order(b, a)

    @property
    def levels(self) -> list[Fraction]:
        return sorted(set(self.ends.values()))

    @property
    def bad_pairs(self) -> list[Start]:
        return [(a, b) for (a, b), wcss in self.ends.items() if a < b and wcss != self.levels[0]]

    def miss(self) -> Fraction:
        return sum((self.pair(*pair) for pair in self.bad_pairs), Fraction(0))

    def expected(self) -> Fraction:
        best, bad = self.levels
        return best + (bad - best) * self.miss()

    def mistaken(self) -> Iterator["SeedingWorking"]:
        for mistake in MISTAKES:
            if self.seeding in mistake.under:
                yield mistake(self.squares, self.ends, self.seeding, self.root)


class DistanceNotSquared(SeedingWorking):
    name = "distance-not-squared"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def second(self, first: int) -> list[Fraction]:
        distances = list(map(self.root, self.squares[first]))
        return [distance / sum(distances) for distance in distances]


class UniformForWeighted(SeedingWorking):
    name = "uniform-for-weighted"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++", "greedy")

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
        return self.in_order(a, b)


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
    name = "unweighted-average"

    def expected(self) -> Fraction:
        return (self.levels[0] + self.levels[1]) / 2


class OptimumLeftOut(SeedingWorking):
    name = "optimum-left-out"

    def expected(self) -> Fraction:
        return self.levels[1] * self.miss()


MISTAKES: tuple[type[SeedingWorking], ...] = (
    DistanceNotSquared,
    GreedyAsPlain,
    UniformForWeighted,
    WeightedForUniform,
    FarthestAlways,
    WithReplacement,
    OneOrderOnly,
    FirstDrawForgotten,
    FirstDrawCounted,
    Complement,
    UnweightedAverage,
    OptimumLeftOut,
)
