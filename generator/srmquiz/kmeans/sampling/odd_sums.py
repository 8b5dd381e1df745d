"""Runs with a tie or an empty cluster, whose mistakes in the WCSS fill every wrong range.

These floats only propose: the exact engine works each run.
"""

from bisect import bisect
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import TypeAlias

import numpy as np

from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.sampling.batches import Candidates, Event, Flags, Floats, Integers
from srmquiz.kmeans.sampling.climbing import climbing
from srmquiz.kmeans.sampling.in_ranges import nearly_equal, shortfall
from srmquiz.kmeans.sampling.passes import Pass
from srmquiz.kmeans.sampling.runs import screened, settling_at
from srmquiz.kmeans.sampling.sums import LOOSE_CALL, formula_mistakes

Figures: TypeAlias = tuple[Floats, dict[str, Floats]]
"""The keys, with NaN for a run to leave out, and the mistakes' results by name."""
TYPED_ONLY = (
    in_runs.GrandMean.name,
    in_runs.IterationLate.name,
    in_runs.ReassignedFirst.name,
    LOOSE_CALL,
)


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


def misassigned(asked: Pass, is_believable: Flags) -> dict[str, Floats]:
    """Likewise for the mistakes in assigning, where only some observations invite one."""
    return {
        in_runs.BorderlineMisassigned.name: asked.wcss(asked.close_calls(is_believable)),
        LOOSE_CALL: asked.wcss(asked.close_calls(~is_believable)[:3]),
        in_runs.ManhattanAssignment.name: asked.wcss(asked.by_city_blocks()),
    }


def filling_ranges(
    draw: Draw,
    event: Event,
    t: int,
    figures: Callable[[Candidates], Figures],
    under_its_rule: Callable[[Run], Run],
    *,
    from_labels: bool,
    climbs: Sequence[int],
    typed_only: Collection[str] = TYPED_ONLY,
) -> Iterator[tuple[Run, Ranges]]:
    """The ranges come first. Runs are then nudged towards them, and the nearest misses come last.
    `climbs` counts the tries with the key at its place, and then at each that it falls back on.
    """
    when = settling_at(t)
    # The first batches are too small to hold many such runs.
    batches = islice(screened(draw, event, when, from_labels), 4, None)
    for first in batches:
        keys, _ = figures(first)
        if (keys > 0).any():
            break
    else:
        return
    ends = nearly_equal(float(np.median(keys[keys > 0])))

    def short(place: int, batch: Candidates) -> Floats:
        keys, mistaken = figures(batch)
        misses = shortfall(ends, place, keys, mistaken, typed_only)
        # No range may lie beyond the total sum of squares.
        misses += np.maximum(float(ends[-1]) / mistaken[in_runs.GrandMean.name] - 1, 0)
        return np.where(keys > 0, misses, np.inf)

    tries = zip(draw.places, climbs, strict=False)
    aims = [partial(short, place) for place, count in tries for _ in range(count)]
    for run in map(under_its_rule, climbing(draw, chain([first], batches), when, aims, event)):
        place = bisect(ends[1:-1], run[t].wcss)
        yield run, Ranges(ends=ends, typed_only=typed_only, place=place)
