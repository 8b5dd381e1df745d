"""Observations with exact coordinates, and their clusters."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from srmquiz import limits
from srmquiz.errors import UserError

Point: TypeAlias = tuple[Fraction, ...]
Points: TypeAlias = tuple[Point, ...]
Labels: TypeAlias = tuple[int, ...]
"""Each point's cluster, counted from 1."""


def as_points(rows: Iterable[int | tuple[int, ...]]) -> Points:
    """A lone number is a point on a line."""
    return tuple(tuple(map(Fraction, row if isinstance(row, tuple) else [row])) for row in rows)


def check_points(points: Points, noun: str = "point") -> None:
    if not points or not points[0]:
        raise UserError(f"There are no {noun}s. Give at least one.")
    limits.at_most(len(points), limits.POINTS, f"{noun}s")
    limits.at_most(len(points[0]), limits.DIMENSIONS, "dimensions")
    largest, unit = 10**limits.COORDINATE_DIGITS, 1
    for number, point in enumerate(points, 1):
        if len(point) != len(points[0]):
            raise UserError(
                f"Mixed dimensions: {noun} 1 is {len(points[0])}-D but {noun} {number} is "
                f"{len(point)}-D. Give every {noun} the same number of coordinates."
            )
        tops, bottoms = zip(*[x.as_integer_ratio() for x in point], strict=True)
        unit = lcm(unit, *bottoms)
        if max(unit, *map(abs, tops)) > largest:
            raise UserError(
                f"The {noun}s need more than {limits.COORDINATE_DIGITS} digits over a common "
                f"denominator, from {noun} {number} on. Round them."
            )
