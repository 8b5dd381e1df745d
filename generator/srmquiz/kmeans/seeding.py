"""The exact chance of each start under each way of seeding.

Only arithmetic is used, so the rectangle's sympy expressions can stand in for the fractions.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Literal, TypeAlias, get_args

from srmquiz.exact.points import Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.geometry import Grid

Seeding: TypeAlias = Literal["random", "kmeans++", "greedy"]
SEEDINGS: tuple[Seeding, ...] = get_args(Seeding)
Squares: TypeAlias = Sequence[Sequence[Fraction]]
Start: TypeAlias = tuple[int, ...]
"""The indices of the observations taken as centers, in the order drawn."""


def squares_of(points: Points) -> list[list[Fraction]]:
    rows, denominator = geometry.distance_grid(points, points)
    return [[Fraction(entry, denominator) for entry in row] for row in rows]


def greedy_candidates(k: int) -> int:
    """2 + floor(ln k), from the powers of e rounded up."""
    return 2 + sum(k >= power for power in (3, 8, 21, 55))


def next_center(squares: Squares | Grid, chosen: Start, seeding: Seeding, k: int) -> list[Fraction]:
    """Each observation's chance of being drawn next.

    >>> line = tuple((Fraction(x),) for x in (0, 1, 3))
    >>> list(map(str, next_center(squares_of(line), (0,), "kmeans++", 2)))
    ['0', '1/10', '9/10']
    """
    size = len(squares)
    if seeding == "random" or not chosen:
        return [Fraction(index not in chosen, size - len(chosen)) for index in range(size)]
    nearest: list[Fraction | int] = [min(row[center] for center in chosen) for row in squares]
    share = Fraction(1) / sum(nearest)
    chances = [share * weight for weight in nearest]
    if seeding == "kmeans++":
        return chances
    left = [sum(map(min, nearest, row)) for row in squares]
    return _best_of_several(chances, left, greedy_candidates(k))


def _best_of_several(
    chances: list[Fraction], left: Sequence[Fraction | int], draws: int
) -> list[Fraction]:
    """The best draw is at a level when all are at it or worse, and not all are worse.

    The first drawn wins within a level, which shares the level's chance out in proportion.
    """
    result = list(chances)
    no_better = Fraction(1)
    for level in sorted({cost for cost, chance in zip(left, chances, strict=True) if chance != 0}):
        tied = [index for index, cost in enumerate(left) if cost == level]
        mass = sum(chances[index] for index in tied)
        for index in tied:
            result[index] *= (no_better**draws - (no_better - mass) ** draws) / mass
        no_better -= mass
    return result


def starts(
    squares: Squares | Grid, k: int, seeding: Seeding, drawn: int | None = None
) -> list[tuple[Start, Fraction]]:
    """Every start that can be drawn, or its first `drawn` centers, with its chance."""
    after = cache(lambda chosen: next_center(squares, chosen, seeding, k))
    found: list[tuple[Start, Fraction]] = [((), Fraction(1))]
    for _ in range(k if drawn is None else drawn):
        found = [
            ((*chosen, index), so_far * chance)
            for chosen, so_far in found
            for index, chance in enumerate(after(tuple(sorted(chosen))))
            if chance != 0
        ]
    return found
