"""Finds rare data by changing a few cells of those that come nearest. It only proposes."""

from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from srmquiz.hierarchical.asking.tables import Batch, Flags, Floats, Source

_CLIMBS, _GENERATIONS, _PATIENCE = 2, 30, 5
_PARENTS, _CHILDREN, _CHANGED = 5, 32, 2.0


def sought(
    source: Source, judge: Callable[[Batch], tuple[Floats, Flags]], rng: Random
) -> Iterator[Batch]:
    """A few unrelated data sets, each as a batch of one.

    `judge` tells how far each of a batch falls short, and whether it will do.
    """
    generator = np.random.default_rng(rng.getrandbits(64))
    for _ in range(_CLIMBS):
        cells, least, stuck = source.drawn(_PARENTS * _CHILDREN, generator), np.inf, 0
        for _ in range(_GENERATIONS):
            shortfalls, will_do = judge(source.batch(cells))
            best = np.lexsort((shortfalls, ~will_do))[:_PARENTS]
            if will_do[best[0]]:
                yield source.batch(cells[best[:1]])
                break
            stuck = 0 if shortfalls[best[0]] < least else stuck + 1
            if stuck == _PATIENCE:
                break
            least, copies = shortfalls[best[0]], np.tile(cells[best], (_CHILDREN, 1))
            is_changed = generator.random(copies.shape) < _CHANGED / source.width
            children = np.where(is_changed, source.changed(copies, generator), copies)
            # Children come first, so that a climb drifts across level ground.
            cells = np.concatenate([children, cells[best]])
