"""Parts that several topics ask."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import combinations
from random import Random
from typing import TypeAlias

from srmquiz.answers.centers import Positions
from srmquiz.answers.clusters import by_first_appearance
from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.options import Crossed, Neighbours
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import AnyPartDraft, Draft, Draw, PartDraft, WrongDraft
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.givens import givens_of
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.runs import runs, settling_after, splits_of_a_line
from srmquiz.kmeans.sampling.stops import STOPS
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.quantity import Quantity

Stop: TypeAlias = tuple[Exact, tuple[str, ...]]


@dataclass(frozen=True)
class RunAt:
    """The data of most questions: a run, and the iteration that is asked about."""

    run: Run
    t: int

    @property
    def stability(self) -> str:
        return "not stable" if self.run.switching(self.t) else "stable"

    def draft(
        self,
        outcome: str,
        *parts: AnyPartDraft,
        passes: int | None = None,
        seconds: int = 0,
        **givens: object,
    ) -> Draft:
        """A question that states the run and `givens`. It takes its passes, and `seconds` more."""
        stated = givens_of(self.run.problem) | givens
        passes = self.t if passes is None else passes
        return Draft(outcome, stated, parts, passes, work.iterating(self.run, passes) + seconds)


@dataclass(frozen=True)
class MeasuredRun(RunAt):
    measure: Measure


@dataclass(frozen=True)
class ClusterOfRun(RunAt):
    cluster: int


@dataclass(frozen=True)
class Misgrouping:
    """The clusters and centers that a mistake in one iteration leads to."""

    mistake: str
    clusters: Sequence[Points]
    centers: Points
    facts: dict[str, object]


def clusters_after(run: Run, t: int, rng: Random) -> PartDraft[Labels]:
    mistakes: Mistakes = (
        *in_runs.IN_COUNTING,
        *in_runs.IN_ASSIGNING,
        *in_runs.IN_UPDATING,
        in_runs.LargestGap,
        in_runs.EqualSizes,
    )
    return replace(
        worked(quantities.CLUSTERS, run, lambda w: w.labels(w.iteration(t)), mistakes, t),
        plausible=lambda labels: len(set(labels)) == run.problem.k,
        plan=Neighbours(other_clusterings(run.problem, rng)),
    )


def centers_after(
    run: Run, t: int, own: Mistakes = (), misgroupings: Sequence[Misgrouping] = ()
) -> PartDraft[Positions]:
    mistakes: Mistakes = (*own, *in_runs.IN_UPDATING, *in_runs.IN_COUNTING, *in_runs.IN_ASSIGNING)
    key = sorted(run.state(t).centers)
    return replace(
        worked(quantities.CENTERS, run, lambda w: w.centers(w.iteration(t)), mistakes, t),
        # The key in another order earns the marks, and unmoved centers fool nobody.
        plausible=lambda centers: sorted(centers) != key and centers != run.start.centers,
    ).led_by(*(WrongDraft(each.mistake, each.centers, each.facts) for each in misgroupings))


def movement_in(run: Run, t: int, measure: Measure) -> PartDraft[Exact]:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(t), measure)

    mistakes = (*in_runs.IN_MEASURING, *in_runs.IN_THE_PROCESS)
    part = worked(quantities.MOVEMENTS[measure], run, answer, mistakes, t, measure)
    return replace(part, plan=Decoys(), plausible=lambda value: value > 0)


def moves_unevenly(run: Run, t: int) -> bool:
    """Whether the maximum, the total and the smallest movement all differ."""
    return len({movement for movement in run[t].movements if movement != 0}) > 1


def moving_unevenly(draw: Draw, t: int) -> Iterator[RunAt]:
    return (RunAt(run, t) for run in runs(draw, settling_after(t)) if moves_unevenly(run, t))


def wcss_after(run: Run, t: int, misgroupings: Sequence[Misgrouping] = ()) -> PartDraft[Exact]:
    """Its mistakes are mostly multiples of it, so its options are ranges."""
    mistakes = (*in_runs.IN_SUMMING, *in_runs.IN_COUNTING, *in_runs.IN_ASSIGNING)
    own = [
        WrongDraft(m.mistake, total(map(geometry.sum_of_squares, m.clusters, m.centers)), m.facts)
        for m in misgroupings
    ]
    part = worked(quantities.WCSS, run, lambda w: w.wcss(w.iteration(t)), mistakes, t)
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


def stop_and_rules(run: Run, mistakes: Mistakes) -> PartDraft[Stop]:
    """When a run with a tolerance and a cap stops, and every rule that holds there."""
    cap = run.problem.rules.cap or 0

    def answer(w: Working) -> Stop:
        return Fraction(w.stop_iteration()), w.stopped_by()

    def plausible(value: Stop) -> bool:
        t, rules = value
        if t == 1 and "assignments" in rules:
            return False
        return bool(rules and 1 <= t <= cap and (t == cap or "cap" not in rules))

    possible: list[Stop] = [
        (Fraction(t), held)
        for t in range(1, cap + 1)
        for held in STOPS.values()
        if ("cap" in held) == (t == cap)
    ]
    part = worked(quantities.STOP_AND_RULES, run, answer, mistakes, run.last.number)
    # Someone who miscounts still knows which iteration the cap names.
    miscounts = [mistake.name for mistake in in_runs.IN_COUNTING]
    wrongs = [w for w in part.wrongs if w.mistake not in miscounts or w.value in possible]
    return replace(
        part, wrongs=wrongs, iteration=None, plausible=plausible, plan=Neighbours(possible)
    )


def wcss_and_stability(run: Run, own: Mistakes) -> PartDraft[tuple[Exact, bool]]:
    """The WCSS of a run that stops early, and whether one more assignment would change it."""

    def answer(w: Working) -> tuple[Exact, bool]:
        last = w.stop_iteration()
        return w.wcss(last), w.will_change(last)

    mistakes = (*own, *in_runs.IN_THE_PROCESS, *in_runs.IN_SUMMING)
    return replace(
        worked(quantities.WCSS_AND_STABILITY, run, answer, mistakes, run.last.number, then=own),
        plan=Crossed((True, False)),
        plausible=lambda value: could_be_wcss(run, value[0]),
    )


def other_clusterings(problem: Problem, rng: Random) -> list[Labels]:
    """Clusterings that some centers would give, so that none can be struck out by eye."""
    if problem.dim == 1:
        return splits_of_a_line(len(problem.points), problem.k)
    found = set()
    for _ in range(16):
        centers = tuple(
            tuple(x + Fraction(rng.randint(-9, 9), 4) for x in point)
            for point in rng.sample(problem.points, problem.k)
        )
        found.add(by_first_appearance(geometry.nearest(problem.points, centers)))
    return sorted(labels for labels in found if max(labels) == problem.k)


def other_switchers(run: Run) -> list[tuple[int, ...]]:
    """Sets of points that might change cluster. On a line, only inner neighbours can."""
    size = len(run.problem.points)
    if run.problem.dim == 1:
        inner = range(2, size)
        return [(), *((i,) for i in inner), *((i, i + 1) for i in inner[:-1])]
    numbers = range(1, size + 1)
    return [(), *combinations(numbers, 1), *combinations(numbers, 2)]
