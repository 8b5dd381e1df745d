"""Runs in which at most one observation switches next, and several others look as likely to."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling import endings
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.close_starts import WIDEST_LEAD
from srmquiz.kmeans.sampling.runs import settling_after, settling_at
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import LETTERS

ON_OFFER = len(LETTERS) - 1
"""So many observations. The other option is that none switches."""
_NEAR_A_TIE = {1: Fraction(3, 5), 2: Fraction(6, 7)}
"""By dimension: the ratio of squared distances that is sought for each."""


def near_ties(
    draw: Draw, t: int, rules: Rules, *, from_clusters: bool, any_switches: bool
) -> Iterator[Run]:
    """After iteration t, where the rules, if there are any, stop the run."""
    count = int(any_switches)
    shortfall = partial(_shortfall, t, count, from_clusters or t > 1)
    settles = settling_after(t + 1) if any_switches else settling_at(t + 1)
    for run in endings.stopping(draw, t, rules, settles, from_clusters, shortfall):
        # In sorted data an observation's number would tell how likely it is to switch.
        problem, order = run.problem, draw.rng.sample(range(draw.slot.size), draw.slot.size)
        labels = problem.labels and tuple(problem.labels[i] for i in order)
        points = tuple(problem.points[i] for i in order)
        if len(run.switching(t)) == count:
            yield Run(replace(problem, points=points, labels=labels))


def _shortfall(t: int, count: int, has_switched: bool, batch: Candidates) -> Floats:
    """One observation on offer has just switched, if any can have. The others are near ties."""
    key, earlier = endings.switching(batch, t + 1), endings.switching(batch, t)
    ties = endings.short_of_a_close_call(batch, t + 1, _NEAR_A_TIE)
    if batch.points.shape[2] > 1:
        near, far = batch.two_least_squares(t + 1)
        ties += ((far - near) / WIDEST_LEAD - 1).clip(0) / 10
    staying = np.sort(np.where(key | earlier, 1, ties))[:, : ON_OFFER - count - has_switched]
    miscounted = abs(key.sum(axis=1) - count) + abs(earlier.sum(axis=1) - has_switched)
    short = 2 * miscounted + (key & earlier).any(axis=1) + (ties * key).sum(axis=1)
    return np.asarray(short + staying.sum(axis=1))
