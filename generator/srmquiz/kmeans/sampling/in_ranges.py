"""Runs whose key lies in the range drawn for it, and whose mistakes reach the other four.

The ranges are laid out first, so no search for data can make them point to the key. Floats
only propose: the exact engine works each run.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import chain
from operator import itemgetter
from statistics import median

import numpy as np

from srmquiz.authoring.ranges import CLEAR_OF_ENDS, Ranges, shaped_ends
from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import ROUNDING, Candidates, Floats, Integers, as_run
from srmquiz.kmeans.sampling.climbing import climbing
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.runs import screened
from srmquiz.quiz.model import LETTERS

_LAST_RESORTS = 4
_CLIMBS = 7
_KEYS_TO_START = 50
_SPOILT, _ASTRAY = 0.15, 3
"""What a mistake in the key's range adds to a shortfall, and the weight of the key's own miss."""


def nearly_equal(usual: float) -> list[Fraction]:
    """The mistakes in a WCSS can fill these ranges whether its own is the first or the last."""
    shapes = ((1, 2, 3, 4, 5, 7), (3, 6, 9, 12, 16, 22), (4, 8, 12, 16, 20, 28))
    # A little above the usual key, since the first range is the hardest to find data for.
    return shaped_ends(1.15 * usual, shapes)


def ranges_reached(
    ends: Sequence[Fraction],
    place: int,
    keys: Floats,
    mistaken: Mapping[str, Floats],
    typed_only: Collection[str] = (),
) -> Integers:
    """For each key, how many wrong ranges its mistakes reach, or -1 if one is in the key's range.

    Each mistake has a figure for each key, or a row of them for each way to make it. A figure
    that is NaN, or the key itself, counts for nothing.
    """
    tables = [np.atleast_2d(figures) for figures in mistaken.values()]
    figures = np.concatenate(tables)
    is_offered = np.repeat([name not in typed_only for name in mistaken], list(map(len, tables)))
    # 0 is below the first range. NaN sorts above the last.
    cells = np.array(ends, dtype=float).searchsorted(figures + ROUNDING)
    is_spoilt = ((cells == place + 1) & (abs(figures - keys) > ROUNDING)).any(axis=0)
    met = np.bitwise_or.reduce(1 << cells[is_offered], axis=0)
    reached = sum(met >> cell + 1 & 1 for cell in range(len(LETTERS)) if cell != place)
    return np.where(is_spoilt, -1, reached)


def shortfall(
    ends: Sequence[Fraction],
    place: int,
    keys: Floats,
    mistaken: Mapping[str, Floats],
    typed_only: Collection[str] = (),
) -> Floats:
    """For each key, by what ratios it misses its range and its mistakes miss the others.

    It is 0 just where the key is clear of its ends and `ranges_reached` is 4.
    """
    bounds = np.array(ends, dtype=float)
    lows, highs = bounds[:-1] - ROUNDING, bounds[1:] - ROUNDING
    offered = np.vstack([each for name, each in mistaken.items() if name not in typed_only])
    wrong = np.arange(len(LETTERS)) != place
    misses = _outside(offered, lows[wrong, None, None], highs[wrong, None, None])
    every = np.vstack(list(mistaken.values()))
    is_inside = (lows[place] <= every) & (every < highs[place]) & (abs(every - keys) > ROUNDING)
    margin = (highs[place] - lows[place]) * float(CLEAR_OF_ENDS) + 2 * ROUNDING
    return np.asarray(
        np.fmin.reduce(misses, axis=1).sum(axis=0)
        + _ASTRAY * _outside(keys, lows[place] + margin, highs[place] - margin)
        + _SPOILT * is_inside.any(axis=0)
    )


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

    def between(
        self, ends: Sequence[Fraction], place: int, batches: Iterable[Candidates]
    ) -> Iterator[tuple[Run, Ranges]]:
        """The runs that fill every range. When the batches run out, the few that came nearest."""
        plan = Ranges(ends=ends, typed_only=self.typed_only)
        low, high = ends[place : place + 2]
        margin = (high - low) * CLEAR_OF_ENDS
        least, most = float(low + margin), float(high - margin)
        short: list[tuple[int, Integers, Integers]] = []
        for whole in batches:
            keys = self.key(whole)
            is_inside = (least < keys) & (keys < most)
            if not is_inside.any():
                continue
            batch, keys = whole.only(is_inside), keys[is_inside]
            reached = ranges_reached(ends, place, keys, self.mistakes(batch), self.typed_only)
            is_full = reached == len(LETTERS) - 1
            yield from ((run, plan) for run in batch.runs(is_full))
            reached[is_full] = -1
            best = reached.argsort(kind="stable")[-_LAST_RESORTS:]
            short += [(reached[i], batch.points[i], batch.starts[i]) for i in best]
        for count, points, start in sorted(short, key=itemgetter(0))[-_LAST_RESORTS:]:
            if count >= 0:
                yield as_run(points, start), plan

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
