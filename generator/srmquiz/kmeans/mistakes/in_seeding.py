"""The named mistakes in working out seeding odds."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, TypeAlias

from srmquiz.exact.surd import rounded, sqrt
from srmquiz.kmeans.mistakes.seeding_working import SeedingWorking
from srmquiz.kmeans.seeding import Seeding, Start

Under: TypeAlias = tuple[Seeding, ...]
Mistakes: TypeAlias = tuple[type[SeedingWorking], ...]
_PLACES = 10
"""A calculator's, for working with distances."""


@lru_cache(maxsize=1024)
def _distance(square: Fraction) -> Fraction:
    return rounded(sqrt(square), _PLACES)


class _OfKMeansPlusPlus(SeedingWorking):
    under: ClassVar[Under] = ("kmeans++",)


class _OfRandom(SeedingWorking):
    under: ClassVar[Under] = ("random",)


class _OfGreedy(SeedingWorking):
    under: ClassVar[Under] = ("greedy",)


class DistanceNotSquared(_OfKMeansPlusPlus):
    name = "distance-not-squared"

    def weight(self, to_centers: Sequence[Fraction]) -> Fraction:
        return _distance(min(to_centers))

    def following(self, chosen: Start, center: int) -> Fraction:
        return rounded(super().following(chosen, center), _PLACES)


class CandidatesNotSquared(_OfGreedy, DistanceNotSquared):
    pass


class UniformForWeighted(_OfKMeansPlusPlus):
    name = "uniform-for-weighted"

    def weight(self, to_centers: Sequence[Fraction]) -> Fraction:
        return Fraction(1)


class WeightedForUniform(_OfRandom):
    name = "weighted-for-uniform"

    def weight(self, to_centers: Sequence[Fraction]) -> Fraction:
        return min(to_centers)


class WithReplacement(_OfRandom):
    name = "with-replacement"

    def following(self, chosen: Start, center: int) -> Fraction:
        return Fraction(1, self.size)


class FarthestAlways(SeedingWorking):
    name, offered_under = "farthest-always", ()
    under: ClassVar[Under] = ("kmeans++", "greedy")

    def following(self, chosen: Start, center: int) -> Fraction:
        weights = self.weights(chosen)
        return Fraction(weights[center] == max(weights), weights.count(max(weights)))


class FirstCenterOnly(_OfKMeansPlusPlus):
    name = "first-center-only"

    def weight(self, to_centers: Sequence[Fraction]) -> Fraction:
        return to_centers[0]


class LatestCenterOnly(_OfKMeansPlusPlus):
    name = "latest-center-only"

    def weight(self, to_centers: Sequence[Fraction]) -> Fraction:
        return to_centers[-1]


class BothCentersAdded(_OfKMeansPlusPlus):
    name = "both-centers-added"

    def weight(self, to_centers: Sequence[Fraction]) -> Fraction:
        return sum(to_centers, Fraction(0))


class FartherCenter(_OfKMeansPlusPlus):
    name = "farther-center"

    def weight(self, to_centers: Sequence[Fraction]) -> Fraction:
        return max(to_centers)


class GreedyAsPlain(_OfGreedy):
    name = "greedy-as-plain"

    def kept(self, drawn: Fraction, worse: Fraction) -> Fraction:
        return drawn


class FartherCandidateKept(_OfGreedy):
    name = "farther-candidate-kept"

    def left(self, first: int, candidate: int) -> Fraction:
        return -self.squares[first][candidate]


class BothCandidatesNeeded(_OfGreedy):
    name = "both-candidates-needed"

    def kept(self, drawn: Fraction, worse: Fraction) -> Fraction:
        return drawn**2


class OneCandidateEnough(_OfGreedy):
    name = "one-candidate-enough"

    def kept(self, drawn: Fraction, worse: Fraction) -> Fraction:
        return 1 - (1 - drawn) ** 2


class OneCandidateOrder(_OfGreedy):
    name = "one-candidate-order"

    def kept(self, drawn: Fraction, worse: Fraction) -> Fraction:
        return drawn**2 + drawn * worse


class RepeatLeftOut(_OfGreedy):
    name = "repeat-left-out"

    def kept(self, drawn: Fraction, worse: Fraction) -> Fraction:
        return 2 * drawn * worse


