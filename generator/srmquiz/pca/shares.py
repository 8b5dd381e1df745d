"""Questions on the proportion of variance explained by one component, or by the first few."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TypeVar

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.topic import Draft, Draw, OnDemand, PartDraft, WrongDraft
from srmquiz.exact.points import Point, Points
from srmquiz.exact.storage import restore_point, restore_points
from srmquiz.exact.surd import Exact, rounded, sqrt, total
from srmquiz.pca import work
from srmquiz.pca.datasets import OBSERVATIONS, VARIABLES, component_scores, dataset, sum_of_squares
from srmquiz.pca.spectra import Measure, Spectrum, stated_variances, tabled
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

_RUNG_RATIO, _DRAWS_FOR_A_LADDER = Fraction(9, 8), 40


@dataclass(frozen=True)
class Asked:
    component: int
    is_cumulative: bool = False
    """Whether the components before it count too."""

    def of(self, variances: Sequence[Exact]) -> Exact:
        return total(variances[0 if self.is_cumulative else self.component - 1 : self.component])

    def share(self, variances: Sequence[Exact]) -> Exact:
        return self.of(variances) / total(variances)

    def is_possible(self, share: Exact, count: int) -> bool:
        """Whatever the data, given that the variances of `count` components fall."""
        if self.is_cumulative or self.component == 1:
            return Fraction(self.component, count) < share < 1
        return 0 < share < Fraction(1, self.component)


@dataclass(frozen=True)
class Share:
    spectrum: Spectrum
    asked: Asked
    rungs: tuple[Exact, ...] = ()

    @cached_property
    def share(self) -> Exact:
        return self.asked.share(self.spectrum.variances)


@dataclass(frozen=True)
class FromScores:
    scores: Points
    """For each component that is shown, a score for every observation."""
    of_variables: Point
    """Their variances, with divisor n - 1. None are given if every component is shown."""
    asked: Asked
    rungs: tuple[Exact, ...] = ()

    @cached_property
    def squares(self) -> Point:
        return tuple(map(sum_of_squares, self.scores))

    @cached_property
    def variances(self) -> Point:
        return tuple(each / (len(self.scores[0]) - 1) for each in self.squares)

    @property
    def summands(self) -> Point:
        """Of the total variance."""
        return self.of_variables or self.variances

    @cached_property
    def share(self) -> Exact:
        return self.asked.of(self.variances) / total(self.summands)


Data = TypeVar("Data", Share, FromScores)


def _recompute(question: Question, part: Part) -> Exact:
    givens = question.givens
    asked = Asked(int(str(givens["component"])), bool(givens["cumulative"]))
    if "scores" not in givens:
        return asked.share(stated_variances(question))
    scores, of_variables = restore_points(givens["scores"]), restore_point(givens["of_variables"])
    return FromScores(scores, of_variables, asked).share


PVE = Quantity(
    "variance_explained",
    Number(3),
    _recompute,
    Vocabulary(
        "pve|proportion|prop|share", "variance explained cumulative pc component components first"
    ),
)


def _on_ladders(draw: Draw, make: Callable[[], Data]) -> Iterator[Data]:
    """Of five data sets whose keys stand well apart, the one at the key's place."""
    while True:
        five: list[Data] = []
        for data in (make() for _ in range(_DRAWS_FOR_A_LADDER)):
            pairs = (sorted((data.share, other.share)) for other in five)
            if all(high >= _RUNG_RATIO * low for low, high in pairs):
                five.append(data)
            if len(five) == len(LETTERS):
                five.sort(key=lambda each: each.share)
                chosen = five.pop(draw.places[0])
                yield replace(chosen, rungs=tuple(each.share for each in five))
                break


def sample_share(draw: Draw) -> Iterator[Share]:
    rng = draw.rng
    measure: Measure = "variances" if draw.slot.difficulty == "easy" else "deviations"
    asked = rng.choice((Asked(1), Asked(2), Asked(2, True), Asked(2, True), Asked(3, True)))
    return _on_ladders(draw, lambda: Share(tabled(measure, 9, rng), asked))


