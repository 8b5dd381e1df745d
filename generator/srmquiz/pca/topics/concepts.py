"""Statements on principal components: the closest surface, loadings, scores, PVE and scaling.

The true ones concern any number of variables, so the tests try them with numpy.
"""

from fractions import Fraction
from itertools import combinations

from srmquiz.authoring.statements import Claim, statement_topic
from srmquiz.exact.points import Points, as_points
from srmquiz.exact.surd import Exact, sqrt, total
from srmquiz.pca import components
from srmquiz.pca.components import Component, Vector, components_of_two, dot, pve

TILTED = as_points([(6, 8), (-6, -8), (4, -3), (-4, 3)])
FALLING = as_points([(6, -8), (-6, 8), (4, 3), (-4, -3)])
DIAMOND = as_points([(4, 0), (-4, 0), (0, 3), (0, -3)])
RAISED = as_points([(2, 10), (-2, 10), (0, 9), (0, 11)])
THREE_AXES = as_points([(6, 0, 0), (-6, 0, 0), (0, 5, 0), (0, -5, 0), (0, 0, 4), (0, 0, -4)])


def covariance(rows: Points) -> Points:
    return components.covariance(rows, len(rows))


def both(rows: Points) -> tuple[Component, Component]:
    return components_of_two(covariance(rows))


def first(rows: Points) -> Vector:
    return both(rows)[0].loadings


def variances(rows: Points) -> Vector:
    return tuple(each.variance for each in both(rows))


def scores(rows: Points, loadings: Vector) -> Vector:
    return tuple(components.score(row, loadings, components.means(rows)) for row in rows)


def is_as_good_as_first(rows: Points, loadings: Vector) -> bool:
    along = scores(rows, loadings)
    return dot(along, along) / len(rows) == variances(rows)[0]


def standardized_variances(rows: Points) -> Vector:
    """Two standardized variables with correlation r have components of variance 1 + r and 1 - r."""
    (a, b), (_, d) = covariance(rows)
    strength = sqrt(b * b / (a * d))
    return 1 + strength, 1 - strength


def standardizing_keeps_loadings(rows: Points) -> bool:
    """Two standardized variables that are correlated have loadings of equal size."""
    return covariance(rows)[0][1] == 0 or len(set(both(rows)[0].squared_loadings)) == 1


def standardizing_keeps_count(rows: Points) -> bool:
    either = (variances(rows), standardized_variances(rows))
    return len({components.components_needed(each, Fraction(4, 5)) for each in either}) == 1


def first_is_regression(rows: Points) -> bool:
    (spread, together), (across, up) = covariance(rows)[0], first(rows)
    return up * spread == across * together


def first_explains_half(rows: Points) -> bool:
    """Tried only on uncorrelated variables, which are their own components."""
    matrix = covariance(rows)
    correlated = any(matrix[i][j] for i, j in combinations(range(len(matrix)), 2))
    return correlated or max(pve([row[i] for i, row in enumerate(matrix)])) >= Fraction(1, 2)


def pve_by_deviations(rows: Points) -> bool:
    larger, smaller = variances(rows)
    share = pve((larger, smaller))[0]
    return share * share * smaller == (1 - share) * (1 - share) * larger


def second_unrelated_to_variables(rows: Points) -> bool:
    second = scores(rows, both(rows)[1].loadings)
    return all(dot(second, column) == 0 for column in zip(*rows, strict=True))


def first_keeps_nearness(rows: Points) -> bool:
    def gaps(i: int, j: int) -> tuple[Exact, Exact]:
        step = components.centered(rows[i], rows[j])
        along = dot(step, first(rows))
        return along * along, dot(step, step)

    in_order = sorted(gaps(i, j) for i, j in combinations(range(len(rows)), 2))
    return all(a[1] <= b[1] for a, b in combinations(in_order, 2))


def first_predicts_best(rows: Points) -> bool:
    """Tried on a response that equals the second score."""
    leading, response = (scores(rows, each.loadings) for each in both(rows))
    shared = dot(leading, response)
    return shared * shared >= dot(leading, leading) * dot(response, response)


