"""Points too rare to draw at random, with no run in mind, found by altering the nearest draws."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import TypeAlias

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Points
from srmquiz.kmeans.sampling.batches import COORDINATES, Floats, Integers, as_points

Shortfall: TypeAlias = Callable[[Integers], Floats]
"""For each data set of a batch, how far it is from what is wanted: 0 if it is all of that."""
_PARENTS, _CHILDREN, _PROPOSED = 16, 12, 2
_STEPS = np.array([-2, -1, -1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2])


def climbed(draw: Draw, shortfall: Shortfall, rounds: int) -> Iterator[Points]:
    """The best few sets of distinct points, sorted if on a line. They may still fall short."""
    rng, axis = np.random.default_rng(draw.rng.getrandbits(64)), COORDINATES[draw.slot.dim]
    shape = (_PARENTS * _CHILDREN, draw.slot.size, draw.slot.dim)
    batch = rng.integers(axis.start, axis.stop, size=shape)
    for _ in range(rounds):
        batch = _of_distinct_points(np.sort(batch, axis=1) if draw.slot.dim == 1 else batch)
        shortfalls = shortfall(batch)
        best = batch[shortfalls.argsort(kind="stable")[:_PARENTS]]
        if shortfalls.min() == 0:
            break
        children = best.repeat(_CHILDREN, axis=0)
        children += _STEPS[rng.integers(len(_STEPS), size=children.shape)]
        batch = np.concatenate([children.clip(axis.start, axis.stop - 1), best])
    return iter(dict.fromkeys(map(as_points, best[:_PROPOSED])))


def meeting(draw: Draw, shortfall: Shortfall, rounds: int) -> Iterator[Points]:
    """Only those that do not fall short."""
    found = climbed(draw, shortfall, rounds)
    return takewhile(lambda points: shortfall(np.array([points], dtype=np.int64)) == 0, found)


def _of_distinct_points(batch: Integers) -> Integers:
    cells = batch @ COORDINATES[batch.shape[2]].stop ** np.arange(batch.shape[2])
    return np.asarray(batch[np.diff(np.sort(cells, axis=1), axis=1).all(axis=1)])
