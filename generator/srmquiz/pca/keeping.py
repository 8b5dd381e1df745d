"""Questions on how many components it takes to explain a share of the variance."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice, pairwise
from math import ceil, isqrt
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, PartDraft, WrongDraft
from srmquiz.exact.storage import restore_rational
from srmquiz.exact.surd import Exact
from srmquiz.pca import work
from srmquiz.pca.components import components_needed
from srmquiz.pca.spectra import (
    Measure,
    Spectrum,
    plotted,
    plotted_deviations,
    stated_variances,
    tabled,
)
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

_FEWEST = {70: 2, 75: 2, 80: 3, 85: 3}
"""For each target in percent, the least of the five counts that are offered."""
_CLEAR_OF_TARGET = Fraction(1, 200)
"""So that shares rounded to two places lead to the same count."""
_SPECTRA_DRAWN, _COMPARED, _UNITS = 1000, 60, 100


@dataclass(frozen=True)
class Keeping:
    spectrum: Spectrum
    target: Fraction

    @property
    def needed(self) -> int:
        return components_needed(self.spectrum.variances, self.target)

    def levels(self, power: int) -> list[int]:
        """What is shown, in hundredths, to this power."""
        return [(x.numerator * _UNITS // x.denominator) ** power for x in self.spectrum.shown]


def _recompute(question: Question, part: Part) -> Exact:
    target = restore_rational(question.givens["target"])
    return Fraction(components_needed(stated_variances(question), target))


NEEDED = Quantity(
    "components_needed",
    Number(0),
    _recompute,
    Vocabulary("components?|pcs?|m", "principal needed number first keep"),
)


def _sample(draw: Draw, spectrum: Callable[[int, Fraction], Spectrum]) -> Iterator[Keeping]:
    """Of many that need the count drawn, those first on which mistakes give most of the others."""
    percent = draw.rng.choice(list(_FEWEST))
    target, wanted = Fraction(percent, 100), _FEWEST[percent] + draw.places[0]
    offered = set(range(_FEWEST[percent], _FEWEST[percent] + len(LETTERS))) - {wanted}

    def clearly_needs_it(data: Keeping) -> bool:
        levels = data.levels(2 if data.spectrum.measure == "deviations" else 1)
        margins = (-_CLEAR_OF_TARGET, _CLEAR_OF_TARGET)
        return all(_reaching(levels, (target + by) * sum(levels)) == wanted for by in margins)

    def unexplained(data: Keeping) -> int:
        return len(offered.difference(_mistaken_counts(data).values()))

    drawn = (Keeping(spectrum(wanted, target), target) for _ in range(_SPECTRA_DRAWN))
    yield from sorted(islice(filter(clearly_needs_it, drawn), _COMPARED), key=unexplained)[:2]


def sample_table(draw: Draw) -> Iterator[Keeping]:
    measure: Measure = "variances" if draw.slot.difficulty == "easy" else "deviations"
    return _sample(draw, lambda *_: tabled(measure, 10, draw.rng))


def sample_scree(draw: Draw) -> Iterator[Keeping]:
    if draw.slot.difficulty == "hard":
        return _sample(draw, lambda *_: plotted_deviations(10, draw.rng))
    measure: Measure = "proportions" if draw.slot.difficulty == "easy" else "variances"
    count = 9 if measure == "proportions" else 10
    return _sample(draw, lambda wanted, target: plotted(measure, count, wanted, target, draw.rng))


def _reaching(levels: list[int], goal: Fraction) -> int:
    """How many it takes to add up to the goal: 0 if all of them do not."""
    least = ceil(goal)
    return next((m for m, so_far in enumerate(accumulate(levels), 1) if so_far >= least), 0)


def _mistaken_counts(data: Keeping) -> dict[str, int]:
    measure, shown, squares = data.spectrum.measure, data.levels(1), data.levels(2)
    variances = squares if measure == "deviations" else shown

    def needed(levels: list[int]) -> int:
        return _reaching(levels, data.target * sum(levels))

    counts = {"stops-short-of-target": needed(variances) - 1}
    if measure != "proportions":
        # Roots to as many places as a calculator gives.
        counts["deviations-for-variances"] = needed([isqrt(v * 10**18) for v in variances])
    if measure == "variances":
        counts["variances-squared"] = needed(squares)
        counts["variances-as-percentages"] = _reaching(shown, 100 * _UNITS * data.target)
    if grid := data.spectrum.grid:
        first = (shown[0] - int(grid * _UNITS)) ** (2 if measure == "deviations" else 1)
        misread = [first, *variances[1:]]
        whole = sum(variances if measure == "proportions" else misread)
        counts["gridline-misread"] = _reaching(misread, data.target * whole)
        drops = [before - after for before, after in pairwise(shown)]
        # An elbow is a drop that no other comes near.
        if 2 * max(drops) >= 3 * sorted(drops)[-2]:
            counts["elbow-for-target"] = drops.index(max(drops)) + 2
    counts["above-average-kept"] = sum(v * len(variances) > sum(variances) for v in variances)
    return {name: count for name, count in counts.items() if count}


def ask_needed(data: Keeping, rng: Random) -> Draft:
    spectrum, fewest = data.spectrum, _FEWEST[int(100 * data.target)]
    frame = Frame[Exact]([Fraction(fewest + place) for place in range(len(LETTERS))])
    wrongs = [WrongDraft(name, Fraction(m)) for name, m in _mistaken_counts(data).items()]
    part = PartDraft(NEEDED, Fraction(data.needed), wrongs, plan=frame)
    seconds = spectrum.seconds + work.STEP + data.needed * work.TERM
    return Draft("needed", spectrum.givens | {"target": data.target}, [part], seconds=seconds)
