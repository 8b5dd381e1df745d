"""What may be said of linkages and dendrograms."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise, permutations

from srmquiz.authoring.statements import Claim
from srmquiz.exact.moments import correlation
from srmquiz.exact.points import Points, as_points
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.dissimilarities import LINKAGES, Cluster, Dissimilarities, Linkage
from srmquiz.hierarchical.examples import CHAIN, STRAGGLER, TRIANGLE, tree_of
from srmquiz.hierarchical.tree import Tree, agglomerate


def pairs(tree: Tree) -> Iterator[tuple[int, int]]:
    return combinations(range(1, tree.size + 1), 2)


def leaf_orders(tree: Tree) -> list[Cluster]:
    """Those in which it can be drawn without crossings."""

    def is_unbroken(members: Cluster, order: Cluster) -> bool:
        places = [order.index(i) for i in members]
        return max(places) - min(places) < len(members)

    orders = permutations(range(1, tree.size + 1))
    return [each for each in orders if all(is_unbroken(m.members, each) for m in tree.merges)]


def never_inverts(linkage: Linkage, points: Points) -> bool:
    return all(a <= b for a, b in pairwise(tree_of(points, linkage).heights))


def never_above(lower: Linkage, upper: Linkage, points: Points) -> bool:
    gaps, everyone = Dissimilarities.of_points(points), range(1, len(points) + 1)
    splits = ((tuple(everyone[:at]), tuple(everyone[at:])) for at in range(1, len(points)))
    return all(gaps.linkage(a, b, lower) <= gaps.linkage(a, b, upper) for a, b in splits)


def squaring_ignored(linkage: Linkage, points: Points) -> bool:
    tree = tree_of(points, linkage)
    squared = agglomerate(Dissimilarities.of_matrix(tree.dissimilarities.squares), linkage)
    return [m.members for m in tree.merges] == [m.members for m in squared.merges]


def heights_and_distances(linkage: Linkage, points: Points) -> list[tuple[Exact, Exact]]:
    """For each two observations: where they join, and how far apart they are."""
    tree = tree_of(points, linkage)
    return [(tree.joining(*two).height, tree.dissimilarities.between(*two)) for two in pairs(tree)]


def cut_bounds_width(linkage: Linkage, points: Points) -> bool:
    return all(height >= apart for height, apart in heights_and_distances(linkage, points))


def cut_separates(linkage: Linkage, points: Points) -> bool:
    return all(height <= apart for height, apart in heights_and_distances(linkage, points))


def nearest_neighbors(tree: Tree) -> dict[int, int]:
    everyone, between = set(range(1, tree.size + 1)), tree.dissimilarities.between
    return {i: min(everyone - {i}, key=partial(between, i)) for i in everyone}


def joins_nearest_first(linkage: Linkage, points: Points) -> bool:
    tree = tree_of(points, linkage)
    return all(
        nearest in next(m.members for m in tree.merges if i in m.members)
        for i, nearest in nearest_neighbors(tree).items()
    )


def mutual_neighbors_merge(points: Points) -> bool:
    tree = tree_of(points, "complete")
    nearest = nearest_neighbors(tree)
    return all(len(tree.joining(i, j).members) == 2 for i, j in nearest.items() if nearest[j] == i)


def single_merges_lower(points: Points) -> bool:
    single, complete = tree_of(points, "single"), tree_of(points, "complete")
    return all(a <= b for a, b in zip(single.heights, complete.heights, strict=True))


def removal_lowers_top(points: Points) -> bool:
    top = tree_of(points, "single").heights[-1]
    rests = combinations(points, len(points) - 1)
    return all(tree_of(rest, "single").heights[-1] <= top for rest in rests)


def top_is_widest(points: Points) -> bool:
    heights, distances = zip(*heights_and_distances("complete", points), strict=True)
    return bool(max(heights) == max(distances))


def adjacent_leaves_lowest(points: Points) -> bool:
    tree = tree_of(points, "single")
    adjacent = {(min(two), max(two)) for two in pairwise(leaf_orders(tree)[0])}
    heights = {two: tree.joining(*two).height for two in pairs(tree)}
    return all(heights[a] <= heights[b] for a in adjacent for b in heights.keys() - adjacent)


def averages_average(points: Points) -> bool:
    tree = tree_of(points, "average")
    gap = partial(tree.dissimilarities.linkage, linkage="average")
    return all(
        2 * gap(merge.members, other) == gap(merge.a, other) + gap(merge.b, other)
        for done, merge in enumerate(tree.merges, 1)
        for other in tree.clusters(tree.size - done)
        if other != merge.members
    )


def correlation_agrees(points: Points) -> bool:
    tree = tree_of(points, "complete")
    likest = max(pairs(tree), key=lambda two: correlation(*(points[i - 1] for i in two)))
    return likest == tree.merges[0].members


def removal_ignored(points: Points) -> bool:
    before, after = tree_of(points, "complete").labels(2), tree_of(points[1:], "complete").labels(2)
    return len(set(zip(before[1:], after, strict=True))) == 2


CLAIMS: tuple[Claim[Points], ...] = (
    Claim(
        "first_merge_shared",
        "linkages-confused",
        lambda points: len({tree_of(points, each).merges[0] for each in LINKAGES}) == 1,
    ),
    Claim("average_never_inverts", "inversion-misplaced", partial(never_inverts, "average")),
    Claim(
        "average_between",
        "linkages-confused",
        lambda points: (
            never_above("single", "average", points) and never_above("average", "complete", points)
        ),
        elementary=True,
    ),
    Claim(
        "centroid_below_complete", "linkages-confused", partial(never_above, "centroid", "complete")
    ),
    Claim("top_is_widest", "height-misread", top_is_widest),
    Claim("complete_ignores_squaring", "measure-misjudged", partial(squaring_ignored, "complete")),
    Claim("complete_cut_bounds_width", "height-misread", partial(cut_bounds_width, "complete")),
    Claim("single_cut_separates", "height-misread", partial(cut_separates, "single")),
    Claim("single_merges_lower", "linkages-confused", single_merges_lower),
    Claim("mutual_neighbors_merge", "linkages-confused", mutual_neighbors_merge),
    Claim(
        "merges_counted",
        "tree-shape-misjudged",
        lambda points: (
            {len(tree_of(points, each).merges) for each in LINKAGES} == {len(points) - 1}
        ),
        elementary=True,
    ),
    Claim(
        "single_joins_nearest",
        "linkages-confused",
        partial(joins_nearest_first, "single"),
        elementary=True,
    ),
    Claim(
        "leaf_orders_counted",
        "leaf-order-trusted",
        lambda points: len(leaf_orders(tree_of(points, "single"))) == 2 ** (len(points) - 1),
    ),
    Claim(
        "centroid_never_inverts",
        "inversion-misplaced",
        partial(never_inverts, "centroid"),
        TRIANGLE,
    ),
    Claim(
        "linkage_ignored",
        "linkages-confused",
        lambda points: tree_of(points, "single").labels(2) == tree_of(points, "complete").labels(2),
        CHAIN,
        elementary=True,
    ),
    Claim("adjacent_leaves_lowest", "leaf-order-trusted", adjacent_leaves_lowest, STRAGGLER),
    Claim(
        "height_is_distance",
        "height-misread",
        lambda points: all(h == apart for h, apart in heights_and_distances("complete", points)),
        CHAIN,
    ),
    Claim("single_cut_bounds_width", "height-misread", partial(cut_bounds_width, "single"), CHAIN),
    Claim(
        "average_ignores_squaring",
        "measure-misjudged",
        partial(squaring_ignored, "average"),
        as_points([0, 7, 15, 27]),
    ),
    Claim("averages_average", "cluster-sizes-ignored", averages_average, STRAGGLER),
    Claim(
        "centroid_above_single",
        "linkages-confused",
        partial(never_above, "single", "centroid"),
        TRIANGLE,
    ),
    Claim(
        "complete_joins_nearest",
        "linkages-confused",
        partial(joins_nearest_first, "complete"),
        CHAIN,
    ),
    Claim(
        "correlation_agrees",
        "measure-misjudged",
        correlation_agrees,
        as_points([(1, 2, 3), (11, 12, 13), (2, 1, 3)]),
        elementary=True,
    ),
    Claim("removal_ignored", "tree-thought-robust", removal_ignored, CHAIN, elementary=True),
    Claim("complete_cut_separates", "height-misread", partial(cut_separates, "complete"), CHAIN),
    Claim("removal_lowers_top", "tree-thought-robust", removal_lowers_top, CHAIN),
)
