"""A tree as the figure that a key stores."""

from collections.abc import Collection, Sequence

from srmquiz.exact.printing import places_to_show
from srmquiz.exact.surd import Exact, Surd, rounded
from srmquiz.hierarchical.dissimilarities import Cluster
from srmquiz.hierarchical.tree import Tree
from srmquiz.quiz.figures import Dendrogram, Join


def dendrogram(
    tree: Tree,
    caption: str,
    y_title: str,
    names: Sequence[str] = (),
    *,
    cut: Exact | None = None,
    flipped: Collection[int] = (),
) -> Dendrogram:
    """`flipped` merges, counted from 0, have `b` on the left."""
    nodes: dict[Cluster, int] = {(i + 1,): i for i in range(tree.size)}
    joins = []
    for index, merge in enumerate(tree.merges):
        left, right = (merge.b, merge.a) if index in flipped else (merge.a, merge.b)
        joins.append(Join(nodes[left], nodes[right], _rational(merge.height)))
        nodes[merge.members] = tree.size + index
    leaves = list(names) or [str(i + 1) for i in range(tree.size)]
    return Dendrogram(caption, y_title, leaves, joins, None if cut is None else _rational(cut))


def _rational(height: Exact) -> str:
    return str(rounded(height, places_to_show(height) + 4) if isinstance(height, Surd) else height)
