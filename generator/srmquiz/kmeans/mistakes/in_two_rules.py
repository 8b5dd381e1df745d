"""The named mistakes in comparing a maximum rule with a total rule, the likeliest first."""

from fractions import Fraction

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.mistakes import at_a_stop, in_rules, in_runs
from srmquiz.kmeans.mistakes.in_movements import IN_THE_LAST_STEP, MovesAccumulated
from srmquiz.kmeans.mistakes.working import Mistakes, Working
from srmquiz.kmeans.stopping import Measure

SLIGHTLY_OVER = Fraction(13, 12)
"""The most, in tolerances, that a student would round down to the tolerance."""


class SlightlyRounded(in_rules.RoundedToTolerance):
    def within(self, measured: Exact, tol: Fraction) -> bool:
        return measured <= tol * SLIGHTLY_OVER and super().within(measured, tol)


class StillIterationUncounted(Working):
    name = "still-iteration-uncounted"

    def stop_iteration(self, measure: Measure | None = None) -> int:
        return (last := self.last(measure)) - (last > 1 and self.repeated(last))


def in_stopping(by_max: int) -> Mistakes:
    deciding = max(by_max, 2)
    return (
        in_runs.StrictTolerance,
        in_rules.FirstIterationUntested,
        *in_runs.IN_COMBINING,
        StillIterationUncounted,
        *in_rules.IN_THE_PLANE,
        in_runs.IterationEarly,
        *in_rules.made_in(range(2, 3), at_a_stop.FalseRepeat),
        SlightlyRounded,
        in_rules.StartCounted,
        *in_rules.made_in(range(deciding, deciding + 1), *in_rules.NEAR_TIES),
        in_rules.RepeatAwaited,
    )


IN_TESTING: Mistakes = (
    in_runs.StrictTolerance,
    *in_runs.IN_COMBINING,
    in_runs.IterationEarly,
    in_runs.MoveFromStart,
    MovesAccumulated,
    *in_rules.IN_THE_PLANE,
    in_rules.SignsKept,
    in_runs.OneRootForAll,
    *IN_THE_LAST_STEP,
)
