"""Prefers data on which every wrong option comes from a named mistake."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import TypeVar

from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Aim, Draft, Draw, UnsuitableData, count_named
from srmquiz.quiz.model import LETTERS

Data = TypeVar("Data")


def explained_first(
    sample: Callable[[Draw], Iterator[Data]], ask: Callable[[Data, Random], Draft], among: int
) -> Callable[[Draw], Iterator[Data]]:
    """The sampler of a one-part form, with its first `among` data sets in order of fewest slips.

    Its options must be laid out before its data, so that the order says nothing of the key.
    """

    def reordered(draw: Draw) -> Iterator[Data]:
        found, aim = sample(draw), Aim[object](draw.places[0], 0, (), draw.rng)
        waiting: list[tuple[int, Data]] = []
        for data in islice(found, among):
            with suppress(UnsuitableData):
                part = ask(data, draw.rng).parts[0].erased()
                options = (part.plan or Neighbours()).options(part, aim) or ()
                named = count_named(options)
                if named == len(LETTERS) - 1:
                    yield data
                elif options:
                    waiting.append((named, data))
        yield from (data for _, data in sorted(waiting, key=lambda each: -each[0]))
        yield from found

    return reordered
