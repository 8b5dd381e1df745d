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
from srmquiz.exact.surd import Exact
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
    shows_variances: bool = False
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
    rng = draw.rng
    is_scaled = draw.slot.difficulty != "easy"
    size, shows_variances = 4 + is_scaled, is_scaled and rng.random() < 0.6
    while True:
        loadings = decimal_loadings(size, rng)[: 1 if is_scaled else 2]
        # No correlation matrix has a first loading whose square is over a half.
        if is_scaled and any(2 * each**2 >= 1 for each in loadings[0]):
            continue
        deviations = tuple(rng.choice(_DEVIATIONS) for _ in range(size))
        center = tuple(Fraction(rng.randint(30, 45) * each // 1, 10) for each in deviations)
        gaps = [each * rng.choice((-4, -3, -2, -1, 1, 2, 3, 4, 5)) / 2 for each in deviations]
        observation = tuple(mean + gap for mean, gap in zip(center, gaps, strict=True))
        component = rng.randint(1, len(loadings))
        scales = deviations if is_scaled else ()
        yield Scoring(loadings, component, observation, center, scales, shows_variances)


def sample_from_data(draw: Draw) -> Iterator[Scoring]:
    rng = draw.rng
    while True:
        data = dataset(component_scores(rng), rng)
        center = means(rows := data.rows(rng))
        blank = draw.by_difficulty(None, None, rng.randrange(VARIABLES))
        for _ in range(4):
            new = tuple(Fraction(rng.randint(1, int(2 * mean))) for mean in center)
            yield Scoring(data.loadings[:2], rng.randint(1, 2), new, center, rows=rows, blank=blank)


def _in_standardizing(data: Scoring) -> Iterator[tuple[str, Scoring]]:
    size = len(data.center)
    uncentered = replace(data, center=(Fraction(0),) * size)
    yield "not-centered", uncentered
    if data.is_scaled:
        yield "not-scaled", replace(data, deviations=())
        yield "raw-values-scored", replace(uncentered, deviations=())
        yield "scaled-by-variance", replace(data, deviations=data.variances)
    else:
        own_mean = sum(data.observation, Fraction(0)) / size
        yield "centered-on-own-mean", replace(data, center=(own_mean,) * size)


def _in_weighting(data: Scoring) -> Iterator[tuple[str, Point]]:
    weights, blank = data.weights, data.blank
    if blank is not None:
        before, after = weights[:blank], weights[blank + 1 :]
        if weights[blank] < 0:
            yield "positive-root-assumed", (*before, -weights[blank], *after)
        # Anyone would reject a loading above 1.
        if abs(rest := 1 - sum(before + after, Fraction(0))) < 1:
            yield "loadings-sum-to-one", (*before, rest, *after)
    if len(data.loadings) > 1:
        yield "other-component", data.loadings[2 - data.component]
    yield "loading-signs-dropped", tuple(map(abs, weights))
    yield "squared-loadings-as-weights", tuple(each**2 for each in weights)


def _mistakes(data: Scoring) -> Iterator[WrongDraft[Exact]]:
    def wrong(name: str, entries: Vector, weights: Point) -> WrongDraft[Exact]:
        return WrongDraft(name, dot(entries, weights), {"entries": entries, "weights": weights})

    entries = data.entries
    yield from (wrong(name, each.entries, data.weights) for name, each in _in_standardizing(data))
    yield from (wrong(name, entries, weights) for name, weights in _in_weighting(data))
    yield wrong("deviation-signs-dropped", tuple(max(x, -x) for x in entries), data.weights)
    yield WrongDraft("mean-minus-value", -data.score, points_to_key=True)


def _seconds(data: Scoring) -> int:
    size = len(data.center)
    operations = size * (1 + data.is_scaled + data.shows_variances)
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
