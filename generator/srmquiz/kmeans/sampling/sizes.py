"""Runs whose key has about a wanted size, so that the options can be fixed before the data.

Floats estimate a whole batch of keys at once. They only propose: the exact engine works each run.
"""

from collections.abc import Iterator
from itertools import count, repeat
from operator import attrgetter
from typing import NamedTuple

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import Candidates, as_run
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.runs import screened

_KEY = attrgetter("key")


class Sized(NamedTuple):
    """A run that is yet to be worked."""

    key: float
    trap: float
    """What the lesson's mistake gives."""
    batch: Candidates
    row: int

    @property
    def run(self) -> Run:
        return as_run(self.batch.points[self.row], self.batch.starts[self.row])


def sized_runs(
    draw: Draw,
    t: int,
    settles: range,
    key: Estimate,
    trap: Estimate | None = None,
    *,
    from_labels: bool = False,
) -> Iterator[Sized]:
    """`key` gives 0 for a run that is to be left out."""
    for whole in screened(draw, "repeat", settles, from_labels):
        batch = whole.until(t)
        keys = key(batch)
        traps = trap(batch) if trap else keys
        sized = map(Sized, keys.tolist(), traps.tolist(), repeat(batch), count())
        yield from filter(_KEY, sized)
