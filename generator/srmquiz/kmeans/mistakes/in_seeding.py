"""The named mistakes in working out seeding odds."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from srmquiz.exact.surd import rounded, sqrt
from srmquiz.kmeans.mistakes.seeding_working import SeedingWorking
from srmquiz.kmeans.seeding import Seeding

_PLACES = 10
"""A calculator's, for working with distances."""


@lru_cache(maxsize=1024)
def _distance(square: Fraction) -> Fraction:
    return rounded(sqrt(square), _PLACES)


class DistanceNotSquared(SeedingWorking):
    name = "distance-not-squared"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def second(self, first: int, second: int) -> Fraction:
        row = self.squares[first]
        return rounded(_distance(row[second]) / sum(map(_distance, row)), _PLACES)


class SumSquared(DistanceNotSquared):
    name = "sum-squared"

    def second(self, first: int, second: int) -> Fraction:
        return super().second(first, second) ** 2


class OverTheLargest(DistanceNotSquared):
    name, can_be_slight = "over-the-largest", True

    def second(self, first: int, second: int) -> Fraction:
        return self.squares[first][second] / max(self.squares[first])


class UniformForWeighted(SeedingWorking):
    name = "uniform-for-weighted"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def second(self, first: int, second: int) -> Fraction:
        return Fraction(1, self.size - 1)


class WeightedForUniform(SeedingWorking):
    name = "weighted-for-uniform"
    under: ClassVar[tuple[Seeding, ...]] = ("random",)

    def second(self, first: int, second: int) -> Fraction:
        return self.chances(first, "kmeans++")[second]


class GreedyAsPlain(WeightedForUniform):
    name = "greedy-as-plain"
    under: ClassVar[tuple[Seeding, ...]] = ("greedy",)


class FarthestAlways(SeedingWorking):
    name = "farthest-always"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++", "greedy")

    def second(self, first: int, second: int) -> Fraction:
        row = self.squares[first]
        return Fraction(1, row.count(row[second])) if row[second] == max(row) else Fraction(0)


class WithReplacement(SeedingWorking):
    name = "with-replacement"
    under: ClassVar[tuple[Seeding, ...]] = ("random",)

    def second(self, first: int, second: int) -> Fraction:
        return Fraction(1, self.size)


class OneOrderOnly(SeedingWorking):
    name = "one-order-only"

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(min(a, b), max(a, b))


class OtherOrderOnly(SeedingWorking):
    name = "one-order-only"
    slip = "other-order-only"

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(max(a, b), min(a, b))


class OneOrderDoubled(OneOrderOnly):
    name, can_be_slight = "one-order-doubled", True

    def pair(self, a: int, b: int) -> Fraction:
        return 2 * super().pair(a, b)


class OtherOrderDoubled(OneOrderDoubled):
    slip = "other-order-doubled"

    def pair(self, a: int, b: int) -> Fraction:
        return 2 * self.in_order(max(a, b), min(a, b))


class OrdersCounted(SeedingWorking):
    name = "orders-counted"

    def pair(self, a: int, b: int) -> Fraction:
        return 2 * super().pair(a, b)


class OnePairOnly(SeedingWorking):
    name = "one-pair-only"

    def miss(self) -> Fraction:
        return self.pair(*self.bad_pairs[0])


class LastPairLeftOut(SeedingWorking):
    name, can_be_slight = "last-pair-left-out", True

    def miss(self) -> Fraction:
        return super().miss() - self.pair(*self.bad_pairs[-1])


class LastWeightLeftOut(SeedingWorking):
    name, can_be_slight = "last-weight-left-out", True
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def given(self, first: int, second: int) -> Fraction:
        row = self.squares[first]
        others = [square for i, square in enumerate(row) if i not in (first, second)]
        return row[second] / (row[second] + sum(others[:-1])) if row[second] else Fraction(0)


class OverAllPairs(SeedingWorking):
    name = "over-all-pairs"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def given(self, first: int, second: int) -> Fraction:
        return 2 * self.squares[first][second] / sum(map(sum, self.squares))


class DrawsReversed(SeedingWorking):
    name = "draws-reversed"
    under: ClassVar[tuple[Seeding, ...]] = ("kmeans++",)

    def given(self, first: int, second: int) -> Fraction:
        return super().given(second, first)


class BothCandidatesNeeded(GreedyAsPlain):
    name = "both-candidates-needed"

    def second(self, first: int, second: int) -> Fraction:
        return super().second(first, second) ** 2


class OneCandidateEnough(GreedyAsPlain):
    name = "one-candidate-enough"

    def second(self, first: int, second: int) -> Fraction:
        return 1 - (1 - super().second(first, second)) ** 2


class WorseCandidateKept(GreedyAsPlain):
    name = "worse-candidate-kept"

    def second(self, first: int, second: int) -> Fraction:
        # It is kept beside itself, and beside just those candidates that should have beaten it.
        drawn = super().second(first, second)
        return 2 * drawn - self.chances(first, "greedy")[second]


class OneCandidateOrder(GreedyAsPlain):
    name = "one-candidate-order"

    def second(self, first: int, second: int) -> Fraction:
        twice = super().second(first, second) ** 2
        return (self.chances(first, "greedy")[second] + twice) / 2


class RepeatLeftOut(GreedyAsPlain):
    name = "repeat-left-out"

    def second(self, first: int, second: int) -> Fraction:
        return self.chances(first, "greedy")[second] - super().second(first, second) ** 2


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


_MISCOUNTS = (OneOrderOnly, OtherOrderOnly, OnePairOnly, FirstDrawCounted, OrdersCounted)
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
    OneOrderDoubled,
    OtherOrderDoubled,
    OrdersCounted,
    OnePairOnly,
    LastPairLeftOut,
    DrawsReversed,
    OneCandidateOrder,
    RepeatLeftOut,
    WorseCandidateKept,
    FirstDrawForgotten,
    FirstDrawCounted,
    Complement,
    UnweightedAverage,
    LevelForExcess,
    LastWeightLeftOut,
    SumSquared,
    OverAllPairs,
    OverTheLargest,
)


def mistaken(right: SeedingWorking) -> Iterator[SeedingWorking]:
    return (right.reworked(mistake) for mistake in MISTAKES if right.seeding in mistake.under)
