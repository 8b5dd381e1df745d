"""One point, such as a center."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeAlias

from srmquiz.answers.kind import Context, Kind, NearMiss, Reading
from srmquiz.answers.lists import sequences, unwrapped
from srmquiz.answers.number import Number
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.storage import Stored, restore_point
from srmquiz.exact.surd import Exact

Coordinates: TypeAlias = tuple[Exact, ...]

_NUMBERED = re.compile(
    r"""
    (?:the[ ])? (?:c|m|mu|μ|cent(?:er|re|roid)|cluster) [ _]?(?P<number>\d)     # "center 2",
    (?:[ ]?(?:[=:]|->|is\b|at\b|-[ ])[ ]? | [ ](?=[\d(]) | (?=\())              # then its value
    """,
    re.VERBOSE,
)
_R_VECTOR = re.compile(r"\bc(?=\()")
_SAID_AGAIN = re.compile(r"(?<=\)) ?(?:=|or) ?(?=\()")


@dataclass(frozen=True)
class OnePoint(Kind[Coordinates]):
    name = "point"

    @cached_property
    def coordinate(self) -> Number:
        return Number(self.places)

    def restore(self, stored: Stored) -> Coordinates:
        return restore_point(stored)

    def typed(self, value: Coordinates) -> str:
        text = ", ".join(map(self.coordinate.typed, value))
        return f"({text})" if len(value) > 1 else text

    def numbers(self, value: Coordinates) -> Sequence[Exact]:
        return value

    def close(self, a: Coordinates, b: Coordinates, margin: int = 1) -> bool:
        return all(self.coordinate.close(x, y, margin) for x, y in zip(a, b, strict=True))

    def near_miss(self, value: Coordinates, key: Coordinates) -> NearMiss | None:
        return self.coordinate.rounding_miss(zip(value, key, strict=True))

    def read(self, text: str, context: Context[Coordinates]) -> Sequence[Reading[Coordinates]]:
        number, rest = numbered(text)
        asked = context.givens.get("cluster")
        if number and asked and number != asked:
            raise Unreadable(f"it is for cluster {number}, and cluster {asked} was asked for")
        return self.read_unnumbered(rest, context)

    def read_unnumbered(
        self, text: str, context: Context[Coordinates]
    ) -> Sequence[Reading[Coordinates]]:
        if len(context.key) == 1:
            found = self._coordinate(context, 0, unwrapped(text))
            return [Reading((each.value,), each.plain) for each in found]
        text = _R_VECTOR.sub("", text)
        text = text if text.startswith(("x", "y")) else context.labels.bare(text)
        readers = [partial(self._coordinate, context, axis) for axis in range(len(context.key))]
        sides = [sequences(unwrapped(side), readers) for side in _SAID_AGAIN.split(text)]
        if not all(sides):
            raise Unreadable(f"it is not a point with {len(context.key)} coordinates")
        return [reading for side in sides for reading in side]

    def _coordinate(
        self, context: Context[Coordinates], axis: int, text: str
    ) -> Sequence[Reading[Exact]]:
        if numbered(text)[0] or re.match(r"[a-z]+ ?\d ?[=:]", text):
            raise Unreadable("its label has a number that is not understood")
        text = re.sub(rf"^{'xyz'[axis]} ?[=:] ?", "", text)
        if re.match("[xyz] ?[=:]", text):
            raise Unreadable("its coordinates are not in order")
        labels = context.labels.without_prompt if len(context.key) > 1 else context.labels
        return self.coordinate.read(text, Context(context.key[axis], labels, context.givens))


def numbered(text: str) -> tuple[int | None, str]:
    """
    >>> numbered("c_2 = (1, 3)"), numbered("center 2.5")
    ((2, '(1, 3)'), (None, 'center 2.5'))
    """
    found = _NUMBERED.match(text.strip())
    return (int(found["number"]), text.strip()[found.end() :]) if found else (None, text.strip())
