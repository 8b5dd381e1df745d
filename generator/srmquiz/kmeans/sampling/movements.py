"""How far the centers of many runs move, rightly and by mistake. These floats only propose."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce

import numpy as np

from srmquiz.kmeans.mistakes.in_rules import NEAR_TIE
from srmquiz.kmeans.sampling.batches import ROUNDING, Candidates, Flags, Floats, Integers
from srmquiz.kmeans.sampling.estimates import Estimate, misplaced
from srmquiz.kmeans.sampling.tolerances import CLEARANCE
from srmquiz.kmeans.stopping import Measure

_JUST_OVER = Fraction(9, 8)
_EASILY_MISSED = {1: 0.62, 2: 0.75}
"""By dimension: the least ratio of squared distances at which an only switch goes unseen."""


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
        rises = _combined(on_a_line, "max") > ROUNDING
        return np.where(rises, abs(_combined(on_a_line, measure)), self.measured(measure))

    def squared(self, measure: Measure) -> Floats:
        return _combined(self.squares, measure)

    def manhattan(self, measure: Measure) -> Floats:
        return _combined(_combined(abs(self.changes), "total"), measure)

    def largest_coordinate(self) -> Floats:
        return _combined(_combined(abs(self.changes), "max"), "max")

    def mismeasured(self, measure: Measure) -> list[Floats]:
        """By each mistake in a center's movement that this number of dimensions invites."""
        if self.changes.shape[-1] == 1:
            return [self.signed(measure)]
        largest = self.largest_coordinate() if measure == "max" else self.measured(measure)
        return [self.squared(measure), self.manhattan(measure), largest]

    @property
    def repeated(self) -> Flags:
        still = self.squared("total") < ROUNDING
        still[0] = False
        return still


def _combined(figures: Floats, measure: Measure) -> Floats:
    # numpy is slow to reduce a short last axis.
    columns = (figures[..., j] for j in range(figures.shape[-1]))
    return np.asarray(reduce(np.maximum if measure == "max" else np.add, columns))


def within(figures: Floats, tol: Fraction | float) -> Flags:
    return figures <= float(tol) + ROUNDING


def below(figures: Floats, tol: Fraction | float) -> Flags:
    return figures < float(tol) - ROUNDING


def rounding_down(figures: Floats, tol: Fraction) -> Floats:
    """With those that are only just over a whole tolerance taken for it."""
    is_near = within(figures, tol * _JUST_OVER) & within(figures, tol + Fraction(1, 3))
    return np.where(is_near & (tol.denominator == 1), np.minimum(figures, float(tol)), figures)


def are_clear(figures: Floats, tol: Fraction) -> Flags:
    gaps = abs(figures - float(tol))
    return np.asarray((gaps < ROUNDING) | (gaps > float(tol * CLEARANCE) + ROUNDING))


def first(holds: Flags) -> Integers:
    """For each run, the first iteration in which this holds, or else 0."""
    return np.asarray((holds.argmax(axis=0) + 1) * holds.any(axis=0))


def _closeness(batch: Candidates, t: int) -> Floats:
    """By run and observation: the ratio of its squared distances to the two nearest centers."""
    near, far = batch.two_least_squares(t)
    return np.asarray(near / far + ROUNDING)


def seems_to_repeat(batch: Candidates, t: int) -> Flags:
    """Whether iteration t has just one switch, which is easily missed."""
    switches = batch.labels(t) != batch.labels(t - 1)
    is_slight = switches & (_closeness(batch, t) >= _EASILY_MISSED[batch.points.shape[2]])
    return np.asarray((switches.sum(axis=1) == 1) & is_slight.any(axis=1))


def after_near_ties(batch: Candidates, t: int, figure: Estimate) -> Floats:
    """By observation and run: the figure if it goes the wrong way in iteration t."""
    return np.where(float(NEAR_TIE) <= _closeness(batch, t).T, misplaced(batch, t, figure), np.nan)
