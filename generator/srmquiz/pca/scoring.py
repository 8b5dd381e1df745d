"""Questions on the score of one observation, and the mistakes that are made in finding it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from operator import add, gt, mul
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.topic import Draft, Draw, PartDraft, WrongDraft
from srmquiz.exact.points import Point, Points
from srmquiz.exact.storage import restore_point, restore_points
from srmquiz.exact.surd import Exact, rounded, sqrt
from srmquiz.pca import work
from srmquiz.pca.components import Vector, covariance, dot, means, score, standardized
from srmquiz.pca.datasets import VARIABLES, component_scores, dataset
from srmquiz.pca.rotations import decimal_loading
from srmquiz.pca.spectra import Floats
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

_DEVIATIONS = tuple(map(Fraction, ("0.4", "0.5", "0.6", "0.8", "1.2", "1.5", "2", "2.5")))
_MOST_DEVIATIONS = 3
_TRIES, _TRIES_ON_A_DATA_SET = 300, 24


@dataclass(frozen=True)
class Scoring:
    loadings: Points
    """Of the components that are shown."""
    component: int
    observation: Point
    center: Point
    deviations: Point = ()
    """Of the variables, if they are standardized."""
    rows: Points = ()
    """The data, where the means are left to the student."""
    blank: int | None = None
    """The index of a loading of this component that is left to the student too."""

    @property
    def weights(self) -> Point:
        return self.loadings[self.component - 1]

    @property
    def variances(self) -> Point:
        return tuple(each**2 for each in self.deviations)

    @property
    def spreads(self) -> Point:
        """The standard deviations of the data, as printed."""
        matrix = covariance(self.rows, len(self.rows) - 1)
        return tuple(rounded(sqrt(row[j]), 2) for j, row in enumerate(matrix))

    @property
    def is_scaled(self) -> bool:
        return bool(self.deviations)

    @property
    def entries(self) -> Vector:
        return standardized(self.observation, self.center, self.deviations)

    @property
    def score(self) -> Exact:
        return dot(self.entries, self.weights)


def _recompute(question: Question, part: Part) -> Exact:
    givens = question.givens
    rows = restore_points(givens["rows"])
    center = means(rows) if rows else restore_point(givens["means"])
    scales = restore_point(givens["deviations"])
    loadings = restore_points(givens["loadings"])[int(str(givens["component"])) - 1]
    return score(restore_point(givens["observation"]), loadings, center, scales)


SCORE = Quantity(
    "component_score",
    Number(2),
    _recompute,
    Vocabulary("scores?|z", "pc principal component first second"),
)


def _aims(draw: Draw, gap: float) -> Iterator[Floats]:
    """Five scores are drawn first. The key aims at the one in its place, and mistakes at the rest.

    Every score is linear in the data, so data can be solved for that put each near its aim.
    """
    gaps = [gap * draw.rng.uniform(0.5, 1.5) for _ in LETTERS[1:]]
    others = list(accumulate(gaps, initial=gap * draw.rng.uniform(-6, 2)))
    key = others.pop(draw.places[0])
    for _ in range(_TRIES):
        yield np.array([key, *draw.rng.sample(others, len(others))])


def _solved(weights: list[Floats], aims: Floats, near: Floats) -> Point:
    """Tenths whose weighted sums are about these aims. Floats only propose them."""
    matrix = np.array(weights)
    exact = near + np.linalg.lstsq(matrix, aims - matrix @ near)[0]
    return tuple(Fraction(each, 10) for each in np.rint(10 * exact).astype(int).tolist())


def _floats(values: Point) -> Floats:
    return np.array(values, dtype=float)


def sample_summary(draw: Draw) -> Iterator[Scoring]:
    rng, size = draw.rng, draw.by_difficulty(4, 5, 5)
    for aims in _aims(draw, 0.25):
        weights = decimal_loading(size, rng)
        deviations = tuple(rng.sample(_DEVIATIONS, size))
        f, s = _floats(weights), _floats(deviations)
        # No correlation matrix has a first loading whose square is over a half.
        if (f**2).max() > 0.49:
            continue
        near = np.array([rng.uniform(-1, 2) for _ in range(size)])
        entries = _solved([f, f * s, f / s], aims[:3], near)
        if not all(0 < abs(each) <= _MOST_DEVIATIONS for each in entries):
            continue
        center = _solved([f / s, f], aims[3:] - aims[:2], 4 * s)
        observation = tuple(map(add, center, map(mul, entries, deviations)))
        if min(observation) > 0 and all(map(gt, center, deviations)):
            yield Scoring((weights,), 1, observation, center, deviations)


def sample_from_data(draw: Draw) -> Iterator[Scoring]:
    """The missing loading is negative, so that the positive root is a mistake."""
    rng = draw.rng
    for tried, aims in enumerate(_aims(draw, 0.6)):
        if tried % _TRIES_ON_A_DATA_SET == 0:
            data = dataset(component_scores(rng), rng)
            gaps, s = data.centered, _floats(data.variances) ** 0.5
            least = [-min(column) for column in zip(*gaps, strict=True)]
        component, blank = rng.randint(1, 2), rng.randrange(VARIABLES)
        f, other = (_floats(data.loadings[m]) for m in (component - 1, 2 - component))
        if f[blank] > 0:
            continue
        flipped = np.where(np.arange(VARIABLES) == blank, -f, f)
        entries = _solved([f, f / s, other, flipped], aims[:4], 0 * f)
        if not all(0 < abs(entry) < 2.5 * each for entry, each in zip(entries, s, strict=True)):
            continue
        near = _floats(tuple(least)) + [rng.uniform(2, 8) for _ in least]
        center = _solved([f], aims[4:] - aims[:1], near)
        new = tuple(map(add, center, entries))
        if min(new) > 0 and all(map(gt, center, least)):
            rows = tuple(tuple(map(add, row, center)) for row in gaps)
            yield Scoring(data.loadings[:2], component, new, center, rows=rows, blank=blank)


def _in_standardizing(data: Scoring) -> Iterator[tuple[str, Vector]]:
    uncentered = replace(data, center=(Fraction(0),) * len(data.center))
    yield "not-centered", uncentered.entries
    if data.is_scaled:
        yield "not-scaled", replace(data, deviations=()).entries
        yield "raw-values-scored", data.observation
        yield "scaled-by-variance", replace(data, deviations=data.variances).entries
    else:
        yield "scaled-unasked", replace(data, deviations=data.spreads).entries


def _in_weighting(data: Scoring) -> Iterator[tuple[str, Point]]:
    weights, blank = data.weights, data.blank
    if blank is None:
        return
    before, after = weights[:blank], weights[blank + 1 :]
    if weights[blank] < 0:
        yield "positive-root-assumed", (*before, -weights[blank], *after)
    yield "other-component", data.loadings[2 - data.component]


def _mistakes(data: Scoring) -> Iterator[WrongDraft[Exact]]:
    def wrong(name: str, entries: Vector, weights: Point) -> WrongDraft[Exact]:
        return WrongDraft(name, dot(entries, weights), {"entries": entries, "weights": weights})

    yield from (wrong(name, entries, data.weights) for name, entries in _in_standardizing(data))
    yield from (wrong(name, data.entries, weights) for name, weights in _in_weighting(data))
    yield WrongDraft("mean-minus-value", -data.score, points_to_key=True)


def _seconds(data: Scoring) -> int:
    size = len(data.center)
    operations = size * (1 + 2 * data.is_scaled)
    averaging = size * (len(data.rows) * work.TERM + work.OPERATION) if data.rows else 0
    completing = 0 if data.blank is None else work.products(size - 1) + work.STEP
    return operations * work.OPERATION + work.products(size) + averaging + completing + work.STEP


def ask_score(data: Scoring, rng: Random) -> Draft:
    givens = {
        "loadings": data.loadings,
        "component": data.component,
        "observation": data.observation,
        "rows": data.rows,
        "means": () if data.rows else data.center,
        "deviations": data.deviations,
        "blank": data.blank,
    }
    part = PartDraft(SCORE, data.score, list(_mistakes(data)))
    outcome = "standardized" if data.is_scaled else "centered"
    return Draft(outcome, givens, [part], seconds=_seconds(data))
