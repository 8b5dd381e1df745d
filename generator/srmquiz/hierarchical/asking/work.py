"""The seconds that each step of hierarchical clustering takes a practised student."""

from math import comb

from srmquiz.hierarchical.dissimilarities import Dissimilarities, Linkage

LOOKING_UP, ON_A_LINE, IN_THE_PLANE = 6, 4, 21
"""One dissimilarity."""
COMPARING = 3
"""Each entry of a table, in a search for the least."""
LINKING: dict[Linkage, int] = {"complete": 12, "single": 12, "average": 18, "centroid": 30}
"""One linkage, with the dissimilarities known."""
CENTROID = 24
FORK, LEAF = 12, 3
"""On a dendrogram: reading the height of a merge, and finding an observation."""


def measuring(table: Dissimilarities, pairs: int) -> int:
    if table.points is None:
        return pairs * LOOKING_UP
    return pairs * (ON_A_LINE if len(table.points[0]) == 1 else IN_THE_PLANE)


def merging(table: Dissimilarities, linkage: Linkage, last: int) -> int:
    standing = range(len(table), len(table) - last, -1)
    searches = sum(COMPARING * comb(k, 2) for k in standing)
    updates = sum(LINKING[linkage] * (k - 1) for k in standing[1:])
    return searches + updates + (measuring(table, comb(len(table), 2)) if table.points else 0)
