"""Where a nudged start ends, and how many starting pairs lead to a fixed point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice
from random import Random
from typing import TypeAlias

from srmquiz.answers.clusters import Clusters
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.verdict import Verdict
from srmquiz.authoring.options import Likeliest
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
from srmquiz.kmeans.mistakes.in_runs import BorderlineMisassigned
from srmquiz.kmeans.partitions import best_few, clustering, optimum
from srmquiz.kmeans.parts.fixed_points import (
    clusters_of,
    is_clean,
    seconds_to_find_the_optimum,
    taken_for_fixed,
)
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import COUNT, NUMBER, from_givens, from_run
from srmquiz.kmeans.sampling.nudges import nudges_to, with_two_ends
from srmquiz.kmeans.sampling.runs import splits_of_a_line
from srmquiz.kmeans.starting_pairs import STARTS, adopt_pairs, ask_pairs, sample_pairs
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity, compound

End: TypeAlias = tuple[Labels, bool]
"""The final clusters, and whether they are the optimum."""
EXPECTED = {
    (True, True): "first-run-trusted",
    (True, False): "nudge-ignored",
    (False, True): "nudge-finds-optimum",
    (False, False): "nudge-escapes",
}
"""What a student may expect of a nudge: whether the run returns, and if it ends at the optimum."""
OUTCOMES = {
    (False, True): "escapes",
    (True, False): "falls back",
    (True, True): "keeps the optimum",
    (False, False): "ends elsewhere",
}
"""By whether the run returns, and whether it ends at the optimum."""
RETURNING = 1 / 3
"""The share that return. The old clusters tempt more than another fixed point does."""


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
    rivals: Sequence[Labels]
    """The splits at which a student may think that the run ends, the likeliest first."""

    @property
    def returns(self) -> bool:
        return clusters_of(self.run.last) == clusters_of(self.old)

    @property
    def end(self) -> End:
        return clusters_of(self.run.last), self.run.last.wcss == self.best.wcss

    @property
    def first_labels(self) -> Labels:
        return clusters_of(self.run[1])

    @property
    def close_calls(self) -> list[int]:
        """The observations that the first assignment nearly puts in the other cluster."""
        return [number for number, _ in BorderlineMisassigned.close_calls(self.run, 1)]

    @property
    def seconds(self) -> int:
        run, passes = self.run, self.run.last.number
        if self.states_optimum:
            return work.iterating(run, passes) + work.summing(run)
        # The search for the optimum would find the same means again.
        assigning = sum(work.assigning(run, t + 1) for t in range(passes))
        return assigning + seconds_to_find_the_optimum(run)


def sample_nudged(draw: Draw) -> Iterator[Nudge]:
    """Two fixed points, about as good, on either side of the split that the nudge gives.

    Which of them is the old one, which is the optimum and which is the end are drawn separately.
    """
    rng, slot = draw.rng, draw.slot
    splits = splits_of_a_line(slot.size, 2)
    if slot.dim == 1:
        # A run that ends by cutting off one observation would nearly always be at the optimum.
        splits = splits[1:-1]
    first = rng.randrange(len(splits) - 2)
    three = splits[first : first + 3][:: rng.choice((1, -1))]
    returns, is_optimal = rng.random() < RETURNING, rng.choice((False, True))
    # In the plane, a third pass is too much work for an easy question.
    at_once = slot.dim == 2 and slot.difficulty == "easy"
    # A stated WCSS lets a verdict be checked without the run, but the search for it takes long.
    states_optimum = slot.difficulty != "hard"
    first_split, nearly = three[:2] if at_once else three[1:]
    for points in with_two_ends(draw, three, is_optimal):
        old = clustering(points, three[0 if returns else 2])
        for moved, run in islice(nudges_to(old, first_split, nearly, rng), 1):
            data = Nudge(run, old, moved, optimum(points, 2), states_optimum, three[:0:-1])
            if READING + data.seconds in BANDS[slot.difficulty]:
                yield data


def _misassigned(data: Nudge) -> Iterator[WrongDraft[End]]:
    for observation, cluster in BorderlineMisassigned.close_calls(data.run, 1):
        slip = BorderlineMisassigned(data.run, 1, observation, cluster).run
        if is_clean(slip):
            end = clusters_of(slip.last), slip.last.wcss == data.best.wcss
            yield WrongDraft(
                BorderlineMisassigned.name, end, {"observation": observation}, "first_misassigned"
            )


def _wrong_ends(data: Nudge) -> Iterator[WrongDraft[End]]:
    run, (key, is_optimal) = data.run, data.end
    yield WrongDraft(
        "optimum-doubted" if is_optimal else "stable-means-optimal", (key, not is_optimal)
    )
    misassigned = list(_misassigned(data))
    yield from (each for each in misassigned if each.value[0] in data.rivals)
    for labels in (labels for labels in dict.fromkeys(data.rivals) if labels != key):
        is_old, unsettled = labels == clusters_of(data.old), list(taken_for_fixed(run.last, labels))
        state = clustering(run.problem.points, labels)
        end = labels, state.wcss == data.best.wcss
        if not is_old and labels == clusters_of(run[1]):
            yield WrongDraft("start-not-followed", end, macro="run_not_followed")
        elif unsettled:
            yield from (WrongDraft(each.mistake, end, each.facts, each.macro) for each in unsettled)
        elif is_old or data.returns:
            for verdict in (True, False):
                yield WrongDraft(EXPECTED[is_old, verdict], (labels, verdict), {"taken": state})
    # Last, so that they leave the options alike whichever fixed point is the end.
    yield from (each for each in misassigned if each.value[0] not in data.rivals)


def ask_nudged(data: Nudge, rng: Random) -> Draft:
    if not is_clean(data.run):
        raise UnsuitableData(
            "The run from the moved center meets a tie or an empty cluster. Change `moved_to`."
        )
    part = PartDraft(CLUSTERS_AT_THE_END, data.end, OnDemand(_wrong_ends(data)), plan=Likeliest())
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
    rivals = list(map(clusters_of, (old, run[1], *best_few(points, 2, len(LETTERS)))))
    return Nudge(run, old, moved, optimum(points, 2), True, rivals)


def nudged_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    """A hard question leaves the optimum to be found, so it has few points."""
    sizes = sized((7, 2), (8, 2), (6, 2)) if dim == 1 else four_points
    return sizes(difficulty, dim)


four_points = sized((4, 2), (4, 2), (4, 2))
NUDGED = Form("nudged", sample_nudged, ask_nudged, nudged_size, adopt=adopt_nudged)

TOPIC = Topic(
    "basin",
    "Where a nudged start ends, and how many starting pairs lead to a fixed point",
    forms=[
        *[NUDGED] * 11,
        # In the plane an easy run is too short to be stopped short.
        *[Form("nudged", sample_nudged, ask_nudged, nudged_size, 1, ("easy",))] * 11,
        Form("pairs", sample_pairs, ask_pairs, four_points, 1, ("medium",), adopt_pairs),
        Form("pairs", sample_pairs, ask_pairs, four_points, 2, ("hard",), adopt_pairs),
    ],
    quantities=[CLUSTERS_AT_THE_END, STARTS, END, BAD_PAIRS],
    outcomes=(*OUTCOMES.values(), "pairs"),
    lessons=("nudge-ignored", "start-not-followed", "stable-means-optimal"),
    group="bad fixed points",
    position=22,
    resized=("nudged",),
)
