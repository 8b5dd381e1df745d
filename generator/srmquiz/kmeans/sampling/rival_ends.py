"""Points with two fixed points a close call apart, and starts that end at either, soon or late.

The options are found first and the start is chosen afterwards, so they cannot point to the key.
These floats only propose. An ending is a center and an iteration, packed into one number.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, combinations, islice
from operator import itemgetter

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Point
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling import endings
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers, as_run, screen
from srmquiz.kmeans.sampling.estimates import misplaced
from srmquiz.kmeans.sampling.runs import CELLS, screened
from srmquiz.kmeans.stopping import Rules

SOON, LATE = 2, 3
_UNIT, _AXIS, _ITERATIONS = 840, 100_000, 4
"""In so many parts of 1 every mean is whole, and every coordinate is below the next figure."""
_STARTS, _POINT_SETS, _PROPOSALS = 400, 4, 40
_ENOUGH = 14
"""Of the 16 wrong options over the four possible keys, so many that mistakes reach."""
_CHANCES = (4, 5, 4, 5)
"""Of each as the key. Only a late one can be counted too soon, which is the lesson."""


def between_rival_ends(
    draw: Draw, cluster: int
) -> Iterator[tuple[Run, list[tuple[Fraction, Point]]]]:
    """One run, and the five options: an iteration and the cluster's center."""
    rng, found = np.random.default_rng(draw.rng.getrandbits(64)), []
    for points in islice(_proposals(draw, cluster), _PROPOSALS):
        batch = _from_many_starts(points, draw.slot.k, rng)
        found += [(*each, batch) for each in _frames(_results(batch, cluster))]
        if found and (max(each[0] for each in found) >= _ENOUGH or len(found) >= _POINT_SETS):
            break
    if found:
        _, frame, rows, batch = max(found, key=itemgetter(0))
        (row,) = draw.rng.choices(rows, _CHANCES)
        options = [_unpacked(each, draw.slot.dim) for each in frame]
        yield as_run(batch.points[row], batch.starts[row]), sorted(options)


def _proposals(draw: Draw, cluster: int) -> Iterator[Integers]:
    for batch in screened(draw, "repeat", range(SOON, LATE + 1)):
        for row, results in endings.varied(_results(batch, cluster)):
            reached = set(results)
            if sum(each % _ITERATIONS == SOON and each + 1 in reached for each in reached) > 1:
                yield batch.points[row]


def _from_many_starts(points: Integers, k: int, rng: np.random.Generator) -> Candidates:
    cells = CELLS[points.shape[1]]
    starts = cells[np.sort(rng.integers(len(cells), size=(_STARTS, k)), axis=1)]
    every = np.broadcast_to(points, (_STARTS, *points.shape))
    return screen(every, starts, k, "repeat", range(SOON, LATE + 1), {})


def _results(batch: Candidates, cluster: int) -> Floats:
    """By working and run: the key, the key miscounted, and the ending after each close call."""

    def ended(runs: Candidates) -> Floats:
        runs = endings.carried_on(runs, LATE)
        last, center = endings.stops(runs, Rules()), runs.centers[-1, :, cluster - 1]
        whole = np.round(center * _UNIT)
        packed = (whole[:, 0] * _AXIS + whole[:, -1]) * _ITERATIONS + last
        return np.where(last >= SOON, packed, np.nan)

    key = ended(batch)
    last = key % _ITERATIONS
    calls = [np.where(t <= last, misplaced(batch, t, ended), np.nan) for t in range(1, LATE + 1)]
    return np.concatenate([[key, key + SOON + LATE - 2 * last], *calls])


def _frames(results: Floats) -> list[tuple[int, list[int], list[int]]]:
    """The best, if any: how many wrong options are reached, the five, and the runs for the keys."""
    by_key: dict[int, dict[frozenset[int], int]] = {}
    for row, found in endings.varied(results, least=2):
        by_key.setdefault(found[0], {})[frozenset(found)] = row
    both_ways = [key for key in by_key if key % _ITERATIONS == SOON and key + 1 in by_key]
    frames = []
    for a, b in combinations(both_ways, 2):
        keys = [a, a + 1, b, b + 1]
        reached = set(chain.from_iterable(chain.from_iterable(by_key[key] for key in keys)))
        for fifth in sorted(reached.difference(keys)):
            frame = {*keys, fifth}
            nearest = (
                max((len(frame & results) - 1, row) for results, row in by_key[key].items())
                for key in keys
            )
            counts, rows = zip(*nearest, strict=True)
            frames.append((sum(counts), list(frame), list(rows)))
    return sorted(frames)[-1:]


def _unpacked(ending: int, dim: int) -> tuple[Fraction, Point]:
    center, last = divmod(ending, _ITERATIONS)
    return Fraction(last), tuple(Fraction(x, _UNIT) for x in divmod(center, _AXIS)[:dim])
