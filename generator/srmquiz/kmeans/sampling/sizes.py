"""Runs whose key has about a wanted size, so that the options can be fixed before the data.

Floats estimate a whole batch of keys at once. They only propose: the exact engine works each run.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice, pairwise
from typing import NamedTuple, TypeAlias

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers, as_run
from srmquiz.kmeans.sampling.runs import screened
from srmquiz.quiz.model import LETTERS

_KEYS_TO_A_FIFTH, _TRIES_AT_RUNGS = 8, 20
_LEAST_STEP = 1.18
"""The ratio between neighbouring rungs."""
_ON_A_RUNG = 1.08
"""The greatest ratio between a rung and a value that can take its place."""


Estimate: TypeAlias = Callable[[Candidates], Floats]
"""One figure for each run of a batch."""


class Sized(NamedTuple):
    """A run that is yet to be worked."""

    key: float
    trap: float
    """What the lesson's mistake gives."""
    points: Integers
    start: Integers

    @property
    def run(self) -> Run:
        return as_run(self.points, self.start)


def sized_runs(
    draw: Draw, t: int, settles: range, key: Estimate, trap: Estimate | None = None
) -> Iterator[Sized]:
    """`key` gives 0 for a run that is to be left out."""
    for whole in screened(draw, "repeat", settles):
        batch = whole.until(t)
        keys = key(batch)
        traps = trap(batch) if trap else keys
        sized = map(Sized, keys.tolist(), traps.tolist(), batch.points, batch.starts)
        yield from (each for each in sized if each.key)


def in_range(candidates: Iterator[Sized], low: Fraction, high: Fraction) -> Iterator[Run]:
    least, most = float(low), float(high)
    return (each.run for each in candidates if least < each.key < most)


@dataclass(frozen=True)
class Rung:
    """A run whose key stands at the place drawn for it, among the keys of four others."""

    run: Run
    others: tuple[Run, ...]


def on_a_ladder(draw: Draw, candidates: Iterator[Sized]) -> Iterator[Rung]:
    """Five keys are chosen first. Then come the runs that fit the key's rung, trap and all."""
    pool: list[Sized] = []
    rungs = None
    while not rungs:
        more = list(islice(candidates, _KEYS_TO_A_FIFTH * len(LETTERS)))
        if len(more) < _KEYS_TO_A_FIFTH * len(LETTERS):
            return
        pool += more
        rungs = _rungs(draw, pool)
    wanted = rungs.pop(draw.places[0]).key
    others = tuple(each.run for each in rungs)
    for each in chain(pool, candidates):
        if _is_near(each.key, wanted):
            side = [rung.key for rung in rungs if (rung.key - wanted) * (each.trap - each.key) > 0]
            if not side or any(_is_near(each.trap, rung) for rung in side):
                yield Rung(each.run, others)


def _rungs(draw: Draw, pool: list[Sized]) -> list[Sized] | None:
    """One from each fifth of the keys, short of the extremes, which few other runs come near."""
    ranked = sorted(pool, key=lambda each: each.key)[1:-1]
    cuts = [len(ranked) * fifth // len(LETTERS) for fifth in range(len(LETTERS) + 1)]
    fifths = [ranked[start:stop] for start, stop in pairwise(cuts)]
    for _ in range(_TRIES_AT_RUNGS):
        rungs = list(map(draw.rng.choice, fifths))
        if all(upper.key > _LEAST_STEP * lower.key for lower, upper in pairwise(rungs)):
            return rungs
    return None


def _is_near(a: float, b: float) -> bool:
    return a < _ON_A_RUNG * b and b < _ON_A_RUNG * a
