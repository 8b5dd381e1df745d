"""Agglomerative clustering: the merges in order, and the clusters that a cut leaves."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import isqrt
from typing import TypeAlias

from srmquiz.errors import UserError
from srmquiz.exact.points import Labels
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.dissimilarities import Cluster, Dissimilarities, Linkage, squared_distance

Pair: TypeAlias = tuple[Cluster, Cluster]


@dataclass(frozen=True)
class Merge:
    a: Cluster
    """The one with the lowest-numbered observation."""
    b: Cluster
    height: Exact
    tied_with: tuple[Pair, ...] = ()
    """The other pairs that were exactly as near."""
    inversion: bool = False
    """Whether it is lower than the merge that made `a` or `b`."""

    @property
    def members(self) -> Cluster:
        return tuple(sorted(self.a + self.b))


@dataclass(frozen=True)
class Tree:
    dissimilarities: Dissimilarities
    linkage: Linkage
    merges: tuple[Merge, ...]

    @property
    def size(self) -> int:
        return len(self.dissimilarities)

    @property
    def heights(self) -> tuple[Exact, ...]:
        return tuple(merge.height for merge in self.merges)

    def clusters(self, k: int) -> tuple[Cluster, ...]:
        """The k clusters that stand before the last k - 1 merges, by lowest member."""
        if not 1 <= k <= self.size:
            raise UserError(
                f"Cannot cut {self.size} observations into {k} clusters. "
                f"Give a number of clusters from 1 to {self.size}."
            )
        standing: set[Cluster] = {(i,) for i in range(1, self.size + 1)}
        for merge in self.merges[: self.size - k]:
            standing = standing - {merge.a, merge.b} | {merge.members}
        return tuple(sorted(standing))

    def labels(self, k: int) -> Labels:
        """Each observation's cluster among k, numbered by first appearance."""
        label_of = {i: label for label, members in enumerate(self.clusters(k), 1) for i in members}
        return tuple(label_of[i] for i in sorted(label_of))

    def count_at(self, height: Exact) -> int:
        """How many clusters stand when the next merge would be above this height."""
        return 1 + next((len(self.merges) - n for n, h in enumerate(self.heights) if h > height), 0)

    def joining(self, i: int, j: int) -> Merge:
        """The merge that first puts two different observations in one cluster."""
        return next(merge for merge in self.merges if {i, j} <= set(merge.members))


def agglomerate(dissimilarities: Dissimilarities, linkage: Linkage) -> Tree:
    """Merges the nearest two clusters until one is left. A tie goes to the lowest-numbered pair.

    >>> line = Dissimilarities.of_points([(Fraction(x),) for x in (13, 40, 60, 71)])
    >>> tree = agglomerate(line, "complete")
    >>> [str(height) for height in tree.heights], tree.labels(2)
    (['11', '27', '58'], (1, 1, 2, 2))
    """
    gauge = _Gauge(dissimilarities, linkage)
    exact = cache(lambda pair: dissimilarities.linkage(pair[0], pair[1], linkage))
    made_at: dict[Cluster, Exact] = {(i + 1,): Fraction(0) for i in range(len(dissimilarities))}
    rough = {pair: gauge(*pair) for pair in combinations(made_at, 2)}
    merges = []
    while rough:
        least = min(rough.values())
        close = sorted(pair for pair, units in rough.items() if units <= least + 1)
        height = min(map(exact, close))
        (a, b), *tied = (pair for pair in close if exact(pair) == height)
        merge = Merge(a, b, height, tuple(tied), height < max(made_at.pop(a), made_at.pop(b)))
        merges.append(merge)
        del rough[a, b]
        merged = merge.members
        for other in made_at:
            del rough[_pair(a, other)], rough[_pair(b, other)]
            rough[_pair(merged, other)] = gauge(merged, other)
        made_at[merged] = height
    return Tree(dissimilarities, linkage, tuple(merges))


def _pair(a: Cluster, b: Cluster) -> Pair:
    return (a, b) if a < b else (b, a)


class _Gauge:
    """A linkage in whole tiny units, short by less than two.

    A mean of thousands of roots is slow to form, so only pairs that this cannot part are compared
    exactly.
    """

    def __init__(self, dissimilarities: Dissimilarities, linkage: Linkage) -> None:
        self.linkage = linkage
        squares = dissimilarities.squares
        self.fineness = max(square.denominator for row in squares for square in row) << 64
        self.units = [[self._root(square) for square in row] for row in squares]
        self.centroid = cache(dissimilarities.centroid)

    def __call__(self, a: Cluster, b: Cluster) -> int:
        if self.linkage == "centroid":
            return self._root(squared_distance(self.centroid(a), self.centroid(b)))
        across = [self.units[i - 1][j - 1] for i in a for j in b]
        if self.linkage == "average":
            return sum(across) // len(across)
        return max(across) if self.linkage == "complete" else min(across)

    def _root(self, square: Fraction) -> int:
        return isqrt(square.numerator * self.fineness // square.denominator)
