"""What may be said of a run of k-means, and of where it ends."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, permutations

from srmquiz.authoring.statements import Claim
from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans import geometry
from srmquiz.kmeans.examples import CREEPING, SEPARATED, example, scaled, transformed
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.optimum_claims import best, clusterings
from srmquiz.kmeans.problem import Problem

CORNERS = [(0, 0), (0, 1), (3, 0), (3, 1)]


def from_the_best(run: Run) -> State:
    return Run(Problem(run.problem.points, best(run).centers)).last


def end_alike(run: Run, other: Run) -> bool:
    return run.converged.labels == other.converged.labels


def rotated(point: Point) -> Point:
    x, y = (*point, Fraction(0))[:2]
    return (3 * x - 4 * y) / 5, (4 * x + 3 * y) / 5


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


def mean_shortens_distances(run: Run) -> bool:
    def summed(state: State, centers: Points) -> Exact:
        return total(map(geometry.distance, state.points, (centers[j - 1] for j in state.labels)))

    return all(summed(s, s.centers) <= summed(s, s.before.centers) for s in run.iterations)


def centers_balance(run: Run) -> bool:
    return all(
        geometry.mean([step.centers[j - 1] for j in step.labels]) == geometry.mean(step.points)
        for step in run.iterations
    )


def intervals(run: Run) -> bool:
    end = run.converged
    in_order = [label for _, label in sorted(zip(end.points, end.labels, strict=True))]
    return run.problem.dim > 1 or sum(a != b for a, b in pairwise(in_order)) < run.problem.k


def line_separates(run: Run) -> bool:
    """The line tried is the perpendicular bisector of the two centers."""
    return all(
        geometry.squared_distance(point, own) < geometry.squared_distance(point, other)
        for (j, own), (_, other) in permutations(enumerate(run.converged.centers, 1), 2)
        for point in run.converged.members(j)
    )


def within_range(run: Run) -> bool:
    return all(
        min(axis) <= x <= max(axis)
        for j, center in enumerate(run.converged.centers, 1)
        for x, axis in zip(center, zip(*run.converged.members(j), strict=True), strict=True)
    )


def order_ignored(run: Run) -> bool:
    backwards = Run(replace(run.problem, points=run.problem.points[::-1]))
    return backwards.converged.labels[::-1] == run.converged.labels


def restarts_help(run: Run) -> bool:
    odds = Landscape(run.problem.points, run.problem.k).odds("random")
    return odds.best_of(3).miss <= odds.best_of(2).miss <= odds.miss


def outlier_ignored(run: Run) -> bool:
    points = (*run.problem.points, (Fraction(100),))
    return Run(replace(run.problem, points=points)).converged.labels[:-1] == run.converged.labels


def no_single_move_helps(run: Run) -> bool:
    end = run.converged
    return all(
        each.wcss >= end.wcss
        for each in clusterings(end.points, run.problem.k)
        if len(geometry.switched(end.labels, each.labels)) == 1
    )


def each_cluster_falls(run: Run) -> bool:
    def scatter(state: State, j: int) -> Fraction:
        return geometry.sum_of_squares(state.members(j), state.centers[j - 1])

    return all(
        scatter(b, j) <= scatter(a, j) for a, b in pairwise(run.iterations) for j in a.labels
    )


CLAIMS: tuple[Claim[Run], ...] = (
    Claim("assigning_helps", "wcss-can-rise", assigning_helps, elementary=True),
    Claim("mean_is_best", "mean-not-minimiser", mean_is_best, elementary=True),
    Claim("intervals", "cluster-shape", intervals, elementary=True),
    Claim("within_range", "cluster-shape", within_range, elementary=True),
    Claim("line_separates", "cluster-shape", line_separates),
    Claim("centers_balance", "cluster-shape", centers_balance),
    Claim("order_ignored", "invariance-doubted", order_ignored),
    Claim(
        "shift_ignored",
        "invariance-doubted",
        lambda run: end_alike(run, transformed(run, lambda p: (p[0] + 7, *p[1:]))),
        elementary=True,
    ),
    Claim(
        "common_scale_ignored",
        "invariance-doubted",
        lambda run: end_alike(run, scaled(run, Fraction(3))),
        elementary=True,
    ),
    Claim(
        "rotation_ignored",
        "invariance-doubted",
        lambda run: end_alike(run, transformed(run, rotated)),
    ),
    Claim(
        "optimum_is_fixed",
        "fixed-point-doubted",
        lambda run: from_the_best(run).labels == best(run).labels,
        elementary=True,
    ),
    Claim("restarts_help", "restarts-doubted", restarts_help, elementary=True),
    Claim(
        "start_ignored",
        "stable-means-optimal",
        lambda run: run.converged.wcss == from_the_best(run).wcss,
        example(CORNERS, [(0, 0), (0, 1)]),
        elementary=True,
    ),
    Claim(
        "one_scale_ignored",
        "scale-ignored",
        lambda run: end_alike(run, transformed(run, lambda p: (p[0], 10 * p[1]))),
        example(CORNERS, [(0, 0), (3, 1)]),
        elementary=True,
    ),
    Claim(
        "careful_seeding_is_safe",
        "farthest-always",
        lambda run: Landscape(run.problem.points, run.problem.k).odds("kmeans++").miss == 0,
        example(CORNERS, [(0, 0), (0, 1)]),
        needs_start=False,
        elementary=True,
    ),
    Claim("outlier_ignored", "outliers-ignored", outlier_ignored, SEPARATED, elementary=True),
    Claim(
        "centers_are_observations",
        "centers-are-observations",
        lambda run: not set(run.converged.centers).isdisjoint(run.problem.points),
        SEPARATED,
        elementary=True,
    ),
    Claim(
        "mean_shortens_distances",
        "mean-not-minimiser",
        mean_shortens_distances,
        example([0, 1, 5, 20], [1, 20]),
    ),
    Claim(
        "no_single_move_helps",
        "stable-means-optimal",
        no_single_move_helps,
        example([0, 4, 7], [2, 7]),
    ),
    Claim("each_cluster_falls", "each-cluster-improves", each_cluster_falls, CREEPING),
)
