"""Clues in the numbers that options print. Every array has a row for each part."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.audit.glances import Glance
from srmquiz.quiz.model import LETTERS

Floats: TypeAlias = NDArray[np.float64]
Clues: TypeAlias = Iterator[tuple[str, Floats]]
"""Named arrays, with a value for each option of each part. NaN is "does not apply"."""

NUMBER = re.compile(
    r"""
    (?P<minus> [−-] )?                                # a sign
    (?P<digits> [0-9]+ (?: \. (?P<places> [0-9]+ ) )? )  # a whole number or a decimal
    (?: / (?P<denominator> [1-9][0-9]* ) )?           # or a fraction
    """,
    re.VERBOSE,
)
_FIELDS = {"first": 0, "second": 1, "last": -1}
_OTHERS = np.array([[j for j in range(len(LETTERS)) if j != i] for i in range(len(LETTERS))])
_PAIRS = np.array(list(combinations(range(len(LETTERS) - 1), 2))).T
_DENOMINATORS = np.arange(1, 37)
_FLOAT_ERROR = 1e-9


@dataclass(frozen=True)
class Numbers:
    values: Floats
    slack: Floats
    """How far rounding may have moved each."""

    def are(self, values: Floats, slack: Floats) -> Floats:
        """How many of the candidates along the last axis each of these could be."""
        is_near = abs(self.values[..., None] - values) <= self.slack[..., None] + slack
        return np.asarray(is_near.sum(axis=-1), float)


@lru_cache(maxsize=4096)
def numbers_in(text: str) -> list[tuple[float, float]]:
    """Each with the most that rounding may have moved it.

    >>> [value for value, _ in numbers_in("(−1.5, 3/4)")]
    [-1.5, 0.75]
    """
    found = []
    for match in NUMBER.finditer(text):
        size = float(match["digits"]) / float(match["denominator"] or 1)
        places = len(match["places"] or "")
        slack = 0.5 / 10**places if places > 1 else 0
        found.append((-size if match["minus"] else size, slack + _FLOAT_ERROR))
    return found


def number_clues(parts: Sequence[Glance]) -> Clues:
    points = np.array([part.points or np.nan for part in parts])[:, None, None]
    most = max(len(numbers_in(text)) for part in parts for text in part.options)
    for name, index in list(_FIELDS.items())[:most]:
        own = _field([part.options for part in parts], index)
        others = Numbers(own.values[:, _OTHERS], own.slack[:, _OTHERS])
        clues = [
            *_size(own),
            *_position(own.values, others.values),
            *_relations("another", own, others, points),
            *_from_two(own, others),
            *_outside(own, parts, points),
        ]
        for clue, values in clues:
            yield f"{name} number: {clue}", np.where(np.isnan(own.values), np.nan, values)
    if most > 1:
        first, last = (_field([part.options for part in parts], i).values for i in (0, -1))
        for name, values in (("last less first", last - first), ("first plus last", first + last)):
            yield name, values
            for clue, found in _position(values, values[:, _OTHERS]):
                yield f"{name}: {clue}", found


def _field(texts: Sequence[Sequence[str]], index: int) -> Numbers:
    """One number from each text."""
    table = np.full((len(texts), len(LETTERS), 2), np.nan)
    for row, options in zip(table, texts, strict=True):
        for place, numbers in enumerate(map(numbers_in, options)):
            if len(numbers) > max(index, 0):
                row[place] = numbers[index]
    return Numbers(table[..., 0], table[..., 1])


def _size(own: Numbers) -> Clues:
    yield "value", own.values
    yield "log size", np.log(abs(own.values) + 0.001)
    yield "decimal part", own.values % 1
    square = Numbers(own.values**2, 2 * abs(own.values) * own.slack + _FLOAT_ERROR)
    for name, numbers in (("denominator", own), ("denominator of its square", square)):
        scaled = numbers.values[..., None] * _DENOMINATORS
        fits = abs(scaled - scaled.round()) <= numbers.slack[..., None] * _DENOMINATORS
        least = np.where(fits, _DENOMINATORS, 99.0).min(axis=-1)
        yield name, least
        yield f"{name}, rank", (least[:, _OTHERS] < least[..., None]).sum(axis=-1)
        yield f"{name}, shared", (least[:, _OTHERS] == least[..., None]).sum(axis=-1)


def _position(values: Floats, others: Floats) -> Clues:
    gaps = others - values[..., None]
    low, high = np.fmin.reduce(values, axis=1)[:, None], np.fmax.reduce(values, axis=1)[:, None]
    spread = high - low + _FLOAT_ERROR
    yield "options below", (gaps < 0).sum(axis=-1)
    yield "options above", (gaps > 0).sum(axis=-1)
    yield "options that agree", (gaps == 0).sum(axis=-1)
    yield "place in the spread", (values - low) / spread
    below = np.fmin.reduce(np.where(gaps < 0, -gaps, np.nan), axis=-1)
    above = np.fmin.reduce(np.where(gaps > 0, gaps, np.nan), axis=-1)
    for name, gap in (("below", below), ("above", above), ("nearest", np.fmin(below, above))):
        yield f"gap {name}", gap
        yield f"gap {name}, of the spread", gap / spread
        yield f"gap {name}, of its size", gap / (abs(values) + 0.001)
    for name, distance in (
        ("distance from the others", np.nansum(abs(gaps), axis=-1)),
        ("distance from their mean", abs(np.nansum(gaps, axis=-1))),
    ):
        yield name, distance / spread
        yield f"{name}, rank", (distance[:, _OTHERS] < distance[..., None]).sum(axis=-1)


def _relations(whose: str, own: Numbers, others: Numbers, points: Floats) -> Clues:
    values, slack = others.values, others.slack
    found = {}
    for name, factor in (("2", 2), ("3", 3), ("4", 4), ("n", points)):
        found[f"{name} times"] = own.are(values * factor, slack * factor)
        found[f"1/{name} of"] = own.are(values / factor, slack / factor)
    found["the square of"] = own.are(values**2, 2 * abs(values) * slack)
    found["the root of"] = own.are(np.sqrt(abs(values)), slack)
    found["the complement of"] = own.are(1 - values, slack)
    found["1 above"] = own.are(values + 1, slack)
    found["1 below"] = own.are(values - 1, slack)
    found["related to"] = np.sum(list(found.values()), axis=0)
    for name, count in found.items():
        yield f"is {name} {whose}", count
    related = found["related to"]
    yield f"lead in relations to {whose}", related - related[:, _OTHERS].max(axis=-1)


def _from_two(own: Numbers, others: Numbers) -> Clues:
    one, other = (others.values[..., side] for side in _PAIRS)
    slack = others.slack[..., _PAIRS[0]] + others.slack[..., _PAIRS[1]]
    yield "is the sum of two", own.are(one + other, slack)
    yield "is the difference of two", own.are(abs(one - other), slack)
    yield "is the mean of two", own.are((one + other) / 2, slack / 2)


def _outside(own: Numbers, parts: Sequence[Glance], points: Floats) -> Clues:
    """Against the numbers in the prompt, and in each other part's options."""
    sources = {"a number in the prompt": [part.prompt for part in parts]}
    for index in range(max(len(part.other_options) for part in parts)):
        sources[f"a number in other part {index + 1}"] = [
            " ".join(part.other_options[index]) if index < len(part.other_options) else ""
            for part in parts
        ]
    for whose, texts in sources.items():
        pool = _pool(texts)
        yield f"is {whose}", own.are(pool.values, pool.slack)
        yield f"exceeds {whose}", (own.values[..., None] > pool.values).sum(axis=-1)
        yield f"distance to {whose}", np.fmin.reduce(abs(own.values[..., None] - pool.values), -1)
        *_, related, lead = _relations(whose, own, pool, points)
        yield from (related, lead)


def _pool(texts: Sequence[str]) -> Numbers:
    """All the numbers in each text, shaped to be held against every option."""
    rows = list(map(numbers_in, texts))
    table = np.full((len(rows), 1, max(1, *map(len, rows)), 2), np.nan)
    for row, numbers in zip(table, rows, strict=True):
        if numbers:
            row[0, : len(numbers)] = numbers
    return Numbers(table[..., 0], table[..., 1])
