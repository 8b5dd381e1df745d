"""Where the runs of a batch stop, and how they would go on. These floats only propose."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import isnan
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers, as_run
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.runs import screened
from srmquiz.kmeans.sampling.tolerances import CLEARANCE
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import LETTERS

Flags: TypeAlias = NDArray[np.bool_]
_ROUNDING = 1e-9
_BATCHES_TO_SIEVE = 16


def settling(draw: Draw, settles: range, from_clusters: bool) -> Iterator[Candidates]:
    """Initial clusters are nearly right ones: those of a first iteration from centers."""
    if not from_clusters:
        yield from screened(draw, "repeat", settles)
        return
    for batch in screened(draw, "repeat", range(settles.start + 1, settles.stop + 1)):
        yield Candidates(batch.points, batch.labels(1), batch.centers[1:], batch.sizes[1:])


def stopped_at(t: int, rules: Rules, batch: Candidates) -> Candidates:
    """The runs that the rules stop after iteration t, and by no narrow margin."""
    if rules.tol is None:
        return batch
    so_far = batch.until(t)
    margins = abs(so_far.measured(rules.measure) / float(rules.tol) - 1).min(axis=0)
    return batch.only((stops(so_far, rules) == t) & (margins > float(CLEARANCE)))


def carried_on(batch: Candidates, last: int) -> Candidates:
    """Up to iteration `last`. A run that has stopped moving stays; one that meets a tie is NaN."""
    while len(batch.sizes) < last:
        squares = batch.squares(len(batch.centers)).transpose(2, 0, 1).copy()
        members = (squares <= squares.min(axis=0) + _ROUNDING).transpose(1, 0, 2)
        sizes = members.sum(axis=2)
        means = members.astype(float) @ batch.points / np.maximum(sizes, 1)[:, :, None]
        means[(sizes.sum(axis=1) != members.shape[2]) | (sizes.min(axis=1) == 0)] = np.nan
        stays = is_still(batch)[-1]
        means[stays], sizes[stays] = batch.centers[-1, stays], batch.sizes[-1, stays]
        centers = np.concatenate([batch.centers, [means]])
        batch = Candidates(
            batch.points, batch.starts, centers, np.concatenate([batch.sizes, [sizes]])
        )
    return batch


def is_still(batch: Candidates) -> Flags:
    """By iteration from 1, and run."""
    return np.asarray(np.einsum("trk->tr", batch.movements) < _ROUNDING)


def stops(batch: Candidates, rules: Rules) -> Integers:
    """For each run, the iteration after which it stops, or 0 if it is still going."""
    holds = is_still(batch)
    if rules.tol is not None:
        holds |= batch.measured(rules.measure) <= float(rules.tol) + _ROUNDING
    if rules.cap is not None:
        holds[rules.cap - 1 :] = True
    return np.where(holds.any(axis=0), holds.argmax(axis=0) + 1, 0)


def varied(results: Floats, least: int = len(LETTERS)) -> Iterator[tuple[int, list[int]]]:
    """The runs with so many different results, each with those. The first is the key."""
    ordered = np.sort(results, axis=0)
    is_enough = (ordered[1:] > ordered[:-1]).sum(axis=0) + 1 >= least
    (rows,) = (is_enough & ~np.isnan(results[0])).nonzero()
    for row, found in zip(rows.tolist(), results.T[rows].tolist(), strict=True):
        yield row, [int(each) for each in found if not isnan(each)]


def sieved(
    batches: Iterator[Candidates],
    results: Estimate,
    suit: Callable[[list[int]], bool],
) -> Iterator[Run]:
    """The runs whose results suit the options. Should those run out, any runs."""
    for batch in islice(batches, _BATCHES_TO_SIEVE):
        for row, found in varied(results(batch)) if len(batch.points) else ():
            if suit(found):
                yield as_run(batch.points[row], batch.starts[row])
    for batch in batches:
        yield from batch.runs()
