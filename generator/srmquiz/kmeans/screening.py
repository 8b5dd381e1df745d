"""Rules out nearly every partition as a fixed point, in machine integers however long the data."""

import numpy as np
from numpy.typing import NDArray

from srmquiz.kmeans.geometry import Grid
from srmquiz.kmeans.subsets import Mask

_BITS = 50
"""Leaves room in an int64 to sum the squared distances of every pair."""
_SLACK = 4
"""Dropping low bits moves a distance to a mean by under 1, and so does rounding it down."""


def screened(squares: Grid, partitions: NDArray[np.int8], k: int) -> list[tuple[list[Mask], bool]]:
    """The partitions in which no point is surely nearer to another cluster's mean.

    Each comes with whether every point is surely nearest to its own. `Subsets` has the formula.
    """
    length = max(map(max, squares)).bit_length()
    coarse = np.array(
        [[each << _BITS >> length for each in row] for row in squares], dtype=np.int64
    )
    pairs = np.zeros(1, dtype=np.int64)
    for index, row in enumerate(coarse):
        pairs = np.concatenate([pairs, pairs + _sums_by_mask(row[:index])])
    bits = 1 << np.arange(len(squares), dtype=np.int32)
    masks = np.stack([(partitions == label) @ bits for label in range(k)])
    is_sure = np.ones(len(partitions), dtype=np.bool_)
    for bit, row in zip(bits, coarse, strict=True):
        sizes = np.bitwise_count(masks).astype(np.int64)
        distances = (sizes * _sums_by_mask(row)[masks] - pairs[masks]) // sizes**2
        margins = distances - np.where(masks & bit, distances, 0).sum(axis=0)
        is_sure &= (margins < _SLACK).sum(axis=0) == 1
        may_stay = margins.min(axis=0) > -_SLACK
        masks, is_sure = masks[:, may_stay], is_sure[may_stay]
    return list(zip(masks.T.tolist(), is_sure.tolist(), strict=True))


def _sums_by_mask(values: NDArray[np.int64]) -> NDArray[np.int64]:
    sums = np.zeros(1 << len(values), dtype=np.int64)
    for index, value in enumerate(values):
        sums[1 << index : 2 << index] = sums[: 1 << index] + value
    return sums
