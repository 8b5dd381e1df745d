"""How far runs are from offering three values of a WCSS or a center. These floats only propose."""

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.sampling import endings, sums
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.stopping import Rules

_LEVELS = {1: (28, 48), 2: (20, 34)}
"""By dimension, the later WCSS's."""
_RATIOS = (0.66, 0.8)
"""Of the later WCSS to the earlier."""
_WEIGHT = 0.3
"""Small, so that a close call is not given up for a better lie."""


def _beyond(figures: Floats, target: float, leeway: float) -> Floats:
    return np.asarray(_WEIGHT * (abs(figures - target) - leeway).clip(0))


def of_a_wcss(draw: Draw, t: int) -> Estimate:
    """Iteration t has one switch, which is easy to miss.

    The level and the fall are drawn, or else a run's last step would show by its steep fall.
    """
    level, ratio = draw.rng.uniform(*_LEVELS[draw.slot.dim]), draw.rng.uniform(*_RATIOS)

    def shortfall(batch: Candidates) -> Floats:
        earlier, later = sums.wcss(batch, t - 1), sums.wcss(batch, t)
        lie = _beyond(later / level, 1, 0.1) + _beyond(later / earlier, ratio, 0.025)
        return endings.short_of_a_missable_switch(batch, t, among=1) + lie

    return shortfall


def of_a_center(t: int, rules: Rules, cluster: int, at_once: bool) -> Estimate:
    """Two switches move the cluster's center: both in iteration t, or one there and one next.

    One in iteration t is easy to miss. Both together are within any tolerance, which would
    otherwise show that the run stops midway.
    """
    last = t if at_once else t + 1

    def shortfall(batch: Candidates) -> Floats:
        unfit = endings.short_of_a_missable_switch(batch, t, among=1 + at_once)
        for each in range(t, last + 1):
            unfit += abs(endings.switching(batch, each, cluster).sum(axis=1) - 1 - at_once)
        if rules.tol is not None:
            moves = np.linalg.norm(batch.centers[last] - batch.centers[t - 1], axis=2)
            whole = moves.max(axis=1) if rules.measure == "max" else moves.sum(axis=1)
            unfit += _beyond(whole, 0, float(rules.tol))
        return unfit

    return shortfall
