"""Runs that are known by their logs alone. Lengths are drawn in thousandths."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.mistakes.working import PATIENCE
from srmquiz.kmeans.problem import Problem

UNIT = Fraction(1, 1000)
_LONGEST = 300


@cache
def steps_by_length(dim: int) -> dict[int, tuple[int, ...]]:
    """A step for each whole length that has one, so that a log's movements are rational."""
    if dim == 1:
        return {length: (length,) for length in range(1, _LONGEST)}
    squares = {a * a + b * b: (a, b) for a, b in combinations(range(1, _LONGEST), 2)}
    lengths = (length for length in range(1, _LONGEST) if length**2 in squares)
    return {length: squares[length**2] for length in lengths}


def rows_of_lengths(rng: Random, dim: int, k: int, longest: range) -> Iterator[list[int]]:
    """Endless rows of k different movements, the largest of which is in `longest`."""
    lengths = list(steps_by_length(dim))
    tops = [length for length in lengths if length in longest]
    while True:
        top = rng.choice(tops)
        row = [top, *rng.sample([length for length in lengths if length < top], k - 1)]
        yield rng.sample(row, k)


def replay(rows: Sequence[Sequence[int]], dim: int, rng: Random) -> Run:
    """Each center drifts one way by these lengths. After the last row the assignments repeat."""
    k = len(rows[0])
    origin = tuple(
        tuple(UNIT * rng.randrange(2000 * j, 2000 * j + 1000) for _ in range(dim))
        for j in range(1, k + 1)
    )
    headings = [rng.choices((-1, 1), k=dim) for _ in origin]
    before, steps = State((), (), origin), []
    for t in range(1, len(rows) + PATIENCE + 1):
        centers = before.centers
        if t <= len(rows):
            shifts = [rng.sample(steps_by_length(dim)[length], dim) for length in rows[t - 1]]
            centers = tuple(
                tuple(x + UNIT * (sign * by) for x, sign, by in zip(*each, strict=True))
                for each in zip(centers, headings, shifts, strict=True)
            )
        before = Iteration((), (), centers, number=t, before=before, repeated=t > len(rows))
        steps.append(before)
    return Run(Problem(origin, centers=origin), steps)
