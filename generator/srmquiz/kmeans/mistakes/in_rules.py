"""The named mistakes in applying all three stopping rules to one run.

Whoever believes that the assignments have repeated also believes that nothing has moved, so none
of these names the assignment rule without the movement rule unless it names one rule only.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from typing import ClassVar

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import at_a_stop, in_movements, in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working
from srmquiz.kmeans.stopping import Measure, Rule


class _WhereItApplies(Working):
    """A run has many tests. Those in which a mistake cannot be made come out rightly."""

    measures: ClassVar[tuple[Measure, ...]] = ("max", "total")

    def measured(self, t: int, measure: Measure) -> Exact:
        if measure in self.measures:
            with suppress(LeadsNowhere):
                return super().measured(t, measure)
        return self.step(t).measured(measure)


class SignsKept(_WhereItApplies, in_movements.SignsKept):
    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> list[Working]:
        return [cls(run)] if run.problem.dim == 1 else []


class LargestCoordinate(_WhereItApplies, in_movements.LargestCoordinate):
    measures = ("max",)


class RootForgotten(in_runs.SquaredMove):
    """In the plane there is a root to forget, and a sum of squares does not point to the key."""

    points_to_key, least_dim = False, 2


class FirstIterationUntested(Working):
    name = "first-iteration-untested"

    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return t > 1 and super().tolerance_met(t, measure)


class RoundedToTolerance(Working):
    name = "rounded-to-tolerance"

    def within(self, measured: Exact, tol: Fraction) -> bool:
        last_place = Fraction(1)
        while tol % last_place:
            last_place /= 10
        return measured <= tol or (tol > 0 and measured < tol + last_place / 2)


class CapMeansStill(in_runs.CapMeansConverged):
    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return self.repeated(t) or super().tolerance_met(t, measure)


class StillTooSoon(in_runs.StableTooSoon):
    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return self.repeated(t) or super().tolerance_met(t, measure)


class CountedFromZero(in_runs.IterationEarly):
    """Its count reaches the cap an iteration late."""

    def holding(self, t: int, measure: Measure | None = None) -> tuple[Rule, ...]:
        held = super().holding(t, measure)
        if held and (t == 1 or held == ("cap",)):
            raise LeadsNowhere
        return tuple(rule for rule in held if rule != "cap")


class StartCounted(in_runs.IterationLate):
    """It takes the initial centers for iteration 1, so its count reaches the cap a step early."""

    def holding(self, t: int, measure: Measure | None = None) -> tuple[Rule, ...]:
        held = super().holding(t, measure)
        return (*held, "cap") if t + 1 == self.rules.cap else held

    def stop_iteration(self, measure: Measure | None = None) -> int:
        if self.rules.cap == 1:
            raise LeadsNowhere
        return super().stop_iteration(measure)


class CapAlone(Working):
    name = "cap-alone"

    def holding(self, t: int, measure: Measure | None = None) -> tuple[Rule, ...]:
        return ("cap",) if t == self.rules.cap else super().holding(t, measure)


class RepeatOverlooked(Working):
    name = "repeat-overlooked"

    def repeated(self, t: int) -> bool:
        return False


class RepeatAwaited(Working):
    name = "repeat-awaited"

    def stops(self, t: int, measure: Measure | None) -> bool:
        return self.holding(t, measure) not in ((), ("movement",))


class RunsToTheCap(Working):
    name = "runs-to-the-cap"

    def stops(self, t: int, measure: Measure | None) -> bool:
        return t == self.rules.cap


class OneRuleOnly(Working):
    name = "one-rule-only"

    def holding(self, t: int, measure: Measure | None = None) -> tuple[Rule, ...]:
        return super().holding(t, measure)[:1]


class LastRuleOnly(Working):
    name = "one-rule-only"

    def holding(self, t: int, measure: Measure | None = None) -> tuple[Rule, ...]:
        return super().holding(t, measure)[-1:]


class CapOverrun(Working):
    name = "cap-overrun"

    def holding(self, t: int, measure: Measure | None = None) -> tuple[Rule, ...]:
        held = super().holding(t, measure)
        return tuple(rule for rule in held if rule != "cap" or t != self.rules.cap)


NEAR_TIE = Fraction(2, 3)
"""The least ratio of squared distances at which one switch is missed while another is caught."""


class _NearSwitchMissed(at_a_stop.OneOfSeveralMissed):
    least_ratio = dict.fromkeys(in_runs.CLOSE_CALL, NEAR_TIE)


def made_in(iterations: range, *mistakes: type[in_runs.BorderlineMisassigned]) -> Mistakes:
    """These misplacings, in these iterations only."""

    class Placed(Working):
        @classmethod
        def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
            for at, mistake in product(reversed(iterations), mistakes):
                yield from (mistake(run, at, *call) for call in mistake.close_calls(run, at))

    return (Placed,)


NEAR_TIES = (_NearSwitchMissed, in_runs.BorderlineMisassigned)
IN_THE_PLANE: Mistakes = (RootForgotten, in_runs.Manhattan, LargestCoordinate)
IN_NAMING_RULES: Mistakes = (CapMeansStill, RepeatOverlooked, OneRuleOnly, LastRuleOnly)
