"""Runs for statements to be tried on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from srmquiz.exact.points import Point, as_points
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Problem


def example(
    points: Sequence[int | tuple[int, ...]], centers: Sequence[int | tuple[int, ...]]
) -> Run:
    return Run(Problem(as_points(points), centers=as_points(centers)))


def transformed(run: Run, change: Callable[[Point], Point]) -> Run:
    """The run from the same start, after a change to every point and starting center."""
    problem = run.problem
    centers = problem.centers and tuple(map(change, problem.centers))
    return Run(replace(problem, points=tuple(map(change, problem.points)), centers=centers))


def scaled(run: Run, factor: Fraction) -> Run:
    return transformed(run, lambda point: tuple(factor * x for x in point))


SEPARATED = example([0, 2, 8, 10], [0, 8])
CREEPING = example([0, 2, 3, 10], [0, 3])
