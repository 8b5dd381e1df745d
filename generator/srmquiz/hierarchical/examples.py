"""Data for statements to be tried on."""

from srmquiz.exact.points import Points, as_points
from srmquiz.hierarchical.dissimilarities import Dissimilarities, Linkage
from srmquiz.hierarchical.tree import Tree, agglomerate

CHAIN = as_points([0, 4, 9, 15])
CLOSE_MIDDLE = as_points([0, 5, 8, 14])
STRAGGLER = as_points([0, 1, 3, 10])
TRIANGLE = as_points([(0, 0), (10, 0), (5, 9)])


def tree_of(points: Points, linkage: Linkage) -> Tree:
    return agglomerate(Dissimilarities.of_points(points), linkage)
