"""Tolerances that a person would choose, and the runs that they suit."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from srmquiz.authoring.topic import Draw
from srmquiz.exact.surd import Exact
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Measure

ROUND_FIGURES = tuple(
    Fraction(hundredths, 100)
    for hundredths in (25, 40, 50, 60, 75, 80, 100, 120, 125, 150, 200, 250, 300, 350, 400, 500)
)
CLEARANCE = Fraction(3, 100)
"""A test is an exact tie or is missed by this share of the tolerance: no calculator flips it."""
_UNBOUNDED = Fraction(10**6)
_TYPICAL = {
    (1, "max"): (3, 4, 5),
    (1, "total"): (5, 6, 7),
    (2, "max"): (2, 3),
    (2, "total"): (4, 5),
}
"""In halves, by dimension and measure: about as many second iterations meet these as fail them."""


class Window(NamedTuple):
    """The tolerances from `least` up to, but not including, `below`."""

    least: Exact
    below: Exact

    def __and__(self, other: "Window") -> "Window":
        return Window(max(self.least, other.least), min(self.below, other.below))


def going_after(run: Run, measure: Measure, t: int) -> Window:
    """The tolerances that the measure exceeds in every iteration up to t."""
    measured = [run[number].measured(measure) for number in range(1, t + 1)]
    return Window(Fraction(0), min(measured, default=_UNBOUNDED))


def stopping_at(run: Run, measure: Measure, t: int) -> Window:
    return Window(run[t].measured(measure), going_after(run, measure, t - 1).below)


def pick(
    rng: Random, window: Window, exactly: bool = False, among: Sequence[Fraction] = ROUND_FIGURES
) -> Fraction | None:
    """A round tolerance inside the window, or `exactly` on its lower edge."""
    if window.least >= window.below:
        return None
    end = bisect_right(among, window.below / (1 + CLEARANCE))
    if exactly:
        return next((tol for tol in among[:end] if tol == window.least), None)
    fitting = among[bisect_left(among, window.least / (1 - CLEARANCE)) : end]
    # A tolerance far above the measure that meets it would need no calculation.
    return rng.choice(fitting[:3] if window.least != 0 else fitting[-4:]) if fitting else None


def typical(draw: Draw, measure: Measure) -> Fraction:
    """A tolerance drawn before the data. One that is fitted to them hints at the outcome."""
    return Fraction(draw.rng.choice(_TYPICAL[draw.slot.dim, measure]), 2)


def is_clear(measured: Exact, tol: Fraction) -> bool:
    return measured == tol or not tol * (1 - CLEARANCE) < measured < tol * (1 + CLEARANCE)


def is_clear_until(run: Run, last: int, tol: Fraction, *measures: Measure) -> bool:
    steps = [run[t] for t in range(1, last + 1)]
    return all(is_clear(step.measured(measure), tol) for step in steps for measure in measures)
