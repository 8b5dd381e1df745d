"""What may be said of hierarchical clustering beside k-means.

A claim with no check here needs the k-means engine, so the tests make it. One that k-means also
makes on its own has the same name there, so that a paper treats the two as one.
"""

from fractions import Fraction
from itertools import combinations, pairwise

from srmquiz.authoring.statements import Claim
from srmquiz.exact.points import Points, as_points
from srmquiz.hierarchical.dissimilarities import Cluster, squared_distance
from srmquiz.hierarchical.examples import CHAIN, CLOSE_MIDDLE, tree_of


def one_tree_serves_every_k(points: Points) -> bool:
    tree = tree_of(points, "complete")
    counts = {tree.count_at(height) for height in (Fraction(0), *tree.heights)}
    return counts == set(range(1, tree.size + 1))


def tree_repeats(points: Points) -> bool:
    def merged(listed: Points) -> list[set[object]]:
        merges = tree_of(listed, "average").merges
        return [{m.height, *(listed[i - 1] for i in m.members)} for m in merges]

    return merged(points) == merged(points[::-1])


def cuts_nested(points: Points) -> bool:
    tree = tree_of(points, "average")
    return all(
        len(set(zip(tree.labels(fewer), tree.labels(more), strict=True))) == more
        for fewer, more in combinations(range(1, tree.size + 1), 2)
    )


def higher_cut_fewer(points: Points) -> bool:
    tree = tree_of(points, "complete")
    return all(a >= b for a, b in pairwise(map(tree.count_at, sorted(tree.heights))))


def cut_is_stable(points: Points) -> bool:
    tree = tree_of(points, "centroid")
    means = [tree.dissimilarities.centroid(each) for each in tree.clusters(2)]
    return all(
        squared_distance(point, means[label - 1]) <= squared_distance(point, mean)
        for point, label in zip(points, tree.labels(2), strict=True)
        for mean in means
    )


def tree_ignores_units(points: Points) -> bool:
    stretched = tuple((x, 10 * y) for x, y in points)
    return tree_of(points, "complete").labels(2) == tree_of(stretched, "complete").labels(2)


def tree_ignores_outlier(points: Points) -> bool:
    with_outlier = tree_of((*points, (Fraction(100),)), "complete")
    return with_outlier.labels(2)[:-1] == tree_of(points, "complete").labels(2)


def tree_ignores_copy(points: Points) -> bool:
    tree = tree_of(points, "complete")
    copied = [tree_of((*points, point), "complete") for point in points]
    return all(each.labels(k)[:-1] == tree.labels(k) for each in copied for k in (2, 3))


def height_fixes_k(points: Points) -> bool:
    single, complete = tree_of(points, "single"), tree_of(points, "complete")
    return all(single.count_at(h) == complete.count_at(h) for h in single.heights)


def merges_spare_wcss(points: Points) -> bool:
    tree = tree_of(points, "centroid")

    def rise(a: Cluster, b: Cluster) -> Fraction:
        gap = squared_distance(*map(tree.dissimilarities.centroid, (a, b)))
        return gap * len(a) * len(b) / (len(a) + len(b))

    return all(
        rise(merge.a, merge.b) <= rise(a, b)
        for done, merge in enumerate(tree.merges)
        for a, b in combinations(tree.clusters(tree.size - done), 2)
    )


CLAIMS: tuple[Claim[Points], ...] = (
    Claim(
        "one_tree_serves_every_k", "k-and-cut-confused", one_tree_serves_every_k, elementary=True
    ),
    Claim("tree_repeats", "randomness-misplaced", tree_repeats),
    Claim("cuts_nested", "nesting-misplaced", cuts_nested, elementary=True),
    Claim("higher_cut_fewer", "k-and-cut-confused", higher_cut_fewer, elementary=True),
    Claim("optimum_beats_cut", "aims-confused", elementary=True),
    Claim("run_improves_cut", "aims-confused"),
    Claim("both_ignore_common_scale", "scaling-misjudged"),
    Claim("both_ignore_centering", "scaling-misjudged"),
    Claim("both_place_outliers", "clusters-thought-real", elementary=True),
    Claim("both_find_k_clusters", "clusters-thought-real", elementary=True),
    Claim("both_cluster_features", "features-not-clustered"),
    Claim("both_ignore_rotation", "scaling-misjudged"),
    Claim("cut_wcss_falls", "nesting-misplaced"),
    Claim("single_cut_is_widest", "aims-confused"),
    Claim("one_merge_is_optimum", "aims-confused"),
    Claim("tree_ignores_copy", "cluster-sizes-ignored", tree_ignores_copy),
    Claim("nested", "nesting-misplaced", counterexample=CLOSE_MIDDLE),
    Claim("start_ignored", "randomness-misplaced", counterexample=CLOSE_MIDDLE, elementary=True),
    Claim("closest_together", "aims-confused", counterexample=CLOSE_MIDDLE),
    Claim("cut_is_optimum", "aims-confused", counterexample=CLOSE_MIDDLE, elementary=True),
    Claim("any_run_beats_cut", "aims-confused", counterexample=CHAIN),
    Claim(
        "neither_separates",
        "nesting-misplaced",
        counterexample=as_points([0, 2, 3, 10]),
        elementary=True,
    ),
    Claim("cut_is_stable", "aims-confused", cut_is_stable, as_points([0, 1, 3, 8, 12, 19])),
    Claim(
        "tree_ignores_units",
        "scaling-misjudged",
        tree_ignores_units,
        as_points([(0, 0), (0, 1), (3, 0)]),
        elementary=True,
    ),
    Claim(
        "tree_ignores_outlier", "tree-thought-robust", tree_ignores_outlier, CHAIN, elementary=True
    ),
    Claim("height_fixes_k", "k-and-cut-confused", height_fixes_k, CHAIN, elementary=True),
    Claim("merges_spare_wcss", "aims-confused", merges_spare_wcss, as_points([0, 1, 11, 23])),
    Claim("stable_cut_is_optimum", "aims-confused", counterexample=CLOSE_MIDDLE),
    Claim("complete_cut_is_narrowest", "aims-confused", counterexample=CLOSE_MIDDLE),
    Claim(
        "both_find_clear_groups",
        "clusters-thought-real",
        counterexample=as_points([0, 1, 20, 22, 45]),
    ),
    Claim(
        "standardizing_ignored",
        "scaling-misjudged",
        counterexample=as_points([(0, 0), (2, 1), (8, 0), (11, 1)]),
    ),
    Claim(
        "both_ignore_row_centering",
        "scaling-misjudged",
        counterexample=as_points([(0, 0), (0, 2), (9, 8)]),
    ),
)
