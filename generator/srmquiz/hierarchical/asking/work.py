"""The seconds that each step of hierarchical clustering takes a practised student."""

from math import comb

from srmquiz.hierarchical.dissimilarities import Linkage

LOOKING_UP, ON_A_LINE, IN_THE_PLANE = 6, 4, 21
"""One dissimilarity."""
COMPARING = 3
"""Each entry of a table, in a search for the least."""
LINKING: dict[Linkage, int] = {"complete": 12, "single": 12, "average": 18, "centroid": 30}
"""One linkage, with the dissimilarities known."""
CENTROID = 24
FORK, LEAF = 12, 3
"""On a dendrogram: reading the height of a merge, and finding an observation."""


def measuring(dim: int, pairs: int) -> int:
    """A matrix has no dimensions."""
    return pairs * (LOOKING_UP, ON_A_LINE, IN_THE_PLANE)[dim]


def merging(size: int, dim: int, linkage: Linkage, last: int) -> int:
    standing = range(size, size - last, -1)
    searches = sum(COMPARING * comb(k, 2) for k in standing)
    updates = sum(LINKING[linkage] * (k - 1) for k in standing[1:])
    return searches + updates + (measuring(dim, comb(size, 2)) if dim else 0)
