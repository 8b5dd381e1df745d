"""Every way to split a small data set into k clusters: the optimum, and the fixed points."""

from functools import lru_cache
from math import lcm
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import State
from srmquiz.kmeans.screening import screened
from srmquiz.kmeans.subsets import Mask, Split, Subsets

Whole: TypeAlias = NDArray[np.int64]
"""int64 where that cannot overflow, and Python's own integers where it could."""


def count_partitions(size: int, k: int) -> int:
    """Stirling's number of the second kind.

    >>> count_partitions(12, 3)
    86526
    """
    ways = [1] + [0] * k
    for _ in range(size):
        ways = [0] + [ways[j - 1] + j * ways[j] for j in range(1, k + 1)]
    return ways[k]


@lru_cache(maxsize=8)
def partitions(size: int, k: int) -> NDArray[np.int8]:
    """A row for each partition into k non-empty clusters, labelled from 0 by first appearance."""
    rows = np.zeros((1, 1), dtype=np.int8)
    for placed in range(2, size + 1):
        used = rows.max(axis=1) + 1
        grown = []
        for label in range(k):
            can_fill = np.maximum(used, label + 1) + (size - placed) >= k
            kept = rows[(label <= used) & can_fill]
            grown.append(np.column_stack([kept, np.full(len(kept), label, dtype=np.int8)]))
        rows = np.concatenate(grown)
    return rows


def clustering(points: Points, labels: Labels) -> State:
    return State(points, labels, geometry.means(points, labels))


def fixed_splits(subsets: Subsets, k: int) -> list[Split]:
    """The partitions that an iteration leaves as they are, from the least WCSS to the greatest.

    Where a point is tied, the clusters must have some numbering under which it stays.
    """
    candidates = screened(subsets.squares, partitions(len(subsets.points), k), k)
    found = [subsets.split(masks) for masks, sure in candidates if sure or _stays(subsets, masks)]
    return sorted(found, key=lambda split: (split.scatter, split.labels))


def fixed_points(points: Points, k: int) -> list[State]:
    return [split.state for split in fixed_splits(Subsets(points), k)]


def optimum(points: Points, k: int) -> State:
    """With k or more distinct points, the best partition is a fixed point and has no tie."""
    return fixed_splits(Subsets(points), k)[0].state


def best_few(points: Points, k: int, count: int) -> list[State]:
    """The partitions with the least WCSS, which explain the most, compared in whole numbers."""
    size, every = len(points), partitions(len(points), k)
    unit = lcm(*range(1, size + 1))
    grid = whole(geometry.on_grid(points)[0], headroom=unit * size**2)
    membership = (every[:, None, :] == np.arange(k)[:, None]).astype(np.int64)
    explained = ((membership @ grid) ** 2).sum(axis=2) * (unit // membership.sum(axis=2))
    best = every[(-explained.sum(axis=1)).argsort(kind="stable")[:count]] + 1
    return [clustering(points, tuple(labels)) for labels in best.tolist()]


def whole(rows: list[list[int]], headroom: int = 1) -> Whole:
    """Integers whose squared distances, times `headroom`, can be summed without overflow."""
    largest = max(abs(x) for row in rows for x in row)
    fits = 4 * largest**2 * len(rows[0]) * headroom < 2**63
    return np.array(rows, dtype=np.int64 if fits else object)


def _stays(subsets: Subsets, masks: list[Mask]) -> bool:
    """A cluster can be numbered next if it would win no point from those not numbered yet."""
    rows = list(zip(*map(subsets.distances, masks), strict=True))
    least = list(map(min, rows))
    nearest = {
        mask: sum(1 << index for index, row in enumerate(rows) if row[place] == least[index])
        for place, mask in enumerate(masks)
    }
    if any(mask & ~near for mask, near in nearest.items()):
        return False
    while nearest:
        unplaced = sum(nearest)
        firsts = [mask for mask, near in nearest.items() if near & unplaced == mask]
        if not firsts:
            return False
        del nearest[firsts[0]]
    return True
