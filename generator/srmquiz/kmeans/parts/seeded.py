"""The chance that a seeded run misses, where the question states which starts are bad."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import compress
from math import comb
from typing import Literal, TypeAlias

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.authoring.work import BANDS, READING
from srmquiz.kmeans import work
from srmquiz.kmeans.mistakes.seeding_working import SeedingWorking
from srmquiz.kmeans.sampling.batches import Integers, as_points
from srmquiz.kmeans.sampling.ladders import Ladder, Rough, fitting_points
from srmquiz.kmeans.sampling.landscapes import BadStarts, Pair, every_split
from srmquiz.kmeans.sampling.rough_odds import Endings, Marks, pairs_among
from srmquiz.kmeans.seeding import Seeding, squares_of
from srmquiz.quiz.model import Difficulty

PlainSeeding: TypeAlias = Literal["random", "kmeans++"]
"""Greedy seeding's chance to miss is too long to work by hand, except on a rectangle."""
_MOST_BAD_PAIRS: dict[PlainSeeding, int] = {"random": 4, "kmeans++": 3}


@dataclass(frozen=True)
class SeededRuns(BadStarts):
    seeding: PlainSeeding
    has_one_cost: bool = True
    """If not, `bad` is the worst of several ends."""

    @cached_property
    def right(self) -> SeedingWorking:
        return SeedingWorking(squares_of(self.points), self.seeding, self.bad_pairs)

    @cached_property
    def miss(self) -> Fraction:
        return self.right.miss()

    @property
    def givens(self) -> dict[str, object]:
        return {"points": self.points, "seeding": self.seeding}

    @property
    def pairs(self) -> int:
        return comb(len(self.points), 2)

    @property
    def bad_draws(self) -> list[Pair]:
        return _both_ways(self.bad_pairs)

    @property
    def seconds(self) -> int:
        return seconds_to_draw(len(self.points), self.seeding, self.bad_draws)


def _both_ways(pairs: Sequence[Pair]) -> list[Pair]:
    return [draw for a, b in pairs for draw in ((a, b), (b, a))]


@cache
def _suiting(size: int, how: PlainSeeding, difficulty: Difficulty, further: int) -> Marks:
    """Which sets of bad pairs are the right amount of work, with a bit for each pair."""
    pairs = pairs_among(size)
    sets = (
        [pair for bit, pair in enumerate(pairs) if bits >> bit & 1]
        for bits in range(2 ** len(pairs))
    )
    return np.array(
        [
            0 < len(bad) <= _MOST_BAD_PAIRS[how]
            and READING + seconds_to_draw(size, how, _both_ways(bad)) + further in BANDS[difficulty]
            for bad in sets
        ]
    )


@dataclass(frozen=True)
class RunSearch:
    """For as many bad pairs as suit the difficulty, in a question of `further` seconds more."""

    how: PlainSeeding
    difficulty: Difficulty
    further: int = 0
    asked: Callable[[Rough, Endings], Rough] = lambda miss, endings: miss
    """What the question asks for, from the chance to miss."""

    def fitting(self, draw: Draw, ladder: Ladder) -> Iterator[SeededRuns]:
        size = draw.slot.size
        # The points are in no order, so even on a line any split may be reached.
        splits, suits = (
            every_split(size, 2),
            _suiting(size, self.how, self.difficulty, self.further),
        )

        def rough(points: Integers) -> Rough:
            endings = Endings(points, splits)
            return self.asked(endings.of_a_miss(self.how, suits), endings)

        found = Endings(fitting_points(draw, ladder, rough), splits)
        for row, points in enumerate(found.points):
            yield SeededRuns(
                as_points(points),
                splits[found.best[row]],
                splits[found.bad[row]],
                Fraction(int(found.excess[row, found.bad[row]]), found.unit),
                tuple(compress(pairs_among(size), found.misses[row])),
                self.how,
            )


def seconds_to_draw(size: int, how: Seeding, draws: Sequence[Pair]) -> int:
    """For the chance that the two centers come in any of these orders."""
    if how == "random":
        return work.STEP
    others = size - 1
    weighing = len({first for first, _ in draws}) * (others * work.WHOLE_SQUARE + work.STEP)
    if how == "greedy":
        # The other squared distances, the sum that each candidate leaves, and two squares.
        weighing += comb(others, 2) * work.WHOLE_SQUARE + (2 * others + 3) * work.STEP
    combining = 2 * work.STEP if len(draws) > 1 else 0
    return weighing + len(draws) * work.STEP + combining
