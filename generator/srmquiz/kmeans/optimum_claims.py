"""What may be said of the WCSS and of the clustering that minimizes it."""

from collections.abc import Callable
from fractions import Fraction
from itertools import combinations, pairwise

from srmquiz.authoring.statements import Claim
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.examples import CREEPING, example, transformed
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.partitions import clustering, optimum, partitions

CLOSE_MIDDLE = example([0, 4, 6, 10], [0, 10])
THREE_ROWS = example([(x, y) for x in (0, 9) for y in (0, 1, 2)], [(0, 0), (0, 1), (0, 2)])


def best(run: Run, more: int = 0) -> State:
    return optimum(run.problem.points, run.problem.k + more)


def clusterings(points: Points, k: int) -> list[State]:
    return [clustering(points, tuple(row)) for row in (partitions(len(points), k) + 1).tolist()]


def best_also_minimizes(run: Run, cost: Callable[[State], Fraction]) -> bool:
    return cost(best(run)) == min(map(cost, clusterings(run.problem.points, run.problem.k)))


def over_pairs(state: State) -> Fraction:
    clusters = map(state.members, set(state.labels))
    pairs = (two for each in clusters for two in combinations(each, 2))
    return sum((geometry.squared_distance(*two) for two in pairs), Fraction(0))


def standardized_wcss(state: State) -> Fraction:
    """Up to a factor that all clusterings share."""
    features = [tuple((x,) for x in axis) for axis in zip(*state.points, strict=True)]
    shares = (
        clustering(each, state.labels).wcss / geometry.sum_of_squares(each, geometry.mean(each))
        for each in features
    )
    return sum(shares, Fraction(0))


def variation_by_pairs(run: Run) -> bool:
    clusters = map(run.converged.members, set(run.converged.labels))
    pairs = [
        geometry.sum_of_squares(each, point) / len(each) for each in clusters for point in each
    ]
    return sum(pairs) == 2 * run.converged.wcss


def within_plus_between(run: Run) -> bool:
    state, middle = run.converged, geometry.mean(run.problem.points)
    between = geometry.sum_of_squares(tuple(state.centers[j - 1] for j in state.labels), middle)
    return state.wcss + between == geometry.sum_of_squares(state.points, middle)


def doubling_doubles(run: Run) -> bool:
    state = run.converged
    return geometry.variation(2 * state.points, 2 * state.labels) == 2 * state.variation


def splits(finer: Labels, coarser: Labels) -> bool:
    return len(set(zip(finer, coarser, strict=True))) == len(set(finer))


def any_split_helps(run: Run) -> bool:
    state, finer = run.converged, clusterings(run.problem.points, run.problem.k + 1)
    return all(each.wcss <= state.wcss for each in finer if splits(each.labels, state.labels))


def observation_never_helps(run: Run) -> bool:
    state = best(run)
    places = (*state.centers, geometry.mean(state.points))
    return all(optimum((*state.points, at), run.problem.k).wcss >= state.wcss for at in places)


def rest_is_optimum(run: Run) -> bool:
    state = optimum(run.problem.points, 3)
    rests = ((state.members(i), state.members(j)) for i, j in combinations((1, 2, 3), 2))
    return all(
        optimum(a + b, 2).wcss == clustering(a + b, (1,) * len(a) + (2,) * len(b)).wcss
        for a, b in rests
    )


def closest_together(run: Run) -> bool:
    labelled = zip(run.problem.points, best(run).labels, strict=True)
    gaps = [
        (geometry.squared_distance(a, b), i == j) for (a, i), (b, j) in combinations(labelled, 2)
    ]
    return min(gaps)[1]


def widest_gap_splits(run: Run) -> bool:
    in_order = sorted(zip(run.problem.points, best(run).labels, strict=True))
    return max((b[0] - a[0], i != j) for (a, i), (b, j) in pairwise(in_order))[1]


def outlier_stands_alone(run: Run) -> bool:
    """The last observation is the one tried as an outlier."""
    *rest, last = run.problem.points
    width = max(geometry.squared_distance(*two) for two in combinations(rest, 2))
    is_outlier = all(geometry.squared_distance(last, each) > width for each in rest)
    return not is_outlier or best(run).members(best(run).labels[-1]) == (last,)


CLAIMS: tuple[Claim[Run], ...] = (
    Claim("variation_by_pairs", "factor-two", variation_by_pairs, elementary=True),
    Claim("within_plus_between", "total-not-split", within_plus_between),
    Claim("doubling_doubles", "pairs-not-divided", doubling_doubles),
    Claim("any_split_helps", "mean-not-minimiser", any_split_helps),
    Claim("observation_never_helps", "wcss-thought-average", observation_never_helps),
    Claim("rest_is_optimum", "clusters-nested", rest_is_optimum),
    Claim(
        "optimum_falls_with_k",
        "least-wcss-chooses-k",
        lambda run: best(run, more=1).wcss < best(run).wcss,
    ),
    Claim(
        "equal_sizes",
        "equal-sizes",
        lambda run: len({best(run).labels.count(j) for j in best(run).labels}) == 1,
        CREEPING,
        needs_start=False,
        elementary=True,
    ),
    Claim(
        "any_run_falls_with_k",
        "stable-means-optimal",
        lambda run: run.converged.wcss < best(run, more=-1).wcss,
        THREE_ROWS,
    ),
    Claim(
        "nested",
        "clusters-nested",
        lambda run: splits(best(run, more=1).labels, best(run).labels),
        CLOSE_MIDDLE,
        needs_start=False,
    ),
    Claim("closest_together", "largest-gap", closest_together, CLOSE_MIDDLE, needs_start=False),
    Claim(
        "widest_gap_splits",
        "largest-gap",
        widest_gap_splits,
        example([0, 2, 4, 6, 9], [2, 9]),
        needs_start=False,
    ),
    Claim(
        "outlier_stands_alone",
        "outliers-ignored",
        outlier_stands_alone,
        example([0, 1, 20, 22, 45], [0, 20]),
        needs_start=False,
    ),
    Claim(
        "pairs_need_no_divisor",
        "pairs-not-divided",
        lambda run: best_also_minimizes(run, over_pairs),
        example([0, 1, 2, 4], [1, 4]),
        needs_start=False,
    ),
    Claim(
        "standardizing_ignored",
        "scale-ignored",
        lambda run: best_also_minimizes(run, standardized_wcss),
        example([(0, 0), (2, 1), (8, 0), (11, 1)], [(0, 0), (8, 0)]),
        needs_start=False,
    ),
    Claim(
        "copied_feature_ignored",
        "scale-ignored",
        lambda run: best(transformed(run, lambda p: (*p, p[-1]))).labels == best(run).labels,
        example([(0, 0), (0, 4), (5, 0), (5, 4)], [(0, 0), (5, 0)]),
        needs_start=False,
    ),
)
