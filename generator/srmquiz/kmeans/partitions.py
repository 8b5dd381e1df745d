"""Every way to split a small data set into k clusters: the optimum, and the fixed points."""

from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from math import lcm
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import State

Whole: TypeAlias = NDArray[np.int64]
"""int64 where that cannot overflow, and Python's own integers where it could."""

_CHUNK = 20_000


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


def fixed_points(points: Points, k: int) -> list[State]:
    """The partitions that an iteration leaves as they are, from the least WCSS to the greatest.

    Where a point is tied, the clusters must have some numbering under which it stays.
    """
    grid, _ = geometry.on_grid(points)
    unit = lcm(*range(1, len(points) + 1))
    scaled = whole([[x * unit for x in row] for row in grid], headroom=len(points))
    every = partitions(len(points), k)
    found = []
    for first in range(0, len(every), _CHUNK):
        labels = every[first : first + _CHUNK].astype(np.intp)
        membership = (labels[:, None, :] == np.arange(k)[:, None]).astype(scaled.dtype)
        centers = membership @ scaled // membership.sum(axis=2)[..., None]
        # A point's own squared length is common to all its distances, so it is left out.
        distances = (centers**2).sum(axis=2)[:, None] - 2 * scaled @ centers.transpose(0, 2, 1)
        nearest = distances == distances.min(axis=2, keepdims=True)
        stays = np.take_along_axis(nearest, labels[..., None], axis=2).all(axis=(1, 2))
        for own, ties in zip(labels[stays].tolist(), nearest[stays].tolist(), strict=True):
            if _can_win_every_tie(own, ties):
                found.append(clustering(points, tuple(label + 1 for label in own)))
    return sorted(found, key=lambda state: (state.wcss, state.labels))


def optimum(points: Points, k: int) -> State:
    """With k or more distinct points, the best partition is a fixed point and has no tie."""
    return fixed_points(points, k)[0]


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


def _can_win_every_tie(labels: list[int], nearest: list[list[bool]]) -> bool:
    order: TopologicalSorter[int] = TopologicalSorter()
    for own, row in zip(labels, nearest, strict=True):
        order.add(own, *(j for j, tied in enumerate(row) if tied and j != own))
    try:
        order.prepare()
    except CycleError:
        return False
    return True
