"""Cuts a typed list into items. A comma or a space may separate or not, so all ways are tried."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeAlias, TypeVar

from srmquiz import limits
from srmquiz.answers.kind import Reading
from srmquiz.exact.grammar import Unreadable

V = TypeVar("V")
Reader: TypeAlias = Callable[[str], Sequence[Reading[V]]]

_SEPARATOR = re.compile(
    r"""
      [ ]?[,;|&][ ]? (?:(?:and|but)[ ])?            # a mark,
    | [ ](?:and|but)[ ] | \.[ ] | (?<=\d):[ ]       # a word or the end of a clause,
    | [ ](?:[-/]|->|=>|→)[ ](?=[a-z])               # a dash before words,
    | (?<=[)\]]) (?=[(\[])                          # brackets back to back,
    | (?<![-+*/^=:]) [ ] (?![+*/^=:]|-[ ])          # or a space with no operator beside it
    """,
    re.VERBOSE,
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


def sequences(text: str, readers: Sequence[Reader[V]]) -> list[Reading[tuple[V, ...]]]:
    """Every way to read the text as one item for each reader, in order."""
    depth = depths(text)
    cuts = [cut for cut in _SEPARATOR.finditer(text) if depth[cut.start()] == 0]
    if len(cuts) > limits.SEPARATORS:
        raise Unreadable("it has too many pieces")
    semicolons = [cut for cut in cuts if ";" in cut[0]]
    if len(semicolons) == len(readers) - 1:
        cuts = semicolons

    @cache
    def from_here(start: int, index: int) -> list[Reading[tuple[V, ...]]]:
        if index == len(readers) - 1:
            last = attempt(readers[index], text[start:])
            return [Reading((item.value,), item.plain) for item in last]
        found = {
            Reading((item.value, *rest.value), item.plain and rest.plain): None
            for cut in cuts
            if cut.start() > start
            for item in attempt(readers[index], text[start : cut.start()])
            for rest in from_here(cut.end(), index + 1)
        }
        if len(found) > _MOST_READINGS:
            raise Unreadable("it reads in too many ways")
        return list(found)

    return from_here(0, 0)


def attempt(read: Reader[V], text: str) -> Sequence[Reading[V]]:
    try:
        return read(text)
    except Unreadable:
        return ()
