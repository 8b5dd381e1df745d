"""Shorthand for the things that topics ask for, and for a run's givens."""

from fractions import Fraction
from itertools import combinations

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.geometry import Labels, by_first_appearance
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Problem
from srmquiz.quiz.values import Quantity, Value


def number(asks: str, places: int = 2) -> Quantity:
    """It gains places where the key needs them to show two significant digits."""
    return Quantity(kind="number", asks=asks, places=places)


def count(asks: str) -> Quantity:
    return number(asks, places=0)


def probability(asks: str) -> Quantity:
    return number(asks, places=3)


def point(asks: str) -> Quantity:
    return Quantity(kind="point", asks=asks, places=2)


def verdict(asks: str) -> Quantity:
    return Quantity(kind="verdict", asks=asks)


def compound(*fields: Quantity) -> Quantity:
    return Quantity(kind="compound", asks="+".join(field.asks for field in fields), fields=fields)


CLUSTERS = Quantity(kind="clusters", asks="labels")
CENTERS = Quantity(kind="centers", asks="centers", places=2)
SWITCHING = Quantity(kind="observations", asks="switching")
STOPPED_BY = Quantity(kind="rules", asks="stopped_by")
STOP_AND_RULES = compound(count("stop_iteration"), STOPPED_BY)


def givens_of(problem: Problem) -> dict[str, Value]:
    """Under the names of `solve`'s options, leaving out what the question does not state."""
    rules = problem.rules
    givens = {
        "points": problem.points,
        "centers": problem.centers,
        "labels": problem.labels,
        "tol": rules.tol,
        "measure": None if rules.tol is None else rules.measure,
        "cap": rules.cap,
    }
    return {name: value for name, value in givens.items() if value is not None}


def splits_of_a_line(size: int, k: int) -> list[Labels]:
    """Every way to cut sorted 1-D data into k clusters, in ascending order of labels."""
    return sorted(
        tuple(1 + sum(index >= cut for cut in cuts) for index in range(size))
        for cuts in combinations(range(1, size), k - 1)
    )


def other_clusterings(draw: Draw, run: Run) -> list[Labels]:
    """Clusterings that some centers would give, so that none can be struck out by eye."""
    problem = run.problem
    if problem.dim == 1:
        return splits_of_a_line(len(problem.points), problem.k)
    found = set()
    for _ in range(16):
        centers = tuple(
            tuple(x + Fraction(draw.rng.randint(-9, 9), 4) for x in point)
            for point in draw.rng.sample(problem.points, problem.k)
        )
        found.add(by_first_appearance([row.index(min(row)) for row in run.distances(centers)]))
    return sorted(labels for labels in found if max(labels) == problem.k)


def other_switchers(run: Run) -> list[tuple[int, ...]]:
    """Sets of points that might change cluster. On a line, only inner neighbours can."""
    size = len(run.problem.points)
    if run.problem.dim == 1:
        inner = range(2, size)
        return [(), *((i,) for i in inner), *((i, i + 1) for i in inner[:-1])]
    numbers = range(1, size + 1)
    return [(), *combinations(numbers, 1), *combinations(numbers, 2)]
