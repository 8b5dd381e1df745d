"""Plausible wrong values, for where the named mistakes run short."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Any

from srmquiz.answers.kinds import AnswerSpec
from srmquiz.exact.surd import Exact, rounded

_RULE_SETS = [
    rules for size in range(4) for rules in combinations(("assignments", "movement", "cap"), size)
]


def slip(quantity: AnswerSpec, known: Sequence[Any], rng: Random) -> Any:
    """A value like the known ones. Each is as likely a source, so none points to the key."""
    source = rng.choice(known)
    match quantity.kind:
        case "number" if quantity.places:
            return _nudged(source, quantity.places, rng)
        case "number":
            return source + rng.choice((-2, -1, -1, 1, 1, 2))
        case "point" | "centers":
            return _moved(source, rng)
        case "verdict":
            return not source
        case "rules":
            return rng.choice(_RULE_SETS)
        case "compound":
            columns = zip(quantity.fields, zip(*known, strict=True), strict=True)
            return tuple(
                slip(field, column, rng) if rng.randrange(2) else rng.choice(column)
                for field, column in columns
            )
    return source


def _nudged(value: Exact, places: int, rng: Random) -> Fraction:
    """Off by up to two thirds, and as round as the value: thirds stay thirds."""
    wanted = value * Fraction(rng.randint(12, 65) * rng.choice((-1, 1)), 100)
    if not isinstance(value, Fraction) or value.denominator > 10**places:
        return rounded(value + wanted, places)
    step = Fraction(1, value.denominator if value > 4 else max(value.denominator, 2))
    steps = rounded(wanted / step, 0) or rng.choice((-1, 1, 2))
    return value + steps * step


def _moved(value: Any, rng: Random) -> Any:
    """One coordinate as if a term of its mean were miscopied."""
    if isinstance(value, Fraction):
        return value + Fraction(rng.choice((-3, -2, -1, 1, 2, 3)), max(value.denominator, 2))
    index = rng.randrange(len(value))
    return (*value[:index], _moved(value[index], rng), *value[index + 1 :])
