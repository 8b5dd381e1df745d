"""Exact values in JSON: strings for numbers, and lists for tuples."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from srmquiz.exact.grammar import read_exact, read_rational
from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, Surd

Stored: TypeAlias = object
"""Anything that JSON holds. Whoever restores it says which shape it must have."""
_LISTS = (list, tuple)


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
    return read_exact(_text(stored))


def restore_rational(stored: Stored) -> Fraction:
    return read_rational(_text(stored), "a number in the key")


def restore_point(stored: Stored) -> Point:
    return tuple(map(restore_rational, stored_items(stored)))


def restore_points(stored: Stored) -> Points:
    return tuple(map(restore_point, stored_items(stored)))


def stored_items(stored: Stored) -> Sequence[Stored]:
    """Marking a class restores a million values, and msgspec.convert is slow to start on each."""
    if not isinstance(stored, _LISTS):
        raise ValueError(f"{stored!r} is not a list")
    return stored


def _text(stored: Stored) -> str:
    if not isinstance(stored, str):
        raise ValueError(f"{stored!r} is not a string")
    return stored
