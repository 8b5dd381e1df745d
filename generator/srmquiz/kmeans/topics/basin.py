"""Where a nudged start ends, and how many starting pairs lead to a fixed point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations, product
from random import Random
from typing import TypeAlias

import numpy as np

from srmquiz.answers.clusters import Clusters, by_first_appearance
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.verdict import Verdict
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    OnDemand,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.givens import Givens, givens_of
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes.in_runs import BorderlineMisassigned
from srmquiz.kmeans.parts.fixed_points import seconds_to_find_the_optimum, taken_for_fixed
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import COUNT, NUMBER, from_givens, from_run
from srmquiz.kmeans.sampling import landscapes
from srmquiz.kmeans.sampling.landscapes import Pair
from srmquiz.kmeans.sampling.runs import splits_of_a_line
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity, compound

End: TypeAlias = tuple[Labels, bool]
"""The final clusters, and whether they are the optimum."""
NUDGES, REACH = 8, 7
"""How many moves to try on a data set, and the longest along an axis."""
OUTCOMES = {
    (False, True): "escapes",
    (True, False): "falls back",
    (True, True): "keeps the optimum",
    (False, False): "ends elsewhere",
}
"""By whether the run returns, and whether it ends at the optimum."""


def _landscape(givens: Givens) -> Landscape:
    return Landscape(givens.points, 2)


def _bad_ends(givens: Givens) -> list[Fraction]:
    landscape = _landscape(givens)
    ends = [landscape.end(pair).wcss for pair in combinations(range(len(givens.points)), 2)]
    return [wcss for wcss in ends if wcss > landscape.optimum.wcss]


IS_OPTIMAL = Quantity(
    "is_optimal",
    Verdict(),
    from_givens(lambda givens: givens.run.last.wcss == _landscape(givens).optimum.wcss),
    Vocabulary(
        r"(?:global(?:ly)? )?(?:optim(?:um|al)|min(?:imum)?)|global|best",
        opposites=r"local(?: optimum| min(?:imum)?)?|sub-?optimal",
    ),
)
FINAL_CLUSTERS = Quantity(
    "final_clusters", Clusters(), from_run(lambda run, t: run.last.labels), quantities.OF_CLUSTERS
)
CLUSTERS_AT_THE_END = compound(FINAL_CLUSTERS, IS_OPTIMAL)
STARTS = Quantity(
    "starts_ending_there",
    COUNT,
    from_givens(lambda givens: Fraction(len(Basin(givens.run.start).reaching))),
    Vocabulary("pairs?|starts?|runs?", "end ends there"),
)
# Stored keys ask for these two.
END = compound(
    Quantity("final_wcss", NUMBER, from_run(lambda run, t: run.last.wcss), quantities.OF_WCSS),
    IS_OPTIMAL,
)
BAD_PAIRS = compound(
    Quantity(
        "bad_starts",
        COUNT,
        from_givens(lambda givens: Fraction(len(_bad_ends(givens)))),
        Vocabulary("pairs?|starts?", "bad miss"),
    ),
    Quantity("bad_wcss", NUMBER, from_givens(lambda g: max(_bad_ends(g))), quantities.OF_WCSS),
)


def _clusters(state: State) -> Labels:
    return by_first_appearance(state.labels)


def _is_clean(run: Run) -> bool:
    return not any(step.tied or step.emptied for step in run.iterations)


@dataclass(frozen=True)
class Nudge:
    """A run from the centers of the fixed point `old`, after center number `moved` is moved."""

    run: Run
    old: State
    moved: int
    best: State
    states_optimum: bool
    offered: Sequence[End]

    @property
    def end(self) -> End:
        return _clusters(self.run.last), self.run.last.wcss == self.best.wcss

    @property
    def seconds(self) -> int:
        judging = work.summing if self.states_optimum else seconds_to_find_the_optimum
        return work.iterating(self.run, self.run.last.number) + judging(self.run)


def sample_nudged(draw: Draw) -> Iterator[Nudge]:
    """Three neighbouring splits by two verdicts, less one pairing. Then the key, then the data."""
    rng, slot = draw.rng, draw.slot
    splits = splits_of_a_line(slot.size, 2)[::-1]
    first = rng.randrange(len(splits) - 2)
    three = splits[first : first + 3]
    offered = list(product(three, (True, False)))
    offered.remove(rng.choice(offered))
    end, returns = offered[draw.places[0]], rng.choice((True, False))
    for key, other, best in _with_another_fixed_point(draw, three, end):
        old = key if returns else other
        nudges = [
            Nudge(run, old, moved, best, slot.difficulty != "hard", offered)
            for moved, run in _nudged(old, rng)
            if _clusters(run.last) == key.labels and run.last.number <= 3 and _is_clean(run)
        ]
        fitting = [n for n in nudges if READING + n.seconds < BANDS[slot.difficulty].stop]
        if fitting:
            yield max(fitting, key=lambda nudge: nudge.run.last.number)


def _with_another_fixed_point(
    draw: Draw, three: Sequence[Labels], end: End
) -> Iterator[tuple[State, State, State]]:
    """The fixed point that is `end`, another among the three, and the optimum. None has a tie."""
    labels, is_optimal = end
    place, splits = three.index(labels), landscapes.every_split(draw.slot.size, draw.slot.dim)
    for survey in landscapes.surveys(draw, three):
        is_fixed = (survey.moving == 0) & (survey.moving >= 0).all(axis=1, keepdims=True)
        rows = np.flatnonzero(is_fixed[:, place] & (is_fixed.sum(axis=1) == 2))
        every = landscapes.Survey(survey.points[rows], splits)
        for index, row in enumerate(rows.tolist()):
            (other,) = set(np.flatnonzero(is_fixed[row]).tolist()) - {place}
            best = place if is_optimal else other
            if np.flatnonzero(every.excess[index] == 0).tolist() == [splits.index(three[best])]:
                yield survey.state(row, place), survey.state(row, other), survey.state(row, best)


def _nudged(old: State, rng: Random) -> Iterator[tuple[int, Run]]:
    for _ in range(NUDGES):
        moved, centers = rng.randrange(2), list(old.centers)
        centers[moved] = tuple(
            Fraction(abs(round(x) + rng.randint(-REACH, REACH))) for x in centers[moved]
        )
        if centers[moved] not in old.centers:
            yield moved + 1, Run(Problem(old.points, tuple(centers)))


def _misjudged(end: End) -> list[WrongDraft[End]]:
    labels, is_optimal = end
    mistake = "optimum-doubted" if is_optimal else "stable-means-optimal"
    return [WrongDraft(mistake, (labels, not is_optimal))]


def _wrong_ends(data: Nudge) -> Iterator[WrongDraft[End]]:
    run, key = data.run, _clusters(data.run.last)
    yield from _misjudged(data.end)
    for labels in dict.fromkeys(labels for labels, _ in data.offered if labels != key):
        unsettled = next(taken_for_fixed(run.last, labels), None)
        if labels == data.old.labels:
            wrong = WrongDraft("nudge-ignored", labels)
        elif labels == _clusters(run[1]):
            wrong = WrongDraft("start-not-followed", labels, macro="run_not_followed")
        elif unsettled:
            wrong = unsettled
        elif key == data.old.labels:
            wrong = WrongDraft("nudge-escapes", labels)
        else:
            continue
        end = labels, labels == data.best.labels
        then = partial(_misjudged, end)
        yield WrongDraft(wrong.mistake, end, wrong.facts, wrong.macro, then=then)


def ask_nudged(data: Nudge, rng: Random) -> Draft:
    if not _is_clean(data.run):
        raise UnsuitableData("The run from the moved center meets a tie or an empty cluster.")
    labels, is_optimal = data.end
    wrongs = OnDemand(_wrong_ends(data))
    part = PartDraft(CLUSTERS_AT_THE_END, data.end, wrongs, plan=Frame(data.offered))
    outcome = OUTCOMES[labels == data.old.labels, is_optimal]
    return Draft(outcome, givens_of(data.run.problem), [part], data.run.last.number, data.seconds)


@dataclass(frozen=True)
class Basin:
    """The runs from every pair of observations, and a fixed point at which some of them end."""

    target: State

    @property
    def points(self) -> Points:
        return self.target.points

    @cached_property
    def landscape(self) -> Landscape:
        return Landscape(self.points, 2)

    @cached_property
    def runs(self) -> dict[Pair, Run]:
        pairs = combinations(range(len(self.points)), 2)
        return {pair: self.landscape.run_from(pair) for pair in pairs}

    def is_target(self, state: State) -> bool:
        return _clusters(state) == _clusters(self.target)

    @cached_property
    def reaching(self) -> list[Pair]:
        return [pair for pair, run in self.runs.items() if self.is_target(run.last)]

    @property
    def seconds(self) -> int:
        """Each first assignment, and one more pass from each other clustering that is met."""
        run, size = landscapes.run_of(self.target), len(self.points)
        met = {_clusters(step) for each in self.runs.values() for step in each.iterations}
        if run.problem.dim == 1:
            starting = work.assigning(run, 1)
        else:
            # One table of the squared distances between observations serves every start.
            starting = work.WHOLE_SQUARE + size * work.PLACING
        following = work.averaging(run) + work.assigning(run, 1)
        return len(self.runs) * starting + (len(met) - 1) * following


def sample_pairs(draw: Draw) -> Iterator[Basin]:
    """Few pairs lead to a bad end, so the greater counts are those of an optimum."""
    count, pairs = draw.places[0] + 1, len(LETTERS) + 1
    is_bad = 2 * count < pairs or (2 * count == pairs and draw.rng.choice((True, False)))
    band = BANDS["medium" if draw.slot.dim == 1 else "hard"]
    for each in landscapes.with_bad_starts(draw, [count if is_bad else pairs - count]):
        basin = Basin(each.bad if is_bad else each.best)
        if READING + basin.seconds in band:
            yield basin


def _miscounts(data: Basin) -> Iterator[WrongDraft[Exact]]:
    runs, labels, key = data.runs, data.target.labels, len(data.reaching)

    def others(count: int) -> list[WrongDraft[Exact]]:
        return [WrongDraft("complement", Fraction(len(runs) - count))]

    at_once = sum(data.is_target(run[1]) for run in runs.values())
    yield WrongDraft("start-not-followed", Fraction(at_once), then=partial(others, at_once))
    yield from others(key)
    counts = {
        "one-from-each-cluster": sum(labels[a] != labels[b] for a, b in runs),
        "ends-counted": 1,
        "orders-counted": 2 * key,
    }
    yield from (WrongDraft(name, Fraction(count)) for name, count in counts.items())
    for pair, run in runs.items():
        for slip in BorderlineMisassigned.ways_to_make(run, 1):
            change = data.is_target(slip.run.last) - data.is_target(run.last)
            if change and _is_clean(slip.run):
                facts = {"pair": pair, "wrong": slip, "gains": change > 0}
                count, then = Fraction(key + change), partial(others, key + change)
                yield WrongDraft(slip.name, count, facts, "start_misassigned", then=then)


def ask_pairs(data: Basin, rng: Random) -> Draft:
    if not all(map(_is_clean, data.runs.values())):
        raise UnsuitableData("The run from some pair of observations meets a tie.")
    counts: list[Exact] = [Fraction(count) for count in range(1, len(LETTERS) + 1)]
    key: Exact = Fraction(len(data.reaching))
    part = PartDraft(STARTS, key, OnDemand(_miscounts(data)), plan=Frame(counts))
    givens = {"points": data.points, "labels": data.target.labels}
    return Draft("pairs", givens, [part], 3, data.seconds)


def nudged_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    """A hard question leaves the optimum to be found, so it has fewer points."""
    sizes = sized((5, 2), (7, 2), (5, 2)) if dim == 1 else sized((4, 2), (5, 2), (4, 2))
    return sizes(difficulty, dim)


four_points = sized((4, 2), (4, 2), (4, 2))


TOPIC = Topic(
    "basin",
    "Where a nudged start ends, and how many starting pairs lead to a fixed point",
    forms=[
        Form("nudged", sample_nudged, ask_nudged, nudged_size),
        Form("pairs", sample_pairs, ask_pairs, four_points, 1, ("medium",)),
        Form("pairs", sample_pairs, ask_pairs, four_points, 2, ("hard",)),
    ],
    quantities=[CLUSTERS_AT_THE_END, STARTS, END, BAD_PAIRS],
    outcomes=(*OUTCOMES.values(), "pairs"),
    lessons=("nudge-ignored", "nudge-escapes", "start-not-followed", "stable-means-optimal"),
    group="bad fixed points",
    position=22,
)
