"""Finds runs whose mistakes fill the options. They are rare, so those that come near are varied."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import chain, islice
from typing import TypeAlias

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
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.layouts import Fit, Rungs, Steps, Traps
from srmquiz.kmeans.sampling.runs import CELLS

Mistaken: TypeAlias = Callable[[Candidates], Mapping[str, Floats]]
"""By name: a figure for each run, or a row of them for each way to make the mistake."""
Proposal: TypeAlias = tuple[Run, list[Fraction]]
"""A run, and about what its four wrong places hold."""

_FOUNDERS, _OFFSPRING, _PARENTS = 1000, 450, 20
_LOOKED_AT = 130
"""In each generation, mistakes are estimated for so many runs: those whose key fits best."""
_LEEWAYS = (0.1, 0.12, 0.14, 0.16, 0.18, 0.21, 0.25, 0.3, 0.4)
_DOUBTS = (0, 1, 1, 1, 1, 2, 2, 3, 3)
"""The worst misfit and the most doubtful mistakes that each generation accepts."""
_TAKEN = 3
_STEPS = np.array([-3, -2, -1, -1, 1, 1, 2, 3, *[0] * 32])
"""One is drawn for each coordinate, so that most stay as they are."""


def filling(
    layout: Rungs | Steps, draw: Draw, t: int, key: Estimate, mistakes: Mistaken, traps: Traps
) -> Iterator[Proposal]:
    """Runs that go on past iteration t, and whose key and mistakes fill the layout.

    `key` gives NaN for a run that is to be left out. Last come a few that fit less well.
    """
    breeder = _Breeder(draw, range(t + 1, t + 3))
    last_resorts: Iterator[Proposal] = iter(())
    for leeway, doubts, whole in zip(_LEEWAYS, _DOUBTS, breeder, strict=False):
        keys = key(whole)
        nearness = np.where(np.isnan(keys), np.inf, layout.misfit_of(keys))
        is_near = nearness.argsort(kind="stable").argsort() < _LOOKED_AT
        batch, keys = whole.only(is_near), keys[is_near]
        mistaken = mistakes(batch)
        if traps.wanted and traps.wanted not in mistaken:
            return
        fit = layout.fit(keys, mistaken, traps)
        yield from _best(batch, fit, layout.place, (fit.worst <= leeway) & (fit.doubts <= doubts))
        last_resorts = chain(_best(batch, fit, layout.place, fit.is_usable), last_resorts)
        # The last term tells apart different runs that fit equally well.
        breeder.select(batch, fit.overall + np.nansum(fit.options, axis=0) % 0.001)
    yield from islice(last_resorts, _TAKEN)


def _best(batch: Candidates, fit: Fit, place: int, among: NDArray[np.bool_]) -> Iterator[Proposal]:
    rows = np.flatnonzero(among)
    for row in rows[fit.overall[rows].argsort(kind="stable")[:_TAKEN]]:
        others = np.nan_to_num(np.delete(fit.options[:, row], place)).tolist()
        yield as_run(batch.points[row], batch.starts[row]), list(map(Fraction, others))


class _Breeder:
    """Batches of runs whose labels first repeat at an iteration in `settles`."""

    def __init__(self, draw: Draw, settles: range) -> None:
        self._slot, self._settles = draw.slot, settles
        self._rng = np.random.default_rng(draw.rng.getrandbits(64))
        self._parents: Integers | None = None
        """For each run, its observations and then its initial centers."""

    def __iter__(self) -> Iterator[Candidates]:
        size, k = self._slot.size, self._slot.k
        while True:
            cells = self._founders() if self._parents is None else self._offspring(self._parents)
            points, starts = self._apart(cells[:, :size]), self._apart(cells[:, size:])
            batch = screen(points, starts, k, "repeat", self._settles, {})
            if len(batch.points):
                yield batch

    def select(self, batch: Candidates, misfits: Floats) -> None:
        """The next batch varies the best of this one. Equal misfits are taken for one run."""
        best = np.unique(misfits.round(6), return_index=True)[1][:_PARENTS]
        self._parents = np.concatenate([batch.points[best], batch.starts[best]], axis=1)

    def _founders(self) -> Integers:
        among = len(CELLS[self._slot.dim])
        return self._rng.integers(among, size=(_FOUNDERS, self._slot.size + self._slot.k))

    def _offspring(self, parents: Integers) -> Integers:
        axis, dim = COORDINATES[self._slot.dim], self._slot.dim
        copies = parents.take(np.arange(_OFFSPRING), axis=0, mode="wrap")
        steps = _STEPS.take(self._rng.integers(len(_STEPS), size=copies.shape))
        steps[: len(parents)] = 0
        varied = (copies + steps - axis.start).clip(0, len(axis) - 1)
        return np.asarray(varied @ len(axis) ** np.arange(dim)[::-1])

    def _apart(self, cells: Integers) -> Integers:
        """Sorted points without repeats: each cell is pushed past the one before it."""
        grid, ranks = CELLS[self._slot.dim], np.arange(cells.shape[1])
        spare = np.maximum.accumulate(np.sort(cells, axis=1) - ranks, axis=1)
        return grid.take(np.minimum(spare, len(grid) - len(ranks)) + ranks, axis=0)
