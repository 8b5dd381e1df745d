"""What mistakes would give on a whole batch, to find the runs on which they fill the options.

These floats only propose. A result is NaN where the mistake cannot be made.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from srmquiz.kmeans.mistakes.in_runs import CLOSE_CALL, EASILY_MISSED
from srmquiz.kmeans.sampling.batches import ROUNDING, Candidates, Floats

Estimate: TypeAlias = Callable[[Candidates], Floats]
"""One figure for each run of a batch."""


def misplaced(batch: Candidates, t: int, figure: Estimate) -> Floats:
    """By observation and run: the figure if iteration t misplaced that one, and were the last."""
    count, size, dim = batch.points.shape
    squares = batch.squares(t)
    own, other, *_ = np.moveaxis(squares.argsort(axis=2), 2, 0)
    started_in = batch.starts if batch.starts.ndim == 2 else own
    was_in = batch.labels(t - 1) if t > 1 else started_in
    stays = was_in != own
    other = np.where(stays, was_in, other)
    near, far = (np.take_along_axis(squares, j[..., None], axis=2)[..., 0] for j in (own, other))
    least = np.where(stays, float(EASILY_MISSED[dim]), float(CLOSE_CALL[dim]))
    is_open = (near >= least * far - ROUNDING) & (
        np.take_along_axis(batch.sizes[t - 1], own, axis=1) > 1
    )
    if dim == 1:
        # Points are sorted, so one beside a cut has a neighbour in the other cluster.
        is_open[:, 1:-1] &= (own[:, :-2] == other[:, 1:-1]) | (own[:, 2:] == other[:, 1:-1])
        is_open[:, [0, -1]] = False
        is_open &= stays | (near % 1 + far % 1 > ROUNDING)
    closeness = np.where(is_open & stays, near / far, 0)
    is_open &= ~stays | (closeness == closeness.max(axis=1, keepdims=True))
    rows, moved = is_open.nonzero()
    points, centers = batch.points[rows], batch.centers[: t + 1, rows]
    sizes, clusters = batch.sizes[:t, rows], np.arange(squares.shape[2])
    change = (other[rows, moved, None] == clusters) * 1 - (own[rows, moved, None] == clusters)
    sums = centers[t] * sizes[-1, :, :, None] + change[:, :, None] * batch.points[rows, moved, None]
    sizes[-1] += change
    centers[t] = sums / sizes[-1, :, :, None]
    results = np.full((size, count), np.nan)
    results[moved, rows] = figure(Candidates(points, batch.starts[rows], centers, sizes))
    return results
