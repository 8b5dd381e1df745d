"""Statements on k-means: local optima, restarts, scaling, outliers, monotone WCSS."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

from srmquiz.authoring.statements import Claim, statement_topic
from srmquiz.kmeans import geometry
from srmquiz.kmeans.examples import CREEPING, SEPARATED, example, scaled, transformed
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.partitions import optimum
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.stopping import Rules

CORNERS = [(0, 0), (0, 1), (3, 0), (3, 1)]
CLOSE_MIDDLE = example([0, 4, 6, 10], [0, 10])
THREE_ROWS = example([(x, y) for x in (0, 9) for y in (0, 1, 2)], [(0, 0), (0, 1), (0, 2)])


def end(run: Run) -> State:
    return run.under(Rules()).last


def best(run: Run, more: int = 0) -> State:
    return optimum(run.problem.points, run.problem.k + more)


def from_the_best(run: Run) -> State:
    return Run(Problem(run.problem.points, best(run).centers)).last


def assigning_helps(run: Run) -> bool:
    return all(
        geometry.wcss(step.points, step.labels, step.before.centers) <= step.before.wcss
        for step in run.iterations
    )


def mean_is_best(run: Run) -> bool:
    return all(
        step.wcss <= geometry.wcss(step.points, step.labels, step.before.centers)
        for step in run.iterations
    )


def variation_by_pairs(run: Run) -> bool:
    clusters = [end(run).members(j) for j in set(end(run).labels)]
    pairs = [
        geometry.sum_of_squares(each, point) / len(each) for each in clusters for point in each
    ]
    return sum(pairs) == 2 * end(run).wcss


def within_plus_between(run: Run) -> bool:
    state, middle = end(run), geometry.mean(run.problem.points)
    between = geometry.sum_of_squares(tuple(state.centers[j - 1] for j in state.labels), middle)
    return state.wcss + between == geometry.sum_of_squares(state.points, middle)


def intervals(run: Run) -> bool:
    in_order = [label for _, label in sorted(zip(run.problem.points, end(run).labels, strict=True))]
    return run.problem.dim > 1 or sum(a != b for a, b in pairwise(in_order)) < run.problem.k


def within_range(run: Run) -> bool:
    return all(
        min(axis) <= x <= max(axis)
        for j, center in enumerate(end(run).centers, 1)
        for x, axis in zip(center, zip(*end(run).members(j), strict=True), strict=True)
    )


def order_ignored(run: Run) -> bool:
    backwards = Run(replace(run.problem, points=run.problem.points[::-1]))
    return end(backwards).labels[::-1] == end(run).labels


def restarts_help(run: Run) -> bool:
    odds = Landscape(run.problem.points, run.problem.k).odds("random")
    return odds.best_of(3).miss <= odds.best_of(2).miss <= odds.miss


def outlier_ignored(run: Run) -> bool:
    points = (*run.problem.points, (Fraction(100),))
    return end(Run(replace(run.problem, points=points))).labels[:-1] == end(run).labels


def nested(run: Run) -> bool:
    pairs = set(zip(best(run, more=1).labels, best(run).labels, strict=True))
    return len(pairs) == run.problem.k + 1


def closest_together(run: Run) -> bool:
    labelled = zip(run.problem.points, best(run).labels, strict=True)
    gaps = [
        (geometry.squared_distance(a, b), i == j) for (a, i), (b, j) in combinations(labelled, 2)
    ]
    return min(gaps)[1]


def each_cluster_falls(run: Run) -> bool:
    def scatter(state: State, j: int) -> Fraction:
        return geometry.sum_of_squares(state.members(j), state.centers[j - 1])

    return all(
        scatter(b, j) <= scatter(a, j) for a, b in pairwise(run.iterations) for j in a.labels
    )


CLAIMS: tuple[Claim[Run], ...] = (
    Claim("assigning_helps", "wcss-can-rise", assigning_helps),
    Claim("mean_is_best", "mean-not-minimiser", mean_is_best),
    Claim("variation_by_pairs", "factor-two", variation_by_pairs),
    Claim("within_plus_between", "total-not-split", within_plus_between),
    Claim("intervals", "cluster-shape", intervals),
    Claim("within_range", "cluster-shape", within_range),
    Claim("order_ignored", "invariance-doubted", order_ignored),
    Claim(
        "shift_ignored",
        "invariance-doubted",
        lambda run: end(transformed(run, lambda p: (p[0] + 7, *p[1:]))).labels == end(run).labels,
    ),
    Claim(
        "common_scale_ignored",
        "invariance-doubted",
        lambda run: end(scaled(run, Fraction(3))).labels == end(run).labels,
    ),
    Claim(
        "optimum_is_fixed",
        "fixed-point-doubted",
        lambda run: from_the_best(run).labels == best(run).labels,
    ),
    Claim(
        "optimum_falls_with_k",
        "least-wcss-chooses-k",
        lambda run: best(run, more=1).wcss < best(run).wcss,
    ),
    Claim("restarts_help", "restarts-doubted", restarts_help),
    Claim(
        "start_ignored",
        "stable-means-optimal",
        lambda run: end(run).wcss == from_the_best(run).wcss,
        example(CORNERS, [(0, 0), (0, 1)]),
    ),
    Claim(
        "one_scale_ignored",
        "scale-ignored",
        lambda run: end(transformed(run, lambda p: (p[0], 10 * p[1]))).labels == end(run).labels,
        example(CORNERS, [(0, 0), (3, 1)]),
    ),
    Claim(
        "careful_seeding_is_safe",
        "farthest-always",
        lambda run: Landscape(run.problem.points, run.problem.k).odds("kmeans++").miss == 0,
        example(CORNERS, [(0, 0), (0, 1)]),
        needs_start=False,
    ),
    Claim("outlier_ignored", "outliers-ignored", outlier_ignored, SEPARATED),
    Claim(
        "centers_are_observations",
        "centers-are-observations",
        lambda run: not set(end(run).centers).isdisjoint(run.problem.points),
        SEPARATED,
    ),
    Claim(
        "equal_sizes",
        "equal-sizes",
        lambda run: len({best(run).labels.count(j) for j in best(run).labels}) == 1,
        CREEPING,
        needs_start=False,
    ),
    Claim(
        "any_run_falls_with_k",
        "stable-means-optimal",
        lambda run: end(run).wcss < best(run, more=-1).wcss,
        THREE_ROWS,
    ),
    Claim("nested", "clusters-nested", nested, CLOSE_MIDDLE, needs_start=False),
    Claim("closest_together", "largest-gap", closest_together, CLOSE_MIDDLE, needs_start=False),
    Claim("each_cluster_falls", "each-cluster-improves", each_cluster_falls, CREEPING),
)

TOPIC = statement_topic(
    "concepts",
    "Statements on local optima, restarts, scaling, outliers and the falling WCSS",
    CLAIMS,
    group="exam forms",
    position=20,
)
