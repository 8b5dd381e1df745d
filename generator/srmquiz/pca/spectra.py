"""The variances of the first components, as a table or a scree plot gives them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from srmquiz.exact.points import Point
from srmquiz.exact.storage import Stored, restore_point
from srmquiz.exact.surd import Exact
from srmquiz.pca import work
from srmquiz.quiz.figures import Chart, Series

Measure: TypeAlias = Literal["variances", "deviations", "proportions"]
Integers: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
_UNITS: dict[Measure, int] = {"variances": 10, "deviations": 10, "proportions": 100}
"""So many make 1, and every figure is a whole number of them."""
_GRIDS: dict[Measure, int] = {"variances": 2, "deviations": 1, "proportions": 2}
_MOST_GRIDLINES, _UNSEEN, _CANDIDATES = 22, 4, 3000


@dataclass(frozen=True)
class Spectrum:
    measure: Measure
    shown: Point
    of_variables: Point = ()
    """Their variances. None are given with proportions, which are shown for every component."""
    grid: Fraction | None = None
    """If they are plotted, the step between gridlines. Each lies on one."""

    @classmethod
    def restored(cls, givens: Mapping[str, Stored]) -> "Spectrum":
        (measure,) = (each for each in get_args(Measure) if each in givens)
        return cls(measure, restore_point(givens[measure]), restore_point(givens["of_variables"]))

    @property
    def variances(self) -> Point:
        return tuple(x**2 for x in self.shown) if self.measure == "deviations" else self.shown

    @property
    def shares(self) -> Point:
        return tuple(each / (sum(self.of_variables) or 1) for each in self.variances)

    @property
    def givens(self) -> dict[str, object]:
        return {self.measure: self.shown, "of_variables": self.of_variables}

    @property
    def seconds(self) -> int:
        """To have every variance, and their total."""
        each = work.TERM + work.OPERATION * (self.measure == "deviations")
        reading = len(self.shown) * (each + work.READING_OFF * bool(self.grid))
        return reading + len(self.of_variables) * work.TERM


@dataclass(frozen=True)
class Spectra:
    """Many of them, a row each, in whole numbers."""

    measure: Measure
    levels: Integers
    """In the measure's units, as is `grid`."""
    of_variables: Integers
    """In hundredths, as are `variances` and `wholes`."""
    grid: int

    @classmethod
    def of(cls, one: Spectrum) -> "Spectra":
        units = _UNITS[one.measure]
        levels = np.array([[int(x * units) for x in one.shown]])
        of_variables = np.array([[int(100 * x) for x in one.of_variables]], dtype=np.int64)
        return cls(one.measure, levels, of_variables, int((one.grid or 0) * units))

    def __getitem__(self, row: int) -> Spectrum:
        units = _UNITS[self.measure]
        shown = tuple(Fraction(x, units) for x in self.levels[row].tolist())
        of_variables = tuple(Fraction(x, 100) for x in self.of_variables[row].tolist())
        return Spectrum(self.measure, shown, of_variables, Fraction(self.grid, units) or None)

    @property
    def variances(self) -> Integers:
        is_squared = self.measure == "deviations"
        return self.levels * (self.levels if is_squared else 100 // _UNITS[self.measure])

    @property
    def wholes(self) -> Integers:
        figures = self.levels if self.measure == "proportions" else self.of_variables
        return np.asarray(figures.sum(axis=1))

    def first_misread(self) -> "Spectra":
        """With the first point a gridline too low."""
        is_first = np.arange(self.levels.shape[1]) == 0
        return replace(self, levels=self.levels - self.grid * is_first)


def could_be(variances: Floats, of_variables: Floats) -> NDArray[np.bool_]:
    """Whether variables with these variances can have first components with those.

    It is the Schur-Horn theorem, with what is left going to the next components, none too large.
    """
    left = of_variables.sum(axis=1) - variances.sum(axis=1)
    unseen = of_variables.shape[1] - variances.shape[1]
    leading = np.sort(of_variables, axis=1)[:, ::-1].cumsum(axis=1)
    later = np.minimum(left[:, None], variances[:, -1:] * np.arange(1, unseen + 1))
    reached = np.hstack([variances.cumsum(axis=1), variances.sum(axis=1, keepdims=True) + later])
    is_falling = (np.diff(variances, axis=1) <= 0).all(axis=1)
    fits = (left > 0.05) & (left < 0.98 * unseen * variances[:, -1])
    return np.asarray(is_falling & fits & (reached > leading + 0.01)[:, :-1].all(axis=1))


def drawn(
    measure: Measure,
    shown: int,
    is_plotted: bool,
    leading: int,
    share: Fraction,
    rng: np.random.Generator,
) -> Spectra:
    """Sound ones, in many of which the `leading` components just explain this share."""
    count = shown if measure == "proportions" else shown + _UNSEEN
    head, tail = (
        np.sort(rng.dirichlet([4.0] * n, _CANDIDATES))[:, ::-1] for n in (leading, count - leading)
    )
    explained = float(share) + rng.uniform(0, 0.1, (_CANDIDATES, 1))
    shares = np.sort(np.hstack([head * explained, tail * (1 - explained)]))[:, ::-1]
    step = _GRIDS[measure] if is_plotted else 1
    wholes = 1 if measure == "proportions" else count * rng.uniform(0.5, 2, (_CANDIDATES, 1))
    figures = (shares * wholes)[:, :shown] ** (0.5 if measure == "deviations" else 1)
    levels = step * np.rint(figures * _UNITS[measure] / step).astype(np.int64).clip(1)
    if measure == "proportions":
        of_variables = np.zeros((_CANDIDATES, 0), dtype=np.int64)
        is_sound = levels.sum(axis=1) == _UNITS[measure]
    else:
        tenths = np.rint(10 * wholes * rng.dirichlet([3.0] * count, _CANDIDATES))
        of_variables = 10 * tenths.astype(np.int64).clip(1)
        is_sound = could_be(
            Spectra(measure, levels, of_variables, 0).variances / 100, of_variables / 100
        )
    if is_plotted:
        is_sound &= levels[:, 0] <= _MOST_GRIDLINES * step
    return Spectra(measure, levels[is_sound], of_variables[is_sound], step * is_plotted)


def scree_plot(
    heights: Sequence[Exact], grid: Fraction, titles: tuple[str, str], caption: str
) -> Chart:
    numbers = [str(number) for number in range(1, len(heights) + 1)]
    series = [Series(titles[1], list(map(str, heights)))]
    return Chart(caption, *titles, numbers, series, grid=str(grid))
