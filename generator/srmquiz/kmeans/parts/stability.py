"""Questions on a run that stops early: what it returns, and whether that is stable."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations
from typing import Generic, TypeVar

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Crossed, InOrder
from srmquiz.authoring.topic import Aim, ChoiceDraft, Draft, PartDraft
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes import at_a_stop, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.parts.wcss import could_be_wcss
from srmquiz.quiz.quantity import compound

V = TypeVar("V", Exact, Coordinates)

CENTER_AND_STABILITY = compound(quantities.FINAL_CENTER, quantities.WOULD_CHANGE)
_IN_ENDING: Mistakes = (
    at_a_stop.RunToConvergence,
    at_a_stop.LookAheadKept,
    at_a_stop.RunFinished,
    in_runs.IterationEarly,
    *at_a_stop.MISJUDGING,
    in_runs.StaleCenters,
    in_runs.IterationLate,
    in_runs.ManhattanAssignment,
)
_IN_SUMMING: Mistakes = (
    at_a_stop.SummedBeforeUpdate,
    in_runs.ReassignedFirst,
    *in_runs.IN_THE_FORMULA,
    in_runs.GrandMean,
)


@dataclass(frozen=True)
class Stopped(ClusterOfRun):
    steps: Sequence[State] = ()
    """The three positions that the options are to give. None for an instructor's own run."""
    is_told: bool = False
    """Whether the question says where the tolerance stops the run."""


@dataclass(frozen=True)
class AtThreeSteps(Generic[V]):
    """The values at a run's last three steps, the first and the last with both verdicts."""

    values: Sequence[V]

    def options(
        self, part: PartDraft[tuple[V, bool]], aim: Aim[tuple[V, bool]]
    ) -> list[ChoiceDraft[tuple[V, bool]]] | None:
        verdicts: list[bool] = aim.shuffled((True, False))
        cells = [(value, verdict) for value in self.values[::2] for verdict in verdicts]
        cells.append((self.values[1], True))
        cells.sort(key=lambda cell: cell[0])
        # In one fixed order, some letters would never be the key.
        if aim.rng.randrange(2):
            cells.sort(key=lambda cell: verdicts.index(cell[1]))
        return InOrder(cells).options(part, aim)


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


def ask_wcss_and_stability(data: Stopped, own: Mistakes) -> Draft:
    def answer(w: Working) -> tuple[Exact, bool]:
        last = w.stop_iteration()
        return w.wcss(last), w.will_change(last)

    mistakes = (*own, *_IN_ENDING, *_IN_SUMMING)
    part = worked(quantities.WCSS_AND_STABILITY, data.run, answer, mistakes, data.t)
    part = replace(part, plausible=lambda value: could_be_wcss(data.run, value[0]))
    levels: list[Exact] = [step.wcss for step in data.steps]
    return _draft(data, part, levels, work.summing(data.run))


def ask_center_and_stability(data: Stopped, own: Mistakes) -> Draft:
    def answer(w: Working) -> tuple[Coordinates, bool]:
        last = w.stop_iteration()
        return w.centers(last)[data.cluster - 1], w.will_change(last)

    part = worked(CENTER_AND_STABILITY, data.run, answer, (*own, *_IN_ENDING), data.t)
    centers: list[Coordinates] = [step.centers[data.cluster - 1] for step in data.steps]
    draft = _draft(data, part, centers, 0)
    return replace(draft, givens={**draft.givens, "cluster": data.cluster})


def _draft(
    data: Stopped, part: PartDraft[tuple[V, bool]], values: Sequence[V], seconds: int
) -> Draft:
    run, t = data.run, data.t
    if run.problem.rules.tol is not None and not data.is_told:
        seconds += t * (work.measuring(run) + work.TEST)
    part = replace(part, plan=AtThreeSteps(values) if values else Crossed((True, False)))
    draft = data.draft(data.stability, part, seconds=seconds + work.assigning(run, t + 1))
    return replace(draft, passes=t + 1)
