"""Observations with exact coordinates, and their clusters."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

Point: TypeAlias = tuple[Fraction, ...]
Points: TypeAlias = tuple[Point, ...]
Labels: TypeAlias = tuple[int, ...]
"""Each point's cluster, counted from 1."""


def as_points(rows: Iterable[int | tuple[int, ...]]) -> Points:
    """A lone number is a point on a line."""
    return tuple(tuple(map(Fraction, row if isinstance(row, tuple) else [row])) for row in rows)
