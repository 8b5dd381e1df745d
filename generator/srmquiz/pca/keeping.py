"""Questions on how many components it takes to explain a share of the variance."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, PartDraft, WrongDraft
from srmquiz.exact.points import Point
from srmquiz.exact.storage import restore_rational
from srmquiz.exact.surd import Exact
from srmquiz.pca import work
from srmquiz.pca.spectra import Integers, Measure, Spectra, Spectrum, drawn
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

_COUNTS, _TARGETS = range(3, 3 + len(LETTERS)), (60, 70, 75)
_CLEAR_OF_TARGET = Fraction(1, 200)
"""So that shares rounded to two places lead to the same count."""
_NEARLY = Fraction(6, 100)
"""By how much a share may fall short of the target and still be taken to meet it."""


@dataclass(frozen=True)
class Keeping:
    spectrum: Spectrum
    target: Fraction

    @property
    def of_variables(self) -> Point:
        return self.spectrum.of_variables

    @property
    def variances(self) -> Point:
        return self.spectrum.variances

    @property
    def cumulative(self) -> Point:
        return tuple(accumulate(self.spectrum.shares))

    @property
    def needed(self) -> int:
        return next(m for m, share in enumerate(self.cumulative, 1) if share >= self.target)


def _recompute(question: Question, part: Part) -> Exact:
    target = restore_rational(question.givens["target"])
    return Fraction(Keeping(Spectrum.restored(question.givens), target).needed)


NEEDED = Quantity(
    "components_needed",
    Number(0),
    _recompute,
    Vocabulary("components?|pcs?|m", "principal needed number first keep"),
)


def _reaching(figures: Integers, wholes: Integers | int, share: Fraction) -> Integers:
    """For each row, how many figures it takes to reach this share: 0 if all of them do not."""
    is_reached = figures.cumsum(axis=1).T * share.denominator >= wholes * share.numerator
    return np.where(is_reached[-1], is_reached.argmax(axis=0) + 1, 0)


def _mistaken_counts(spectra: Spectra, target: Fraction) -> dict[str, Integers]:
    """In whole numbers, and so exact. A count of 0 is none."""
    variances, wholes = spectra.variances, spectra.wholes
    needed = _reaching(variances, wholes, target)
    is_near = _reaching(variances, wholes, target - _NEARLY) < needed
    counts = {"stops-short-of-target": (needed - 1) * is_near}
    if spectra.measure != "proportions":
        variables = spectra.of_variables
        counts["total-of-those-shown"] = _reaching(variances, variances.sum(axis=1), target)
        counts["total-as-if-standardized"] = _reaching(variances, 100 * variables.shape[1], target)
        counts["variables-for-components"] = _reaching(variables, wholes, target)
    if spectra.measure == "deviations":
        counts["only-total-squared"] = _reaching(10 * spectra.levels, wholes, target)
        summed = spectra.levels.sum(axis=1)
        counts["deviations-for-variances"] = _reaching(spectra.levels, summed, target)
    if spectra.grid:
        counts["gridline-misread"] = _reaching(spectra.first_misread().variances, wholes, target)
    return counts


def _sample(draw: Draw, measure: Measure, shown: int, is_plotted: bool) -> Iterator[Keeping]:
    """Of many that need the count drawn, those on which mistakes give most of the others."""
    target, wanted = Fraction(draw.rng.choice(_TARGETS), 100), _COUNTS[draw.places[0]]
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    spectra = drawn(measure, shown, is_plotted, wanted, target, rng)
    least, most = (
        _reaching(spectra.variances, spectra.wholes, target + by)
        for by in (-_CLEAR_OF_TARGET, _CLEAR_OF_TARGET)
    )
    rows = np.flatnonzero((least == wanted) & (most == wanted))
    counts = _mistaken_counts(spectra, target)
    # Few take this route, so data are not chosen for it.
    counts.pop("variables-for-components", None)
    likely = np.array(list(counts.values()))[:, rows]
    explained = np.sum([(likely == m).any(axis=0) for m in _COUNTS if m != wanted], axis=0)
    return (Keeping(spectra[row], target) for row in rows[(-explained).argsort(kind="stable")[:2]])


def sample_table(draw: Draw) -> Iterator[Keeping]:
    return _sample(draw, "deviations", 8, is_plotted=False)


def sample_scree(draw: Draw) -> Iterator[Keeping]:
    measure: Measure = draw.by_difficulty("proportions", "variances", "deviations")
    return _sample(draw, measure, draw.by_difficulty(10, 8, 8), is_plotted=True)


def ask_needed(data: Keeping, rng: Random) -> Draft:
    spectrum = data.spectrum
    counts = _mistaken_counts(Spectra.of(spectrum), data.target)
    wrongs = [WrongDraft(name, Fraction(int(m))) for name, (m,) in counts.items() if m]
    frame = Frame[Exact](list(map(Fraction, _COUNTS)))
    part = PartDraft(NEEDED, Fraction(data.needed), wrongs, plan=frame)
    seconds = spectrum.seconds + work.STEP + data.needed * work.TERM
    return Draft("needed", spectrum.givens | {"target": data.target}, [part], seconds=seconds)
