"""Exact values in JSON: strings for numbers, and lists for tuples."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from msgspec import convert

from srmquiz.exact.grammar import read_exact, read_rational
from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, Surd

Stored: TypeAlias = object
"""Anything that JSON holds. Whoever restores it says which shape it must have."""


def store(value: object) -> Stored:
    """
    >>> store(((Fraction(13, 2),), (1, 2), True))
    [['13/2'], [1, 2], True]
    """
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, tuple | list):
        return [store(item) for item in value]
    if isinstance(value, Fraction | Surd):
        return str(value)
    if isinstance(value, Mapping):
        return {name: store(item) for name, item in value.items()}
    raise TypeError(f"{value!r} is not exact, so it cannot be stored.")


def restore_exact(stored: Stored) -> Exact:
    return read_exact(convert(stored, str))


def restore_rational(stored: Stored) -> Fraction:
    return read_rational(convert(stored, str), "a number in the key")


def restore_point(stored: Stored) -> Point:
    return tuple(map(restore_rational, convert(stored, list[str])))


def restore_points(stored: Stored) -> Points:
    return tuple(map(restore_point, convert(stored, list[Stored])))
