"""Questions on how many components it takes to explain a share of the variance."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, OnDemand, PartDraft, WrongDraft
from srmquiz.exact.storage import restore_rational
from srmquiz.exact.surd import Exact, rounded, sqrt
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


@dataclass(frozen=True)
class Keeping:
    spectrum: Spectrum
    target: Fraction

    @property
    def needed(self) -> int:
        return components_needed(self.spectrum.variances, self.target)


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
    percent = draw.rng.choice(list(_FEWEST))
    target, wanted = Fraction(percent, 100), _FEWEST[percent] + draw.places[0]
    while True:
        found = spectrum(wanted, target)
        variances = found.variances
        whole, short = sum(variances), sum(variances[: wanted - 1])
        margin, goal = _CLEAR_OF_TARGET * whole, target * whole
        if short + margin < goal < short + variances[wanted - 1] - margin:
            yield Keeping(found, target)


def sample_table(draw: Draw) -> Iterator[Keeping]:
    measure: Measure = "variances" if draw.slot.difficulty == "easy" else "deviations"
    return _sample(draw, lambda *_: tabled(measure, 10, draw.rng))


def sample_scree(draw: Draw) -> Iterator[Keeping]:
    if draw.slot.difficulty == "hard":
        return _sample(draw, lambda *_: plotted_deviations(10, draw.rng))
    measure: Measure = "proportions" if draw.slot.difficulty == "easy" else "variances"
    count = 9 if measure == "proportions" else 10
    return _sample(draw, lambda wanted, target: plotted(measure, count, wanted, target, draw.rng))


def _wrong_counts(data: Keeping) -> Iterator[WrongDraft[Exact]]:
    spectrum, target = data.spectrum, data.target
    variances, shares = spectrum.variances, spectrum.shares
    counts: dict[str, int | None] = {"stops-short-of-target": data.needed - 1}
    if spectrum.measure != "proportions":
        deviations = [rounded(sqrt(each), 9) for each in variances]
        counts["deviations-for-variances"] = components_needed(deviations, target)
    counts["own-share-against-target"] = next(
        (m for m, share in enumerate(shares, 1) if share < 1 - target), None
    )
    if spectrum.measure == "variances":
        counts["variances-squared"] = components_needed([v**2 for v in variances], target)
        reached = (m for m, so_far in enumerate(accumulate(variances), 1) if so_far >= 100 * target)
        counts["variances-as-percentages"] = next(reached, None)
    counts["above-average-kept"] = sum(share * len(shares) > 1 for share in shares)
    if spectrum.grid:
        drops = [before - after for before, after in pairwise(spectrum.shown)]
        counts["elbow-for-target"] = drops.index(max(drops)) + 2
    counts["share-of-the-components"] = -(-target * len(shares) // 1)
    return (WrongDraft(name, Fraction(count)) for name, count in counts.items() if count)


def ask_needed(data: Keeping, rng: Random) -> Draft:
    spectrum, fewest = data.spectrum, _FEWEST[int(100 * data.target)]
    frame = Frame[Exact]([Fraction(fewest + place) for place in range(len(LETTERS))])
    part = PartDraft(NEEDED, Fraction(data.needed), OnDemand(_wrong_counts(data)), plan=frame)
    seconds = spectrum.seconds + work.STEP + data.needed * work.TERM
    return Draft("needed", spectrum.givens | {"target": data.target}, [part], seconds=seconds)
