"""What the mistakes in measuring a movement would give on a whole batch. Floats only propose."""

from collections.abc import Callable

import numpy as np

from srmquiz.kmeans.mistakes.in_movements import ALMOST_A_TIE, NEAR_TIE
from srmquiz.kmeans.sampling.batches import ROUNDING, Candidates, Floats
from srmquiz.kmeans.sampling.estimates import Estimate, misplaced
from srmquiz.kmeans.stopping import Measure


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
    if measure != "squared" and is_plane:
        figures["manhattan"] = combined(abs(shifts[..., 0]) + abs(shifts[..., 1]))
    elif measure != "squared":
        figures["signs-kept"] = combined(shifts[..., 0])
    if measure == "max":
        figures["total-for-max"] = total
        if is_plane:
            figures["largest-coordinate"] = abs(shifts).max(axis=(2, 3))
            figures["squared-move"] = largest**2
    elif measure == "total":
        figures["max-for-total"] = largest
        if is_plane:
            figures["squared-move"] = batch.measured("squared")
            figures["one-root-for-all"] = np.sqrt(figures["squared-move"])
    else:
        figures |= {
            "square-of-total": total**2,
            "largest-square-only": largest**2,
            "squares-left-out": total,
        }
    return figures


def in_the_last_step(batch: Candidates, t: int, figure: Estimate) -> dict[str, Floats]:
    """The figure when iteration t, which is the last, is worked wrongly: by way and run."""
    figures, squares = misplaced(batch, t, figure), batch.squares(t)
    is_switching = squares.argmin(axis=2) != batch.labels(t - 1)
    near, far, *_ = np.sort(squares, axis=2).T
    dim = batch.points.shape[2]
    is_missed = is_switching.T & (near >= float(NEAR_TIE[dim]) * far - ROUNDING)
    is_misjudged = ~is_switching.T & (near >= float(ALMOST_A_TIE[dim]) * far - ROUNDING)
    return {
        "switch-missed": np.fmin.reduce(np.where(is_missed, figures, np.nan)),
        "borderline-misassigned": _extremes(np.where(is_misjudged, figures, np.nan)),
    }


def _extremes(figures: Floats) -> Floats:
    """A run seldom has more than two such calls."""
    return np.array([np.fmin.reduce(figures), np.fmax.reduce(figures)])
