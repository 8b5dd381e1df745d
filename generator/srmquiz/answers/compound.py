"""Several answers in one part, all of which must be right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations
from typing import TypeAlias

from srmquiz.answers.kind import Context, Kind, NearMiss, Reading
from srmquiz.answers.lists import sequences, unwrapped
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.storage import Stored, stored_items
from srmquiz.exact.surd import Exact

Values: TypeAlias = tuple[object, ...]

_SAID_OF_TWO = re.compile(r"\b(?P<which>both|neither)\b:? ?(?P<what>[^;,]*)$")


@dataclass(frozen=True)
class Compound(Kind[Values]):
    name = "compound"
    fields: tuple[Kind[object], ...] = ()

    def restore(self, stored: Stored) -> Values:
        items = zip(self.fields, stored_items(stored), strict=True)
        return tuple(field.restore(item) for field, item in items)

    def typed(self, value: Values) -> str:
        return "; ".join(field.typed(item) for field, item in zip(self.fields, value, strict=True))

    def close(self, a: Values, b: Values, margin: int = 1) -> bool:
        return all(field.close(x, y, margin) for field, x, y in zip(self.fields, a, b, strict=True))

    def numbers(self, value: Values) -> Sequence[Exact]:
        fields = zip(self.fields, value, strict=True)
        return [number for field, item in fields for number in field.numbers(item)]

    def near_miss(self, value: Values, key: Values) -> NearMiss | None:
        fields = zip(self.fields, value, key, strict=True)
        misses = [field.near_miss(x, y) for field, x, y in fields if not field.close(x, y)]
        return misses[0] if misses and all(misses) else None

    def read(self, text: str, context: Context[Values]) -> Sequence[Reading[Values]]:
        """In the order asked, or else in the first other order that its labels and kinds allow."""
        text = unwrapped(text)
        if self.fields[-1] == self.fields[-2]:
            text = _SAID_OF_TWO.sub(_said_twice, text)
        orders = self._in_each_order(text, context)
        found = next(orders, None)
        if found is None:
            raise Unreadable(f"it does not clearly give the {len(self.fields)} answers asked for")
        is_right = self.close(found[0].value, context.key)
        if not is_right and len(set(self.fields)) == len(self.fields):
            # A count and a sum of squares the other way round may well be meant rightly.
            swapped = (reading.value for order in orders for reading in order)
            if any(self.close(value, context.key) for value in swapped):
                return [Reading(reading.value, plain=False) for reading in found]
        return found

    def _in_each_order(
        self, text: str, context: Context[Values]
    ) -> Iterator[list[Reading[Values]]]:
        readers = [
            partial(field.read, context=Context(key, labels, context.givens))
            for field, key, labels in zip(
                self.fields, context.key, context.labels.fields, strict=True
            )
        ]
        for order in permutations(range(len(readers))):
            places = [order.index(field) for field in range(len(order))]
            if found := sequences(text, [readers[field] for field in order]):
                yield [Reading(tuple(r.value[at] for at in places), r.plain) for r in found]


def _said_twice(found: re.Match[str]) -> str:
    each = found["what"] if found["which"] == "both" else f"not {found['what']}"
    return f"{each}; {each}"
