"""Clusters as bit masks, for the searches that meet the same cluster thousands of times."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import compress
from math import lcm
from operator import add
from typing import TypeAlias

from srmquiz.exact.points import Labels, Point, Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.geometry import Grid
from srmquiz.kmeans.lloyd import State

Mask: TypeAlias = int
"""Bit i is set if the cluster holds the point with index i."""
_fraction = lru_cache(maxsize=4096)(Fraction)
"""Data with many fixed points have few different means."""


class _RowSums:
    """The sum of any of the rows in one addition, from a table for each half of them."""

    def __init__(self, rows: Grid) -> None:
        self._half = len(rows) // 2
        self._low, self._high = [[0] * len(rows[0])], [[0] * len(rows[0])]
        for index, row in enumerate(rows):
            table = self._low if index < self._half else self._high
            table.extend([list(map(add, sums, row)) for sums in table])

    def __getitem__(self, mask: Mask) -> list[int]:
        high, low = divmod(mask, len(self._low))
        return list(map(add, self._low[low], self._high[high]))


class Subsets:
    """Distances to a cluster's mean follow from those between points, in any dimension.

    With m members whose pairs' squared distances sum to Q, the cluster's sum of squares is Q/m.
    A point whose squared distances to the members sum to R is at (mR - Q)/m² from their mean.
    """

    def __init__(self, points: Points) -> None:
        self.points = points
        self.squares, self._denominator = geometry.distance_grid(points, points)
        self._sizes = lcm(*range(1, len(points) + 1))
        self._to_members = _RowSums(self.squares)
        self._bits = _RowSums(
            [[int(i == j) for j in range(len(points))] for i in range(len(points))]
        )
        self.wcss_unit = self._sizes * self._denominator
        self._distances: dict[Mask, list[int]] = {}

    def _pairs(self, mask: Mask, to_members: list[int]) -> int:
        return sum(compress(to_members, self._bits[mask])) // 2

    def distances(self, mask: Mask) -> list[int]:
        """From each point to the cluster's mean, squared, in one unit for all clusters."""
        if mask not in self._distances:
            to_members, size = self._to_members[mask], mask.bit_count()
            pairs, scale = self._pairs(mask, to_members), (self._sizes // size) ** 2
            self._distances[mask] = [(size * each - pairs) * scale for each in to_members]
        return self._distances[mask]

    def scatter(self, mask: Mask) -> int:
        """The cluster's sum of squares, times `wcss_unit`."""
        return mask and self._pairs(mask, self._to_members[mask]) * self._sizes // mask.bit_count()

    @cached_property
    def _coordinates(self) -> tuple[_RowSums, int]:
        grid, unit = geometry.on_grid(self.points)
        return _RowSums(grid), unit

    def mean(self, mask: Mask) -> Point:
        sums, unit = self._coordinates
        bottom = unit * mask.bit_count()
        return tuple([_fraction(top, bottom) for top in sums[mask]])

    def split(self, masks: Sequence[Mask]) -> "Split":
        """Numbered by first appearance. Empty clusters are dropped."""
        ordered = sorted(filter(None, masks), key=lambda mask: mask & -mask)
        labels = self._bits[ordered[0]]
        for number, mask in enumerate(ordered[1:], 2):
            labels = [
                label or number * bit for label, bit in zip(labels, self._bits[mask], strict=True)
            ]
        return Split(self, tuple(ordered), tuple(labels), sum(map(self.scatter, ordered)))

    def step(self, centers: tuple[Mask, ...]) -> tuple[Mask, ...]:
        """The points nearest to each of these clusters' means. A tie goes to the first."""
        masks = [0] * len(centers)
        for index, row in enumerate(zip(*map(self.distances, centers), strict=True)):
            masks[row.index(min(row))] |= 1 << index
        return tuple(masks)


@dataclass(frozen=True)
class Split:
    """A clustering whose centers are worked out only on demand."""

    subsets: Subsets
    masks: tuple[Mask, ...]
    labels: Labels
    scatter: int
    """Orders splits as the WCSS does."""

    @cached_property
    def wcss(self) -> Fraction:
        return Fraction(self.scatter, self.subsets.wcss_unit)

    @property
    def state(self) -> State:
        return State(self.subsets.points, self.labels, tuple(map(self.subsets.mean, self.masks)))
