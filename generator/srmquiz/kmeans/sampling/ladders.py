"""Five ranges that are fixed beforehand, and data on which mistakes fill the four wrong ones.

The search uses floats. It only proposes: the exact key and mistakes are held against the ranges.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import TypeVar

import numpy as np

from srmquiz.authoring.ranges import CLEAR_OF_ENDS, Ranges
from srmquiz.authoring.topic import Draw
from srmquiz.exact.surd import Exact, rounded
from srmquiz.kmeans.sampling.batches import Floats, Integers
from srmquiz.kmeans.sampling.rare_points import nearest
from srmquiz.quiz.model import LETTERS

T = TypeVar("T")
_ROUNDS = 12
_RULED_OUT = 2
"""What a fault in the key's range weighs against an empty one."""


@dataclass(frozen=True)
class Rough:
    """Values for a batch of data sets. The key is NaN where the data are of no use."""

    key: Floats
    offered: Sequence[Floats]
    """Mistakes that can account for a range."""
    typed: Sequence[Floats] = ()
    """Those that cannot, but must stay out of the key's just the same."""
    may_be_right: int = 0
    """How many of the last that are offered may share the key's, as they then give the key."""

    def mapped(self, change: Callable[[Floats], Floats]) -> "Rough":
        offered, typed = ([*map(change, each)] for each in (self.offered, self.typed))
        return Rough(change(self.key), offered, typed)

    def joined_by(self, *offered: Floats, typed: Sequence[Floats] = ()) -> "Rough":
        return Rough(self.key, [*self.offered, *offered], [*self.typed, *typed])


@dataclass(frozen=True)
class Ladder:
    spelt: str
    """The six ends."""
    places: str = "ABCDE"
    """Those that the key can take. With a small letter, one range stays without a mistake."""

    @property
    def ends(self) -> list[Fraction]:
        return list(map(Fraction, self.spelt.split()))

    def ranges(self, draw: Draw, scale: int = 1) -> Ranges:
        return Ranges(ends=[end * scale for end in self.ends], place=draw.places[0])

    @property
    def reach(self) -> list[int]:
        return list(map(LETTERS.index, self.places.upper()))

    def misfit(self, rough: Rough, place: int) -> Floats:
        """About how many ranges the values must move by to fit. It is 0 where they do."""
        ends = list(map(float, self.ends))
        values = np.array([rough.key, *rough.typed, *rough.offered])
        # A mistake that changes nothing is no wrong answer.
        values[1:][values[1:] == values[0]] = np.nan
        rungs = np.interp(values, [0, *ends, 3 * ends[-1]], [-2, *range(len(ends)), len(ends) + 2])
        key, wrongs = rungs[0], np.nan_to_num(rungs[1:], nan=-2)
        off = np.maximum(abs(key - place - 0.5) - float(Fraction(1, 2) - CLEAR_OF_ENDS), 0)
        kept_out = wrongs[: len(wrongs) - rough.may_be_right]
        intruding = np.maximum(0.501 - abs(kept_out - place - 0.5), 0).sum(axis=0)
        middles = np.delete(np.arange(len(LETTERS)), place)[:, None, None] + 0.5
        empty = np.maximum(abs(wrongs[len(rough.typed) :] - middles).min(axis=1) - 0.499, 0)
        spared = 0 if LETTERS[place] in self.places else empty.max(axis=0)
        total = _RULED_OUT * (off + intruding) + (empty.sum(axis=0) - spared)
        return np.asarray(np.nan_to_num(total, nan=np.inf))


def one_of(ladders: Sequence[Ladder], draw: Draw) -> tuple[Ladder, Draw]:
    """Any of them, with another place for the key if the one that was drawn is out of its reach.

    The far end then counts twice, to make up for the ladders that lack that one.
    """
    ladder, drawn = draw.rng.choice(ladders), draw.places[0]
    places = ladder.reach
    place = drawn if drawn in places else draw.rng.choice([*places, len(LETTERS) - 1 - drawn])
    return ladder, replace(draw, places=(place,))


def best_first(draw: Draw, ladder: Ladder, cases: Sequence[T], rough: Rough) -> Iterator[T]:
    """For questions so few that all can be listed."""
    misfit = ladder.misfit(rough, draw.places[0]).tolist()
    shuffled = draw.rng.sample(range(len(cases)), len(cases))
    return (cases[index] for index in sorted(shuffled, key=misfit.__getitem__))


def fitting_points(draw: Draw, ladder: Ladder, rough: Callable[[Integers], Rough]) -> Integers:
    """A few sets of distinct points, in no order."""

    def shortfall(points: Integers) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return ladder.misfit(rough(points), draw.places[0])

    return nearest(draw, shortfall, _ROUNDS)


def places_to_quote(ranges: Ranges, value: Exact, least: int) -> int:
    """Enough that the value is not rounded up into the next range.

    >>> places_to_quote(Ranges(ends=[Fraction("0.03")]), Fraction("0.0298"), 3)
    4
    """
    above = [end for end in ranges.ends if end > value]
    return next(n for n in count(least) if all(rounded(value, n) < end for end in above))
