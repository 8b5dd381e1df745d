"""Runs on which every wrong option has a route that an examiner would believe."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from random import Random
from typing import Protocol, TypeVar

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import Candidates, Flags, Floats, Integers
from srmquiz.kmeans.sampling.climbing import climbing
from srmquiz.kmeans.sampling.runs import screened

DOUBTFUL, UNREACHED = 1, 5
"""The doubt about an option, by the best route to it. A common misconception leaves none."""
_ALLOWED = (1, 1, 1, 2, 2, 2, 3)
"""Over all four options. It grows with each batch that is tried."""
_CLIMBS, _WORKED = 6, 2
"""The best come first, so few runs are worth working exactly."""


Key = TypeVar("Key")


def drawn_key(rng: Random, usual: Sequence[Key], rare: Key, share: float = 0.15) -> tuple[Key, int]:
    """A key, and the doubt to put up with.

    From `rare`, mistakes seldom lead to all the rest. Yet three keys alone could be guessed.
    """
    return (rare, UNREACHED) if rng.random() < share else (rng.choice(usual), 0)


class Sieve(Protocol):
    def has_the_key(self, batch: Candidates) -> Flags: ...
    def doubt(self, batch: Candidates) -> Integers:
        """For each run that has the key, about all its wrong options."""


def doubt_about(
    options: Sequence[int], likely: Sequence[Integers], doubtful: Sequence[Integers | Floats]
) -> Integers:
    """From the results of two sorts of mistake, each by way and run."""
    doubts = np.full((len(options), len(likely[0])), UNREACHED)
    for results, doubt in ((doubtful, DOUBTFUL), (likely, 0)):
        doubts[(np.array(results) == np.array(options)[:, None, None]).any(axis=1)] = doubt
    return np.asarray(doubts.sum(axis=0))


def tempting_runs(draw: Draw, settles: range, sieve: Sieve, excused: int = 0) -> Iterator[Run]:
    allowances = chain(_ALLOWED, repeat(_ALLOWED[-1]))

    def shortfall(batch: Candidates) -> Floats:
        has_the_key, short = sieve.has_the_key(batch), np.full(len(batch.points), np.inf)
        if has_the_key.any():
            doubt = sieve.doubt(batch.only(has_the_key))
            allowed = next(allowances)
            is_allowed = int(doubt.min()) <= allowed + excused * (allowed > _ALLOWED[0])
            short[has_the_key] = doubt - doubt.min() * is_allowed
        return short

    batches = screened(draw, "repeat", settles)
    return islice(climbing(draw, batches, settles, [shortfall] * _CLIMBS), _WORKED)
