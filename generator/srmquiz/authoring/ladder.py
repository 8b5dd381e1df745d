"""Decoys that were fixed before the data were sought, so that they cannot depend on the key.

`Decoys` takes new ones with each data set. Where one mistake must be on offer, those that leave
room for it survive, and the room shows where the key is.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from srmquiz.answers.number import Number
from srmquiz.authoring.decoys import among_decoys
from srmquiz.authoring.topic import Aim, ChoiceDraft, PartDraft
from srmquiz.exact.surd import Exact
from srmquiz.quiz.model import LETTERS

V = TypeVar("V")
_LEAST_RATIO = Fraction(11, 10)


@dataclass(frozen=True)
class Ladder(Generic[V]):
    """An answer of several numbers is placed by its first."""

    decoys: Sequence[V]
    """Four keys of other data. With none, the keys of the data sets just passed over serve."""
    fewest_named: int = 2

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
            sizes(self.decoys or aim.earlier_keys[1 - len(LETTERS) :]),
            results,
            lambda size: part.plausible(by_size[size]),
            len(LETTERS),
            _LEAST_RATIO,
        )
        options = [part.explained(by_size[size], aim) for size in chosen or ()]
        return options if sum(bool(each.wrongs) for each in options) >= self.fewest_named else None
