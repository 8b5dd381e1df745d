from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from srmquiz.exact.points import as_points
from srmquiz.hierarchical.dissimilarities import LINKAGES
from srmquiz.hierarchical.examples import CHAIN, CLOSE_MIDDLE, tree_of
from srmquiz.hierarchical.topics import concepts
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.partitions import clustering, fixed_points, optimum
from srmquiz.kmeans.problem import Problem

CLAIMS = {claim.name: claim for claim in concepts.CLAIMS}


def cut(points, k=2, linkage="complete"):
    return clustering(points, tree_of(points, linkage).labels(k))


def run_from(points, centers):
    return Run(Problem(points, centers))


def groups(state):
    return {frozenset(i for i, j in enumerate(state.labels) if j == each) for each in state.labels}


def ignored_by(how_many, change):
    """`change` takes and gives a matrix, with a row for each observation."""

    def holds(points):
        rows = change(np.array(points, dtype=float))
        changed = tuple(tuple(Fraction(round(1000 * x), 1000) for x in row) for row in rows)
        kept = (groups(each(points, 2)) == groups(each(changed, 2)) for each in (cut, optimum))
        return how_many(kept)

    return holds


def scores(rows):
    centered = rows - rows.mean(axis=0)
    return centered @ np.linalg.svd(centered)[2].T


def squared_gaps(state, within):
    pairs = combinations(zip(state.points, state.labels, strict=True), 2)
    return [geometry.squared_distance(a, b) for (a, i), (b, j) in pairs if (i == j) == within]


def single_cut_is_widest(points):
    return all(
        min(squared_gaps(end, within=False))
        <= min(squared_gaps(cut(points, k, "single"), within=False))
        for k in (2, 3)
        for end in fixed_points(points, k)
    )


def both_find_clear_groups(points):
    found = cut(points)
    are_clear = max(squared_gaps(found, within=True)) < min(squared_gaps(found, within=False))
    return not are_clear or groups(optimum(points, 2)) == groups(found)


def both_divide(points, k):
    return all(
        len(each) == k and sorted(i for group in each for i in group) == list(range(len(points)))
        for each in (groups(cut(points, k)), groups(optimum(points, k)))
    )


def closest_together(points):
    i, j = tree_of(points, "single").merges[0].members
    return optimum(points, 2).labels[i - 1] == optimum(points, 2).labels[j - 1]


def neither_separates(points):
    steps = run_from(points, as_points([0, 3])).iterations
    return all(groups(a) == groups(b) for a, b in pairwise(steps))


WITH_KMEANS = {
    "optimum_beats_cut": lambda p: optimum(p, 2).wcss <= cut(p).wcss,
    "run_improves_cut": lambda p: run_from(p, cut(p).centers).last.wcss <= cut(p).wcss,
    "both_ignore_common_scale": ignored_by(all, lambda rows: 100 * rows),
    "both_ignore_centering": ignored_by(all, lambda rows: rows - rows.mean(axis=0)),
    "both_ignore_rotation": ignored_by(all, scores),
    # Their denials say that both methods change.
    "standardizing_ignored": ignored_by(any, lambda rows: rows / rows.std(axis=0)),
    "both_ignore_row_centering": ignored_by(any, lambda rows: (rows.T - rows.mean(axis=1)).T),
    "cut_wcss_falls": lambda p: all(
        cut(p, k + 1, "single").wcss <= cut(p, k, "single").wcss for k in range(1, len(p))
    ),
    "single_cut_is_widest": single_cut_is_widest,
    "one_merge_is_optimum": lambda p: (
        groups(optimum(p, len(p) - 1)) == groups(cut(p, len(p) - 1, "single"))
    ),
    "stable_cut_is_optimum": lambda p: (
        run_from(p, cut(p).centers).last.labels != cut(p).labels
        or cut(p).wcss == optimum(p, 2).wcss
    ),
    "complete_cut_is_narrowest": lambda p: (
        max(squared_gaps(cut(p), within=True)) <= max(squared_gaps(optimum(p, 2), within=True))
    ),
    "both_find_clear_groups": both_find_clear_groups,
    "both_place_outliers": lambda p: both_divide((*p, (Fraction(10**5),) * len(p[0])), 2),
    "both_find_k_clusters": lambda p: both_divide(p, 3),
    "both_cluster_features": lambda p: both_divide(tuple(zip(*p, strict=True)), min(2, len(p[0]))),
    "nested": lambda p: all(
        any(small <= large for large in groups(optimum(p, 2))) for small in groups(optimum(p, 3))
    ),
    "start_ignored": lambda p: len(fixed_points(p, 2)) == 1,
    "closest_together": closest_together,
    "cut_is_optimum": lambda p: cut(p).wcss == optimum(p, 2).wcss,
    "any_run_beats_cut": lambda p: all(each.wcss <= cut(p).wcss for each in fixed_points(p, 2)),
    "neither_separates": neither_separates,
}


def check_of(name):
    return CLAIMS[name].holds or WITH_KMEANS[name]


def untied_data(count):
    rng = Random(1)
    while count:
        dim = rng.randint(1, 3)
        points = as_points(tuple(rng.randint(-99, 99) for _ in range(dim)) for _ in range(5))
        if len({geometry.squared_distance(*two) for two in combinations(points, 2)}) == 10:
            count -= 1
            yield points


@pytest.mark.parametrize("name", [name for name, claim in CLAIMS.items() if claim.is_true])
def test_true_claims_hold(name):
    assert all(map(check_of(name), untied_data(25)))


@pytest.mark.parametrize("name", [name for name, claim in CLAIMS.items() if not claim.is_true])
def test_false_claims_fail_on_counterexamples_without_ties(name):
    points = CLAIMS[name].counterexample
    assert not check_of(name)(points)
    assert not any(merge.tied_with for each in LINKAGES for merge in tree_of(points, each).merges)


def test_the_figures_quoted_about_kmeans():
    def ends(points):
        return {each.wcss for each in fixed_points(points, 2)}

    assert ends(CLOSE_MIDDLE) >= {Fraction(61, 2), Fraction(98, 3)}
    assert cut(CLOSE_MIDDLE).wcss == Fraction(98, 3)
    assert groups(optimum(CLOSE_MIDDLE, 2)) == {frozenset({0, 1}), frozenset({2, 3})}
    assert frozenset({1, 2}) in groups(optimum(CLOSE_MIDDLE, 3))
    assert cut(CHAIN).wcss == 26
    assert Fraction(122, 3) in ends(CHAIN)
    clear = CLAIMS["both_find_clear_groups"].counterexample
    assert (cut(clear).wcss, optimum(clear, 2).wcss) == (422.75, 386.5)


def test_a_copied_observation_can_regroup_the_optimum():
    copied = optimum((*CLOSE_MIDDLE, CLOSE_MIDDLE[-1]), 2)
    assert copied.labels[:-1] != optimum(CLOSE_MIDDLE, 2).labels
