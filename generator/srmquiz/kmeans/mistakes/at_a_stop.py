"""The named mistakes in saying where a run ends. templates/endings.md.j2 words their diagnoses."""

from collections.abc import Iterator

from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working
from srmquiz.kmeans.stopping import Measure


class OneOfSeveralMissed(in_runs.SwitchMissed):
    @classmethod
    def close_calls(cls, run: Run, t: int) -> list[tuple[int, int]]:
        return [] if _has_one_switch(run, t) else super().close_calls(run, t)


class FalseRepeat(in_runs.SwitchMissed):
    """Whoever misses an iteration's only switch sees a repeat, and looks no further."""

    name = "false-repeat"

    @classmethod
    def close_calls(cls, run: Run, t: int) -> list[tuple[int, int]]:
        return super().close_calls(run, t) if _has_one_switch(run, t) else []

    def will_change(self, t: int) -> bool:
        return not self.repeated(t) and super().will_change(t)


def _has_one_switch(run: Run, t: int) -> bool:
    return sum(a != b for a, b in zip(run[t].before.labels, run[t].labels, strict=True)) == 1


class LookAheadKept(Working):
    """The iteration that tests for stability is taken for part of the run."""

    name = "look-ahead-kept"

    def centers(self, t: int) -> Points:
        return super().centers(t + 1)

    def wcss(self, t: int) -> Exact:
        return super().wcss(t + 1)


class RunToConvergence(Working):
    name = "run-to-convergence"

    def last(self, measure: Measure | None = None) -> int:
        return self.settled(super().last(measure))


class NoneSwitchAtTheCap(in_runs.CapMeansConverged):
    def switching(self, t: int) -> tuple[int, ...]:
        return () if t == self.rules.cap else super().switching(t)


class SummedBeforeUpdate(Working):
    """The last iteration's table of squared distances is at hand, and is added up."""

    name = "summed-before-update"

    def wcss(self, t: int) -> Exact:
        return in_runs.StaleCenters(self.run).wcss(t)

    def fall(self, earlier: int, later: int) -> Exact:
        return self.wcss(earlier) - super().wcss(later)


class LastTableRead(SummedBeforeUpdate):
    """The switches that the same table shows are taken for those still to come."""

    name = "last-table-read"

    def will_change(self, t: int) -> bool:
        return not self.repeated(t)


class LastUpdateSkipped(Working):
    """After the last switch the centers are left where they were, so a repeat must follow."""

    name = "last-update-skipped"

    def centers(self, t: int) -> Points:
        return self.step(t - 1).before.centers


class OneOfTwoFound(Working):
    """The search for observations that switch ends at the first that is found."""

    name = "one-of-two-found"

    def __init__(self, run: Run, found: int) -> None:
        super().__init__(run)
        self.found = found

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        moving = run.switching(t)
        return (cls(run, found) for found in moving if len(moving) == 2)

    def switching(self, t: int) -> tuple[int, ...]:
        return (self.found,)


class NextMisassigned(in_runs.BorderlineMisassigned):
    """In the iteration that shows who switches next, and in no earlier one."""

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        return (cls(run, t + 1, *call) for call in cls.close_calls(run, t + 1))


MISJUDGING: Mistakes = (FalseRepeat, OneOfSeveralMissed, in_runs.BorderlineMisassigned)
