"""The observations that an empty cluster is given by mistake.

Arrays of whole numbers give estimates for a batch, and arrays of fractions give exact results.
"""

from fractions import Fraction

import numpy as np

from srmquiz.kmeans.sampling.batches import Flags, Floats, Integers

NEARLY_AS_FAR = Fraction(17, 20)
"""The least ratio of two squared distances at which the lesser could be taken for the greater."""
NEARLY_FARTHEST = "nearly-farthest"
_BESIDE = 5
"""Of two observations within this squared distance, the farther from a center is plain at sight."""


def taken(points: Integers, centers: Floats) -> dict[str, Flags]:
    """By run and observation, whether each mistake could take it. The likeliest come first.

    The right one has no name. In each run, one cluster is left empty by assigning to `centers`.
    """
    gaps = points[:, :, None] - centers[:, None]
    squares = (gaps**2).sum(axis=3)
    members = squares.argmin(axis=2)[..., None] == np.arange(centers.shape[1])
    sizes = members.sum(axis=1, keepdims=True)
    means = members.swapaxes(1, 2) @ points / np.maximum(sizes, 1).swapaxes(1, 2)
    own = (squares * members).sum(axis=2)
    most = own.max(axis=1, keepdims=True)
    top, bottom = NEARLY_AS_FAR.as_integer_ratio()
    found = {
        "": _greatest(own),
        NEARLY_FARTHEST: (own < most) & (bottom * own >= top * most) & ~outdone(points, own),
        "farthest-from-empty": _greatest((squares * (sizes == 0)).sum(axis=2)),
        "farthest-after-update": _greatest(((points - members @ means) ** 2).sum(axis=2)),
        "farthest-by-city-blocks": _greatest((abs(gaps).sum(axis=3) * members).sum(axis=2)),
    }
    # Whatever the mistake, nobody takes a cluster's only observation, or one close to its center.
    is_tempting = ((members * sizes).sum(axis=2) > 1) & (2 * own >= most)
    return {name: flags & is_tempting for name, flags in found.items()}


def outdone(points: Integers, own: Floats) -> Flags:
    """Whether an observation beside it is farther from a center."""
    is_beside = ((points[:, :, None] - points[:, None]) ** 2).sum(axis=3) <= _BESIDE
    return np.asarray((is_beside & (own[:, None] > own[:, :, None])).any(axis=2))


def _greatest(figures: Floats) -> Flags:
    """None where two are equal."""
    is_most = figures == figures.max(axis=1, keepdims=True)
    return np.asarray(is_most & (is_most.sum(axis=1, keepdims=True) == 1))
