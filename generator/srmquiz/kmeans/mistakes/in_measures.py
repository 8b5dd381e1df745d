"""The named mistakes in the squared movement and the relative improvement."""

from abc import ABC, abstractmethod

from srmquiz.exact.surd import Exact, rounded
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Working
from srmquiz.kmeans.stopping import Measure


class Misdefined(Working, ABC):
    """Takes the squared or the relative measure to be something else."""

    @abstractmethod
    def instead(self, t: int) -> Exact: ...

    def measured(self, t: int, measure: Measure) -> Exact:
        return super().measured(t, measure) if measure in ("max", "total") else self.instead(t)


class SquareOfTotal(Misdefined):
    name = "square-of-total"

    def instead(self, t: int) -> Exact:
        return self.measured(t, "total") * self.measured(t, "total")


class SquaresLeftOut(Misdefined):
    name, points_to_key = "squares-left-out", True

    def instead(self, t: int) -> Exact:
        return self.measured(t, "total")


class LargestSquareOnly(Misdefined):
    name = "largest-square-only"

    def instead(self, t: int) -> Exact:
        return self.measured(t, "max") * self.measured(t, "max")


class LargestMoveOnly(LargestSquareOnly):
    """Takes the maximum for the total, and squares that alone."""

    name = "max-for-total"

    def measured(self, t: int, measure: Measure) -> Exact:
        return super().measured(t, "max" if measure == "total" else measure)


class RelativeToNew(Misdefined):
    name = "relative-to-new"

    def instead(self, t: int) -> Exact:
        return self.fall(t - 1, t) / self.wcss(t)


class UnsquaredToPlaces(in_runs.UnsquaredWcss):
    """As a calculator has it, since a sum of many roots cannot be divided by exactly."""

    def wcss(self, t: int) -> Exact:
        return rounded(super().wcss(t), 8)


class RatioForFall(Misdefined):
    name = "complement"

    def instead(self, t: int) -> Exact:
        return self.wcss(t) / self.wcss(t - 1)
