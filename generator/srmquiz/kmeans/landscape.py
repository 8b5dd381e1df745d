"""Where every start at the data points leads, and the odds that follow. Nothing is simulated."""

from functools import cached_property
from itertools import permutations
from math import perm

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.exact.points import Points, check_points
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.odds import Odds, shares_of
from srmquiz.kmeans.partitions import count_partitions, fixed_splits
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.seeding import Seeding, Start
from srmquiz.kmeans.subsets import Mask, Split, Subsets


class Landscape:
    """
    >>> from fractions import Fraction
    >>> corners = tuple((Fraction(x), Fraction(y)) for x in (0, 3) for y in (0, 1))
    >>> Landscape(corners, 2).odds("kmeans++").miss
    Fraction(1, 20)
    """

    def __init__(self, points: Points, k: int) -> None:
        check_points(points)
        if not 1 <= k <= len(set(points)):
            raise UserError(
                f"k must be from 1 to the number of different points, {len(set(points))}."
            )
        limits.at_most(len(points), limits.LANDSCAPE_POINTS, "points to enumerate")
        limits.at_most(count_partitions(len(points), k), limits.PARTITIONS, "clusterings to check")
        limits.at_most(perm(len(points), k), limits.STARTS, "starts to follow")
        self.points, self.k = points, k
        self._ends: dict[tuple[Mask, ...], Split] = {}

    @cached_property
    def _subsets(self) -> Subsets:
        return Subsets(self.points)

    @cached_property
    def splits(self) -> list[Split]:
        """The fixed points without their centers, since there can be half a million."""
        return fixed_splits(self._subsets, self.k)

    @cached_property
    def fixed_points(self) -> list[State]:
        return [split.state for split in self.splits]

    @cached_property
    def optimum(self) -> State:
        return self.splits[0].state

    @property
    def starts(self) -> list[Start]:
        """In every order, since order settles ties."""
        return list(permutations(range(len(self.points)), self.k))

    def run_from(self, start: Start) -> Run:
        return Run(Problem(self.points, tuple(self.points[index] for index in start)))

    def end(self, start: Start) -> Split:
        """The clusters in which `run_from(start)` ends."""
        return self._end_from(tuple([1 << index for index in start]))

    def _end_from(self, centers: tuple[Mask, ...]) -> Split:
        """Every center is the mean of some points: an empty cluster keeps those that it had."""
        if centers not in self._ends:
            clusters = self._subsets.step(centers)
            moved = tuple([new or old for new, old in zip(clusters, centers, strict=True)])
            end = self._subsets.split(clusters) if moved == centers else self._end_from(moved)
            self._ends[centers] = end
        return self._ends[centers]

    def odds(self, how: Seeding) -> Odds:
        squares = self._subsets.squares
        shares = shares_of(squares, self.k, how, lambda start: self.end(start).scatter)
        return Odds(self.splits[0].scatter, self._subsets.wcss_unit, shares)
