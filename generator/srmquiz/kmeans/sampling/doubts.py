"""Runs on which every wrong option has a route that an examiner would believe."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Protocol

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers
from srmquiz.kmeans.sampling.climbing import climbing
from srmquiz.kmeans.sampling.movements import Bools
from srmquiz.kmeans.sampling.runs import screened

CLOSE_CALL, UNLIKELY, UNREACHED = 2, 5, 20
"""The doubt about an option, by the best route to it. A misconception leaves none."""
_ALLOWED = (2, 4, 7, 9, 12)
"""Over all four options. It grows with each batch that is tried."""
_CLIMBS, _WORKED = 8, 4
"""The best come first, so few runs are worth working exactly."""


class Sieve(Protocol):
    def has_the_key(self, batch: Candidates) -> Bools: ...
    def doubt(self, batch: Candidates) -> Integers:
        """For each run that has the key, about all its wrong options."""


def doubt_about(
    options: Sequence[int],
    misconceived: Sequence[Integers],
    close_calls: Floats,
    unlikely: Sequence[Integers],
) -> Integers:
    """From the results of three sorts of mistake, each by way and run."""
    doubts = np.full((len(options), close_calls.shape[1]), UNREACHED)
    for results, doubt in ((unlikely, UNLIKELY), (close_calls, CLOSE_CALL), (misconceived, 0)):
        if len(results):
            doubts[(np.array(results) == np.array(options)[:, None, None]).any(axis=1)] = doubt
    return np.asarray(doubts.sum(axis=0))


def tempting_runs(draw: Draw, settles: range, sieve: Sieve) -> Iterator[Run]:
    allowances = chain(_ALLOWED, repeat(_ALLOWED[-1]))

    def shortfall(batch: Candidates) -> Floats:
        has_the_key, short = sieve.has_the_key(batch), np.full(len(batch.points), np.inf)
        if has_the_key.any():
            doubt = sieve.doubt(batch.only(has_the_key))
            is_allowed = doubt.min() <= next(allowances)
            short[has_the_key] = doubt - doubt.min() * is_allowed
        return short

    batches = screened(draw, "repeat", settles)
    return islice(climbing(draw, batches, settles, [shortfall] * _CLIMBS), _WORKED)
