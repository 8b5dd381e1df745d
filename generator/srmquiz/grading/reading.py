"""Reads a typed answer as the kind that its part expects. Marking it is another matter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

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
    cluster: int | None = None
    """The one whose center is asked for."""
    sought: bool = True
    """Whether true statements are asked for, or false."""


def cleaned(given: str) -> str:
    """Tidied, and without the quotes, full stop or spreadsheet guard around it."""
    if len(given) > limits.ANSWER_CHARACTERS:
        raise Unreadable(f"it is longer than {limits.ANSWER_CHARACTERS} characters")
    if re.search(r"(?<![\d.])\d+·\d+(?![\d.])", given):
        raise Unreadable("its raised dot may be a decimal point or a multiplication")
    text = tidy(re.sub(r"[,;]?\s*\n\s*", "; ", given.strip()).replace("**", "^").strip("^"))
    text = re.sub(
        r"^(?:answer|ans)\b ?(?::?- |[:=]|\. |is)? ?", "", re.sub('["`]', "", text).strip("' ")
    )
    return re.sub(r"(?<!\.)\.$", "", text).strip("'\",; ")


def readings(quantity: Quantity, context: Context, given: str) -> Sequence[Value]:
    """Every value that the answer could mean: at least one, or it raises Unreadable."""
    text = cleaned(given)
    if DATE.fullmatch(text):
        raise Unreadable("it is a date or a time, which a spreadsheet probably made of the answer")
    return _read(quantity, context, text)


def _read(quantity: Quantity, context: Context, text: str) -> Sequence[Value]:
    match quantity.kind:
        case "number":
            return numbers_in(text) if quantity.places else _count(text)
        case "point":
            other = re.fullmatch(r"c(?:ent(?:er|re))?[ _]?(\d) ?", without_label(text.strip())[0])
            if other and context.cluster not in (None, int(other[1])):
                raise Unreadable(
                    f"it gives center {other[1]}, and center {context.cluster} was asked for"
                )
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
            return words.statements_in(text, context.sought)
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
    """Fields are read in the order asked, or in another where their words name them."""
    fields = quantity.fields

    def read(index: int, out_of_place: bool, piece: str) -> Sequence[Value]:
        named = words.fields_named(piece, fields)
        # A label that we do not know may well say that two numbers are the other way round.
        has_rival = sum(field.kind == fields[index].kind for field in fields) > 1
        unknown = has_rival and re.search("[a-z]", without_label(piece.strip())[0])
        if index not in named and (named or out_of_place or unknown):
            raise Unreadable("its labels do not match the answers asked for")
        return _read(fields[index], replace(context, key=context.key[index]), piece)

    for order in permutations(range(len(fields))):
        readers: list[Reader] = [
            partial(read, index, index != at) for at, index in enumerate(order)
        ]
        if found := attempt(partial(sequences, readers=readers), unwrapped(text)):
            return [tuple(values[order.index(i)] for i in range(len(fields))) for values in found]
    raise Unreadable(f"it does not give the {len(fields)} answers asked for, in order")


def _count(text: str) -> Sequence[Value]:
    if "/" in text:
        raise Unreadable("it is a fraction where a count is wanted")
    return numbers_in(re.sub(r" (?:out )?of (?:the )?(?:\d+|six)\b", "", text))


def _point(dim: int, text: str) -> Sequence[Value]:
    if dim == 1:
        return [(value,) for value in numbers_in(text)]
    sides = re.split(r"(?<=\)) ?= ?(?=\()", without_label(text.strip())[1])
    found = [sequences(unwrapped(side), [numbers_in] * dim) for side in sides]
    if not all(found):
        raise Unreadable(f"it is not a point with {dim} coordinates")
    y_first = re.search(r"\by ?[=:].*\bx ?[=:]", text)
    return [point[::-1] if y_first else point for side in found for point in side]


def _centers(k: int, dim: int, text: str) -> list[Value]:
    def center(piece: str) -> list[Value]:
        number = re.search(r"\d+", without_label(piece.strip())[0])
        return [(number and int(number[0]), point) for point in _point(dim, piece)]

    text = re.sub(r"^(?:the )?cent(?:ers|res|roids)(?: are| ?[:=])? ?", "", text)
    found = []
    for listed in _any_length(center, k, unwrapped(text)):
        numbers = [number for number, _ in listed]
        if len(listed) < k and re.search(" [-/] ", text):
            raise Unreadable("a dash or a slash in it may separate centers, or be arithmetic")
        if set(numbers) == set(range(1, len(listed) + 1)):
            found.append(tuple(point for _, point in sorted(listed, key=lambda pair: pair[0])))
        elif any(numbers):
            raise Unreadable("its centers are not numbered 1, 2, ...")
        else:
            found.append(Unordered(point for _, point in listed))
    return found


def _any_length(read: Reader, wanted: int, text: str) -> Sequence[Value]:
    """A list of another length is read too, so that it is wrong rather than unreadable."""
    for length in (wanted, *range(1, _LONGEST_LIST + 1)):
        if found := attempt(partial(sequences, readers=[read] * length), text):
            return found
    raise Unreadable(f"it is not a list of {wanted} centers")
