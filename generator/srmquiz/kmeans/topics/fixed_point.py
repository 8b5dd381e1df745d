"""Which clustering is a fixed point, and its cost over the optimum."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, starmap
from random import Random

from srmquiz.answers.clusters import Clusters, by_first_appearance
from srmquiz.authoring.options import Frame
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    OnDemand,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import own_landscapes, quantities, work
from srmquiz.kmeans.givens import Givens, givens_of
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.partitions import best_few, clustering, optimum
from srmquiz.kmeans.parts.fixed_points import (
    near_rivals,
    reduction,
    seconds_to_find_the_optimum,
    taken_for_fixed,
)
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling import landscapes
from srmquiz.kmeans.sampling.differences import RIVALS
from srmquiz.kmeans.sampling.fixed_points import with_a_cost, with_near_misses
from srmquiz.kmeans.sampling.runs import splits_of_a_line
from srmquiz.quiz.model import LETTERS, Difficulty, Part, Question
from srmquiz.quiz.quantity import Quantity

BORDERLINE = 2
"""How many observations one tests to rule a clustering out."""
CANDIDATES = 24
"""How many of the best splits of an instructor's points are tried as wrong options."""


def _only_fixed_option(question: Question, part: Part) -> Labels:
    options = [Clusters().restore(choice.value) for choice in part.choices]
    points = Givens(question.givens).points
    fixed = [labels for labels in options if Run(Problem(points, labels=labels))[1].repeated]
    return fixed[0] if len(fixed) == 1 else ()


