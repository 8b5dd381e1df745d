"""Principal components in exact arithmetic: scores, loadings, variances and their shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import TypeAlias

from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, Surd, sqrt, total

Vector: TypeAlias = tuple[Exact, ...]


def dot(a: Sequence[Exact], b: Sequence[Exact]) -> Exact:
    return total(x * y for x, y in zip(a, b, strict=True))


def means(rows: Points) -> Point:
    return tuple(sum(column, Fraction(0)) / len(rows) for column in zip(*rows, strict=True))


def centered(row: Point, center: Point) -> Point:
    return tuple(x - mean for x, mean in zip(row, center, strict=True))


def covariance(rows: Points, divisor: int) -> Points:
    center = means(rows)
    columns = list(zip(*(centered(row, center) for row in rows), strict=True))
    return tuple(
        tuple(sum(x * y for x, y in zip(a, b, strict=True)) / Fraction(divisor) for b in columns)
        for a in columns
    )


def standardized(row: Point, center: Point, scales: Sequence[Exact] = ()) -> Vector:
    """Centered, and divided by the scales if there are any."""
    gaps = centered(row, center)
    return tuple(gap / scale for gap, scale in zip(gaps, scales, strict=True)) if scales else gaps


def score(
    row: Point, loadings: Sequence[Exact], center: Point, scales: Sequence[Exact] = ()
) -> Exact:
    return dot(standardized(row, center, scales), loadings)


def are_orthonormal(vectors: Sequence[Sequence[Exact]]) -> bool:
    """Whether they could be the loading vectors of different components."""
    return all(
        dot(a, b) == (i == j) for i, a in enumerate(vectors) for j, b in enumerate(vectors[i:], i)
    )


def pve(variances: Sequence[Exact]) -> Vector:
    whole = total(variances)
    return tuple(variance / whole for variance in variances)


def cumulative_pve(variances: Sequence[Exact]) -> Vector:
    return tuple(accumulate(pve(variances)))


def components_needed(variances: Sequence[Exact], share: Fraction) -> int:
    """The fewest that together explain at least this share."""
    return next(m for m, reached in enumerate(cumulative_pve(variances), 1) if reached >= share)


@dataclass(frozen=True)
class Component:
    variance: Exact
    direction: Vector
    """Along the loadings, of any length, with its first non-zero entry positive."""

    @property
    def squared_loadings(self) -> Vector:
        return pve([entry * entry for entry in self.direction])

    @property
    def loadings(self) -> Vector:
        squared_length = dot(self.direction, self.direction)
        if isinstance(squared_length, Surd):
            raise ArithmeticError("these loadings have a root within a root; use their squares")
        return tuple(entry / sqrt(squared_length) for entry in self.direction)


def components_of_two(matrix: Points) -> tuple[Component, Component]:
    """Of a 2 by 2 covariance matrix, the larger variance first. If they tie, the two axes."""
    (a, b), (_, d) = matrix
    zero, one = Fraction(0), Fraction(1)
    if b == 0:
        across, up = Component(a, (one, zero)), Component(d, (zero, one))
        return (across, up) if a >= d else (up, across)
    middle, reach = (a + d) / 2, sqrt((a - d) ** 2 / 4 + b**2)
    first, second = (Component(v, (one, (v - a) / b)) for v in (middle + reach, middle - reach))
    return first, second
