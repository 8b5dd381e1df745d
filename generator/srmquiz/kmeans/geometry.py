"""Distances, means and sums of squares, all exact."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from operator import mul, sub
from typing import TypeAlias

from srmquiz.exact.points import Labels, Point, Points
from srmquiz.exact.surd import ZERO, Exact, sqrt

Grid: TypeAlias = list[list[int]]


def on_grid(points: Sequence[Point], coarsest: int = 1) -> tuple[Grid, int]:
    """The points in whole multiples of 1/unit: integers are many times faster than fractions."""
    ratios = [x.as_integer_ratio() for point in points for x in point]
    unit = lcm(coarsest, *[bottom for _, bottom in ratios])
    flat = [top * (unit // bottom) for top, bottom in ratios]
    dim = len(points[0]) if flat else 1
    return [flat[start : start + dim] for start in range(0, len(flat), dim)], unit


def distance_grid(points: Points, centers: Points) -> tuple[Grid, int]:
    """Squared distances, a row for each point, as numerators over one denominator."""
    return distances_from(*on_grid(points), centers)


def distances_from(grid: Grid, unit: int, centers: Points) -> tuple[Grid, int]:
    """The same, for points that are on a grid already."""
    ends, finer = on_grid(centers, unit)
    times = finer // unit
    if len(ends[0]) == 1:
        columns = [[(u := x * times - a) * u for (x,) in grid] for (a,) in ends]
    elif len(ends[0]) == 2:
        columns = [
            [(u := x * times - a) * u + (v := y * times - b) * v for x, y in grid] for a, b in ends
        ]
    else:
        points = [[x * times for x in point] for point in grid]
        columns = [[_gap(point, end) for point in points] for end in ends]
    return list(map(list, zip(*columns, strict=True))), finer * finer


def nearest(points: Points, centers: Points) -> Labels:
    """Each point's nearest center; on a tie, the lowest-numbered."""
    return tuple(row.index(min(row)) + 1 for row in distance_grid(points, centers)[0])


def squared_distance(a: Point, b: Point) -> Fraction:
    (here, there), unit = on_grid((a, b))
    return Fraction(_gap(here, there), unit * unit)


def distance(a: Point, b: Point) -> Exact:
    if a is b:
        return ZERO
    if len(a) > 1:
        return sqrt(squared_distance(a, b))
    (top, bottom), (other_top, other_bottom) = a[0].as_integer_ratio(), b[0].as_integer_ratio()
    return Fraction(abs(top * other_bottom - other_top * bottom), bottom * other_bottom)


def _gap(a: list[int], b: list[int]) -> int:
    differences = list(map(sub, a, b))
    return int(sum(map(mul, differences, differences)))


def mean(points: Sequence[Point]) -> Point:
    return mean_on_grid(*on_grid(points))


def mean_on_grid(grid: Grid, unit: int) -> Point:
    return tuple([Fraction(sum(axis), unit * len(grid)) for axis in zip(*grid, strict=True)])


def members(points: Points, labels: Labels, cluster: int) -> Points:
    return tuple([point for point, label in zip(points, labels, strict=True) if label == cluster])


def means(points: Points, labels: Labels) -> Points:
    """The centers of a clustering in which every cluster has a point."""
    return tuple(mean(members(points, labels, j)) for j in range(1, max(labels) + 1))


def sum_of_squares(points: Points, center: Point) -> Fraction:
    rows, denominator = distance_grid(points, (center,))
    return Fraction(sum(row[0] for row in rows), denominator)


def wcss(points: Points, labels: Labels, centers: Points) -> Fraction:
    grid, unit = on_grid(points + centers)
    own = [grid[len(points) + label - 1] for label in labels]
    return Fraction(sum(map(_gap, grid, own)), unit * unit)


def variation(points: Points, labels: Labels) -> Fraction:
    """ISLR's total within-cluster variation, by the identity that makes it twice the scatter."""
    clusters = [members(points, labels, label) for label in set(labels)]
    return 2 * sum((sum_of_squares(cluster, mean(cluster)) for cluster in clusters), Fraction(0))


def switched(before: Labels, after: Labels) -> tuple[int, ...]:
    """The numbers of the points that change cluster."""
    return tuple([i for i, (a, b) in enumerate(zip(before, after, strict=True), 1) if a != b])
