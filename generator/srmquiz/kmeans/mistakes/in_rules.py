"""The named mistakes in applying all three stopping rules to one run.

Whoever believes that the assignments have repeated also believes that nothing has moved, so none
of these names the assignment rule without the movement rule unless it names one rule only.
"""

from collections.abc import Iterator
from fractions import Fraction

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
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


class CapMeansStill(in_runs.CapMeansConverged):
    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return self.repeated(t) or super().tolerance_met(t, measure)


class StillTooSoon(in_runs.StableTooSoon):
    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return self.repeated(t) or super().tolerance_met(t, measure)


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


IN_NAMING_RULES: Mistakes = (
    in_runs.SmallMoveMeansStable,
    CapMeansStill,
    RepeatOverlooked,
    OneRuleOnly,
    LastRuleOnly,
)
IN_GOING_ON: Mistakes = (RepeatAwaited, RunsToTheCap, in_runs.ToleranceIgnored, CapOverrun)
