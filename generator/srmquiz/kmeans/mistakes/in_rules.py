"""The named mistakes in applying all three stopping rules to one run.

Whoever believes that the assignments have repeated also believes that nothing has moved, so none
of these names the assignment rule without the movement rule unless it names one rule only.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import ClassVar

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_movements, in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working
from srmquiz.kmeans.stopping import Measure, Rule


class CenterOverlooked(Working):
    name = "center-overlooked"

    def __init__(self, run: Run, cluster: int) -> None:
        super().__init__(run)
        self.cluster = cluster

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        return (cls(run, cluster) for cluster in range(1, run.problem.k + 1))

    def movements(self, t: int) -> tuple[Exact, ...]:
        moved = enumerate(super().movements(t), 1)
        return tuple(Fraction(0) if j == self.cluster else by for j, by in moved)

    def measured(self, t: int, measure: Measure) -> Exact:
        left, right = super().measured(t, measure), self.step(t)
        if measure == "total" and left == right.measured("max") != right.measured("total"):
            raise LeadsNowhere("To keep only the largest movement is `max-for-total`.")
        return left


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


class OneRootForTotal(_WhereItApplies, in_runs.OneRootForAll):
    measures = ("total",)


class TotalPooled(_WhereItApplies, in_movements.IterationsPooled):
    measures = ("total",)


class RootForgotten(in_runs.SquaredMove):
    """In the plane there is a root to forget, and a sum of squares does not point to the key."""

    points_to_key, least_dim = False, 2


class FirstIterationUntested(Working):
    name = "first-iteration-untested"

    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return t > 1 and super().tolerance_met(t, measure)


class CapMeansStill(in_runs.CapMeansConverged):
    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return self.repeated(t) or super().tolerance_met(t, measure)


class StillTooSoon(in_runs.StableTooSoon):
    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return self.repeated(t) or super().tolerance_met(t, measure)


class CentersNotRenewed(Working):
    """One iteration assigns by the centers that the last one did, and so seems to repeat it."""

    name = "centers-not-renewed"

    def __init__(self, run: Run, at: int) -> None:
        super().__init__(run.diverted(at, run[at - 1].labels))
        self.at = at

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        return (cls(run, at) for at in range(max(t - 1, 2), t + 1) if not run[at].repeated)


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


class StopConfirmed(Working):
    name = "stop-confirmed"

    def stops(self, t: int, measure: Measure | None) -> bool:
        return t == self.rules.cap or (t > 1 and super().stops(t - 1, measure))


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


def close_calls_after(done: int) -> Mistakes:
    """Misplacings, but none in the iterations that the stem works for the student."""

    class Later(Working):
        @classmethod
        def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
            for mistake in (in_runs.SwitchMissed, in_runs.BorderlineMisassigned):
                for at in range(t, max(t - 2, done), -1):
                    yield from (mistake(run, at, *call) for call in mistake.close_calls(run, at))

    return (Later,)


IN_THE_COORDINATES: Mistakes = (
    RootForgotten,
    in_runs.Manhattan,
    SignsKept,
    OneRootForTotal,
    LargestCoordinate,
)
IN_NAMING_RULES: Mistakes = (
    in_runs.SmallMoveMeansStable,
    CapMeansStill,
    RepeatOverlooked,
    OneRuleOnly,
    LastRuleOnly,
)
IN_GOING_ON: Mistakes = (RepeatAwaited, RunsToTheCap)
