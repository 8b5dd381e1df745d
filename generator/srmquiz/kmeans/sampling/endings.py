"""Runs that stop where a question wants, and invite its mistakes. These floats only propose."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, repeat

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_runs import CLOSE_CALL
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.climbing import climbing
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.runs import screened
from srmquiz.kmeans.sampling.sums import labels_after
from srmquiz.kmeans.sampling.tolerances import CLEARANCE
from srmquiz.kmeans.stopping import Rules

_CLIMBS, _PROPOSALS = 8, 3
_FIRST_BATCHES = 2
"""These are too small to start a climb from."""


def settling(draw: Draw, settles: range, from_clusters: bool) -> Iterator[Candidates]:
    """Initial clusters are nearly right ones: those of a first iteration from centers."""
    if not from_clusters:
        yield from screened(draw, "repeat", settles)
        return
    for batch in screened(draw, "repeat", range(settles.start + 1, settles.stop + 1)):
        yield Candidates(batch.points, batch.labels(1), batch.centers[1:], batch.sizes[1:])


def _short_of_stopping(t: int, rules: Rules, batch: Candidates) -> Floats:
    """0 where a tolerance, if any, first holds after iteration t, and by no narrow margin."""
    if rules.tol is None:
        return np.zeros(len(batch.points))
    over = batch.measured(rules.measure)[:t] / float(rules.tol) - 1
    over[:-1] *= -1
    return np.asarray((over + float(CLEARANCE)).clip(0).sum(axis=0))


def stopping(
    draw: Draw, t: int, rules: Rules, settles: range, from_clusters: bool, shortfall: Estimate
) -> Iterator[Run]:
    """Runs with the least shortfall that the rules, if any, stop after iteration t.

    Left to go on, they would first repeat at an iteration in `settles`.
    """

    def in_all(batch: Candidates) -> Floats:
        return shortfall(batch) + _short_of_stopping(t, rules, batch)

    batches = islice(settling(draw, settles, from_clusters), _FIRST_BATCHES, None)
    found = climbing(draw, batches, settles, repeat(in_all, _CLIMBS))
    ruled = (run.under(rules) for run in found)
    return islice((run for run in ruled if rules.tol is None or run.last.number == t), _PROPOSALS)


def switching(batch: Candidates, t: int, cluster: int | None = None) -> NDArray[np.bool_]:
    """By run and observation: whether iteration t moves it (into or out of the cluster, if any)."""
    before, after = (labels_after(batch, min(each, len(batch.sizes))) for each in (t - 1, t))
    if cluster is None:
        return np.asarray(before != after)
    return np.asarray((before == cluster - 1) != (after == cluster - 1))


def short_of_a_close_call(
    batch: Candidates, t: int, ratios: Mapping[int, Fraction] = CLOSE_CALL
) -> Floats:
    """By run and observation: 0 if iteration t nearly ties its two nearest centers, and below 1."""
    near, far = batch.two_least_squares(t)
    least = float(ratios[batch.points.shape[2]])
    return np.asarray((least - near / far).clip(0))


def short_of_a_missable_switch(
    batch: Candidates, t: int, among: int, ratios: Mapping[int, Fraction] = CLOSE_CALL
) -> Floats:
    """0 if so many observations switch in iteration t, and one of them by a close call."""
    moving = switching(batch, t)
    nearest = np.where(moving, short_of_a_close_call(batch, t, ratios), 1).min(axis=1)
    return np.asarray(abs(moving.sum(axis=1) - among) + nearest)
