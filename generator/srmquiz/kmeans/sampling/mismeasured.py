"""What the mistakes in measuring a movement would give on a whole batch. Floats only propose."""

from collections.abc import Callable

import numpy as np

from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.estimates import Estimate, misplaced
from srmquiz.kmeans.stopping import Measure

_VERY_CLOSE = {1: 0.6, 2: 0.75}
"""By dimension: the least ratio of the squared distances in a close call that is offered."""
LOOSE_CALL = "loose-call"
"""Stands for the close calls that are not offered."""


def mismeasured(batch: Candidates, measure: Measure) -> dict[str, Floats]:
    """The mistakes in the formula, each by iteration and run."""
    shifts, since = batch.centers[1:] - batch.centers[:-1], batch.centers[1:] - batch.centers[0]
    combined: Callable[[Floats], Floats] = {
        "max": lambda lengths: lengths.max(axis=2),
        "total": lambda lengths: abs(lengths.sum(axis=2)),
        "squared": lambda lengths: (lengths**2).sum(axis=2),
    }[measure]
    largest, total = batch.measured("max"), batch.measured("total")
    figures = {"move-from-start": combined(np.sqrt(np.einsum("trkd,trkd->trk", since, since)))}
    is_plane = batch.points.shape[2] > 1
    if is_plane:
        figures["manhattan"] = combined(abs(shifts[..., 0]) + abs(shifts[..., 1]))
    elif measure != "squared":
        figures["signs-kept"] = combined(shifts[..., 0])
    if measure == "max":
        figures["total-for-max"] = total
        if is_plane:
            figures["largest-coordinate"] = abs(shifts).max(axis=(2, 3))
        else:
            figures["squared-move"] = largest**2
    elif measure == "total":
        figures |= {"max-for-total": largest, "squared-move": batch.measured("squared")}
        if is_plane:
            figures["one-root-for-all"] = np.sqrt(figures["squared-move"])
    else:
        figures |= {
            "square-of-total": total**2,
            "largest-square-only": largest**2,
            "squares-left-out": total,
        }
    return figures


def close_calls(batch: Candidates, t: int, figure: Estimate) -> dict[str, Floats]:
    """The figure when iteration t misplaces one observation and is the last: by way and run."""
    figures, squares = misplaced(batch, t, figure), batch.squares(t)
    is_switching = (squares.argmin(axis=2) != batch.labels(max(t - 1, 1))).T
    near, far, *_ = np.sort(squares, axis=2).T
    is_very_close = near >= _VERY_CLOSE[batch.points.shape[2]] * far
    return {
        "switch-missed": _extremes(np.where(is_switching, figures, np.nan)),
        "borderline-misassigned": _extremes(
            np.where(is_very_close & ~is_switching, figures, np.nan)
        ),
        LOOSE_CALL: _extremes(np.where(is_very_close | is_switching, np.nan, figures)),
    }


def one_more(batch: Candidates) -> Candidates:
    """With one more iteration, worked rightly. A cluster that it empties has NaN for a center."""
    clusters = np.arange(batch.sizes.shape[2])
    members = batch.labels(len(batch.centers))[:, None] == clusters[:, None]
    sizes = members.sum(axis=2)
    means = members @ batch.points / np.where(sizes, sizes, np.nan)[:, :, None]
    centers, sizes = (
        np.concatenate([batch.centers, [means]]),
        np.concatenate([batch.sizes, [sizes]]),
    )
    return Candidates(batch.points, batch.starts, centers, sizes)


def _extremes(figures: Floats) -> Floats:
    """A run seldom has more than two such calls."""
    return np.array([np.fmin.reduce(figures), np.fmax.reduce(figures)])
