"""Points too rare to draw at random, with no run in mind, found by altering the nearest draws."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import TypeAlias

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Points
from srmquiz.kmeans.sampling.batches import COORDINATES, Floats, Integers, are_distinct, as_points

Shortfall: TypeAlias = Callable[[Integers], Floats]
"""For each data set of a batch, how far it is from what is wanted: 0 if it is all of that."""
_PARENTS, _CHILDREN, _PROPOSED = 24, 14, 2
_STEPS = np.array([-3, -2, -2, -1, -1, -1, 1, 1, 1, 2, 2, 3, *[0] * 18])


def nearest(draw: Draw, shortfall: Shortfall, rounds: int) -> Integers:
    """The best few sets of distinct points, in no order. They may still fall short."""
    rng, axis = np.random.default_rng(draw.rng.getrandbits(64)), COORDINATES[draw.slot.dim]
    shape = (_PARENTS * _CHILDREN, draw.slot.size, draw.slot.dim)
    batch = rng.integers(axis.start, axis.stop, size=shape)
    for _ in range(rounds):
        batch = batch[are_distinct(batch)]
        shortfalls = shortfall(batch)
        # One data set for each score, or copies of the best would crowd out the rest.
        scores, rows = np.unique(shortfalls, return_index=True)
        best = batch[rows[np.isfinite(scores)][:_PARENTS]]
        if scores[0] == 0:
            return np.asarray(batch[shortfalls == 0][:_PROPOSED])
        if not len(best):
            break
        children = np.resize(best, shape) + _STEPS[rng.integers(len(_STEPS), size=shape)]
        batch = np.concatenate([best, children.clip(axis.start, axis.stop - 1)])
    return np.asarray(best[:_PROPOSED])


def climbed(draw: Draw, shortfall: Shortfall, rounds: int) -> Iterator[Points]:
    """The same as exact points, which on a line are sorted."""

    def arranged(batch: Integers) -> Integers:
        return np.sort(batch, axis=1) if draw.slot.dim == 1 else batch

    found = nearest(draw, lambda batch: shortfall(arranged(batch)), rounds)
    return iter(dict.fromkeys(map(as_points, arranged(found))))


def meeting(draw: Draw, shortfall: Shortfall, rounds: int) -> Iterator[Points]:
    """Only those that do not fall short."""
    found = climbed(draw, shortfall, rounds)
    return takewhile(lambda points: shortfall(np.array([points], dtype=np.int64)) == 0, found)