FIXED_POINT = Quantity("fixed_point", Clusters(), _only_fixed_option, quantities.OF_CLUSTERS)
EXCESS = Quantity(
    "excess_wcss",
    NUMBER,
    from_run(lambda run, t: run.start.wcss - optimum(run.problem.points, 2).wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE,
)


@dataclass(frozen=True)
class Candidates:
    """Five clusterings, of which `key` is the one fixed point."""

    key: State
    offered: Sequence[Labels]
    in_order: bool = True
    """Whether the data were sought to put the key at its place among them."""

    @property
    def points(self) -> Points:
        return self.key.points

    @cached_property
    def best(self) -> State:
        return optimum(self.points, 2)

    @cached_property
    def tests(self) -> list[Run]:
        return [Run(Problem(self.points, labels=labels)) for labels in self.offered]


def sample_which(draw: Draw) -> Iterator[Candidates]:
    """The five clusterings and the key among them come first, and then points to suit them."""
    place, cuts = draw.places[0], splits_of_a_line(draw.slot.size, 2)[::-1]
    spare = (len(cuts) - len(LETTERS)) // 2
    offered = cuts[spare : spare + len(LETTERS)]
    for points in with_near_misses(draw, offered, place):
        yield Candidates(clustering(points, offered[place]), offered)


def ask_which(data: Candidates, rng: Random) -> Draft:
    key = data.key
    wrongs = [wrong for labels in data.offered for wrong in taken_for_fixed(key, labels)]
    if len(wrongs) != len(LETTERS) - 1:
        raise UnsuitableData("Just one of the five clusterings must be a fixed point.")
    part = PartDraft(FIXED_POINT, key.labels, wrongs, plan=Frame(data.offered, data.in_order))
    run = landscapes.run_of(key)
    if run.problem.dim == 1:
        testing = len(LETTERS) * (work.BOUNDARY + BORDERLINE * work.PLACING)
    else:
        testing = work.assigning(run, 1) + len(wrongs) * BORDERLINE * 2 * work.OTHER_SQUARE
    outcome = "the optimum" if key.wcss == data.best.wcss else "not the optimum"
    seconds = len(LETTERS) * work.averaging(run) + testing
    return Draft(outcome, {"points": data.points}, [part], 1, seconds)


@dataclass(frozen=True)
class Cost:
    key: State
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the data were sampled."""

    @cached_property
    def ranked(self) -> list[State]:
        return best_few(self.points, 2, 1 + RIVALS)

    @property
    def best(self) -> State:
        return self.ranked[0]

    @property
    def points(self) -> Points:
        return self.key.points

    @property
    def is_rectangle(self) -> bool:
        values = [len(set(axis)) for axis in zip(*self.points, strict=True)]
        return len(self.points) == 4 and values == [2, 2]


def sample_cost(draw: Draw) -> Iterator[Cost]:
    costs = starmap(Cost, with_a_cost(draw))
    return (data for data in costs if data.key.wcss > data.best.wcss)


def _optimum_overlooked(data: Cost) -> Iterator[WrongDraft[Exact]]:
    yield WrongDraft("stable-means-optimal", Fraction(0))
    for rival in near_rivals(data.ranked):
        if rival.wcss < data.key.wcss:
            yield WrongDraft("optimum-overlooked", data.key.wcss - rival.wcss, {"rival": rival})


def ask_cost(data: Cost, rng: Random) -> Draft:
    part, run = reduction(EXCESS, data.key, data.best), landscapes.run_of(data.key)
    wrongs = OnDemand(chain(_optimum_overlooked(data), part.wrongs))
    part = replace(part, wrongs=wrongs, plan=Ranges(ends=data.ends))
    # By symmetry a rectangle has just two splits to try.
    both = 2 * (work.averaging(run) + work.summing(run))
    seconds = (both if data.is_rectangle else seconds_to_find_the_optimum(run)) + work.STEP
    return Draft("cost", givens_of(run.problem), [part], seconds=seconds)


def adopt_which(given: Given) -> Candidates:
    own = own_landscapes.unstarted(given, "labels")
    points = own_landscapes.searchable(own, fewest=4)
    key = own_landscapes.fixed_point(own, points)
    key = clustering(points, by_first_appearance(key.labels))
    splits = (state.labels for state in best_few(points, 2, CANDIDATES))
    moving = (labels for labels in splits if any(taken_for_fixed(key, labels)))
    offered = [key.labels, *islice(moving, len(LETTERS) - 1)]
    if len(offered) < len(LETTERS):
        raise UnsuitableData("Too few clusterings are clearly not fixed points. Add a point.")
    return Candidates(key, sorted(offered, reverse=True), in_order=False)


def adopt_cost(given: Given) -> Cost:
    own = own_landscapes.unstarted(given, "labels")
    points = own_landscapes.searchable(own)
    best, *others = own_landscapes.clear_fixed_points(points)
    key = own_landscapes.fixed_point(own, points)
    if key.wcss > best.wcss:
        return Cost(key)
    if bad := [state for state in others if state.wcss > best.wcss]:
        entries = own_landscapes.as_entries(bad)
        raise UnsuitableData(f"These clusters are the optimum, so cost nothing. Try {entries}.")
    raise UnsuitableData(
        "With K = 2 these points have no fixed point worse than the optimum. They must give one. "
        + own_landscapes.FOR_A_BAD_END
    )


def cost_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    sizes = sized((4, 2), (5, 2), (6, 2)) if dim == 1 else sized((4, 2), (4, 2), (5, 2))
    return sizes(difficulty, dim)


def which_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8 if dim == 1 else 6), 2


TOPIC = Topic(
    "fixed-point",
    "Which clustering is a fixed point, and its cost over the optimum",
    forms=[
        *[Form("which", sample_which, ask_which, which_size, 1, ("easy", "medium"), adopt_which)]
        * 4,
        *[Form("which", sample_which, ask_which, which_size, 2, ("hard",), adopt_which)] * 4,
        Form("cost", sample_cost, ask_cost, cost_size, adopt=adopt_cost),
    ],
    quantities=[FIXED_POINT, EXCESS],
    outcomes=("the optimum", "not the optimum", "cost"),
    group="bad fixed points",
    position=21,
    resized=("which",),
)
