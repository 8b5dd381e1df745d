"""A number among others that are spread as keys are spread.

A guesser learns how large keys tend to be, and mistakes tend to be larger or smaller. So the wrong
options start as the keys of other data sets, which no guesser can tell from this one's. Each then
gives way to a mistake's result of about its size, and one that finds none stays as a slip.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Generic, TypeVar

from srmquiz.answers.kind import Kind
from srmquiz.answers.number import Number
from srmquiz.authoring.topic import APART, Aim, ChoiceDraft, PartDraft
from srmquiz.exact.surd import Exact, in_units
from srmquiz.quiz.model import LETTERS

V = TypeVar("V")
_REACH = Fraction(5, 4)
"""The greatest ratio between a decoy and the result that takes its place."""


class Decoys(Generic[V]):
    """They are the keys of the data sets just passed over. Several numbers go by their first."""

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        by_size: dict[Exact, V] = {}

        def sizes(values: Iterable[V]) -> list[Exact]:
            sized = [(part.quantity.kind.numbers(value)[0], value) for value in values]
            return [size for size, value in sized if by_size.setdefault(size, value) == value]

        def results() -> tuple[list[Exact], list[Exact]]:
            favoured, others = part.offered(aim)
            return sizes(favoured), sizes(others)

        (key,) = sizes([part.value])
        chosen = among_decoys(
            Number((part.quantity.fields or [part.quantity])[0].kind.places),
            key,
            aim.place,
            sizes(aim.earlier_keys[1 - len(LETTERS) :]),
            results,
            lambda size: part.plausible(by_size[size]),
            len(LETTERS),
        )
        return None if chosen is None else [part.explained(by_size[size], aim) for size in chosen]


def among_decoys(
    kind: Kind[Exact],
    key: Exact,
    place: int,
    decoys: Sequence[Exact],
    results: Callable[[], tuple[list[Exact], list[Exact]]],
    plausible: Callable[[Exact], bool],
    count: int,
) -> list[Exact] | None:
    """`count` ascending values with the key at its place, if the decoys put it there.

    `results` gives those of the favoured mistakes and those of the others. It is slow.
    """
    if len(decoys) != count - 1 or sum(decoy < key for decoy in decoys) != place:
        return None
    favoured, others = results()
    chosen, left = [key], list(decoys)

    def is_clear(value: Exact) -> bool:
        return plausible(value) and not any(kind.close(value, each, APART) for each in chosen)

    def swap_in(values: list[Exact]) -> None:
        open_to = [(decoy, _size(decoy), decoy < key) for decoy in left]
        top, bottom = _REACH.as_integer_ratio()
        swaps = sorted(
            (_ratio(size, wanted), index, value)
            for value, size in zip(values, map(_size, values), strict=True)
            for index, (_, wanted, is_below) in enumerate(open_to)
            if max(size, wanted) * bottom <= min(size, wanted) * top and (value < key) == is_below
        )
        swapped = set()
        for _, index, value in swaps:
            if index not in swapped and is_clear(value):
                chosen.append(value)
                left.remove(open_to[index][0])
                swapped.add(index)

    swap_in(favoured)
    has_room = any((result < key) == (decoy < key) for result in favoured for decoy in decoys)
    if has_room and len(chosen) == 1:
        return None
    swap_in(others)
    for decoy in left:
        if not is_clear(decoy):
            return None
        chosen.append(decoy)
    return sorted(chosen)


def _size(value: Exact) -> int:
    return max(abs(in_units(value, 4)), 1)


def _ratio(a: int, b: int) -> Fraction:
    return Fraction(max(a, b), min(a, b))
