"""How far apart observations are, and clusters of them under each linkage."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Literal, TypeAlias

from srmquiz.errors import UserError
from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, sqrt, total

Linkage: TypeAlias = Literal["complete", "single", "average", "centroid"]
LINKAGES: tuple[Linkage, ...] = ("complete", "single", "average", "centroid")
Cluster: TypeAlias = tuple[int, ...]
"""Its observations in rising order, counted from 1."""


@dataclass(frozen=True)
class Dissimilarities:
    """
    >>> line = Dissimilarities.of_points([(Fraction(x),) for x in (13, 40, 60, 71)])
    >>> line.between(1, 2), line.linkage((1, 2), (3, 4), "average")
    (Fraction(27, 1), Fraction(39, 1))
    """

    squares: tuple[tuple[Fraction, ...], ...]
    """The squared dissimilarities, which are rational even where distances are not."""
    points: Points | None = None

    @classmethod
    def of_points(cls, points: Sequence[Point]) -> "Dissimilarities":
        rows = [[Fraction(0)] * len(points) for _ in points]
        for i, j in combinations(range(len(points)), 2):
            rows[i][j] = rows[j][i] = squared_distance(points[i], points[j])
        return cls(tuple(map(tuple, rows)), tuple(points))

    @classmethod
    def of_matrix(cls, rows: Sequence[Sequence[Fraction | int]]) -> "Dissimilarities":
        """The rows are symmetric and not negative, with zeros on the diagonal."""
        return cls(tuple(tuple(Fraction(entry * entry) for entry in row) for row in rows))

    def __len__(self) -> int:
        return len(self.squares)

    def between(self, i: int, j: int) -> Exact:
        return sqrt(self.squares[i - 1][j - 1])

    @cached_property
    def spread(self) -> Exact:
        """From the least dissimilarity between different observations to the greatest."""
        squares = [each for i, row in enumerate(self.squares) for each in row[:i]]
        return sqrt(max(squares)) - sqrt(min(squares))

    def across(self, a: Cluster, b: Cluster) -> list[Exact]:
        """Every dissimilarity from a member of one cluster to a member of the other."""
        return [self.between(i, j) for i in a for j in b]

    def centroid(self, cluster: Cluster) -> Point:
        if self.points is None:
            raise UserError(
                "Centroid linkage needs coordinates, and a dissimilarity matrix has none. "
                "Give the points, or choose complete, single or average linkage."
            )
        axes = zip(*(self.points[i - 1] for i in cluster), strict=True)
        return tuple(sum(axis, Fraction(0)) / len(cluster) for axis in axes)

    def deciding_pair(self, a: Cluster, b: Cluster, linkage: Linkage) -> tuple[int, int]:
        """The farthest members under complete linkage, and otherwise the nearest."""
        choose = max if linkage == "complete" else min
        pairs = ((i, j) for i in a for j in b)
        return choose(pairs, key=lambda pair: self.squares[pair[0] - 1][pair[1] - 1])

    def linkage(self, a: Cluster, b: Cluster, linkage: Linkage) -> Exact:
        if linkage == "average":
            return total(self.across(a, b)) / (len(a) * len(b))
        if linkage == "centroid":
            return sqrt(squared_distance(self.centroid(a), self.centroid(b)))
        return self.between(*self.deciding_pair(a, b, linkage))


def squared_distance(a: Point, b: Point) -> Fraction:
    return sum(((x - y) ** 2 for x, y in zip(a, b, strict=True)), Fraction(0))
