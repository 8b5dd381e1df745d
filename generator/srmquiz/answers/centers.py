"""The centers of all the clusters. Their order counts only if the student numbers them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, permutations
from typing import TypeAlias

from srmquiz.answers.kind import Context, Kind, NearMiss, Reading
from srmquiz.answers.lists import sequences, unwrapped
from srmquiz.answers.point import Coordinates, OnePoint, numbered
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.storage import Stored, restore_points
from srmquiz.exact.surd import Exact

Positions: TypeAlias = tuple[Coordinates, ...]

_INTRODUCTION = re.compile(r"^(?:the )?(?:new )?cent(?:ers|res|roids)(?: are(?: at)?| ?[:=])? ?")


class Unordered(Positions):
    """Centers that a student listed without saying which is which."""


@dataclass(frozen=True)
class Centers(Kind[Positions]):
    name = "centers"

    @cached_property
    def center(self) -> OnePoint:
        return OnePoint(self.places)

    def restore(self, stored: Stored) -> Positions:
        return restore_points(stored)

    def typed(self, value: Positions) -> str:
        return "; ".join(map(self.center.typed, value))

    def numbers(self, value: Positions) -> Sequence[Exact]:
        return list(chain(*value))

    def close(self, a: Positions, b: Positions, margin: int = 1) -> bool:
        return any(
            all(self.center.close(x, y, margin) for x, y in zip(order, b, strict=True))
            for order in _orders(a)
        )

    def near_miss(self, value: Positions, key: Positions) -> NearMiss | None:
        if self.close(Unordered(value), key):
            return NearMiss("misnumbered")
        pairings = (zip(chain(*order), chain(*key), strict=True) for order in _orders(value))
        return next(filter(None, map(self.center.coordinate.rounding_miss, pairings)), None)

    def read(self, text: str, context: Context[Positions]) -> Sequence[Reading[Positions]]:
        k = len(context.key)
        of_one = Context(context.key[0], context.labels, context.givens)

        def center(piece: str) -> list[Reading[tuple[int | None, Coordinates]]]:
            number, rest = numbered(piece)
            found = self.center.read_unnumbered(rest, of_one)
            return [Reading((number, each.value), each.plain) for each in found]

        found = sequences(unwrapped(_INTRODUCTION.sub("", text)), [center] * k)
        if not found:
            raise Unreadable(f"it does not give one position for each of the {k} clusters")
        return [Reading(_arranged(each.value), each.plain) for each in found]


def _orders(centers: Positions) -> Iterable[Positions]:
    return permutations(centers) if isinstance(centers, Unordered) else [centers]


def _arranged(centers: Sequence[tuple[int | None, Coordinates]]) -> Positions:
    by_number = dict(centers)
    if set(by_number) == {None}:
        return Unordered(center for _, center in centers)
    numbers = range(1, len(centers) + 1)
    if set(by_number) != set(numbers):
        raise Unreadable("its clusters are not numbered 1, 2, ...")
    return tuple(by_number[number] for number in numbers)
