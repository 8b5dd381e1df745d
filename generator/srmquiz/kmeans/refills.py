"""The observations that an empty cluster is given by mistake.

Arrays of whole numbers give estimates for a batch, and arrays of fractions give exact results.
"""

from fractions import Fraction

import numpy as np

from srmquiz.kmeans.sampling.batches import Floats, Integers

NEARLY_AS_FAR = Fraction(17, 20)
"""The least ratio of two squared distances at which the lesser could be taken for the greater."""
_FAR_ENOUGH = 2
NOBODY = -1


def taken(points: Integers, centers: Floats) -> dict[str, Integers]:
    """By run, the index of the observation that each mistake takes, the likeliest first.

    The right one has no name. In each run, one cluster is left empty by assigning to `centers`.
    """
    gaps = points[:, :, None] - centers[:, None]
    squares = (gaps**2).sum(axis=3)
    members = squares.argmin(axis=2)[..., None] == np.arange(centers.shape[1])
    sizes = members.sum(axis=1, keepdims=True)
    means = members.swapaxes(1, 2) @ points / np.maximum(sizes, 1).swapaxes(1, 2)
    own, to_the_empty = (squares * members).sum(axis=2), (squares * (sizes == 0)).sum(axis=2)
    most = own.max(axis=1, keepdims=True)
    top, bottom = NEARLY_AS_FAR.as_integer_ratio()
    figures = {
        "": own,
        "nearly-farthest": own * (own < most) * (bottom * own >= top * most),
        "farthest-from-empty": to_the_empty,
        "farthest-after-update": ((points - members @ means) ** 2).sum(axis=2),
        "most-outlying-taken": ((points * points.shape[1] - points.sum(1)[:, None]) ** 2).sum(2),
        "farthest-by-city-blocks": (abs(gaps).sum(axis=3) * members).sum(axis=2),
    }
    # Whatever the mistake, nobody takes a cluster's only observation, or one close to its center.
    is_tempting = ((members * sizes).sum(axis=2) > 1) & (_FAR_ENOUGH * own >= most)
    found = {}
    for name, figure in figures.items():
        is_most = figure == figure.max(axis=1, keepdims=True)
        is_clear = (is_most.sum(axis=1) == 1) & (is_most & is_tempting).any(axis=1)
        found[name] = np.where(is_clear, is_most.argmax(axis=1), NOBODY)
    return found
