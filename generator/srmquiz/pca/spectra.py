"""The variances of the components, as a table or a scree plot gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Literal, TypeAlias

from srmquiz.exact.points import Point
from srmquiz.exact.storage import restore_point
from srmquiz.exact.surd import Exact
from srmquiz.pca import work
from srmquiz.pca.components import Vector, cumulative_pve, pve
from srmquiz.quiz.figures import Chart, Series
from srmquiz.quiz.model import Question

Measure: TypeAlias = Literal["variances", "deviations", "proportions"]
_PROPORTION_GRID = Fraction(2, 100)
_MOST_GRIDLINES = 22


@dataclass(frozen=True)
class Spectrum:
    measure: Measure
    shown: Point
    """For every component in turn."""
    grid: Fraction | None = None
    """If they are plotted, the step between gridlines. Each lies on one."""

    @property
    def variances(self) -> Point:
        return tuple(x**2 for x in self.shown) if self.measure == "deviations" else self.shown

    @property
    def shares(self) -> Vector:
        return pve(self.variances)

    @property
    def cumulative(self) -> Vector:
        return cumulative_pve(self.variances)

    @property
    def givens(self) -> dict[str, object]:
        return {self.measure: self.shown}

    @property
    def seconds(self) -> int:
        """To have every variance, and their total."""
        each = work.TERM + work.OPERATION * (self.measure == "deviations")
        return len(self.shown) * (each + work.READING_OFF * bool(self.grid))


def stated_variances(question: Question) -> Point:
    """Or numbers in proportion to them."""
    givens = question.givens
    if "deviations" in givens:
        return tuple(x**2 for x in restore_point(givens["deviations"]))
    return restore_point(givens.get("variances") or givens["proportions"])


def _falling(count: int, first: int, rng: Random) -> list[int]:
    """Whole numbers from `first` down, at any pace from a cliff to a gentle slope."""
    slowest, levels = rng.randint(45, 105), [first * 100]
    while len(levels) < count:
        levels.append(levels[-1] * min(rng.randint(slowest - 15, slowest + 5), 99) // 100)
    floor = rng.randint(1, max(first // 12, 1))
    return [floor + (level * (first - floor) + 50 * first) // (100 * first) for level in levels]


def tabled(measure: Measure, count: int, rng: Random) -> Spectrum:
    """To one decimal place, with no two alike."""
    first = rng.randint(25, 70) if measure == "deviations" else rng.randint(120, 480)
    levels = _falling(count, first, rng)
    return Spectrum(measure, tuple(Fraction(x + count - m, 10) for m, x in enumerate(levels, 1)))


def plotted(measure: Measure, count: int, leading: int, share: Fraction, rng: Random) -> Spectrum:
    """The `leading` components explain a little more than `share`."""
    grid = _PROPORTION_GRID if measure == "proportions" else Fraction(1)
    most = min(int(_MOST_GRIDLINES * leading * Fraction(4, 5) / share), 125)
    while True:
        whole = int(1 / grid) if measure == "proportions" else rng.randint(most * 2 // 3, most)
        left = int((1 - share) * whole) - rng.randint(0, 2)
        tail = _parted(left, count - leading, 1, rng)
        head = tail and _parted(whole - left, leading, tail[0], rng)
        if head and head[1] < head[0] <= _MOST_GRIDLINES:
            return Spectrum(measure, tuple(level * grid for level in head + tail), grid)


def plotted_deviations(count: int, rng: Random) -> Spectrum:
    levels = _falling(count, rng.randint(12, _MOST_GRIDLINES), rng)
    return Spectrum("deviations", tuple(map(Fraction, levels)), Fraction(1))


def _parted(whole: int, parts: int, least: int, rng: Random) -> list[int]:
    """From the largest part down, or nothing if there is too little to share."""
    spare = whole - parts * least
    if spare < 0:
        return []
    cuts = sorted(rng.randint(0, spare) for _ in range(parts - 1))
    return sorted((least + b - a for a, b in pairwise([0, *cuts, spare])), reverse=True)


def scree_plot(
    heights: Sequence[Exact], grid: Fraction, titles: tuple[str, str], caption: str
) -> Chart:
    numbers = [str(number) for number in range(1, len(heights) + 1)]
    series = [Series(titles[1], list(map(str, heights)))]
    return Chart(caption, *titles, numbers, series, grid=str(grid))
