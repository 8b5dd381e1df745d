"""A student's reckoning of seeding odds with two centers, and the named mistakes in it."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import ClassVar

from srmquiz.kmeans.seeding import SEEDINGS, Quantity, Seeding, Squares, Start, next_center


class Reckoning:
    """Without a mistake, every step gives what the engine gives."""

    name: ClassVar[str] = ""
    under: ClassVar[tuple[Seeding, ...]] = SEEDINGS

    def __init__(
        self,
        squares: Squares,
        ends: Mapping[Start, Quantity],
        seeding: Seeding,
        root: Callable[[Quantity], Quantity],
    ) -> None:
        self.squares, self.ends, self.seeding, self.root = squares, ends, seeding, root
        self.size = len(squares)

    def second(self, first: int) -> list[Quantity]:
        return next_center(self.squares, (first,), self.seeding, 2)

    def given(self, first: int, second: int) -> Quantity:
        return self.second(first)[second]

    def in_order(self, first: int, second: int) -> Quantity:
        return self.second(first)[second] / self.size

    def pair(self, a: int, b: int) -> Quantity:
        return self.in_order(a, b) + self.in_order(b, a)

    @property
    def levels(self) -> list[Quantity]:
        return sorted(set(self.ends.values()))

    @property
    def bad_pairs(self) -> list[Start]:
        return [(a, b) for (a, b), wcss in self.ends.items() if a < b and wcss != self.levels[0]]

    def miss(self) -> Quantity:
        return sum(self.pair(*pair) for pair in self.bad_pairs)

    def expected(self) -> Quantity:
        best, bad = self.levels
        return best + (bad - best) * self.miss()

    def mistaken(self) -> Iterator["Reckoning"]:
        for mistake in MISTAKES:
            if self.seeding in mistake.under:
                yield mistake(self.squares, self.ends, self.seeding, self.root)


class DistanceNotSquared(Reckoning):
    name = "distance-not-squared"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def second(self, first: int) -> list[Quantity]:
        distances = list(map(self.root, self.squares[first]))
        return [distance / sum(distances) for distance in distances]


class UniformForWeighted(Reckoning):
    name = "uniform-for-weighted"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++", "greedy")

    def second(self, first: int) -> list[Quantity]:
        return next_center(self.squares, (first,), "random", 2)


class WeightedForUniform(Reckoning):
    name = "weighted-for-uniform"
    under: ClassVar[tuple[Seeding, ...]] = ("random",)

    def second(self, first: int) -> list[Quantity]:
        return next_center(self.squares, (first,), "kmeans++", 2)


class GreedyAsPlain(WeightedForUniform):
    name = "greedy-as-plain"
    under: ClassVar[tuple[Seeding, ...]] = ("greedy",)


class FarthestAlways(Reckoning):
    name = "farthest-always"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++", "greedy")

    def second(self, first: int) -> list[Quantity]:
        row = self.squares[first]
        return [Fraction(square == max(row), row.count(max(row))) for square in row]


class WithReplacement(Reckoning):
    name = "with-replacement"
    under: ClassVar[tuple[Seeding, ...]] = ("random",)

    def second(self, first: int) -> list[Quantity]:
        return [Fraction(1, self.size)] * self.size


class OneOrderOnly(Reckoning):
    name = "one-order-only"

    def pair(self, a: int, b: int) -> Quantity:
        return self.in_order(a, b)


class FirstDrawForgotten(Reckoning):
    name = "first-draw-forgotten"

    def in_order(self, first: int, second: int) -> Quantity:
        return self.given(first, second)


class FirstDrawCounted(Reckoning):
    name = "first-draw-counted"

    def given(self, first: int, second: int) -> Quantity:
        return self.in_order(first, second)


class Complement(Reckoning):
    name = "complement"

    def given(self, first: int, second: int) -> Quantity:
        return 1 - super().given(first, second)

    def miss(self) -> Quantity:
        return 1 - super().miss()


class UnweightedAverage(Reckoning):
    name = "unweighted-average"

    def expected(self) -> Quantity:
        return sum(self.levels) / 2


class OptimumLeftOut(Reckoning):
    name = "optimum-left-out"

    def expected(self) -> Quantity:
        return self.levels[1] * self.miss()


MISTAKES: tuple[type[Reckoning], ...] = (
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