class FirstDrawCounted(SeedingWorking):
    name = "first-draw-counted"

    def given(self, chosen: Start, center: int) -> Fraction:
        return self.in_order(chosen[0], center)


class OneOrderOnly(SeedingWorking):
    name = "one-order-only"

    def pair(self, a: int, b: int) -> Fraction:
        return self.in_order(min(a, b), max(a, b))


class OneOrderDoubled(_OfKMeansPlusPlus, OneOrderOnly):
    name = "one-order-doubled"

    def pair(self, a: int, b: int) -> Fraction:
        return 2 * super().pair(a, b)


class FirstTakenAsGiven(_OfKMeansPlusPlus):
    name, macro = "first-taken-as-given", "first_taken_as_given"

    def pair(self, a: int, b: int) -> Fraction:
        return self.following((min(a, b),), max(a, b))


class OrdersCounted(_OfRandom):
    name = "orders-counted"

    def pair(self, a: int, b: int) -> Fraction:
        return 2 * super().pair(a, b)


class OverAllPairs(_OfKMeansPlusPlus):
    name = "over-all-pairs"

    def pair(self, a: int, b: int) -> Fraction:
        return 2 * self.squares[a][b] / sum(map(sum, self.squares))


class FirstDrawForgotten(_OfKMeansPlusPlus):
    name = "first-draw-forgotten"

    def in_order(self, first: int, second: int) -> Fraction:
        return self.following((first,), second)


class Complement(SeedingWorking):
    name, offered_under = "complement", ()

    def miss(self) -> Fraction:
        return 1 - super().miss()


class UnweightedAverage(SeedingWorking):
    name, macro = "unweighted-average", "unweighted_average"
    offered_under = ("random",)

    def expected_excess(self, best: Fraction, bad: Fraction) -> Fraction:
        return (bad - best) / 2


class WholeWcssWeighted(SeedingWorking):
    name, macro = "whole-wcss-weighted", "whole_wcss_weighted"

    def expected_excess(self, best: Fraction, bad: Fraction) -> Fraction:
        return bad * self.miss()


class LevelForExcess(SeedingWorking):
    name, macro = "level-for-fall", "level_for_fall"

    def expected_excess(self, best: Fraction, bad: Fraction) -> Fraction:
        return best + super().expected_excess(best, bad)


_IN_WEIGHING = (DistanceNotSquared, UniformForWeighted)
_IN_PAIRING = (OneOrderOnly, OneOrderDoubled, WithReplacement)
_IN_ADDING = (FirstDrawForgotten, OverAllPairs, OrdersCounted, WeightedForUniform)
# In each, the likeliest come first.
OF_A_SECOND: Mistakes = (
    *_IN_WEIGHING,
    GreedyAsPlain,
    CandidatesNotSquared,
    FartherCandidateKept,
    OneCandidateEnough,
    OneCandidateOrder,
    BothCandidatesNeeded,
    RepeatLeftOut,
    FirstDrawCounted,
    FarthestAlways,
)
OF_A_THIRD: Mistakes = (
    *_IN_WEIGHING,
    LatestCenterOnly,
    FirstCenterOnly,
    BothCentersAdded,
    FartherCenter,
    FarthestAlways,
)
OF_A_PAIR: Mistakes = (
    *_IN_WEIGHING,
    *_IN_PAIRING,
    FirstTakenAsGiven,
    *_IN_ADDING,
    FarthestAlways,
)
OF_A_RUN: Mistakes = (*_IN_WEIGHING, *_IN_PAIRING, *_IN_ADDING)
OF_A_MISS: Mistakes = (*OF_A_RUN, FarthestAlways, Complement)
OF_AN_EXCESS: Mistakes = (*OF_A_RUN, WholeWcssWeighted, LevelForExcess, UnweightedAverage)


def mistaken(
    right: SeedingWorking, mistakes: Iterable[type[SeedingWorking]]
) -> Iterator[SeedingWorking]:
    facts = right.squares, right.seeding, right.bad_pairs
    return (mistake(*facts) for mistake in mistakes if right.seeding in mistake.under)
