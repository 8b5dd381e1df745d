"""Runs whose key lies in the range that was drawn for it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, islice
from statistics import median

from srmquiz.authoring.ranges import CLEAR_OF_ENDS, ends_from, round_width
from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.sizes import Sized
from srmquiz.quiz.model import LETTERS

_KEYS_FOR_A_MEDIAN = 15


def in_range(candidates: Iterator[Sized], low: Fraction, high: Fraction) -> Iterator[Run]:
    margin = (high - low) * CLEAR_OF_ENDS
    least, most = float(low + margin), float(high - margin)
    return (each.run for each in candidates if least < each.key < most)


def in_ranges(
    draw: Draw, candidates: Iterator[Sized], widths_up: float
) -> Iterator[tuple[Run, list[Fraction]]]:
    """Five ranges are laid around the usual key, which is about so many widths from zero.

    Then come the runs whose key is in the range drawn for it, each with the six ends.
    """
    first = list(islice(candidates, _KEYS_FOR_A_MEDIAN))
    usual, place = median(each.key for each in first), draw.places[0]
    width = round_width(Fraction(usual / widths_up))
    ends = ends_from(max(round(usual / width - len(LETTERS) / 2), 1) * width, width)
    for run in in_range(chain(first, candidates), *ends[place : place + 2]):
        yield run, ends
