"""The named mistakes in the within-cluster variation."""

from fractions import Fraction
from itertools import combinations

from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans import geometry
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working


class Reweighted(Working):
    """Takes some other multiple of each cluster's sum of squares than twice it."""

    def weight(self, size: int) -> Fraction:
        return Fraction(2)

    def variation(self, t: int) -> Exact:
        state = self.state(t)
        return total(
            self.weight(len(members)) * geometry.sum_of_squares(members, center)
            for j, center in enumerate(state.centers, 1)
            if len(members := state.members(j)) > 1
        )


class UnorderedPairs(Reweighted):
    name = "factor-two"

    def weight(self, size: int) -> Fraction:
        return Fraction(1)


class SizeNotDivided(Reweighted):
    name = "size-not-divided"

    def weight(self, size: int) -> Fraction:
        return Fraction(2 * size)


class PairsAdded(Reweighted):
    name = "pairs-added"

    def weight(self, size: int) -> Fraction:
        return Fraction(size)


class VariancesAdded(Reweighted):
    name = "cluster-variances"

    def weight(self, size: int) -> Fraction:
        return Fraction(1, size)


class DividedAgain(Reweighted):
    name = "divided-again"

    def weight(self, size: int) -> Fraction:
        return Fraction(2, size)


class DoubledAgain(Reweighted):
    name = "doubled-again"

    def weight(self, size: int) -> Fraction:
        return Fraction(4)


class UnsquaredPairs(Working):
    name = "unsquared-wcss"

    def variation(self, t: int) -> Exact:
        clusters = [self.state(t).members(j) for j in set(self.labels(t))]
        return total(
            self.length(a, b) * Fraction(2, len(members))
            for members in clusters
            for a, b in combinations(members, 2)
        )


TOO_LITTLE: Mistakes = (UnorderedPairs, UnsquaredPairs, VariancesAdded, DividedAgain)
TOO_MUCH: Mistakes = (SizeNotDivided, in_runs.IterationEarly, PairsAdded)
"""On each side of the key, the likeliest first."""
IN_A_VARIATION: Mistakes = (
    *TOO_LITTLE,
    *TOO_MUCH,
    in_runs.SwitchMissed,
    in_runs.BorderlineMisassigned,
    in_runs.IterationLate,
    DoubledAgain,
)