def sample_scores(draw: Draw) -> Iterator[FromScores]:
    asked = Asked(draw.rng.randint(1, 3))

    for data in _on_ladders(draw, lambda: FromScores(component_scores(draw.rng), (), asked)):
        if draw.slot.difficulty == "hard":
            yield data
        else:
            of_variables = dataset(data.scores, draw.rng).variances
            yield replace(data, scores=data.scores[:-1], of_variables=of_variables)


def _in_dividing(asked: Asked, variances: Point, summands: Point) -> Iterator[WrongDraft[Exact]]:
    m, whole, explained = asked.component, total(summands), asked.of(variances)
    # Roots as a calculator gives them, since a sum of many cannot be divided by exactly.
    roots, all_roots = ([rounded(sqrt(x), 9) for x in each] for each in (variances, summands))
    yield WrongDraft("deviations-for-variances", asked.of(roots) / total(all_roots))
    swapped = Asked(m, not asked.is_cumulative).of(variances) / whole
    if asked.is_cumulative:
        yield WrongDraft("share-for-cumulative", swapped)
        # The two add up to the key, so this is offered only where the other cannot be.
        with_other = asked.is_possible(swapped, len(summands))
        short = explained / whole - swapped
        yield WrongDraft("last-component-left-out", short, points_to_key=with_other)
    else:
        yield WrongDraft("cumulative-for-share", swapped)
        left = whole - total(variances[: m - 1])
        yield WrongDraft("share-of-what-is-left", explained / left, {"left": left})
    for other in (m + 1,) if asked.is_cumulative else (m - 1, m + 1):
        if 1 <= other <= len(variances):
            misread = replace(asked, component=other).of(variances) / whole
            yield WrongDraft("component-miscounted", misread, {"other": other})
    yield WrongDraft("over-the-others", explained / (whole - explained))
    yield WrongDraft("unexplained-share", 1 - explained / whole, points_to_key=True)


def _wrong_shares(data: Share) -> Iterator[WrongDraft[Exact]]:
    asked, variances = data.asked, data.spectrum.variances
    yield from _in_dividing(asked, variances, variances)
    if data.spectrum.measure == "variances":
        yield WrongDraft("variances-squared", asked.share([each**2 for each in variances]))
    else:
        yield WrongDraft("only-total-squared", asked.of(data.spectrum.shown) / total(variances))


def _wrong_from_scores(data: FromScores) -> Iterator[WrongDraft[Exact]]:
    asked = data.asked
    yield from _in_dividing(asked, data.variances, data.summands)
    if data.of_variables:
        yield WrongDraft("total-of-those-shown", asked.share(data.variances))
        yield WrongDraft("variables-for-components", asked.share(data.of_variables))
        yield WrongDraft("squares-not-divided", asked.of(data.squares) / total(data.summands))
        by_n = asked.of(data.squares) / len(data.scores[0])
        yield WrongDraft("divisors-mixed", by_n / total(data.summands), points_to_key=True)
    else:
        sizes = [total(map(abs, each)) for each in data.scores]
        yield WrongDraft("scores-not-squared", asked.share(sizes))


def _draft(
    data: Share | FromScores,
    count: int,
    wrongs: Iterator[WrongDraft[Exact]],
    givens: dict[str, object],
    seconds: int,
) -> Draft:
    asked = data.asked
    part = PartDraft(
        PVE,
        data.share,
        OnDemand(wrong for wrong in wrongs if 0 < wrong.value < 1),
        plan=Decoys(data.rungs),
        plausible=lambda share: asked.is_possible(share, count),
    )
    givens = givens | {"component": asked.component, "cumulative": asked.is_cumulative}
    outcome = "cumulative" if asked.is_cumulative else "one component"
    return Draft(outcome, givens, [part], seconds=seconds + 2 * work.STEP)


def ask_share(data: Share, rng: Random) -> Draft:
    spectrum = data.spectrum
    count = len(spectrum.shown)
    return _draft(data, count, _wrong_shares(data), spectrum.givens, spectrum.seconds)


def ask_scores(data: FromScores, rng: Random) -> Draft:
    lists = 1 if data.of_variables else len(data.scores)
    seconds = lists * (work.products(OBSERVATIONS) + work.OPERATION)
    seconds += VARIABLES * work.TERM + work.STEP
    givens: dict[str, object] = {"scores": data.scores, "of_variables": data.of_variables}
    return _draft(data, VARIABLES, _wrong_from_scores(data), givens, seconds)
