"""Parts that ask for a sum of squares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Draw, PartDraft, WrongDraft
from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans import geometry, quantities
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, worked
from srmquiz.kmeans.parts.data import Misgrouping, RunAt
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling import sums
from srmquiz.quiz.quantity import Quantity

IN_A_WCSS: Mistakes = (
    in_runs.StaleCenters,
    in_runs.IterationEarly,
    in_runs.UnsquaredWcss,
    in_runs.FactorTwo,
    in_runs.ClusterVariances,
    in_runs.IterationLate,
    in_runs.SwitchMissed,
    in_runs.ReassignedFirst,
    in_runs.BorderlineMisassigned,
    in_runs.AveragedWcss,
    in_runs.ManhattanAssignment,
    in_runs.GrandMean,
)
"""The likeliest first."""
TYPED_ONLY = (in_runs.GrandMean.name, in_runs.LevelForFall.name)
LESS_LIKELY = (
    in_runs.ReassignedFirst.name,
    in_runs.IterationLate.name,
    in_runs.AveragedWcss.name,
    sums.LOOSE_CALL,
)


@dataclass(frozen=True)
class InRanges(RunAt):
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the data were sampled."""

    @property
    def plan(self) -> Ranges:
        return Ranges(ends=self.ends)


def level_iteration(draw: Draw) -> int:
    """The first leaves few mistakes above the key, but in the plane a second is never easy."""
    return draw.by_difficulty(2, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 2, 2)


def wcss_after(run: Run, t: int, misgroupings: Sequence[Misgrouping] = ()) -> PartDraft[Exact]:
    """Its mistakes are mostly multiples of it, so its options are ranges."""
    own = [
        WrongDraft(m.mistake, total(map(geometry.sum_of_squares, m.clusters, m.centers)), m.facts)
        for m in misgroupings
    ]
    part = worked(quantities.WCSS, run, lambda w: w.wcss(w.iteration(t)), IN_A_WCSS, t)
    plan = Ranges(typed_only=TYPED_ONLY)
    return replace(part, plan=plan, plausible=partial(could_be_wcss, run)).led_by(*own)


def could_be_wcss(run: Run, value: Exact) -> bool:
    """No clustering has more than the total sum of squares."""
    points = run.problem.points
    return 0 < value < geometry.sum_of_squares(points, geometry.mean(points))


def difference(quantity: Quantity[Exact], higher: State, lower: State) -> PartDraft[Exact]:
    """How far one clustering's WCSS is above another's."""
    then = Iteration(lower.points, lower.labels, lower.centers, 1, higher, repeated=False)
    pair = Run(Problem(higher.points, labels=higher.labels), [then])
    mistakes: Mistakes = (in_runs.HigherLevelForFall, in_runs.LevelForFall, *in_runs.IN_THE_FORMULA)
    return replace(worked(quantity, pair, lambda w: w.fall(0, 1), mistakes, 0), iteration=None)
