"""Runs with a tie or an empty cluster, whose mistakes in the WCSS fill every wrong range.

These floats only propose: the exact engine works each run.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from operator import itemgetter

import numpy as np

from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.sampling.batches import Candidates, Event, Floats, Integers, as_run, screen
from srmquiz.kmeans.sampling.climbing import _nudged
from srmquiz.kmeans.sampling.in_ranges import nearly_equal, shortfall
from srmquiz.kmeans.sampling.passes import Pass
from srmquiz.kmeans.sampling.runs import screened, settling_at
from srmquiz.kmeans.sampling.sums import formula_mistakes

TYPED_ONLY = (in_runs.GrandMean.name, in_runs.IterationLate.name)
_CLIMBS, _GENERATIONS, _PARENTS, _PATIENCE = 6, 12, 6, 2


def missummed(asked: Pass, labels: Integers) -> dict[str, Floats]:
    """By name, what the usual mistakes make of these clusters' WCSS."""
    squares = asked.squares_to(asked.updated(labels))
    spread = asked.points - asked.points.mean(axis=0)
    return formula_mistakes(asked.own(squares, labels).T, labels.T) | {
        in_runs.StaleCenters.name: asked.wcss(labels, asked.centers),
        in_runs.ReassignedFirst.name: squares.min(axis=0).sum(axis=0),
        in_runs.IterationEarly.name: asked.wcss(asked.before, asked.centers),
        in_runs.IterationLate.name: asked.wcss(squares.argmin(axis=0)),
        in_runs.GrandMean.name: (spread**2).sum(axis=(0, 1)),
    }


def filling_ranges(
    draw: Draw,
    event: Event,
    t: int,
    figures: Callable[[Candidates], tuple[Floats, dict[str, Floats]]],
    *,
    from_labels: bool,
    typed_only: Collection[str] = TYPED_ONLY,
) -> Iterator[tuple[Run, Ranges]]:
    """`figures` gives the keys, NaN for a run to leave out, and the mistakes' results by name.

    The ranges come first. Runs are then nudged towards them, and the nearest misses come last.
    """
    rng, when = np.random.default_rng(draw.rng.getrandbits(64)), settling_at(t)
    plan: Ranges | None = None
    stuck: list[tuple[float, Integers, Integers]] = []
    # The first batches are too small to hold many such runs.
    for batch in islice(screened(draw, event, when, from_labels), 4, 4 + _CLIMBS):
        least, idle = np.inf, 0
        for _ in range(_GENERATIONS):
            keys, mistaken = figures(batch)
            if not (is_fit := keys > 0).any():
                break
            plan = plan or Ranges(
                ends=nearly_equal(float(np.median(keys[is_fit]))), typed_only=typed_only
            )
            short = shortfall(plan.ends, draw.places[0], keys, mistaken, typed_only)
            # No range may lie beyond the total sum of squares.
            short += np.maximum(float(plan.ends[-1]) / mistaken[in_runs.GrandMean.name] - 1, 0)
            best = np.where(is_fit, short, np.inf).argsort(kind="stable")[: is_fit.sum()][:_PARENTS]
            points, starts = batch.points[best], batch.starts[best]
            for row in (short[best] == 0).nonzero()[0][:2]:
                yield as_run(points[row], starts[row]), plan
            idle = 0 if short[best[0]] < least else idle + 1
            least = min(least, short[best[0]])
            if not least or idle == _PATIENCE:
                break
            stuck.append((short[best[0]], points[0], starts[0]))
            batch = screen(*_nudged(rng, points, starts), draw.slot.k, event, when, {})
    for _, points, start in sorted(stuck, key=itemgetter(0))[:_CLIMBS]:
        assert plan
        yield as_run(points, start), plan
