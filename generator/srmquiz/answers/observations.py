"""Some of the observations: by name (x3), by value, or by position."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import convert

from srmquiz.answers.kind import Context, Kind, Reading
from srmquiz.answers.labels import words_in
from srmquiz.answers.lists import unwrapped
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.printing import exact_decimal
from srmquiz.exact.storage import Stored, restore_points
from srmquiz.exact.surd import Exact

NOTHING = re.compile(r"(?:none|no one|nothing|neither|no|nil)\b|∅|\{ ?\}")
_NAMED = re.compile(r"\b(?:x|obs(?:ervations?)?|points?)[ _]?(?=\d)")
_SPAN = re.compile(r"x(?P<first>\d\d?) *(?:-|to|through|,? ?\.\.\.,?) *x(?P<last>\d\d?)")
_DESTINATION = re.compile(r"\(?(?:from cluster \d )?(?:to|into|->|→) (?:cluster |c)\d\)?")
_NUMBER = r"-?\d+(?:\.\d+)?"
_ITEM = re.compile(rf"x\d+|\( ?{_NUMBER} {_NUMBER} ?\)|{_NUMBER}|[^ ]")


@dataclass(frozen=True)
class Observations(Kind[tuple[int, ...]]):
    name = "observations"

    def restore(self, stored: Stored) -> tuple[int, ...]:
        return convert(stored, tuple[int, ...])

    def typed(self, value: tuple[int, ...]) -> str:
        return ", ".join(f"x{number}" for number in value) or "none"

    def read(
        self, text: str, context: Context[tuple[int, ...]]
    ) -> Sequence[Reading[tuple[int, ...]]]:
        text = _DESTINATION.sub("", context.labels.split(text)[1])
        nothing = NOTHING.match(text)
        if nothing and not re.search(r"\d", text) and context.labels.knows(text[nothing.end() :]):
            return [Reading((), plain=True)]
        found = groups_named([text], context)
        if not found:
            raise Unreadable("it does not name observations of this question")
        return [Reading(tuple(sorted(set(each.value[0]))), each.plain) for each in found]


def groups_named(pieces: Sequence[str], context: Context[object]) -> list[Reading[list[list[int]]]]:
    """The observations in each piece. Bare numbers are all values or all positions."""
    points = restore_points(context.givens.get("points", []))
    named = [_SPAN.sub(_spelt_out, _NAMED.sub(" x", piece)) for piece in pieces]
    # A matrix or a dendrogram gives no coordinates, only how many observations there are.
    count = len(points) or convert(context.givens.get("observations", 0), int)
    words = [word for piece in named for word in words_in(piece) if word != "x"]
    if not count or not context.labels.knows(" ".join(words)):
        return []
    items = [_items(piece, dim=len(points[0]) if points else 1) for piece in named]
    numbers = range(1, count + 1)
    by_name = {f"x{number}": number for number in numbers}
    by_position = {str(number): number for number in numbers}
    by_value = {_spelt(point): number for number, point in enumerate(points, 1)}
    listed = {item for group in items for item in group}
    has_values = points and not _NAMED.search(" ".join(pieces))
    senses = [by_position, by_value] if has_values else [by_position]
    is_plain = not points or listed <= set(by_name)
    return [
        Reading([[meaning[item] for item in group] for group in items], is_plain)
        for meaning in (by_name | sense for sense in senses)
        if all(items) and listed <= set(meaning)
    ]


def _spelt_out(span: re.Match[str]) -> str:
    first, last = int(span["first"]), int(span["last"])
    return " ".join(f"x{n}" for n in range(first, last + 1)) if first < last else span[0]


def _items(text: str, dim: int) -> list[str]:
    text = " ".join(re.sub(r"\b[a-z]+\b|[,;&{}\[\]]", " ", text).split())
    if dim == 1 or "x" in text:
        text = unwrapped(text)
    return [re.sub(r"\.0+\b|(?<=\() | (?=\))", "", item) for item in _ITEM.findall(text)]


def _spelt(point: Sequence[Exact]) -> str:
    text = " ".join(str(exact_decimal(x)) for x in point)
    return text if len(point) == 1 else f"({text})"
