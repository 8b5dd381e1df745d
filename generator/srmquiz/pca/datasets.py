"""Small data sets that are built from their principal components, so that those are exact."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from srmquiz.exact.points import Point, Points
from srmquiz.pca.rotations import decimal_loadings

OBSERVATIONS, VARIABLES = 6, 4
_STRETCHES = (-5, -4, -3, -2, -1, 1, 2, 3, 4, 5)
_CONTRASTS = (
    ((0, -2, 1, 3, -2, 0), (0, 1, -2, 2, 1, -2), (2, 3, 3, -1, -3, -4), (3, 2, -4, 0, -4, 3)),
    ((-2, 2, -1, 2, -1, 0), (0, 0, -1, 1, 3, -3), (0, 0, -4, -1, 2, 3), (-3, 3, 2, -4, 2, 0)),
    ((-1, 3, -1, 0, -4, 3), (0, 1, 1, 1, -1, -2), (-2, 1, 1, -1, 1, 0), (-3, -2, 0, 4, 0, 1)),
    ((0, -3, 0, -1, 0, 4), (1, 1, -2, -3, 3, 0), (2, 1, -3, 1, -2, 1), (3, -3, 0, 1, 1, -2)),
    ((1, -3, 1, -2, 1, 2), (2, 2, 0, -3, 0, -1), (2, -1, 3, 1, -4, -1), (-1, -1, 3, 0, 3, -4)),
    ((2, -2, 1, -2, -2, 3), (-2, 0, -4, 3, -1, 4), (4, -4, -2, 3, 1, -2), (-3, -3, 4, 3, -1, 0)),
    ((2, -3, 2, 2, 1, -4), (1, 1, 2, -4, 1, -1), (-4, 2, 1, 1, 2, -2), (1, 1, -2, 0, 1, -1)),
    ((0, 3, -1, 1, -1, -2), (2, -1, 0, -1, 4, -4), (0, 1, -4, -1, 2, 2), (2, -1, -1, 1, -1, 0)),
    ((3, 1, -3, 0, -4, 3), (1, 3, -1, 0, 0, -3), (-1, 1, -4, -2, 4, 2), (2, -2, -1, 1, 1, -1)),
    ((-2, 3, 2, -1, -2, 0), (0, 0, -1, 2, -2, 1), (3, 2, -2, -2, -1, 0), (-3, 3, -4, 1, 3, 0)),
)
"""In each set the lists sum to zero and are orthogonal, as the scores of components are."""


@dataclass(frozen=True)
class Dataset:
    loadings: Points
    scores: Points
    """A list for each component, from the greatest variance down."""

    @property
    def variances(self) -> Point:
        """Of the variables, with divisor n - 1."""
        spreads = tuple(sum_of_squares(each) / (OBSERVATIONS - 1) for each in self.scores)
        columns = zip(*self.loadings, strict=True)
        return tuple(_weighted(spreads, tuple(x * x for x in column)) for column in columns)

    @property
    def centered(self) -> Points:
        """The observations, each exact to one decimal place."""
        columns = list(zip(*self.loadings, strict=True))
        rows = zip(*self.scores, strict=True)
        return tuple(tuple(_weighted(row, weights) for weights in columns) for row in rows)


def dataset(scores: Points, rng: Random) -> Dataset:
    return Dataset(decimal_loadings(VARIABLES, rng, places=1), scores)


def sum_of_squares(values: Point) -> Fraction:
    return _weighted(values, values)


def _weighted(values: Point, weights: Point) -> Fraction:
    return sum((a * b for a, b in zip(values, weights, strict=True)), Fraction(0))


def contrasts(rng: Random) -> list[list[int]]:
    order = rng.sample(range(OBSERVATIONS), OBSERVATIONS)
    return [[each[i] for i in order] for each in rng.choice(_CONTRASTS)]


def component_scores(rng: Random) -> Points:
    while True:
        stretched = [(each, rng.choice(_STRETCHES)) for each in contrasts(rng)]
        lists = [[x * times for x in each] for each, times in stretched]
        by_size = {sum(x * x for x in each): each for each in lists}
        if len(by_size) == VARIABLES:
            return tuple(tuple(map(Fraction, by_size[s])) for s in sorted(by_size, reverse=True))
