"""Questions on a run that stops early: what it returns, and whether that is stable."""

from dataclasses import replace
from fractions import Fraction
from itertools import chain, combinations
from typing import TypeVar

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Crossed
from srmquiz.authoring.topic import Draft, PartDraft
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.parts.wcss import could_be_wcss
from srmquiz.quiz.quantity import compound

V = TypeVar("V")

CENTER_AND_STABILITY = compound(quantities.FINAL_CENTER, quantities.WOULD_CHANGE)
_YES_OR_NO = Crossed((True, False))


def most_borderline(run: Run, t: int) -> list[int]:
    """The observations' numbers, by how nearly iteration t ties their two nearest centers."""
    rows = enumerate(map(sorted, run.distances(run[t].before.centers)), 1)
    margins = {number: Fraction(row[0], row[1] or 1) for number, row in rows}
    return sorted(margins, key=lambda number: -margins[number])


def near_switchings(run: Run, t: int) -> list[tuple[int, ...]]:
    """Who would switch after iteration t, if one or two borderline observations were misjudged."""
    borderline, right = most_borderline(run, t + 1)[:3], set(run.switching(t))
    misjudged = chain(combinations(borderline, 1), combinations(borderline, 2))
    return [tuple(sorted(right.symmetric_difference(each))) for each in misjudged]


def ask_wcss_and_stability(data: ClusterOfRun, lessons: Mistakes, own: Mistakes = ()) -> Draft:
    def answer(w: Working) -> tuple[Exact, bool]:
        last = w.stop_iteration()
        return w.wcss(last), w.will_change(last)

    mistakes = (*lessons, *own, *in_runs.IN_THE_PROCESS, *in_runs.IN_SUMMING)
    part = worked(
        quantities.WCSS_AND_STABILITY,
        data.run,
        answer,
        mistakes,
        data.t,
    )
    part = replace(
        part,
        plan=_YES_OR_NO,
        plausible=lambda value: could_be_wcss(data.run, value[0]),
    )
    return _draft(data, part, work.summing(data.run))


def ask_center_and_stability(data: ClusterOfRun, lessons: Mistakes, own: Mistakes = ()) -> Draft:
    def answer(w: Working) -> tuple[Coordinates, bool]:
        last = w.stop_iteration()
        return w.centers(last)[data.cluster - 1], w.will_change(last)

    mistakes = (*lessons, *own, *in_runs.IN_THE_PROCESS)
    part = worked(CENTER_AND_STABILITY, data.run, answer, mistakes, data.t)
    draft = _draft(data, replace(part, plan=_YES_OR_NO), 0)
    return replace(draft, givens={**draft.givens, "cluster": data.cluster})


def _draft(data: ClusterOfRun, part: PartDraft[V], seconds: int) -> Draft:
    run, t = data.run, data.t
    if run.problem.rules.tol is not None:
        seconds += t * (work.measuring(run) + work.TEST)
    draft = data.draft(data.stability, part, seconds=seconds + work.assigning(run, t + 1))
    return replace(draft, passes=t + 1)
