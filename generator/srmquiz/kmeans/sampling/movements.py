"""How far the centers of many runs move, rightly and by mistake. These floats only propose."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers
from srmquiz.kmeans.sampling.estimates import Estimate, misplaced
from srmquiz.kmeans.sampling.tolerances import CLEARANCE
from srmquiz.kmeans.stopping import Measure

Bools: TypeAlias = NDArray[np.bool_]
_ROUNDING = 1e-9
_TEMPTING, _TEMPTING_TO_LEAVE = 0.6, 0.4
"""The least ratio of squared distances at which a wrong option may rest on a close call alone."""


@dataclass(frozen=True)
class Shifts:
    """Changes in the centers. The last two axes are the cluster and the coordinate."""

    changes: Floats

    @classmethod
    def in_iterations(cls, batch: Candidates, last: int) -> "Shifts":
        """By iteration from 1 and by run. A batch that ends sooner is carried on."""
        path, points = list(batch.centers[: last + 1]), batch.points.astype(float)
        while len(path) <= last:
            centers = path[-1]
            gaps = (centers**2).sum(axis=2)[:, None] - 2 * points @ centers.swapaxes(1, 2)
            members = np.eye(centers.shape[1])[gaps.argmin(axis=2)].swapaxes(1, 2)
            path.append(members @ points / np.maximum(members.sum(axis=2, keepdims=True), 1))
        return cls(np.diff(path, axis=0))

    @cached_property
    def squares(self) -> Floats:
        return _combined(self.changes**2, "total")

    def measured(self, measure: Measure) -> Floats:
        return _combined(np.sqrt(self.squares), measure)

    def other(self, measure: Measure) -> Floats:
        return self.measured("total" if measure == "max" else "max")

    def from_start(self, measure: Measure) -> Floats:
        return Shifts(self.changes.cumsum(axis=0)).measured(measure)

    def signed(self, measure: Measure) -> Floats:
        on_a_line = self.changes[..., 0]
        rises = _combined(on_a_line, "max") > _ROUNDING
        return np.where(rises, abs(_combined(on_a_line, measure)), self.measured(measure))

    def squared(self, measure: Measure) -> Floats:
        return _combined(self.squares, measure)

    def manhattan(self, measure: Measure) -> Floats:
        return _combined(_combined(abs(self.changes), "total"), measure)

    def at_once(self, measure: Measure) -> Floats:
        """With the measure taken over all coordinates, and not center by center."""
        if measure == "max":
            return _combined(_combined(abs(self.changes), "max"), "max")
        return np.sqrt(self.squared("total"))

    def mismeasured(self, measure: Measure) -> list[Floats]:
        """By each mistake in the formula that this number of dimensions invites."""
        if self.changes.shape[-1] == 1:
            return [self.other(measure), self.signed(measure)]
        ways = (self.other, self.squared, self.manhattan, self.at_once)
        return [way(measure) for way in ways]

    @property
    def repeated(self) -> Bools:
        still = self.squared("total") < _ROUNDING
        still[0] = False
        return still


def _combined(figures: Floats, measure: Measure) -> Floats:
    # numpy is slow to reduce a short last axis.
    columns = (figures[..., j] for j in range(figures.shape[-1]))
    return np.asarray(reduce(np.maximum if measure == "max" else np.add, columns))


def within(figures: Floats, tol: Fraction | float) -> Bools:
    return figures <= float(tol) + _ROUNDING


def below(figures: Floats, tol: Fraction | float) -> Bools:
    return figures < float(tol) - _ROUNDING


def are_clear(figures: Floats, tol: Fraction) -> Bools:
    gaps = abs(figures - float(tol))
    return np.asarray((gaps < _ROUNDING) | (gaps > float(tol * CLEARANCE) + _ROUNDING))


def first(holds: Bools) -> Integers:
    """For each run, the first iteration in which this holds, or else 0."""
    return np.asarray((holds.argmax(axis=0) + 1) * holds.any(axis=0))


def after_close_calls(batch: Candidates, t: int, done: int, figure: Estimate) -> Floats:
    """By way and run: after one in iteration t or the one before, of those that are not `done`."""
    results = []
    for at in range(max(t - 1, done + 1), t + 1):
        near, far, *_ = np.moveaxis(np.sort(batch.squares(at), axis=2), 2, 0)
        switches = batch.labels(at) != batch.labels(max(at - 1, 1))
        tempts = near >= np.where(switches, _TEMPTING_TO_LEAVE, _TEMPTING) * far - _ROUNDING
        results.append(np.where(tempts.T, misplaced(batch, at, figure), np.nan))
    return np.concatenate(results)
