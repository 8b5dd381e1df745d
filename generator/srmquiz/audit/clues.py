"""Turns parts into a table for a guesser: a row for each option, and a column for each clue."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from srmquiz.audit.glances import Glance
from srmquiz.audit.number_clues import NUMBER, Clues, Floats, number_clues, numbers_in
from srmquiz.quiz.model import LETTERS

_WORD = re.compile(r"[^\W\d]+|[<>≤≥=√]")
_BETWEEN_FIELDS = re.compile(r"[;,:] | and | but ")
_BETWEEN_CLAUSES = re.compile(r"[;:] |(?<=[)}]),? ")
_MOST_WORDS = 60
_LEAST_SHARE = 0.02
"""A word in fewer rows than this, or missing from fewer, gets no column."""


@dataclass(frozen=True)
class ClueTable:
    names: list[str]
    values: Floats
    """By part, option and clue."""


def clue_table(parts: Sequence[Glance]) -> ClueTable:
    """It is never told the keys."""
    shape = (len(parts), len(LETTERS))
    columns: dict[bytes, tuple[str, Floats]] = {}
    for name, values in (*_setting(parts), *number_clues(parts), *_text_clues(parts)):
        column = np.broadcast_to(values, shape).astype(float).round(6)
        # Below every real value, so that one cut sets the missing apart.
        column[np.isnan(column)] = np.fmin.reduce(column, axis=None, initial=0) - 1
        if column.min() < column.max():
            columns.setdefault(column.tobytes(), (name, column))
    names, arrays = zip(*columns.values(), strict=True)
    return ClueTable(list(names), np.stack(arrays, axis=-1))


def _setting(parts: Sequence[Glance]) -> Clues:
    yield "letter", np.arange(len(LETTERS), dtype=float)
    yield "observations", np.array([[part.points] for part in parts], float)
    yield from _bag("form", [[{part.form}] for part in parts], least_share=0)
    yield from _bag("difficulty", [[{part.difficulty}] for part in parts])
    yield from _bag("prompt has", [[_words(part.prompt)] for part in parts])
    for name, index in (("first", 0), ("last", -1)):
        found = [numbers_in(part.prompt) or [(np.nan, 0)] for part in parts]
        yield f"{name} number in the prompt", np.array([[each[index][0]] for each in found])


def _text_clues(parts: Sequence[Glance]) -> Clues:
    columns: dict[str, Floats] = defaultdict(lambda: np.zeros((len(parts), len(LETTERS))))
    for row, part in enumerate(parts):
        for name, counts in _counts(part):
            columns[name][row] = counts
    for name, column in columns.items():
        yield name, column
        yield f"{name}, less the most", column - column.max(axis=1, keepdims=True)
        yield f"{name}, less the least", column - column.min(axis=1, keepdims=True)
    yield from _bag("option has", [list(map(_words, part.options)) for part in parts])
    yield from _bag("option is", [[{text} for text in part.options] for part in parts])
    yield from _bag("some option is", [[set(part.options)] for part in parts])


def _counts(part: Glance) -> Iterator[tuple[str, list[int]]]:
    yield "length", list(map(len, part.options))
    yield "numbers", [len(numbers_in(text)) for text in part.options]
    yield "words of the prompt", [len(_words(text) & _words(part.prompt)) for text in part.options]
    pieces = list(map(_pieces, part.options))
    for kind in pieces[0]:
        own = [each[kind] for each in pieces]
        uses = Counter(piece for each in own for piece in each)
        yield f"{kind} shared", [sum(uses[piece] - 1 for piece in each) for each in own]
        yield f"{kind} of its own", [sum(uses[piece] == 1 for piece in each) for each in own]
        if part.other_options:
            texts = [text for options in part.other_options for text in options]
            uses = Counter(piece for text in texts for piece in _pieces(text)[kind])
            yield f"{kind} in other parts", [sum(uses[piece] for piece in each) for each in own]
    fields = [_BETWEEN_FIELDS.split(text) for text in part.options]
    for index in (0, 1, 2, -1):
        values = [each[index] if index < len(each) else "" for each in fields]
        name = "the last field" if index < 0 else f"field {index + 1}"
        yield f"options that agree on {name}", list(map(values.count, values))


@lru_cache(maxsize=4096)
def _pieces(text: str) -> dict[str, set[str]]:
    numbers = [match[0] for match in NUMBER.finditer(text)]
    return {
        "words": _words(text),
        "numbers": set(numbers),
        "numbers in place": {f"{index} {number}" for index, number in enumerate(numbers)},
        "fields": {f"{index} {field}" for index, field in enumerate(_BETWEEN_FIELDS.split(text))},
        "clauses": set(_BETWEEN_CLAUSES.split(text)),
    }


@lru_cache(maxsize=4096)
def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def _bag(name: str, rows: list[list[set[str]]], least_share: float = _LEAST_SHARE) -> Clues:
    """A column for each of the words that divide the rows most evenly."""
    cells = [cell for row in rows for cell in row]
    uses = Counter(word for cell in cells for word in cell)
    rarer_side = {word: min(count, len(cells) - count) for word, count in sorted(uses.items())}
    for word in sorted(rarer_side, key=lambda word: -rarer_side[word])[:_MOST_WORDS]:
        if rarer_side[word] > least_share * len(cells):
            yield f"{name} “{word}”", np.array([[word in c for c in row] for row in rows], float)
