"""Runs in which mistakes give four other clusterings, and the true one does not stand out.

Few random runs are like that, so those that come closest are nudged, again and again.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import (
    Candidates,
    Floats,
    Integers,
    as_run,
    screen,
)
from srmquiz.kmeans.sampling.climbing import nudged
from srmquiz.kmeans.sampling.four_others import UNUSABLE, ByRanks, BySplits
from srmquiz.kmeans.sampling.misgroupings import Groupings, misgroupings
from srmquiz.kmeans.sampling.runs import screened, settling_after
from srmquiz.kmeans.sampling.splits import Splits
from srmquiz.quiz.model import LETTERS

Shortfall: TypeAlias = Callable[[Groupings, Groupings], Floats]
"""From the true groupings and the mistaken ones: how badly each run suits some further need."""

_PARENTS, _CHILDREN = 12, 20
_GOOD_ENOUGH, _LEAST_SQUARE, _SLIGHT_STRAIN = 4, 9, 0.05
_PATIENCE, _MORE_PATIENCE = 5, 10
"""After so many generations the closest run will do. A further need takes more."""
_GENERATIONS = 12
"""So many more may follow."""
_NEARNESS = (0, 1, 1, 1, 3, 3, 4)
"""The ranks to aim at. A search that falls short ends in the middle, so that needs no aiming."""


def fives(
    draw: Draw,
    t: int,
    shortfall: Shortfall | None = None,
    tightness: int | None = None,
) -> Iterator[tuple[Run, list[Labels]]]:
    """Runs whose clusters are still changing in iteration t, each with the five, its own first.

    `tightness` is its rank in WCSS, if that is drawn already.
    """
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    tightness = draw.rng.randrange(len(LETTERS)) if tightness is None else tightness
    goal = _goal(draw, tightness, rng)
    patience = _MORE_PATIENCE if shortfall else _PATIENCE
    batch = first_batch(draw, t, _PARENTS)
    for generation in range(1, patience + _GENERATIONS):
        key, (wrong, strains) = Groupings.true(batch, t), misgroupings(batch, t)
        misses, labels = goal.lineups(key, wrong, strains)
        misses += UNUSABLE * _is_crowded(batch.starts)
        if shortfall:
            misses += shortfall(key, wrong.only(np.flatnonzero(strains < _SLIGHT_STRAIN)))
        best = (misses + rng.random(len(misses))).argsort()[:_PARENTS]
        if misses[row := best[0]] < (_GOOD_ENOUGH if generation < patience else UNUSABLE):
            yield _unsorted(batch.points[row], batch.starts[row], labels[row], rng)
        varied = nudged(rng, batch.points[best], batch.starts[best], _CHILDREN)
        batch = screen(*varied, draw.slot.k, "repeat", settling_after(t), {})


def first_batch(draw: Draw, t: int, least: int) -> Candidates:
    """Of runs that are still changing in iteration t: so many, if any batch has."""
    for batch in screened(draw, "repeat", settling_after(t)):
        if len(batch.points) >= least:
            break
    return batch


def _goal(draw: Draw, tightness: int, rng: np.random.Generator) -> ByRanks | BySplits:
    """On a line, the key is nearly always the hub of its mistakes, so a pattern comes first."""
    if draw.slot.dim == 1 and (pattern := Splits.drawn(draw.rng, draw.slot.size, draw.slot.k)):
        return BySplits(tightness, pattern)
    return ByRanks(tightness, draw.rng.choice(_NEARNESS), draw.rng.randrange(len(LETTERS)), rng)


def _is_crowded(starts: Integers) -> NDArray[np.bool_]:
    """Between centers that are adjacent, or level, a call that seems close is plain at sight."""
    a, b = np.triu_indices(starts.shape[1], 1)
    squares = (starts[:, a] - starts[:, b]) ** 2
    return np.asarray(((squares.sum(axis=2) < _LEAST_SQUARE) | ~squares.all(axis=2)).any(axis=1))


def _unsorted(
    points: Integers, start: Integers, labels: Integers, rng: np.random.Generator
) -> tuple[Run, list[Labels]]:
    """In the plane, observations or centers in order of a coordinate would hint at the key."""
    if points.shape[1] > 1:
        order, clusters = rng.permutation(len(points)), rng.permutation(len(start))
        points, start, labels = points[order], start[clusters], clusters.argsort()[labels[:, order]]
    return as_run(points, start), list(map(tuple, (labels + 1).tolist()))
