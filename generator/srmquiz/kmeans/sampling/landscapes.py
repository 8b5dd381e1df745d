"""Small data sets, rectangles among them, on which k-means with k = 2 can end badly."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Points
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.runs import point_sets
from srmquiz.quiz.model import Difficulty

_TRIES = 3000


@dataclass(frozen=True)
class BadStarts:
    """Data on which some pairs of observations, as initial centers, lead to `bad`."""

    landscape: Landscape
    bad: State

    @property
    def points(self) -> Points:
        return self.landscape.points

    @property
    def best(self) -> State:
        return self.landscape.optimum

    @cached_property
    def runs(self) -> dict[tuple[int, int], Run]:
        return {pair: self.landscape.run_from(pair) for pair in pairs_of(self.landscape)}


def rectangles(draw: Draw) -> Iterator[Points]:
    """Clearly longer one way, so that there are just two fixed points."""
    for _ in range(_TRIES):
        xs, ys = (sorted(draw.rng.sample(range(13), 2)) for _ in range(2))
        short, long = sorted((xs[1] - xs[0], ys[1] - ys[0]))
        if 3 * short <= 2 * long <= 10 * short:
            yield tuple((Fraction(x), Fraction(y)) for x in xs for y in ys)


def landscapes(draw: Draw, only_rectangles: bool = False) -> Iterator[Landscape]:
    """With one optimum and some worse fixed point, and no observation on a boundary."""
    on_rectangles = draw.slot.dim == 2 and (only_rectangles or draw.rng.randrange(2))
    for points in rectangles(draw) if on_rectangles else point_sets(draw):
        landscape = Landscape(points, 2)
        levels = [state.wcss for state in landscape.fixed_points]
        if len(set(levels)) == len(levels) > 1 and not any(map(has_tie, landscape.fixed_points)):
            yield landscape


def with_bad_starts(draw: Draw, only_rectangles: bool = False) -> Iterator[BadStarts]:
    """Every pair of observations leads, cleanly and soon, to the optimum or to one bad end."""
    for landscape in landscapes(draw, only_rectangles):
        runs = list(map(landscape.run_from, pairs_of(landscape)))
        levels = sorted({run.last.wcss for run in runs})
        if len(levels) == 2 and levels[0] == landscape.optimum.wcss and all(map(is_clean, runs)):
            bad = next(each for each in landscape.fixed_points if each.wcss == levels[1])
            yield BadStarts(landscape, bad)


def pairs_of(landscape: Landscape) -> list[tuple[int, int]]:
    return list(combinations(range(len(landscape.points)), 2))


def run_of(state: State) -> Run:
    return Run(Problem(state.points, labels=state.labels))


def has_tie(state: State) -> bool:
    return bool(run_of(state)[1].tied)


def is_clean(run: Run) -> bool:
    return run.last.number <= 3 and not any(step.tied or step.emptied for step in run.iterations)


def few_points(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    """Few enough to find the optimum by trying every clustering."""
    return (4 if dim == 2 or difficulty == "easy" else 5), 2
