"""Where every start at the data points leads, and the odds that follow. Nothing is simulated."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, permutations
from math import lcm, perm
from operator import sub

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.exact.points import Labels, Points, check_points
from srmquiz.kmeans import geometry, seeding
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.partitions import count_partitions, fixed_points
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.seeding import Seeding, Start


@dataclass(frozen=True)
class Odds:
    """The chance of each final WCSS, from the least up, as so many parts of a whole.

    The numbers run to thousands of digits, so they are reduced only once, in the results.
    """

    optimum: Fraction
    parts: dict[Fraction, int]
    whole: int

    @cached_property
    def miss(self) -> Fraction:
        return 1 - Fraction(self.parts.get(self.optimum, 0), self.whole)

    @cached_property
    def expected_wcss(self) -> Fraction:
        return sum((wcss * parts for wcss, parts in self.parts.items()), Fraction(0)) / self.whole

    def best_of(self, restarts: int) -> "Odds":
        """The best run is no better than a level only if every run is."""
        most = max(limits.ODDS_BITS // self.whole.bit_length(), 1)
        limits.at_most(restarts, most, "restarts for exact odds on data with so many digits")
        no_better = accumulate(self.parts.values(), sub, initial=self.whole)
        powers = [parts**restarts for parts in no_better]
        parts = dict(zip(self.parts, map(sub, powers, powers[1:]), strict=True))
        return Odds(self.optimum, parts, powers[0])


class Landscape:
    """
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
        self._ends: dict[Start, State] = {}
        self._ends_after: dict[Labels, State] = {}

    @cached_property
    def fixed_points(self) -> list[State]:
        return fixed_points(self.points, self.k)

    @property
    def optimum(self) -> State:
        return self.fixed_points[0]

    @property
    def starts(self) -> list[Start]:
        """In every order, since order settles ties."""
        return list(permutations(range(len(self.points)), self.k))

    def run_from(self, start: Start) -> Run:
        return Run(Problem(self.points, tuple(self.points[index] for index in start)))

    def end(self, start: Start) -> State:
        if start not in self._ends:
            self._ends[start] = self.end_from(tuple(self.points[index] for index in start))
        return self._ends[start]

    def end_from(self, centers: Points) -> State:
        first = geometry.nearest(self.points, centers)
        if first in self._ends_after:
            return self._ends_after[first]
        end = Run(Problem(self.points, centers)).last
        if len(set(first)) == self.k:
            # With no cluster empty, the first assignment decides the rest of the run.
            self._ends_after[first] = end
        return end

    def odds(self, how: Seeding) -> Odds:
        chances: dict[Fraction, Fraction] = defaultdict(Fraction)
        for start, chance in seeding.starts(seeding.squares_of(self.points), self.k, how):
            chances[self.end(start).wcss] += chance
        whole = lcm(*(chance.denominator for chance in chances.values()))
        parts = {wcss: int(chances[wcss] * whole) for wcss in sorted(chances)}
        return Odds(self.optimum.wcss, parts, whole)
