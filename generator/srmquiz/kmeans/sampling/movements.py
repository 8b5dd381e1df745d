"""Runs whose movements suit a tolerance that was drawn first.

Few candidates do, so they are sieved in floats. The sieve only proposes: every run that
passes it is tested again in exact arithmetic.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.runs import screened
from srmquiz.kmeans.sampling.tolerances import is_clear
from srmquiz.kmeans.stopping import Measure

Bounds: TypeAlias = Mapping[tuple[int, Measure], tuple[Fraction, Fraction]]
"""For an iteration and a measure: a figure that it must exceed, and one that it must not."""
_FAR = Fraction(10**6)
_ROUNDING = 1e-9


def first_within(tol: Fraction, measure: Measure, t: int, last: int) -> Bounds:
    """Of the iterations up to `last`, t is the first to meet the tolerance. It may be later."""
    failing = {(each, measure): (tol, _FAR) for each in range(1, min(t, last + 1))}
    return failing | ({(t, measure): (-_FAR, tol)} if t <= last else {})


def runs_within(draw: Draw, settles: range, bounds: Bounds) -> Iterator[Run]:
    for whole in screened(draw, "repeat", settles):
        batch = whole.until(max(t for t, _ in bounds))
        suits = np.ones(len(batch.points), dtype=bool)
        for (t, measure), (low, high) in bounds.items():
            measured = batch.measured(measure)[t - 1]
            suits &= (float(low) + _ROUNDING < measured) & (measured <= float(high) + _ROUNDING)
        yield from (run for run in batch.runs(suits) if _lies_within(run, bounds))


def _lies_within(run: Run, bounds: Bounds) -> bool:
    return all(
        low < (measured := run[t].measured(measure)) <= high
        and is_clear(measured, low)
        and is_clear(measured, high)
        for (t, measure), (low, high) in bounds.items()
    )
