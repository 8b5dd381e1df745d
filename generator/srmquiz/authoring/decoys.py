"""A number among others that are spread as keys are spread.

A guesser learns how large keys tend to be, and mistakes tend to be larger or smaller. So the wrong
options start as the keys of other data sets, which no guesser can tell from this one's. Each then
gives way to a mistake's result of about its size, and one that finds none stays as a slip.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from srmquiz.answers.kind import Kind
from srmquiz.authoring.topic import APART, Aim, ChoiceDraft, PartDraft
from srmquiz.exact.surd import Exact, in_units
from srmquiz.quiz.model import LETTERS

_ABOUT_ITS_SIZE = Fraction(5, 4)
"""The greatest ratio between a decoy and the result that takes its place."""


@dataclass(frozen=True)
class Decoys:
    fewest_named: int = 2

    def options(self, part: PartDraft[Exact], aim: Aim[Exact]) -> list[ChoiceDraft[Exact]] | None:
        values = among_decoys(
            part.quantity.kind,
            part.value,
            aim.place,
            aim.earlier_keys[1 - len(LETTERS) :],
            lambda: part.offered(aim),
            part.plausible,
            len(LETTERS),
        )
        options = [part.explained(value, aim) for value in values or ()]
        return options if sum(bool(each.wrongs) for each in options) >= self.fewest_named else None


def among_decoys(
    kind: Kind[Exact],
    key: Exact,
    place: int,
    decoys: Sequence[Exact],
    results: Callable[[], tuple[list[Exact], list[Exact]]],
    plausible: Callable[[Exact], bool],
    count: int,
    least_ratio: Fraction = Fraction(1),
) -> list[Exact] | None:
    """`count` ascending values with the key at its place, if the decoys put it there.

    `results` gives those of the favoured mistakes and those of the others. It is slow.
    `least_ratio` holds between any two values, since mistakes tend to crowd around the key.
    """
    if len(decoys) != count - 1 or sum(decoy < key for decoy in decoys) != place:
        return None
    favoured, others = results()
    chosen = [key]

    def is_clear(value: Exact) -> bool:
        return plausible(value) and not any(
            kind.close(value, each, APART) or _ratio(value, each) < least_ratio for each in chosen
        )

    swaps = sorted(
        (result not in favoured, ratio, index, result)
        for result in favoured + others
        for index, decoy in enumerate(decoys)
        if (result < key) == (decoy < key) and (ratio := _ratio(result, decoy)) <= _ABOUT_ITS_SIZE
    )
    swapped = set()
    for _, _, index, result in swaps:
        if index not in swapped and is_clear(result):
            chosen.append(result)
            swapped.add(index)
    has_room = any((result < key) == (decoy < key) for result in favoured for decoy in decoys)
    if has_room and not any(result in chosen for result in favoured if result != key):
        return None
    for decoy in (decoy for index, decoy in enumerate(decoys) if index not in swapped):
        if not is_clear(decoy):
            return None
        chosen.append(decoy)
    return sorted(chosen)


def _ratio(a: Exact, b: Exact) -> Fraction:
    small, large = sorted(max(abs(in_units(each, 4)), 1) for each in (a, b))
    return Fraction(large, small)
