"""The last three positions of a long run, any of which a cap or a tolerance may return.

A center shows which way its run is going, and a close call shows which center it is beside. So
options that are found around a key point to it. Here they are found first, and the key is chosen
afterwards, by starting the run so many iterations before it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.endings import is_still
from srmquiz.kmeans.sampling.estimates import misplaced
from srmquiz.kmeans.sampling.runs import screened, settling_at

_MOST = 2
"""More data sets would only be compared for their slips, which the key's step decides."""


@dataclass(frozen=True)
class LastSteps:
    run: Run
    """From initial clusters. After the iterations asked for, it is at one of the steps."""
    steps: tuple[Iteration, ...]
    """Only the last is stable."""


def last_steps(draw: Draw, t: int, cluster: int, most_move: float = np.inf) -> Iterator[LastSteps]:
    """The cluster's center differs in all three, and no center moves so far in reaching one."""
    return islice(_last_steps(draw, t, cluster, most_move), _MOST)


def _last_steps(draw: Draw, t: int, cluster: int, most_move: float) -> Iterator[LastSteps]:
    first, key = t + 1, draw.rng.randrange(3)
    for whole in screened(draw, "repeat", settling_at(first + 3)):
        moves = whole.movements[first - 1 : first + 2]
        is_small = moves.max(axis=(0, 2)) < most_move
        batch = whole.only(is_small & (moves[1:, :, cluster - 1] > 0).all(axis=0))
        # Whoever misses the one switch that leads to the second step stops at the first.
        stays = misplaced(batch, first + 1, lambda wrong: is_still(wrong)[-1].astype(float))
        for long in batch.runs((stays == 1).any(axis=0)):
            start = Problem(long.problem.points, labels=long[first + key - t].labels)
            yield LastSteps(Run(start), tuple(long[first + step] for step in range(3)))
