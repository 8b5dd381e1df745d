from fractions import Fraction as F
from itertools import combinations
from random import Random

import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from srmquiz import UserError, hclust
from srmquiz.exact.printing import decimal
from srmquiz.exact.surd import sqrt, total
from srmquiz.hierarchical.dissimilarities import LINKAGES

ISLR = [[0.3], [0.4, 0.5], [0.7, 0.8, 0.45]]


def test_soa_sample_question_1():
    apart = hclust("(-1,0) (1,1) (2,-1) (5,10)").dissimilarities
    value = apart.linkage((1, 2), (4,), "complete")
    assert (value, decimal(value, 2)) == (2 * sqrt(F(34)), "11.66")


@pytest.mark.parametrize(
    "linkage, heights, clusters",
    [
        ("complete", "0.3 0.45 0.8", ((1, 2), (3, 4))),
        ("single", "0.3 0.4 0.45", ((1, 2, 3), (4,))),
    ],
)
def test_islr_exercise(linkage, heights, clusters):
    tree = hclust(dissimilarities=ISLR, linkage=linkage)
    assert (tree.heights, tree.clusters(2)) == (tuple(map(F, heights.split())), clusters)


def test_average_linkage_does_not_average_averages():
    upper = [[20, 60, 100, 90], [50, 90, 80], [40, 50], [30]]
    assert hclust(dissimilarities=upper, linkage="average").heights == (20, 30, 45, F(235, 3))


def test_centroid_linkage():
    assert hclust("(0,0) (1,0) (0.75,1)", "centroid").heights == (1, sqrt(F(17)) / 4)


def test_an_inversion_is_kept():
    tree = hclust("(0,0) (2,0) (1,1.8)", "centroid")
    assert [(m.height, m.inversion) for m in tree.merges] == [(2, False), (F(9, 5), True)]


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("size, dim", [(2, 1), (7, 1), (12, 2), (30, 3), (100, 2)])
def test_trees_agree_with_scipy(linkage, size, dim):
    random = Random(size)
    points = [[random.randrange(10**7) / 1000 for _ in range(dim)] for _ in range(size)]
    assert_same(hclust(points, linkage), hierarchy.linkage(points, linkage))


@pytest.mark.parametrize("linkage", ["complete", "single", "average"])
def test_trees_from_a_matrix_agree_with_scipy(linkage):
    pairs = Random(1).sample(range(1, 10**7), 25 * 24 // 2)
    tree = hclust(dissimilarities=squareform(pairs), linkage=linkage)
    assert_same(tree, hierarchy.linkage(pairs, linkage))


def assert_same(tree, theirs):
    nodes = [(i + 1,) for i in range(tree.size)]
    for merge, (a, b, height, _) in zip(tree.merges, theirs, strict=True):
        assert [merge.a, merge.b] == sorted([nodes[int(a)], nodes[int(b)]])
        assert float(decimal(merge.height, 9)) == pytest.approx(height)
        assert not merge.tied_with
        nodes.append(merge.members)
    assert any(merge.inversion for merge in tree.merges) != hierarchy.is_monotonic(theirs)


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", range(8))
def test_a_tie_goes_to_the_lowest_numbered_pair_and_is_reported(linkage, seed):
    random = Random(seed)
    tree = hclust([(random.randrange(4), random.randrange(4)) for _ in range(9)], linkage)
    for done, merge in enumerate(tree.merges):
        pairs = list(combinations(tree.clusters(9 - done), 2))
        values = [tree.dissimilarities.linkage(a, b, linkage) for a, b in pairs]
        nearest = [pair for pair, value in zip(pairs, values, strict=True) if value == min(values)]
        assert [(merge.a, merge.b), *merge.tied_with] == nearest


def test_a_difference_too_small_for_floats_is_no_tie():
    first = hclust(f"(0,0) ({10**25},1) ({3 * 10**25},0) ({4 * 10**25},0)", "average").merges[0]
    assert (first.a, first.b, first.tied_with) == ((3,), (4,), ())


def test_like_roots_are_collected_in_a_long_sum():
    roots = [sqrt(F(n)) for n in range(2, 200)]
    assert total([*(sqrt(F(n * 1009**2)) for n in range(2, 200)), *roots]) == 1010 * total(roots)


def test_cuts():
    tree = hclust([71, 13, 60, 40])
    assert [tree.labels(k) for k in (1, 2, 4)] == [(1, 1, 1, 1), (1, 2, 1, 2), (1, 2, 3, 4)]
    assert [tree.count_at(F(height)) for height in (10, 11, 30, 58)] == [4, 3, 2, 1]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({}, "either"),
        ({"points": [1, 2], "dissimilarities": ISLR}, "either"),
        ({"points": [1, 2], "linkage": "ward"}, "Unknown linkage"),
        ({"dissimilarities": []}, "square or a triangle"),
    ],
)
def test_a_notebook_gets_clear_errors(arguments, message):
    with pytest.raises(UserError, match=message):
        hclust(**arguments)
