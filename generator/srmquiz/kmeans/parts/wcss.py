"""Parts that ask for a sum of squares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import PartDraft, WrongDraft
from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans import geometry, quantities
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, worked
from srmquiz.kmeans.parts.data import Misgrouping, RunAt
from srmquiz.kmeans.problem import Problem
from srmquiz.quiz.quantity import Quantity


@dataclass(frozen=True)
class InRanges(RunAt):
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the data were sampled."""

    @property
    def plan(self) -> Ranges:
        return Ranges(ends=self.ends)


def wcss_after(run: Run, t: int, misgroupings: Sequence[Misgrouping] = ()) -> PartDraft[Exact]:
    """Its mistakes are mostly multiples of it, so its options are ranges."""
    mistakes = (*in_runs.IN_SUMMING, *in_runs.IN_COUNTING, *in_runs.IN_ASSIGNING)
    own = [
        WrongDraft(m.mistake, total(map(geometry.sum_of_squares, m.clusters, m.centers)), m.facts)
        for m in misgroupings
    ]
    part = worked(
        quantities.WCSS,
        run,
        lambda w: w.wcss(w.iteration(t)),
        mistakes,
        t,
    )
    return replace(part, plan=Ranges(), plausible=partial(could_be_wcss, run)).led_by(*own)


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
