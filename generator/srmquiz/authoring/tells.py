"""What a guesser can see in five options without doing any work."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from srmquiz.answers.clusters import groups
from srmquiz.answers.kinds import AnswerSpec
from srmquiz.exact.surd import in_units


class Look(NamedTuple):
    """A value as it is printed."""

    decimals: tuple[int, ...]
    """In units of their last place."""
    rest: tuple[Hashable, ...]
    order: tuple[int, ...]
    """What ascending options are sorted by: decimals first, then counts and labels."""
    fields: tuple["Look", ...] = ()

    def is_near(self, other: "Look", units: int) -> bool:
        """Alike but for a few units, or one part in a hundred, in the decimals."""
        if self.rest != other.rest:
            return False
        for a, b in zip(self.decimals, other.decimals, strict=True):
            if abs(a - b) > max(units, a // 100):
                return False
        return True


def look(quantity: AnswerSpec, value: Any) -> Look:
    if quantity.kind == "compound":
        fields = tuple(map(look, quantity.fields, value))
        decimals = tuple(number for field in fields for number in field.decimals)
        counts = tuple(number for field in fields if not field.decimals for number in field.order)
        return Look(decimals, tuple(field.rest for field in fields), decimals + counts, fields)
    if quantity.kind == "clusters":
        return Look((), tuple(map(tuple, groups(value))), tuple(value))
    if quantity.kind not in ("number", "point", "centers"):
        return Look((), (value,), ())
    numbers = _units(value, quantity.places or 0)
    return Look(numbers, (), numbers) if quantity.places else Look((), numbers, numbers)


def _units(value: Any, places: int) -> tuple[int, ...]:
    if isinstance(value, tuple):
        return tuple(number for item in value for number in _units(item, places))
    return (in_units(value, places),)


class Text(NamedTuple):
    length: int
    words: frozenset[Hashable]
    clauses: frozenset[Hashable]
    numbers: tuple[int, ...]


@lru_cache(maxsize=4096)
def text_of(printed: str) -> Text:
    words = frozenset(re.findall(r"[\w.]+", printed.lower()))
    clauses = frozenset(enumerate(re.split("[;,] | and ", printed)))
    numbers = tuple(
        int(number.replace(".", "")) for number in re.findall(r"\b[0-9][0-9.]*", printed)
    )
    return Text(len(printed), words, clauses, numbers)


def shares(options: Sequence[frozenset[Hashable]]) -> list[int]:
    """How much each option has in common with the others."""
    holders = Counter(chain.from_iterable(options))
    return [sum(map(holders.__getitem__, mine)) - len(mine) for mine in options]


def centrality(numbers: Sequence[int]) -> list[int]:
    """Greatest for the number nearest the mean."""
    whole = sum(numbers)
    return [-abs(len(numbers) * number - whole) for number in numbers]