def centering_ignored(rows: Points) -> bool:
    mirrored = tuple(tuple(-x for x in row) for row in rows)
    # With their mirror images the rows have mean zero, so nothing is subtracted.
    return first(rows + mirrored) == first(rows)


CLAIMS: tuple[Claim[Points], ...] = (
    Claim("closest_plane", "closest-surface-misread"),
    Claim("pve_is_fit", "closest-surface-misread"),
    Claim("all_components_rebuild", "components-thought-selection"),
    Claim("first_beats_variables", "variance-order-doubted"),
    Claim("gains_shrink", "variance-order-doubted", elementary=True),
    Claim("first_beats_even_share", "pve-misjudged"),
    Claim("total_variance_kept", "pve-misjudged"),
    Claim("squares_sum_to_one", "unit-length-misread"),
    Claim("loadings_bounded", "unit-length-misread"),
    Claim("loadings_orthogonal", "orthogonality-misread"),
    Claim("scores_uncorrelated", "orthogonality-misread", elementary=True),
    Claim("scores_average_zero", "centering-overlooked"),
    Claim("sign_keeps_fit", "signs-misread", elementary=True),
    Claim("standardized_ignores_units", "pca-scaling-misjudged", elementary=True),
    Claim("loadings_ignore_common_scale", "pca-scaling-misjudged"),
    Claim("components_limited", "components-miscounted"),
    Claim("first_is_regression", "closest-surface-misread", first_is_regression, TILTED),
    Claim(
        "loadings_sum_to_one",
        "unit-length-misread",
        lambda rows: total(max(x, -x) for x in first(rows)) == 1,
        TILTED,
    ),
    Claim(
        "first_has_one_sign",
        "signs-misread",
        lambda rows: min(first(rows)) >= 0,
        FALLING,
        elementary=True,
    ),
    Claim(
        "sign_is_fixed",
        "signs-misread",
        lambda rows: not is_as_good_as_first(rows, tuple(-x for x in first(rows))),
        TILTED,
        elementary=True,
    ),
    Claim(
        "one_sign_is_free",
        "signs-misread",
        lambda rows: is_as_good_as_first(rows, (first(rows)[0], -first(rows)[1])),
        TILTED,
    ),
    Claim(
        "pve_ignores_units",
        "pca-scaling-misjudged",
        lambda rows: pve(variances(rows)) == pve(variances(tuple((3 * x, y) for x, y in rows))),
        DIAMOND,
    ),
    Claim(
        "standardizing_keeps_loadings",
        "pca-scaling-misjudged",
        standardizing_keeps_loadings,
        TILTED,
    ),
    Claim("standardizing_keeps_count", "components-miscounted", standardizing_keeps_count, TILTED),
    Claim(
        "standardized_scores_unit",
        "pca-scaling-misjudged",
        lambda rows: set(standardized_variances(rows)) == {1},
        TILTED,
    ),
    Claim("first_explains_half", "pve-misjudged", first_explains_half, THREE_AXES),
    Claim("pve_by_deviations", "pve-misjudged", pve_by_deviations, TILTED, elementary=True),
    Claim(
        "second_unrelated_to_variables",
        "orthogonality-misread",
        second_unrelated_to_variables,
        TILTED,
    ),
    Claim(
        "first_drops_variable",
        "components-thought-selection",
        lambda rows: 0 in first(rows),
        TILTED,
        elementary=True,
    ),
    Claim("first_keeps_nearness", "closest-surface-misread", first_keeps_nearness, DIAMOND),
    Claim("first_predicts_best", "pca-thought-supervised", first_predicts_best, TILTED),
    Claim("centering_ignored", "centering-overlooked", centering_ignored, RAISED),
)

TOPIC = statement_topic(
    "pca-concepts",
    "Statements on the closest surface, loadings, scores, PVE, signs and scaling",
    CLAIMS,
    group="principal components",
    position=42,
)
