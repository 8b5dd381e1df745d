"""Trees made to be read off the page: whole heights, on a grid ruled at every 2."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from random import Random

from msgspec import convert

from srmquiz.answers.clusters import by_first_appearance
from srmquiz.exact.points import Labels
from srmquiz.exact.storage import Stored
from srmquiz.hierarchical.dissimilarities import Cluster, Dissimilarities
from srmquiz.hierarchical.figures import dendrogram
from srmquiz.hierarchical.tree import Merge, Tree
from srmquiz.quiz.figures import Dendrogram

CLEAR = 2
"""The least gap between two heights that a reader must tell apart."""
_HEIGHTS, _LEAST_TOP = range(1, 21), 14


@dataclass(frozen=True)
class Drawn:
    order: tuple[int, ...]
    """The observations from left to right."""
    gaps: tuple[int, ...]
    """The height at which each leaf joins the next. Equal heights lie in different branches."""

    @classmethod
    def restored(cls, givens: Mapping[str, Stored]) -> "Drawn":
        return cls(*convert((givens["leaves"], givens["joins"]), tuple[Cluster, Cluster]))

    @property
    def givens(self) -> dict[str, object]:
        return {"observations": len(self.order), "leaves": self.order, "joins": self.gaps}

    def joining(self, i: int, j: int) -> int:
        left, right = sorted(map(self.order.index, (i, j)))
        return max(self.gaps[left:right], default=0)

    def above(self, height: int) -> tuple[int, ...]:
        """The gaps, counted from 0, that a cut at this height opens."""
        return tuple(at for at, gap in enumerate(self.gaps) if gap > height)

    def runs(self, opened: Sequence[int]) -> list[Cluster]:
        ends = pairwise([0, *(at + 1 for at in opened), len(self.order)])
        return [self.order[start:end] for start, end in ends]

    def labels(self, opened: Sequence[int]) -> Labels:
        run_of = {i: run for run in self.runs(opened) for i in run}
        return by_first_appearance([run_of[i] for i in sorted(run_of)])

    @cached_property
    def forks(self) -> list[tuple[Cluster, Cluster, int]]:
        """The left branch, the right branch and the height of each merge, from the lowest up."""
        branch_of: dict[int, Cluster] = {i: (i,) for i in self.order}
        found = []
        for height, (i, j) in sorted(zip(self.gaps, pairwise(self.order), strict=True)):
            left, right = branch_of[i], branch_of[j]
            found.append((left, right, height))
            branch_of |= dict.fromkeys(left + right, tuple(sorted(left + right)))
        return found

    @cached_property
    def tree(self) -> Tree:
        numbers = sorted(self.order)
        table = Dissimilarities.of_matrix([[self.joining(i, j) for j in numbers] for i in numbers])
        merges = (Merge(min(a, b), max(a, b), Fraction(height)) for a, b, height in self.forks)
        return Tree(table, "complete", tuple(merges))


def figure(drawn: Drawn, caption: str, y_title: str, cut: int | None = None) -> Dendrogram:
    flipped = [index for index, (left, right, _) in enumerate(drawn.forks) if left > right]
    at = None if cut is None else Fraction(cut)
    return dendrogram(drawn.tree, caption, y_title, cut=at, flipped=flipped)


def any_tree(size: int, rng: Random) -> Drawn:
    while max(gaps := rng.sample(_HEIGHTS, size - 1)) < _LEAST_TOP:
        pass
    return Drawn(tuple(rng.sample(range(1, size + 1), size)), tuple(gaps))


def tree_to_cut(size: int, opened: Sequence[int], rng: Random) -> tuple[Drawn, int]:
    """With a ruled height that opens just these gaps, and that no merge lies on."""
    while True:
        tree = any_tree(size, rng)
        heights = sorted(tree.gaps)
        low, high = heights[: -len(opened)], heights[-len(opened) :]
        if cuts := [height for height in range(low[-1] + 1, high[0]) if height % CLEAR == 0]:
            rng.shuffle(low)
            rng.shuffle(high)
            gaps = tuple((high if at in opened else low).pop() for at in range(size - 1))
            return Drawn(tree.order, gaps), rng.choice(cuts)


def tree_with(size: int, heights: Mapping[int, int], rng: Random) -> Drawn:
    """With these heights at some gaps, and lower ones at the rest."""
    rest = [at for at in range(size - 1) if at not in heights]
    low = dict(zip(rest, rng.sample(range(1, min(heights.values())), len(rest)), strict=True))
    order = tuple(rng.sample(range(1, size + 1), size))
    return Drawn(order, tuple({**low, **heights}[at] for at in range(size - 1)))
