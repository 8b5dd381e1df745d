"""Questions on the score of one observation, and the mistakes that are made in finding it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.topic import Draft, Draw, OnDemand, PartDraft, WrongDraft
from srmquiz.exact.points import Point, Points
from srmquiz.exact.storage import restore_point, restore_points
from srmquiz.exact.surd import Exact, rounded, sqrt
from srmquiz.pca import work
from srmquiz.pca.components import Vector, dot, means, score, standardized
from srmquiz.pca.datasets import VARIABLES, component_scores, dataset
from srmquiz.pca.rotations import decimal_loadings
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import Quantity

_DEVIATIONS = tuple(map(Fraction, ("0.5", "0.8", "1.2", "1.5", "1.6", "2", "2.5")))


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


def sample_summary(draw: Draw) -> Iterator[Scoring]:
    """The means are small beside the spreads, or an uncentered score would stand out by its size."""
    rng, size = draw.rng, draw.by_difficulty(4, 5, 5)
    while True:
        loadings = decimal_loadings(size, rng)[:1]
        # No correlation matrix has a first loading whose square is over a half.
        if any(2 * each**2 >= 1 for each in loadings[0]):
            continue
        deviations = tuple(rng.choice(_DEVIATIONS) for _ in range(size))
        center = tuple(Fraction(rng.randint(16, 30) * each // 1, 10) for each in deviations)
        gaps = [each * rng.choice((-3, -2, -1, 1, 2, 3, 4, 5, 6)) / 2 for each in deviations]
        observation = tuple(mean + gap for mean, gap in zip(center, gaps, strict=True))
        yield Scoring(loadings, 1, observation, center, deviations)


def sample_from_data(draw: Draw) -> Iterator[Scoring]:
    rng = draw.rng
    while True:
        data = dataset(component_scores(rng), rng)
        center = means(rows := data.rows(rng))
        for _ in range(4):
            new = tuple(Fraction(rng.randint(1, int(2 * mean))) for mean in center)
            component, blank = rng.randint(1, 2), rng.randrange(VARIABLES)
            yield Scoring(data.loadings[:2], component, new, center, rows=rows, blank=blank)


def _in_standardizing(data: Scoring) -> Iterator[tuple[str, Vector]]:
    uncentered = replace(data, center=(Fraction(0),) * len(data.center))
    yield "not-centered", uncentered.entries
    if data.is_scaled:
        yield "not-scaled", replace(data, deviations=()).entries
        yield "raw-values-scored", data.observation
        yield "scaled-by-variance", replace(data, deviations=data.variances).entries
    else:
        gaps = zip(*(standardized(row, data.center, ()) for row in data.rows), strict=True)
        variances = [dot(each, each) / (len(data.rows) - 1) for each in gaps]
        # Roots as a calculator gives them.
        deviations = tuple(rounded(sqrt(each), 9) for each in variances)
        yield "scaled-unasked", replace(data, deviations=deviations).entries


def _in_weighting(data: Scoring) -> Iterator[tuple[str, Point]]:
    weights, blank = data.weights, data.blank
    if blank is None:
        return
    before, after = weights[:blank], weights[blank + 1 :]
    if weights[blank] < 0:
        yield "positive-root-assumed", (*before, -weights[blank], *after)
    # Anyone would reject a loading above 1.
    if abs(rest := 1 - sum(before + after, Fraction(0))) < 1:
        yield "loadings-sum-to-one", (*before, rest, *after)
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
    part = PartDraft(SCORE, data.score, OnDemand(_mistakes(data)))
    outcome = "standardized" if data.is_scaled else "centered"
    return Draft(outcome, givens, [part], seconds=_seconds(data))
