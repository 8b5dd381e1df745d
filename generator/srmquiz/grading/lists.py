"""Cuts a typed list into items. A comma or a space may separate or not, so all ways are tried."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, product
from typing import TypeAlias

from srmquiz import limits
from srmquiz.exact.grammar import Unreadable
from srmquiz.quiz.values import Value

Reader: TypeAlias = Callable[[str], Sequence[Value]]
"""Gives every value that a text could mean, or raises Unreadable."""

_SEPARATOR = re.compile(
    r" ?[,;|&] ?(?:and )?| and |(?<=[)\]])(?=[(\[])|(?<![-+*/^=:]) (?![+*/^=:]|- )"
)
_OPENERS, _CLOSERS = "([{", ")]}"
_MOST_READINGS = 64


def depths(text: str) -> list[int]:
    """How many brackets are open just before each character."""
    found, depth = [], 0
    for character in text:
        found.append(depth)
        depth += (character in _OPENERS) - (character in _CLOSERS)
    return found


def unwrapped(text: str) -> str:
    """Without one pair of brackets that holds all of it."""
    wrapped = len(text) > 1 and text[0] in _OPENERS and text[-1] in _CLOSERS
    return text[1:-1].strip() if wrapped and all(depths(text)[1:]) else text


def sequences(text: str, readers: Sequence[Reader]) -> list[tuple[Value, ...]]:
    """Every way to read the text as one item for each reader, in order."""
    depth = depths(text)
    cuts = [cut for cut in _SEPARATOR.finditer(text) if depth[cut.start()] == 0]
    if len(cuts) > limits.SEPARATORS:
        raise Unreadable("it has too many pieces")
    firm = [cut for cut in cuts if ";" in cut[0]]
    if firm and len(firm) == len(readers) - 1:
        starts, ends = [0, *(cut.end() for cut in firm)], [*(cut.start() for cut in firm), None]
        items = [read(text[a:b]) for read, a, b in zip(readers, starts, ends, strict=True)]
        return list(islice(product(*items), _MOST_READINGS))

    @cache
    def from_here(start: int, index: int) -> list[tuple[Value, ...]]:
        if index == len(readers) - 1:
            return [(value,) for value in attempt(readers[index], text[start:])]
        found = {
            (value, *rest): None
            for cut in cuts
            if cut.start() > start
            for value in attempt(readers[index], text[start : cut.start()])
            for rest in from_here(cut.end(), index + 1)
        }
        if len(found) > _MOST_READINGS:
            raise Unreadable("it reads in too many ways")
        return list(found)

    return from_here(0, 0)


def attempt(read: Reader, text: str) -> Sequence[Value]:
    try:
        return read(text)
    except Unreadable:
        return ()
