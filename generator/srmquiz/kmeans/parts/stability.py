"""Questions on a run that stops early: what it returns, and whether that is stable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations
from typing import Generic, TypeVar

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Crossed, InOrder
from srmquiz.authoring.topic import Aim, ChoiceDraft, Draft, Draw, PartDraft
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes import at_a_stop, in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working, worked
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.parts.wcss import could_be_wcss
from srmquiz.kmeans.sampling import endings, three_values
from srmquiz.kmeans.sampling.runs import settling_at
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.quantity import compound

V = TypeVar("V", Exact, Coordinates)

CENTER_AND_STABILITY = compound(quantities.FINAL_CENTER, quantities.WOULD_CHANGE)
_IN_ENDING: Mistakes = (
    at_a_stop.RunToConvergence,
    at_a_stop.LookAheadKept,
    in_runs.IterationEarly,
    *at_a_stop.MISJUDGING,
    in_runs.StaleCenters,
    in_runs.IterationLate,
    in_runs.ManhattanAssignment,
)
_IN_SUMMING: Mistakes = (
    at_a_stop.SummedBeforeUpdate,
    at_a_stop.LastTableRead,
    in_runs.ReassignedFirst,
    *in_runs.IN_THE_FORMULA,
    in_runs.GrandMean,
)
_FOR_A_CENTER, _FOR_A_WCSS = (9, 9, 4), (9, 8, 8)
"""The chances that the key is the last of three values and stable, the last and not, or earlier."""


@dataclass(frozen=True)
class Stopped(ClusterOfRun):
    is_last: bool | None = None
    """Whether the key is the last of the options' values. None for an instructor's own run."""
    is_told: bool = False
    """Whether the question says where the tolerance stops the run."""


@dataclass(frozen=True)
class AtThreeSteps(Generic[V]):
    """Three values on a run's way, the first and the last with both verdicts."""

    values: Sequence[V]

    def options(
        self, part: PartDraft[tuple[V, bool]], aim: Aim[tuple[V, bool]]
    ) -> list[ChoiceDraft[tuple[V, bool]]] | None:
        verdicts: list[bool] = aim.shuffled((True, False))
        cells = [(value, verdict) for value in self.values[::2] for verdict in verdicts]
        cells.append((self.values[1], True))
        # In one fixed order, some letters would seldom be the key.
        cells.sort(key=lambda cell: cell[0], reverse=aim.rng.randrange(2) == 1)
        if aim.rng.randrange(2):
            cells.sort(key=lambda cell: verdicts.index(cell[1]))
        return InOrder(cells).options(part, aim)


def sample_stopped(draw: Draw, t: int, rules: Rules) -> Iterator[Stopped]:
    """Runs that the rules stop after iteration t."""
    cluster, of_a_center = draw.rng.randint(1, draw.slot.k), draw.slot.form == "center"
    chances = _FOR_A_CENTER if of_a_center else _FOR_A_WCSS
    ((is_last, further),) = draw.rng.choices(((True, 0), (True, 1), (False, 1)), chances)
    if of_a_center:
        shortfall = three_values.of_a_center(t, rules, cluster, at_once=is_last)
    else:
        shortfall = three_values.of_a_wcss(draw, t if is_last else t + 1)
    for run in endings.stopping(draw, t, rules, settling_at(t + further + 1), t == 1, shortfall):
        yield Stopped(run, t, cluster, is_last)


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
    levels: list[Exact] = []
    if data.is_last is not None:
        run, t = data.run, data.t if data.is_last else data.t + 1
        levels = [run.state(t - 1).wcss, in_runs.StaleCenters(run).wcss(t), run[t].wcss]
    return _draft(data, part, levels, work.summing(data.run))


def ask_center_and_stability(data: Stopped, own: Mistakes) -> Draft:
    def answer(w: Working) -> tuple[Coordinates, bool]:
        last = w.stop_iteration()
        return w.centers(last)[data.cluster - 1], w.will_change(last)

    part = worked(CENTER_AND_STABILITY, data.run, answer, (*own, *_IN_ENDING), data.t)
    centers: list[Coordinates] = [state.centers[data.cluster - 1] for state in _three_states(data)]
    draft = _draft(data, part, centers, 0)
    return replace(draft, givens={**draft.givens, "cluster": data.cluster})


def _three_states(data: Stopped) -> list[State]:
    run, t = data.run, data.t
    if data.is_last is None:
        return []
    if not data.is_last:
        return [run.state(t - 1), run[t], run[t + 1]]
    for missing in at_a_stop.OneOfSeveralMissed.ways_to_make(run, t):
        return [run.state(t - 1), missing.state(t), run[t]]
    raise LeadsNowhere


def _draft(
    data: Stopped, part: PartDraft[tuple[V, bool]], values: Sequence[V], seconds: int
) -> Draft:
    run, t = data.run, data.t
    if run.problem.rules.tol is not None and not data.is_told:
        seconds += t * (work.measuring(run) + work.TEST)
    part = replace(part, plan=AtThreeSteps(values) if values else Crossed((True, False)))
    draft = data.draft(data.stability, part, seconds=seconds + work.assigning(run, t + 1))
    return replace(draft, passes=t + 1)
