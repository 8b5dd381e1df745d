"""Reads a typed answer as the kind that its part expects. Marking it is another matter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from srmquiz import limits
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.spelling import tidy
from srmquiz.grading import words
from srmquiz.grading.lists import Reader, attempt, sequences, unwrapped
from srmquiz.grading.numbers import DATE, numbers_in, without_label
from srmquiz.grading.observations import clusters_in, observations_in
from srmquiz.kmeans.geometry import Points
from srmquiz.quiz.values import Quantity, Unordered, Value

_LONGEST_LIST = 6


@dataclass(frozen=True)
class Context:
    """What reading may know: the data, and the key, of which it uses the shape alone."""

    points: Points
    key: Value


def cleaned(given: str) -> str:
    """Tidied, and without the quotes, full stop or spreadsheet guard around it."""
    if len(given) > limits.ANSWER_CHARACTERS:
        raise Unreadable(f"it is longer than {limits.ANSWER_CHARACTERS} characters")
    text = tidy(re.sub(r"[,;]?\s*\n\s*", "; ", given.strip()).replace("**", "^").strip("^"))
    text = re.sub(r"^(?:answer|ans)\b ?(?:[:=]|is)? ?", "", text.strip("'\"` "))
    return re.sub(r"(?<!\.)\.$", "", text).strip("'\",; ")


def readings(quantity: Quantity, context: Context, given: str) -> Sequence[Value]:
    """Every value that the answer could mean: at least one, or it raises Unreadable."""
    text = cleaned(given)
    if DATE.fullmatch(text):
        raise Unreadable("it is a date or a time, which a spreadsheet probably made of the answer")
    if quantity.kind == "point":
        return _points(len(context.key), text)
    return _read(quantity, context, text)


def _read(quantity: Quantity, context: Context, text: str) -> Sequence[Value]:
    match quantity.kind:
        case "number":
            return numbers_in(text)
        case "point":
            return _point(len(context.key), text)
        case "centers":
            return _centers(len(context.key), len(context.key[0]), text)
        case "clusters":
            return clusters_in(context.points, text)
        case "observations":
            return observations_in(context.points, text)
        case "rules":
            return words.rules_in(text)
        case "statements":
            return words.statements_in(text)
        case "verdict":
            return words.verdict_in(quantity.asks, re.sub(r"^[\w ]+[:=] ?", "", text))
        case "formula":
            from srmquiz.exact.formulas import read_formula  # sympy is slow to import

            return [read_formula(side) for side in _formulas(text)]
        case "compound":
            return _compound(quantity, context, text)


def _formulas(text: str) -> list[str]:
    name, rest = without_label(text)
    return re.sub(r"(?<=\d),(?=\d)", ".", text if name.strip() == "l" else rest).split("=")


def _compound(quantity: Quantity, context: Context, text: str) -> list[Value]:
    readers: list[Reader] = [
        partial(_read, field, Context(context.points, key))
        for field, key in zip(quantity.fields, context.key, strict=True)
    ]
    if len({field.kind for field in quantity.fields}) < len(readers):
        _check_order(quantity, text)
    found = sequences(unwrapped(text), readers)
    if not found:
        raise Unreadable(f"it does not give the {len(readers)} answers asked for, in order")
    return found


def _check_order(quantity: Quantity, text: str) -> None:
    """Fields of one kind are read by position, so labels that say otherwise must not pass."""
    names = "max|total|squared|wcss|movement"
    asked = iter([re.search(names, field.asks) for field in quantity.fields])
    for piece in re.split(r"[;,]| and ", text):
        label = re.search(names, piece)
        if label and not any(name and name[0] == label[0] for name in asked):
            raise Unreadable("its labels are not in the order asked for")


def _points(dim: int, text: str) -> Sequence[Value]:
    """A list of another length is read too, so that it is wrong rather than unreadable."""
    if dim == 1:
        return _point(1, text)
    listed = unwrapped(without_label(text)[1])
    return attempt(partial(_point, dim), text) or _any_length(
        numbers_in, dim, listed, "coordinates"
    )


def _point(dim: int, text: str) -> Sequence[Value]:
    if dim == 1:
        return [(value,) for value in numbers_in(text)]
    sides = re.split(r"(?<=\)) ?= ?(?=\()", without_label(text.strip())[1])
    found = [sequences(unwrapped(side), [numbers_in] * dim) for side in sides]
    if not all(found):
        raise Unreadable(f"it is not a point with {dim} coordinates")
    return [point for side in found for point in side]


def _centers(k: int, dim: int, text: str) -> list[Value]:
    def center(piece: str) -> list[Value]:
        number = re.search(r"\d+", without_label(piece.strip())[0])
        return [(number and int(number[0]), point) for point in _point(dim, piece)]

    text = re.sub(r"^(?:the )?cent(?:ers|res|roids)(?: are| ?[:=])? ?", "", text)
    found = []
    for listed in _any_length(center, k, unwrapped(text), "centers"):
        numbers = [number for number, _ in listed]
        if set(numbers) == set(range(1, len(listed) + 1)):
            found.append(tuple(point for _, point in sorted(listed, key=lambda pair: pair[0])))
        elif any(numbers):
            raise Unreadable("its centers are not numbered 1, 2, ...")
        else:
            found.append(Unordered(point for _, point in listed))
    return found


def _any_length(read: Reader, wanted: int, text: str, items: str) -> Sequence[Value]:
    for length in (wanted, *range(1, _LONGEST_LIST + 1)):
        if found := attempt(partial(sequences, readers=[read] * length), text):
            return found
    raise Unreadable(f"it is not a list of {wanted} {items}")
