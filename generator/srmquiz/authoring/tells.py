"""What a guesser can see in five options without doing any work."""

from collections.abc import Sequence

from srmquiz.exact.surd import rounded
from srmquiz.quiz.values import NUMERIC_KINDS, Quantity, Value, groups


def scaled_numbers(quantity: Quantity, value: Value) -> tuple[int, ...]:
    """The value's numbers as printed, in units of their last place. Counts come last."""
    if quantity.kind == "compound":
        fields = sorted(zip(quantity.fields, value, strict=True), key=lambda f: not f[0].places)
        return tuple(number for field in fields for number in scaled_numbers(*field))
    if quantity.kind == "clusters":
        return tuple(value)
    if quantity.kind not in NUMERIC_KINDS:
        return ()
    if isinstance(value, tuple):
        return tuple(number for item in value for number in scaled_numbers(quantity, item))
    places = quantity.places or 0
    return (int(rounded(value, places) * 10**places),)


def pieces(quantity: Quantity, value: Value) -> frozenset[object]:
    """The things that one option can have in common with another."""
    match quantity.kind:
        case "compound":
            fields = enumerate(zip(quantity.fields, value, strict=True))
            return frozenset((i, piece) for i, field in fields for piece in pieces(*field))
        case "clusters":
            return frozenset(
                (a, b) for group in groups(value) for a in group for b in group if a < b
            )
        case "observations" | "rules" | "statements":
            return frozenset(value or [None])
        case "point" | "centers":
            return frozenset(enumerate(scaled_numbers(quantity, value)))
        case "formula":
            top, _, bottom = value.partition("/")
            return frozenset([("top", top), ("bottom", bottom)])
    return frozenset([value])


def shares(options: Sequence[frozenset[object]]) -> list[int]:
    """How much each option has in common with the others."""
    return [sum(len(mine & other) for other in options) - len(mine) for mine in options]


def distances_from_mean(numbers: Sequence[int]) -> list[int]:
    return [abs(len(numbers) * number - sum(numbers)) for number in numbers]
