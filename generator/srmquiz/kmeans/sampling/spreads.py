"""Five ranges laid over the keys that some data could have, and then data for the key's range."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from math import floor
from typing import TypeVar

from srmquiz.authoring.ranges import Ranges, ends_from, round_width
from srmquiz.authoring.topic import Draw
from srmquiz.quiz.model import LETTERS

T = TypeVar("T")
_FOR_THE_SPREAD, _MOST = 30, 150


def in_the_keys_range(
    draw: Draw, candidates: Iterator[tuple[float, T]]
) -> Iterator[tuple[T, Ranges]]:
    """Each candidate comes with a rough key. That only proposes: `Ranges` tests the exact one."""
    first = list(islice(candidates, _FOR_THE_SPREAD))
    keys = sorted(key for key, _ in first)
    low, high = (Fraction(keys[len(keys) * percent // 100]) for percent in (5, 85))
    width = round_width((high - low) / (len(LETTERS) + 1))
    ends = ends_from(max(floor(low / width), 1) * width, width)
    yield from among(ends, draw, chain(first, islice(candidates, _MOST)))


def among(
    ends: Sequence[Fraction], draw: Draw, candidates: Iterable[tuple[float, T]]
) -> Iterator[tuple[T, Ranges]]:
    """The same, for ranges that are already laid out."""
    least, most = map(float, ends[draw.places[0] :][:2])
    margin = (most - least) / 10
    for key, candidate in candidates:
        if least + margin <= key <= most - margin:
            yield candidate, Ranges(ends=ends)
