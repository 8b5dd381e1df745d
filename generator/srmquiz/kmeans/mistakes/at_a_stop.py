"""The named mistakes in saying where a run ends. templates/endings.md.j2 words their diagnoses."""

from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working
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


class RunFinished(RunToConvergence):
    """The verdict is rightly on the stop, but the value is that of the finished run."""

    def will_change(self, t: int) -> bool:
        return bool(self.run.switching(self.run.last.number))

    def settled(self, t: int) -> int:
        return Working(self.run).settled(t)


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


class LastUpdateSkipped(Working):
    """The run that goes on makes its last switches, but the centers are left where they were."""

    name = "last-update-skipped"

    def fall(self, earlier: int, later: int) -> Exact:
        if later == earlier:
            raise LeadsNowhere
        return self.wcss(earlier) - in_runs.StaleCenters(self.run).wcss(later)


MISJUDGING: Mistakes = (FalseRepeat, OneOfSeveralMissed, in_runs.BorderlineMisassigned)
