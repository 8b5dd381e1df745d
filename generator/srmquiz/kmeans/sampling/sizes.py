"""Runs whose key has about a wanted size, so that the options can be fixed before the data.

Floats estimate a whole batch of keys at once. They only propose: the exact engine works each run.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, islice, repeat
from operator import attrgetter
from typing import NamedTuple

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import Candidates, as_run
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.runs import screened
from srmquiz.quiz.model import LETTERS

_KEYS_AT_A_TIME, _TRIES_AT_RUNGS = 40, 20
_LEAST_STEP, _MOST_STEP = 1.15, 1.3
"""The ratio between neighbouring rungs."""
_ON_A_RUNG = 1.08
"""The greatest ratio between a rung and a value that can take its place."""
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


@dataclass(frozen=True)
class Rung:
    """A run whose key stands at the place drawn for it, among the keys of four others."""

    run: Run
    others: tuple[Run, ...]


def on_a_ladder(draw: Draw, candidates: Iterator[Sized], power: int = 1) -> Iterator[Rung]:
    """Five keys are chosen first. Then come the runs that fit the key's rung, trap and all.

    The keys are lengths to this power, and their mistakes spread accordingly.
    """
    pool: list[Sized] = []
    rungs = None
    while not rungs:
        more = list(islice(candidates, _KEYS_AT_A_TIME))
        if len(more) < _KEYS_AT_A_TIME:
            return
        pool += more
        rungs = _rungs(draw, pool, _LEAST_STEP**power, _MOST_STEP**power)
    wanted = rungs.pop(draw.places[0]).key
    others = tuple(each.run for each in rungs)
    for each in chain(pool, candidates):
        if _is_near(each.key, wanted):
            side = [rung.key for rung in rungs if (rung.key - wanted) * (each.trap - each.key) > 0]
            if not side or any(_is_near(each.trap, rung) for rung in side):
                yield Rung(each.run, others)


def _rungs(draw: Draw, pool: list[Sized], least: float, most: float) -> list[Sized] | None:
    """They start among the lower keys, and stand close enough for mistakes to reach them all."""
    ranked = sorted(pool, key=_KEY)[1:-1]
    for _ in range(_TRIES_AT_RUNGS):
        rungs = [draw.rng.choice(ranked[: len(ranked) // 2])]
        while above := [e for e in ranked if least < e.key / rungs[-1].key < most]:
            rungs.append(draw.rng.choice(above))
            if len(rungs) == len(LETTERS):
                return rungs
    return None


def _is_near(a: float, b: float) -> bool:
    return a < _ON_A_RUNG * b and b < _ON_A_RUNG * a
