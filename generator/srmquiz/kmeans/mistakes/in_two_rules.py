"""The named mistakes in comparing a maximum rule with a total rule, the likeliest first."""

from srmquiz.kmeans.mistakes import in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working
from srmquiz.kmeans.stopping import Measure


class StillIterationUncounted(Working):
    name = "still-iteration-uncounted"

    def stop_iteration(self, measure: Measure | None = None) -> int:
        return (last := self.last(measure)) - (last > 1 and self.repeated(last))


IN_STOPPING: Mistakes = (
    in_runs.StrictTolerance,
    *in_runs.IN_COMBINING,
    StillIterationUncounted,
    in_rules.FirstIterationUntested,
    in_rules.RepeatAwaited,
    *in_rules.IN_THE_COORDINATES,
    *in_rules.close_calls_after(0),
    in_rules.TotalPooled,
    in_runs.MoveFromStart,
    in_runs.IterationEarly,
    in_rules.StopConfirmed,
)


class NextIteration(in_runs.IterationLate):
    """Nothing leads a student to work an iteration too many, so it is only recognised."""

    points_to_key = True


class OneRoot(in_rules.OneRootForTotal):
    """With two centers, the key is nearly always about 1.4 times this."""

    points_to_key = True


_IN_TESTING: Mistakes = (
    in_runs.StrictTolerance,
    *in_runs.IN_COMBINING,
    in_rules.RootForgotten,
    in_runs.Manhattan,
    in_rules.SignsKept,
    in_rules.LargestCoordinate,
    in_runs.MoveFromStart,
    in_runs.IterationEarly,
    in_rules.TotalPooled,
)


def in_testing(done: int) -> Mistakes:
    return (*_IN_TESTING, *in_rules.close_calls_after(done), OneRoot, NextIteration)
