"""Where a nudged start ends, and how many starting pairs lead to a fixed point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from random import Random
from typing import TypeAlias

import numpy as np

from srmquiz.answers.clusters import Clusters
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.verdict import Verdict
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    NotThisForm,
    OnDemand,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.points import Labels
from srmquiz.exact.storage import restore_points
from srmquiz.kmeans import own_landscapes, quantities, work
from srmquiz.kmeans.givens import Givens, givens_of
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.partitions import best_few, clustering, optimum
from srmquiz.kmeans.parts.fixed_points import (
    clusters_of,
    is_clean,
    seconds_to_find_the_optimum,
    taken_for_fixed,
)
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import COUNT, NUMBER, from_givens, from_run
from srmquiz.kmeans.sampling import landscapes
from srmquiz.kmeans.sampling.runs import splits_of_a_line
from srmquiz.kmeans.starting_pairs import STARTS, adopt_pairs, ask_pairs, sample_pairs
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


@dataclass(frozen=True)
class Nudge:
    """A run from the centers of the fixed point `old`, after center number `moved` is moved."""

    run: Run
    old: State
    moved: int
    best: State
    states_optimum: bool
    offered: Sequence[End]
    in_order: bool = True
    """Whether the data were sought to put the key at its place among them."""

    @property
    def returns(self) -> bool:
        return clusters_of(self.run.last) == clusters_of(self.old)

    @property
    def end(self) -> End:
        return clusters_of(self.run.last), self.run.last.wcss == self.best.wcss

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
            if clusters_of(run.last) == key.labels and run.last.number <= 3 and is_clean(run)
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
    run, key = data.run, clusters_of(data.run.last)
    yield from _misjudged(data.end)
    for labels in dict.fromkeys(labels for labels, _ in data.offered if labels != key):
        unsettled = next(taken_for_fixed(run.last, labels), None)
        if labels == clusters_of(data.old):
            wrong = WrongDraft("nudge-ignored", labels)
        elif labels == clusters_of(run[1]):
            wrong = WrongDraft("start-not-followed", labels, macro="run_not_followed")
        elif unsettled:
            wrong = unsettled
        elif data.returns:
            wrong = WrongDraft("nudge-escapes", labels)
        else:
            continue
        end = labels, clustering(run.problem.points, labels).wcss == data.best.wcss
        yield WrongDraft(wrong.mistake, end, wrong.facts, wrong.macro)


def ask_nudged(data: Nudge, rng: Random) -> Draft:
    if not is_clean(data.run):
        raise UnsuitableData(
            "The run from the moved center meets a tie or an empty cluster. Change `moved_to`."
        )
    offered = list(data.offered)
    if len(offered) > len(LETTERS):
        offered.remove(rng.choice([end for end in offered if end != data.end]))
    wrongs = OnDemand(_wrong_ends(data))
    part = PartDraft(CLUSTERS_AT_THE_END, data.end, wrongs, plan=Frame(offered, data.in_order))
    outcome = OUTCOMES[data.returns, data.end[1]]
    return Draft(outcome, givens_of(data.run.problem), [part], data.run.last.number, data.seconds)


def adopt_nudged(given: Given) -> Nudge:
    own = own_landscapes.unstarted(given, "labels", "cluster", "moved_to")
    points = own_landscapes.searchable(own)
    old = own_landscapes.fixed_point(own, points)
    if "moved_to" not in own and "cluster" not in own:
        raise NotThisForm("This question needs the `cluster` whose center moves, and `moved_to`.")
    if "moved_to" not in own or given.get("cluster") not in (1, 2):
        raise UnsuitableData("Say which center moves, with `cluster` 1 or 2, and give `moved_to`.")
    moved, to = own.whole("cluster"), restore_points(given["moved_to"])
    if len(to) != 1 or len(to[0]) != len(points[0]) or to[0] in old.centers:
        raise UnsuitableData(
            '`moved_to` must be one point like the others, as in 3 or "(1, 4)", and not a center.'
        )
    run = Run(Problem(points, (*old.centers[: moved - 1], *to, *old.centers[moved:])))
    met = map(clusters_of, (run.last, old, run[1], *best_few(points, 2, len(LETTERS))))
    three = list(dict.fromkeys(met))[:3]
    offered = list(product(three, (True, False)))
    return Nudge(run, old, moved, optimum(points, 2), True, offered, in_order=False)


def nudged_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    """A hard question leaves the optimum to be found, so it has fewer points."""
    sizes = sized((5, 2), (7, 2), (5, 2)) if dim == 1 else sized((4, 2), (5, 2), (4, 2))
    return sizes(difficulty, dim)


four_points = sized((4, 2), (4, 2), (4, 2))


TOPIC = Topic(
    "basin",
    "Where a nudged start ends, and how many starting pairs lead to a fixed point",
    forms=[
        Form("nudged", sample_nudged, ask_nudged, nudged_size, adopt=adopt_nudged),
        Form("pairs", sample_pairs, ask_pairs, four_points, 1, ("medium",), adopt_pairs),
        Form("pairs", sample_pairs, ask_pairs, four_points, 2, ("hard",), adopt_pairs),
    ],
    quantities=[CLUSTERS_AT_THE_END, STARTS, END, BAD_PAIRS],
    outcomes=(*OUTCOMES.values(), "pairs"),
    lessons=("nudge-ignored", "nudge-escapes", "start-not-followed", "stable-means-optimal"),
    group="bad fixed points",
    position=22,
)
