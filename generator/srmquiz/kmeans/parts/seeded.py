"""The chance that a seeded run misses, where the question states which starts are bad."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import Literal, TypeAlias

from srmquiz.authoring.topic import Draw, WrongDraft
from srmquiz.authoring.work import BANDS, READING
from srmquiz.kmeans import geometry, work
from srmquiz.kmeans.mistakes import in_seeding
from srmquiz.kmeans.mistakes.seeding_working import SeedingWorking
from srmquiz.kmeans.sampling.landscapes import BadStarts, Pair, with_bad_starts
from srmquiz.kmeans.seeding import Seeding, squares_of
from srmquiz.quiz.model import Difficulty

PlainSeeding: TypeAlias = Literal["random", "kmeans++"]
"""Greedy seeding's chance to miss is too long to work by hand, except on a rectangle."""
SURE_TO_MISS = Fraction(19, 20)
"""A mistake that leaves a run this likely to miss would be noticed."""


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
        return [draw for a, b in self.bad_pairs for draw in ((a, b), (b, a))]

    @property
    def seconds(self) -> int:
        return seconds_to_draw(len(self.points), self.seeding, self.bad_draws)

    @property
    def rough_miss(self) -> float:
        """Quick, for proposing data."""
        size = len(self.points)
        if self.seeding == "random":
            return len(self.bad_draws) / (size * (size - 1))
        squares, _ = geometry.distance_grid(self.points, self.points)
        return sum(squares[a][b] / sum(squares[a]) for a, b in self.bad_draws) / size


@dataclass(frozen=True)
class OneRun:
    """Its chance to miss is stated, or else is to be worked out from `seeded`."""

    source: Fraction | SeededRuns

    @property
    def seeded(self) -> SeededRuns | None:
        return self.source if isinstance(self.source, SeededRuns) else None

    @property
    def miss(self) -> Fraction:
        return self.source.miss if isinstance(self.source, SeededRuns) else self.source

    @cached_property
    def rough_miss(self) -> float:
        return self.seeded.rough_miss if self.seeded else float(self.miss)

    @property
    def givens(self) -> dict[str, object]:
        return self.seeded.givens if self.seeded else {"miss": self.miss}

    @property
    def seconds(self) -> int:
        return self.seeded.seconds if self.seeded else work.STEP

    def mistaken(self) -> Iterator[WrongDraft[Fraction]]:
        """Wrong values of that chance."""
        if self.miss > 1 - SURE_TO_MISS:
            yield WrongDraft("hit-for-miss", 1 - self.miss)
        for wrong in in_seeding.mistaken(self.seeded.right) if self.seeded else ():
            miss = wrong.miss()
            if 0 < miss < SURE_TO_MISS and miss not in (self.miss, 1 - self.miss):
                yield WrongDraft(wrong.name, miss, {"wrong": wrong}, wrong.macro)


def seeded_runs(
    draw: Draw, how: PlainSeeding, difficulty: Difficulty, further: int = 0
) -> Iterator[SeededRuns]:
    """With as many bad pairs as suit the difficulty, in a question of `further` seconds more."""
    for found in with_bad_starts(draw, (2, 3) if difficulty == "hard" else (1, 2, 3)):
        data = SeededRuns(**vars(found), seeding=how)
        if READING + data.seconds + further in BANDS[difficulty]:
            yield data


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
