"""The kinds of answer, and how their exact values are stored in JSON."""

from fractions import Fraction
from itertools import permutations
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from srmquiz.exact.grammar import read_exact
from srmquiz.exact.printing import decimal
from srmquiz.exact.surd import Surd, in_units

Kind: TypeAlias = Literal[
    "number",
    "point",
    "centers",
    "clusters",
    "observations",
    "rules",
    "statements",
    "verdict",
    "formula",
    "compound",
]
Value: TypeAlias = Any
"""Its shape follows from its kind: see docs/file-formats.md."""
Stored: TypeAlias = Any
"""A value in JSON: lists for tuples, and strings for exact numbers."""

NUMERIC_KINDS = ("number", "point", "centers")
NUMERALS = ("I", "II", "III", "IV", "V")


class Quantity(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is asked for. A compound has several fields, all of which must be right."""

    kind: Kind
    asks: str
    places: int | None = None
    """The decimals asked for; 0 means a count, which must be exact."""
    label: str = ""
    fields: tuple["Quantity", ...] = ()


class Unordered(tuple[Value, ...]):
    """Centers that a student listed without saying which is which."""


def store(value: Value) -> Stored:
    """
    >>> store(((Fraction(13, 2),), (1, 2), True))
    [['13/2'], [1, 2], True]
    """
    if isinstance(value, Fraction | Surd):
        return str(value)
    if isinstance(value, tuple | list):
        return [store(item) for item in value]
    if isinstance(value, dict):
        return {name: store(item) for name, item in value.items()}
    if value is None or isinstance(value, int | str):
        return value
    raise TypeError(f"{value!r} is not exact, so it cannot be stored.")


def restore(quantity: Quantity, stored: Stored) -> Value:
    if stored is None:
        return None
    if quantity.kind == "compound":
        return tuple(restore(*pair) for pair in zip(quantity.fields, stored, strict=True))
    if quantity.kind in NUMERIC_KINDS:
        return restore_numbers(stored)
    return tuple(stored) if isinstance(stored, list) else stored


def restore_numbers(stored: Stored) -> Value:
    if isinstance(stored, list):
        return tuple(restore_numbers(item) for item in stored)
    return read_exact(stored)


def allowance(quantity: Quantity) -> Fraction:
    """How far a number may be from the key: half a unit of the last place; for a count, 0."""
    return Fraction(1, 2 * 10**quantity.places) if quantity.places else Fraction(0)


def close(quantity: Quantity, a: Value, b: Value, margin: int = 1) -> bool:
    """Whether two values agree, numbers to `margin` half-units of the last place asked for."""
    if a is None or b is None:
        return a is b
    match quantity.kind:
        case "compound":
            return all(close(*each, margin) for each in zip(quantity.fields, a, b, strict=True))
        case "clusters":
            return groups(a) == groups(b)
        case "centers" if isinstance(a, Unordered):
            orders = permutations(a) if len(a) == len(b) else ()
            return any(close(quantity, order, b, margin) for order in orders)
        case "number" | "point" | "centers" if quantity.places:
            return _within(
                a, b, allowance(quantity) if margin == 1 else margin * allowance(quantity)
            )
    return bool(a == b)


def _within(a: Value, b: Value, allowance: Fraction) -> bool:
    if isinstance(a, tuple):
        return len(a) == len(b) and all(_within(x, y, allowance) for x, y in zip(a, b, strict=True))
    # Most pairs are far apart, and whole numbers show that quickly.
    return abs(in_units(a, 0) - in_units(b, 0)) <= 1 and bool(-allowance <= a - b <= allowance)


def groups(labels: tuple[int, ...]) -> list[list[int]]:
    """The numbers of each cluster's points, in an order that ignores the clusters' own numbers."""
    found: dict[int, list[int]] = {}
    for number, label in enumerate(labels, 1):
        found.setdefault(label, []).append(number)
    return list(found.values())


def as_typed(quantity: Quantity, value: Value) -> str:
    """A value as a student would type it for full marks."""
    places = quantity.places or 0
    match quantity.kind:
        case "number":
            return decimal(value, places)
        case "point":
            return _point(value, places)
        case "centers":
            return "; ".join(_point(center, places) for center in value)
        case "clusters":
            return ", ".join("{" + _observations(group) + "}" for group in groups(value))
        case "observations":
            return _observations(value) or "none"
        case "rules" | "statements":
            return ", ".join(value) or "none"
        case "formula":
            return str(value).replace("**", "^")
        case "verdict":
            return "yes" if value else "no"
        case "compound":
            return "; ".join(as_typed(*pair) for pair in zip(quantity.fields, value, strict=True))


def _point(point: Value, places: int) -> str:
    text = ", ".join(decimal(x, places) for x in point)
    return f"({text})" if len(point) > 1 else text


def _observations(numbers: Value) -> str:
    return ", ".join(f"x{number}" for number in numbers)
