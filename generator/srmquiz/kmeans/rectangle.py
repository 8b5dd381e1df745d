"""The corners of an L by 1 rectangle with k = 2, for every L above 1, derived with sympy.

The work is done in u = L - 1. As u is positive, sympy can settle each comparison, and it raises
if the answer would depend on L.
"""

from dataclasses import dataclass
from functools import cache
from itertools import permutations

import sympy

from srmquiz.exact.formulas import Expression, L
from srmquiz.exact.points import Labels
from srmquiz.kmeans import seeding
from srmquiz.kmeans.geometry import members
from srmquiz.kmeans.partitions import partitions
from srmquiz.kmeans.seeding import Seeding, Start

_U = sympy.Symbol("u", positive=True)
_CORNERS = tuple((x, y) for x in (sympy.S.Zero, 1 + _U) for y in (sympy.S.Zero, sympy.S.One))


def _square(a: Expression, b: Expression) -> Expression:
    return sympy.expand((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)


SQUARES = [[_square(a, b) for b in _CORNERS] for a in _CORNERS]


@dataclass(frozen=True)
class RectangleFixedPoint:
    labels: Labels
    wcss: Expression
    below: Expression | None
    """It is a fixed point only for L below this, if that is not for every L."""


def in_terms_of_l(expression: Expression) -> Expression:
    return sympy.cancel(sympy.cancel(expression).subs(_U, L - 1))


@cache
def _to_means(labels: Labels) -> list[list[Expression]]:
    """Squared distances from each corner to each cluster's mean."""
    clusters = [members(_CORNERS, labels, j) for j in sorted(set(labels))]
    means = [[sum(axis) / len(axis) for axis in zip(*each, strict=True)] for each in clusters]
    return [[_square(corner, mean) for mean in means] for corner in _CORNERS]


def _wcss(labels: Labels) -> Expression:
    return sum(row[j - 1] for row, j in zip(_to_means(labels), labels, strict=True))


def _assigned(squares: list[list[Expression]]) -> Labels:
    return tuple(2 if sympy.expand(second - first) < 0 else 1 for first, second in squares)


@cache
def ends() -> dict[Start, Expression]:
    """The final WCSS from each ordered pair of corners."""
    found: dict[Start, Expression] = {}
    for start in permutations(range(len(_CORNERS)), 2):
        previous, labels = None, _assigned([[row[center] for center in start] for row in SQUARES])
        while labels != previous:
            previous, labels = labels, _assigned(_to_means(labels))
        found[start] = _wcss(labels)
    return found


@cache
def fixed_points() -> list[RectangleFixedPoint]:
    found = []
    for row in partitions(len(_CORNERS), 2).tolist():
        labels = tuple(label + 1 for label in row)
        lengths = sympy.Interval.open(0, sympy.oo)
        for squares, j in zip(_to_means(labels), labels, strict=True):
            margin = sympy.expand(squares[2 - j] - squares[j - 1])
            lengths &= sympy.Union(*sympy.solve_poly_inequality(sympy.Poly(margin, _U), ">"))
        if lengths is not sympy.S.EmptySet:
            below = None if lengths.sup is sympy.oo else lengths.sup + 1
            found.append(RectangleFixedPoint(labels, in_terms_of_l(_wcss(labels)), below))
    return sorted(
        found, key=lambda fixed: (fixed.below is not None, fixed.wcss.subs(L, 2), fixed.labels)
    )


def one_cluster_wcss() -> Expression:
    return in_terms_of_l(_wcss((1,) * len(_CORNERS)))


@cache
def odds(how: Seeding) -> tuple[Expression, Expression]:
    """(the chance to miss, the expected WCSS)."""
    best = min(ends().values())
    chances = list(seeding.starts(SQUARES, 2, how))
    miss = sum(chance for start, chance in chances if ends()[start] != best)
    expected = sum(chance * ends()[start] for start, chance in chances)
    return in_terms_of_l(miss), in_terms_of_l(expected)
