"""A number among the results of four mistakes that were chosen while its data were sought."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, TypeVar

from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Aim, ChoiceDraft, PartDraft
from srmquiz.exact.surd import in_units

V = TypeVar("V")
_PLACES = 5


@dataclass(frozen=True)
class Proposed(Generic[V]):
    """The sampler has settled the key's place. An answer of several numbers goes by its first."""

    sizes: Sequence[Fraction]
    """Estimates, in ascending order. Data on which no mistake bears one out are passed over."""

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        numbers = part.quantity.kind.numbers
        results = [(in_units(numbers(each.value)[0], _PLACES), each.value) for each in part.telling]
        values = []
        for wanted in (in_units(size, _PLACES) for size in self.sizes):
            near = (value for size, value in results if abs(size - wanted) <= 1)
            if (value := next(filter(part.plausible, near), None)) is None:
                return None
            values.append(value)
        place = sum(size < numbers(part.value)[0] for size in self.sizes)
        values.insert(place, part.value)
        return Frame(values).options(part, replace(aim, place=place))
