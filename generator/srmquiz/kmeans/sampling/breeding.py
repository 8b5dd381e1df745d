"""Finds runs whose mistakes fill the options. They are rare, so those that come near are varied.

The long part of a search can serve many questions. It is then made once, from a fixed seed, so
that no question depends on which others were made, and each varies what it found.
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
    ROUNDING,
    Candidates,
    Floats,
    Integers,
    as_run,
    screen,
)
from srmquiz.kmeans.sampling.layouts import Fit, Rungs, Steps, Traps
from srmquiz.kmeans.sampling.runs import CELLS

Proposal: TypeAlias = tuple[Run, list[Fraction]]
"""A run, and about what its four wrong places hold."""

_LEEWAYS = (0.09, 0.11, 0.12, 0.14, 0.16, 0.19, 0.24, 0.32, 0.44)
_DOUBTS = (0, 0, 1, 1, 1, 1, 2, 2, 2)
"""The worst misfit and the most doubtful mistakes that each generation accepts."""
_ANCESTRY, _ENOUGH = 10, 60
"""The most generations for a kind of question, and the good runs in one that end it sooner."""
_WITH_ONE_KEY, _HEIRS, _TAKEN = 3, 40, 3
_STEPS = np.array([-3, -2, -1, -1, 1, 1, 2, 3, *[0] * 48])
"""One is drawn for each coordinate, so that most stay as they are."""


class Sought(Hashable, Protocol):
    """A kind of question on iteration `t` of a run that goes on past it."""

    @property
    def t(self) -> int: ...
    @property
    def traps(self) -> Traps: ...
    def layout(self, place: int, rng: Random) -> Rungs | Steps: ...
    def lineages(self, place: int) -> int:
        """How many long searches its questions share. With none, each starts afresh."""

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
    """Runs whose key and mistakes fill a layout. Last come a few that fit less well."""
    shape = _Shape(draw.slot.dim, draw.slot.size, draw.slot.k)
    layout, traps = sought.layout(place, draw.rng), replace(sought.traps, wanted=wanted)
    breeder = _Breeder(sought, shape, _FOR_A_QUESTION, draw.rng)
    attained = 0.0
    if lineages := sought.lineages(place):
        ancestors, attained = _ancestors(sought, shape, place, draw.rng.randrange(lineages))
        breeder.descend_from(ancestors)
    last_resorts: Iterator[Proposal] = iter(())
    for leeway, doubts in zip(_LEEWAYS, _DOUBTS, strict=True):
        batch, fit = breeder.generation(layout, traps)
        will_do = (fit.worst <= leeway) & (fit.doubts <= doubts)
        # A short search would seldom do better than the long one did.
        will_do |= fit.is_usable & (fit.overall <= attained + ROUNDING)
        yield from _best(batch, fit, place, will_do)
        last_resorts = chain(_best(batch, fit, place, fit.is_usable), last_resorts)
    yield from islice(last_resorts, _TAKEN)


@cache
def _ancestors(sought: Sought, shape: _Shape, place: int, lineage: int) -> tuple[Integers, float]:
    """The fittest runs of a long search, and the least misfit among them."""
    rng = Random(lineage)
    breeder = _Breeder(sought, shape, _FOR_A_KIND, rng)
    for _ in range(_ANCESTRY):
        _, fit = breeder.generation(sought.layout(place, rng), sought.traps)
        if ((fit.worst <= _LEEWAYS[-1]) & (fit.doubts == 0)).sum() >= _ENOUGH:
            break
    return breeder.parents, fit.overall.min()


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

    def descend_from(self, ancestors: Integers) -> None:
        """Some are taken, and turned, reflected and shifted, which changes no distance."""
        axis, dim = COORDINATES[self._shape.dim], self._shape.dim
        turned = self._rng.permutation(ancestors)[:_HEIRS, :, self._rng.permutation(dim)]
        turned = turned * self._rng.choice((-1, 1), size=(len(turned), 1, dim))
        turned -= turned.min(axis=1, keepdims=True)
        room = len(axis) - turned.max(axis=1, keepdims=True)
        self.parents = turned + axis.start + self._rng.integers(room)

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
        (dim, size, k), t = self._shape, self._sought.t
        while True:
            if len(self.parents):
                cells = self._offspring()
            else:
                cells = self._rng.integers(len(CELLS[dim]), size=(self._effort.founders, size + k))
            points, starts = self._apart(cells[:, :size]), self._apart(cells[:, size:])
            batch = screen(points, starts, k, "repeat", range(t + 1, t + 3), {})
            if len(batch.points):
                return batch

    def _offspring(self) -> Integers:
        """The parents themselves come last, so that a new run that fits as well is preferred."""
        axis, dim = COORDINATES[self._shape.dim], self._shape.dim
        copies = self.parents.take(np.arange(self._effort.offspring), axis=0, mode="wrap")
        steps = _STEPS.take(self._rng.integers(len(_STEPS), size=copies.shape))
        alike = np.flatnonzero(~steps.any(axis=(1, 2)))
        steps[alike, self._rng.integers(copies.shape[1], size=len(alike)), 0] = 1
        steps[-len(self.parents) :] = 0
        varied = (copies + steps - axis.start).clip(0, len(axis) - 1)
        return np.asarray(varied @ len(axis) ** np.arange(dim)[::-1])

    def _apart(self, cells: Integers) -> Integers:
        """Sorted points without repeats: each cell is pushed past the one before it."""
        grid, ranks = CELLS[self._shape.dim], np.arange(cells.shape[1])
        spare = np.maximum.accumulate(np.sort(cells, axis=1) - ranks, axis=1)
        return grid.take(np.minimum(spare, len(grid) - len(ranks)) + ranks, axis=0)


def _fittest(fit: Fit, keys: Floats) -> Integers:
    """The best first, but none with another's options and few with any one key."""
    rows = np.unique(np.nansum(fit.options, axis=0).round(6), return_index=True)[1]
    sizes = np.nan_to_num(keys).round(6)
    rows = rows[np.lexsort((fit.overall[rows], sizes[rows]))]
    rows = rows[np.arange(len(rows)) - sizes[rows].searchsorted(sizes[rows]) < _WITH_ONE_KEY]
    return rows[fit.overall[rows].argsort(kind="stable")]
