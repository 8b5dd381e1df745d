"""Finds runs whose mistakes fill the options. They are rare, so those that come near are varied.

Ranges show nothing of the data, so one long search can serve many questions. It is made from a
fixed seed, so that no question depends on which others were made.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import chain, islice
from random import Random
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import (
    COORDINATES,
    Candidates,
    Floats,
    Integers,
    as_run,
    screen,
)
from srmquiz.kmeans.sampling.climbing import nudged
from srmquiz.kmeans.sampling.layouts import Fit, Rungs, Steps, Traps
from srmquiz.kmeans.sampling.runs import random_runs
from srmquiz.quiz.model import LETTERS

Proposal: TypeAlias = tuple[Run, list[Fraction]]
"""A run, and about what its four wrong options are, unless they are ranges."""

_LEEWAYS = (0.09, 0.11, 0.12, 0.14, 0.16, 0.19, 0.24, 0.32, 0.44)
_DOUBTS = (0, 0, 1, 1, 1, 1, 2, 2, 2)
"""The worst misfit and the most doubtful mistakes that each generation accepts."""
_LINEAGES, _GENERATIONS, _PATIENCE, _ENOUGH = 4, 14, 3, 150
"""The long searches for a kind of question. Each ends with enough runs that it cannot better."""
_WITH_ONE_KEY, _TAKEN = 3, 3


class Sought(Hashable, Protocol):
    """A kind of question on iteration `t` of a run that goes on past it."""

    @property
    def t(self) -> int: ...
    @property
    def traps(self) -> Traps: ...
    def layout(self, place: int, rng: Random) -> Rungs | Steps: ...
    def key(self, batch: Candidates) -> Floats:
        """NaN for a run that is to be left out."""

    def mistakes(self, batch: Candidates) -> Mapping[str, Floats]:
        """By name: a figure for each run, or a row of them for each way to make the mistake."""


class _Shape(NamedTuple):
    dim: int
    size: int
    k: int


class _Effort(NamedTuple):
    """In each generation. Mistakes are estimated only for the runs whose key fits best."""

    founders: int
    offspring: int
    looked_at: int
    parents: int


_FOR_A_KIND, _FOR_A_QUESTION = _Effort(3000, 900, 400, 80), _Effort(1500, 400, 200, 20)


def filling(sought: Sought, draw: Draw, place: int, wanted: str | None) -> Iterator[Proposal]:
    """Runs whose key and mistakes fill a layout, or come as near to that as any that were found."""
    shape = _Shape(draw.slot.dim, draw.slot.size, draw.slot.k)
    layout = sought.layout(place, draw.rng)
    if isinstance(layout, Steps):
        stock = _stock(sought, shape, place, wanted, draw.rng.randrange(_LINEAGES))
        for table in draw.rng.sample(stock, min(len(stock), _TAKEN)):
            yield _moved(table, shape, draw.rng), []
        return
    breeder = _Breeder(sought, shape, _FOR_A_QUESTION, draw.rng)
    last_resorts: Iterator[Proposal] = iter(())
    for leeway, doubts in zip(_LEEWAYS, _DOUBTS, strict=True):
        batch, fit = breeder.generation(layout, replace(sought.traps, wanted=wanted))
        yield from _best(batch, fit, place, (fit.worst <= leeway) & (fit.doubts <= doubts))
        last_resorts = chain(_best(batch, fit, place, fit.is_usable), last_resorts)
    yield from islice(last_resorts, _TAKEN)


@cache
def _stock(
    sought: Sought, shape: _Shape, place: int, wanted: str | None, lineage: int
) -> list[Integers]:
    """The runs that fit best, each as its observations and then its initial centers."""
    rng = Random(lineage)
    breeder = _Breeder(sought, shape, _FOR_A_KIND, rng)
    layout, traps = sought.layout(place, rng), replace(sought.traps, wanted=wanted)
    found: dict[bytes, Integers] = {}
    least, waited = np.inf, 0
    for _ in range(_GENERATIONS):
        batch, fit = breeder.generation(layout, traps)
        # A miss is a miss, however near: only the number of misses and of doubts counts.
        faults = np.where(fit.is_usable, fit.misses * len(LETTERS) + fit.doubts, np.inf)
        waited += 1
        if faults.min() < least:
            found, least, waited = {}, faults.min(), 0
        tables = np.hstack([batch.points, batch.starts])[fit.is_usable & (faults == least)]
        found |= {table.tobytes(): table for table in tables}
        if found and (least == 0 or waited >= _PATIENCE):
            if len(found) >= _ENOUGH:
                break
            breeder.parents = np.array(list(found.values())[-_FOR_A_KIND.parents :])
    return list(found.values())


def _moved(table: Integers, shape: _Shape, rng: Random) -> Run:
    """Turned, reflected and shifted, which changes no distance."""
    axis, columns = COORDINATES[shape.dim], []
    for column in rng.sample(table.T.tolist(), shape.dim):
        sign = rng.choice((-1, 1))
        low, high = sorted((sign * min(column), sign * max(column)))
        shift = rng.randrange(axis.start - low, axis.stop - high)
        columns.append([sign * x + shift for x in column])
    rows = list(zip(*columns, strict=True))
    return as_run(*(np.array(sorted(each)) for each in (rows[: shape.size], rows[shape.size :])))


def _best(batch: Candidates, fit: Fit, place: int, among: NDArray[np.bool_]) -> Iterator[Proposal]:
    rows = np.flatnonzero(among)
    for row in rows[fit.overall[rows].argsort(kind="stable")[:_TAKEN]]:
        others = np.nan_to_num(np.delete(fit.options[:, row], place)).tolist()
        yield as_run(batch.points[row], batch.starts[row]), list(map(Fraction, others))


class _Breeder:
    def __init__(self, sought: Sought, shape: _Shape, effort: _Effort, rng: Random) -> None:
        self._sought, self._shape, self._effort = sought, shape, effort
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self.parents: Integers = np.empty(0, dtype=np.int64)
        """For each run, its observations and then its initial centers."""

    def generation(self, layout: Rungs | Steps, traps: Traps) -> tuple[Candidates, Fit]:
        """The next varies the best of this one."""
        whole = self._batch()
        keys = self._sought.key(whole)
        nearness = np.where(np.isnan(keys), np.inf, layout.misfit_of(keys))
        is_near = nearness.argsort(kind="stable").argsort() < self._effort.looked_at
        batch, keys = whole.only(is_near), keys[is_near]
        fit = layout.fit(keys, self._sought.mistakes(batch), traps)
        best = _fittest(fit, keys)[: self._effort.parents]
        self.parents = np.concatenate([batch.points[best], batch.starts[best]], axis=1)
        return batch, fit

    def _batch(self) -> Candidates:
        (dim, size, k), t, effort = self._shape, self._sought.t, self._effort
        while True:
            if len(self.parents):
                points, starts = self.parents[:, :size], self.parents[:, size:]
                data = nudged(self._rng, points, starts, effort.offspring // len(points))
            else:
                data = random_runs(self._rng, effort.founders, size, k, dim)
            batch = screen(*data, k, "repeat", range(t + 1, t + 3), {})
            if len(batch.points):
                return batch


def _fittest(fit: Fit, keys: Floats) -> Integers:
    """The best first, but none with another's options and few with any one key."""
    rows = np.unique(np.nansum(fit.options, axis=0).round(6), return_index=True)[1]
    sizes = np.nan_to_num(keys).round(6)
    rows = rows[np.lexsort((fit.overall[rows], sizes[rows]))]
    rows = rows[np.arange(len(rows)) - sizes[rows].searchsorted(sizes[rows]) < _WITH_ONE_KEY]
    return rows[fit.overall[rows].argsort(kind="stable")]
