"""Points with a fixed point among splits that nearly are, or with one that has a given cost."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans.lloyd import State
from srmquiz.kmeans.mistakes.in_runs import CLOSE_CALL, EASILY_MISSED
from srmquiz.kmeans.partitions import clustering
from srmquiz.kmeans.sampling import differences, landscapes
from srmquiz.kmeans.sampling.batches import Floats, Integers, as_points
from srmquiz.kmeans.sampling.rare_points import climbed, meeting

_ROUNDS_FOR_NEAR_MISSES, _ROUNDS_FOR_A_COST = 30, 5
_SHIFTS = 20
_WORTH_TESTING = 1.8
"""The most WCSS of a split on offer, over the optimum's."""
_ENDS = {
    1: ((4, 8, 15, 25, 40, 80), (4, 8, 12, 20, 30, 60)),
    2: ((3, 6, 10, 20, 30, 50), (3, 6, 10, 15, 30, 60)),
    "rectangle": ((10, 20, 35, 50, 70, 120),),
}
"""By dimension or shape: ranges of which mistakes reach the most, whichever holds the cost."""


def with_near_misses(draw: Draw, offered: Sequence[Labels], place: int) -> Iterator[Points]:
    shortfall = partial(_short_of_near_misses, offered, place)
    return _shifted(draw, meeting(draw, shortfall, _ROUNDS_FOR_NEAR_MISSES))


def _shifted(draw: Draw, found: Iterable[Points]) -> Iterator[Points]:
    """Few sets of gaps on a line will do, and they leave little room within the usual axis."""
    shift = draw.rng.randrange(_SHIFTS) if draw.slot.dim == 1 else 0
    return (tuple(tuple(x + shift for x in point) for point in points) for points in found)


def _short_of_near_misses(offered: Sequence[Labels], place: int, points: Integers) -> Floats:
    """0 where the key passes, though not at sight, and one close call fails each other split."""
    is_key, dim = np.arange(len(offered)) == place, points.shape[2]
    most = np.where(
        is_key, landscapes.pull_at(EASILY_MISSED[dim]), landscapes.pull_at(CLOSE_CALL[dim])
    )
    pulls = np.sort(landscapes.Survey(points, offered).pulls, axis=2)
    deciding = np.where(is_key, -pulls[:, :, -1], pulls[:, :, -1])
    short = abs(deciding - deciding.clip(landscapes.CLEAR, most))
    short += np.maximum(pulls[:, :, -2] + landscapes.CLEAR, 0)
    unsightly = _odd_cuts(offered, place, points) if dim == 1 else _loose_splits(offered, points)
    return np.asarray(short.sum(axis=1) + unsightly)


def _odd_cuts(offered: Sequence[Labels], place: int, points: Integers) -> Floats:
    """Nobody cuts at a far narrower gap than the widest, and the widest must not give the key."""
    gaps = np.diff(points[:, :, 0]) @ np.diff(offered).T
    narrow = np.maximum(1 / 3 - gaps / gaps.max(axis=1, keepdims=True), 0).sum(axis=1)
    lead = gaps[:, place] - np.delete(gaps, place, axis=1).max(axis=1)
    return np.asarray(narrow + np.maximum(lead, 0) / 10)


def _loose_splits(offered: Sequence[Labels], points: Integers) -> Floats:
    """In the plane, a split can nearly pass the test and still join observations far apart."""
    every = landscapes.every_split(*points.shape[1:])
    sums = differences.SplitSums(points, every)
    times_the_least = sums.wcss[:, list(map(every.index, offered))] / sums.least[:, None]
    return np.asarray(np.maximum(times_the_least / _WORTH_TESTING - 1, 0).sum(axis=1))


def with_a_cost(draw: Draw) -> Iterator[tuple[State, Sequence[Fraction]]]:
    """Ranges are laid out, and then come fixed points whose cost is in the one drawn for it."""
    size, dim, rng = draw.slot.size, draw.slot.dim, draw.rng
    is_rectangle = dim == 2 and draw.slot.difficulty == "easy"
    splits = ((1, 1, 2, 2), (1, 2, 1, 2)) if is_rectangle else landscapes.every_split(size, dim)
    ends = list(map(Fraction, rng.choice(_ENDS["rectangle" if is_rectangle else dim])))
    search = _CostSearch(splits, ends, draw.places[0])
    found: Iterable[Points]
    if is_rectangle:
        sides = ([sorted(rng.sample(range(13), 2)) for _ in "xy"] for _ in range(128))
        corners = np.array([list(product(xs, ys)) for xs, ys in sides])
        found = map(as_points, corners[search.shortfall(corners).argsort(kind="stable")[:2]])
    else:
        found = _shifted(draw, climbed(draw, search.shortfall, _ROUNDS_FOR_A_COST))
    for points in found:
        _, (given,) = search.given(np.array([points], dtype=np.int64))
        yield clustering(points, splits[given]), ends


@dataclass(frozen=True)
class _CostSearch:
    splits: Sequence[Labels]
    ends: Sequence[Fraction]
    place: int

    def given(self, points: Integers) -> tuple[differences.SplitSums, Integers]:
        """For each data set, the fixed point whose cost is nearest to the middle of the range."""
        sums = differences.SplitSums(points, self.splits)
        wanted = float(self.ends[self.place] + self.ends[self.place + 1]) / 2
        is_fixed = landscapes.Survey(points, self.splits).moving == 0
        off = abs(sums.wcss - sums.least[:, None] - wanted)
        return sums, np.where(is_fixed, off, np.inf).argmin(axis=1)

    def shortfall(self, points: Integers) -> Floats:
        sums, given = self.given(points)
        mistaken = differences.in_subtracting(sums, given, sums)
        mistaken["optimum-overlooked"] = sums.of(given) - sums.rivals
        costs = sums.of(given) - sums.least
        return differences.short_of_ranges(self.ends, self.place, points, costs, mistaken)
