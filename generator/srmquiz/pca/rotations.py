"""Orthonormal loadings with rational entries, which keep every score exact."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from srmquiz.exact.points import Point, Points


def reflection(normal: Sequence[int]) -> Points:
    """The rows of the reflection along a whole-number vector, which are orthonormal.

    >>> [str(entry) for entry in reflection((1, -2))[0]]
    ['3/5', '4/5']
    """
    squared_length = sum(entry * entry for entry in normal)
    return tuple(
        tuple((i == j) - Fraction(2 * a * b, squared_length) for j, b in enumerate(normal))
        for i, a in enumerate(normal)
    )


def rearranged(vectors: Points, rng: Random) -> Points:
    """Still orthonormal, with the vectors and the variables in any order and of either sign."""
    size = len(vectors[0])
    columns = [(column, rng.choice((1, -1))) for column in rng.sample(range(size), size)]
    rows = [(row, rng.choice((1, -1))) for row in rng.sample(vectors, len(vectors))]
    return tuple(tuple(row[at] * sign * flip for at, flip in columns) for row, sign in rows)


def decimal_loadings(size: int, rng: Random, places: int = 2) -> Points:
    """A loading vector for each of `size` components, exact at so many places and with no zero."""
    return rearranged(rng.choice(_in_decimals(size, places)), rng)


def decimal_loading(size: int, rng: Random) -> Point:
    """One such vector."""
    return rearranged((rng.choice(rng.choice(_in_decimals(size, 2))),), rng)[0]


@cache
def _in_decimals(size: int, places: int) -> list[Points]:
    normals = (n for n in combinations_with_replacement(range(1, 14), size) if n[0] != n[-1])
    exact = (n for n in normals if 2 * 10**places % sum(entry * entry for entry in n) == 0)
    found = dict.fromkeys(map(reflection, exact))
    return [each for each in found if all(map(all, each))]
