"""Observations with exact coordinates, and their clusters."""

from fractions import Fraction
from typing import TypeAlias

Point: TypeAlias = tuple[Fraction, ...]
Points: TypeAlias = tuple[Point, ...]
Labels: TypeAlias = tuple[int, ...]
"""Each point's cluster, counted from 1."""
