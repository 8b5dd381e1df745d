"""Runs whose key lies in the range drawn for it, and whose mistakes reach the other four.

The ranges are laid out first, so no search for data can make them point to the key. Floats
only propose: the exact engine works each run.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain
from statistics import median

import numpy as np

from srmquiz.authoring.ranges import CLEAR_OF_ENDS, Ranges, shaped_ends
from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import ROUNDING, Candidates, Floats
from srmquiz.kmeans.sampling.climbing import climbing
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.runs import screened
from srmquiz.quiz.model import LETTERS

_CLIMBS = 7
_KEYS_TO_START = 50
_SPOILT, _ASTRAY = 0.15, 3
"""What a mistake in the key's range adds to a shortfall, and the weight of the key's own miss."""


def nearly_equal(usual: float) -> list[Fraction]:
    """The mistakes in a WCSS can fill these ranges whether its own is the first or the last."""
    shapes = ((1, 2, 3, 4, 5, 7), (3, 6, 9, 12, 16, 22), (4, 8, 12, 16, 20, 28))
    # A little above the usual key, since the first range is the hardest to find data for.
    return shaped_ends(1.15 * usual, shapes)


def shortfall(
    ends: Sequence[Fraction],
    place: int,
    keys: Floats,
    mistaken: Mapping[str, Floats],
    typed_only: Collection[str] = (),
) -> Floats:
    """For each key, by what ratios it misses its range and its mistakes miss the others.

    It is 0 just where the key is clear of its ends, no mistake shares its range, and some mistake
    reaches each other. A mistake has a figure for each key, or a row of them for each way to make
    it. A figure that is NaN, or the key itself, counts for nothing.
    """
    bounds = np.array(ends, dtype=float) - ROUNDING
    offered = np.vstack([each for name, each in mistaken.items() if name not in typed_only])
    wrong = np.arange(len(LETTERS)) != place
    misses = _outside(offered, bounds[:-1][wrong, None, None], bounds[1:][wrong, None, None])
    unreached = np.fmin.reduce(misses, axis=1).sum(axis=0)
    return np.asarray(unreached + unfitness(ends, place, keys, mistaken))


def unfitness(
    ends: Sequence[Fraction], place: int, keys: Floats, mistaken: Mapping[str, Floats]
) -> Floats:
    """The part of a shortfall that rules data out: the key misses its range, or shares it."""
    low, high = np.array(ends[place : place + 2], dtype=float) - ROUNDING
    every = np.vstack(list(mistaken.values()))
    is_inside = (low <= every) & (every < high) & (abs(every - keys) > ROUNDING)
    margin = (high - low) * float(CLEAR_OF_ENDS) + 2 * ROUNDING
    astray = _outside(keys, low + margin, high - margin)
    return np.asarray(_ASTRAY * astray + _SPOILT * is_inside.any(axis=0))


def _outside(figures: Floats, low: Floats, high: Floats) -> Floats:
    ratios = np.maximum(low / np.maximum(figures, ROUNDING), figures / high)
    return np.asarray(np.maximum(ratios - 1, 0))


@dataclass(frozen=True)
class Sieve:
    """Estimates of a part's key and of its mistakes, by name, on a batch of runs."""

    key: Estimate
    """It gives 0 or NaN for a run that is to be left out."""
    mistakes: Callable[[Candidates], Mapping[str, Floats]]
    typed_only: Collection[str] = ()
    """As in `Ranges`."""
    less_likely: Collection[str] = ()
    """Mistakes that the first climb does without."""

    def climbed(
        self,
        draw: Draw,
        settles: range,
        *,
        from_labels: bool = False,
        lay_out: Callable[[float], Sequence[Fraction]] = nearly_equal,
        place: int | None = None,
    ) -> Iterator[tuple[Run, Ranges]]:
        """Such runs, found by nudging, between the ends that are laid out for the usual key."""
        batches = screened(draw, "repeat", settles, from_labels)
        usual, read = self._usual_key(batches)
        plan = Ranges(ends=lay_out(usual), typed_only=self.typed_only, place=place)
        at = draw.places[0] if place is None else place

        def short(unwanted: Collection[str], batch: Candidates) -> Floats:
            return shortfall(plan.ends, at, self.key(batch), self.mistakes(batch), unwanted)

        strict = partial(short, [*self.typed_only, *self.less_likely])
        aims = [strict] + [partial(short, self.typed_only)] * (_CLIMBS - 1)
        # The earlier batches are too small to start a climb from.
        runs = climbing(draw, chain(read[-1:], batches), settles, aims)
        return ((run, plan) for run in runs)

    def _usual_key(self, batches: Iterator[Candidates]) -> tuple[float, list[Candidates]]:
        """With the batches that were read to find it."""
        read: list[Candidates] = []
        keys: list[float] = []
        for batch in batches:
            read.append(batch)
            keys += [key for key in self.key(batch).tolist() if key > 0]
            if len(keys) >= _KEYS_TO_START:
                break
        return median(keys or [1]), read
