"""Finds runs too rare to draw at random, by nudging the data of those that come nearest.

These floats only propose: the exact engine works each run.
"""

from collections.abc import Iterable, Iterator
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import COORDINATES, Candidates, Event, Integers, as_run, screen
from srmquiz.kmeans.sampling.estimates import Estimate

_GENERATIONS, _PARENTS, _CHILDREN = 8, 5, 56
_FROM_A_GENERATION = 2
"""Its runs are much alike, so if these are passed over, so would the rest be."""
_NUDGES = {1: np.array([-2, -1, -1, 1, 1, 2, *[0] * 10]), 2: np.array([-1, 1, *[0] * 7])}


def climbing(
    draw: Draw,
    batches: Iterator[Candidates],
    when: range,
    shortfalls: Iterable[Estimate],
    event: Event = "repeat",
) -> Iterator[Run]:
    """Runs with no shortfall, which first meet the event at an iteration in `when`.

    Each climb starts from a batch, and has a shortfall that shrinks as a run comes nearer.
    After the last come the runs at which climbs stuck, the nearest first.
    """
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    stuck: dict[int, tuple[float, Integers, Integers]] = {}
    for climb, (shortfall, batch) in enumerate(zip(shortfalls, batches, strict=False)):
        least = np.inf
        for _ in range(_GENERATIONS):
            if not len(batch.points):
                break
            short = shortfall(batch)
            best = short.argsort(kind="stable")[:_PARENTS]
            points, starts = batch.points[best], batch.starts[best]
            found = (short[best] == 0).nonzero()[0][:_FROM_A_GENERATION]
            yield from map(as_run, points[found], starts[found])
            if not 0 < short[best[0]] < least:
                break
            least = short[best[0]]
            stuck[climb] = least, points[0], starts[0]
            batch = screen(*nudged(rng, points, starts, _CHILDREN), draw.slot.k, event, when, {})
    yield from (as_run(*data) for _, *data in sorted(stuck.values(), key=itemgetter(0)))


def nudged(
    rng: np.random.Generator, points: Integers, starts: Integers, children: int
) -> tuple[Integers, Integers]:
    """So many variants of each run, and last the runs themselves.

    As in drawn data, points and centers are sorted and distinct.
    """
    moved, order, is_sound = _shaken(rng, points.repeat(children, axis=0))
    restarts = starts.repeat(children, axis=0)
    if starts.ndim == 2:
        restarts = np.take_along_axis(restarts, order, axis=1)
    else:
        restarts, _, are_apart = _shaken(rng, restarts)
        is_sound &= are_apart
    return np.concatenate([moved[is_sound], points]), np.concatenate([restarts[is_sound], starts])


def _shaken(
    rng: np.random.Generator, tables: Integers
) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """The new tables, where each row came from, and which tables have no row twice."""
    dim = tables.shape[2]
    axis, nudges = COORDINATES[dim], _NUDGES[dim]
    moved = tables + nudges[rng.integers(len(nudges), size=tables.shape)]
    moved = moved.clip(axis.start, axis.stop - 1)
    ranks = moved @ axis.stop ** np.arange(dim)[::-1]
    rows, order = np.arange(len(tables))[:, None], ranks.argsort(axis=1)
    return moved[rows, order], order, np.asarray(np.diff(ranks[rows, order]).all(axis=1))
