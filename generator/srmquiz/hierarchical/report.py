"""The worked tree that `hclust` prints."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from srmquiz import limits
from srmquiz.errors import UserError, unknown
from srmquiz.exact.numerals import in_places, is_short, places_apart, working_places
from srmquiz.exact.points import check_points
from srmquiz.exact.printing import latex
from srmquiz.exact.storage import Stored, store
from srmquiz.exact.surd import Exact
from srmquiz.files.datasets import DataSet
from srmquiz.files.matrices import Matrix
from srmquiz.hierarchical.dissimilarities import LINKAGES, Dissimilarities, Linkage
from srmquiz.hierarchical.figures import dendrogram
from srmquiz.hierarchical.tree import Pair, Tree, agglomerate
from srmquiz.render.documents import Document
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates
from srmquiz.render.text_dendrograms import dendrogram_text

_MOST_IN_A_TABLE = 10


def tree_of(given: DataSet | Matrix, linkage: Linkage) -> Tree:
    if linkage not in LINKAGES:
        raise unknown("linkage", str(linkage), LINKAGES)
    size = len(given.rows if isinstance(given, Matrix) else given.points)
    limits.at_most(size, limits.LEAVES, "observations")
    if size < 2:
        raise UserError("There is nothing to merge. Give at least two observations.")
    if isinstance(given, Matrix):
        return agglomerate(Dissimilarities.of_matrix(given.rows), linkage)
    check_points(given.points)
    return agglomerate(Dissimilarities.of_points(given.points), linkage)


@dataclass(frozen=True)
class WorkedTree:
    given: DataSet | Matrix
    tree: Tree
    k: int | None
    in_terminal: bool

    def as_json(self) -> Stored:
        merges = dict(enumerate(self.tree.merges, 1))
        report: dict[str, object] = {
            "linkage": self.tree.linkage,
            "names": self.given.row_names,
            "merges": [{"a": m.a, "b": m.b, "height": m.height} for m in merges.values()],
            "ties": [{"merge": n, "with": m.tied_with} for n, m in merges.items() if m.tied_with],
            "inversions": [n for n, merge in merges.items() if merge.inversion],
        }
        if self.k is not None:
            report["labels"] = self.tree.labels(self.k)
        if isinstance(self.given, DataSet):
            report |= self.given.source_json()
        return store(report)

    def document(self, templates: Templates) -> Document:
        tree, given = self.tree, self.given
        clusters = () if self.k is None else tree.clusters(self.k)
        tables = self._tables() if tree.size <= _MOST_IN_A_TABLE else []
        compared = {*tree.heights, *(v for table in tables for v in table.values())}
        least = working_places(given.rows if isinstance(given, Matrix) else given.points)
        numbers = _Numbers(places_apart(compared, least or 2))
        names = [printable(" ".join(name.split())) for name in given.row_names]
        cut = self._cut_height()
        caption = templates.caption("dendrogram", tree.linkage)
        figure = dendrogram(tree, caption, templates.caption("height_axis"), names, cut=cut)
        heights = [numbers.decimal(height) for height in tree.heights]
        markdown = templates.render(
            "documents/hclust.md.j2",
            given=given,
            tree=tree,
            figure=figure,
            drawn=dendrogram_text(figure, heights) if self.in_terminal else "",
            tables=tables,
            numbers=numbers,
            clusters=clusters,
            cut=cut,
        )
        return Document.titled_by_heading(markdown, {"dendrogram.svg": figure})

    def _tables(self) -> list[dict[Pair, Exact]]:
        """Before each merge, the linkage of every two clusters."""
        tree, linkage = self.tree, self.tree.dissimilarities.linkage
        return [
            {(a, b): linkage(a, b, tree.linkage) for a, b in combinations(tree.clusters(k), 2)}
            for k in range(tree.size, 1, -1)
        ]

    def _cut_height(self) -> Exact | None:
        """A tie or an inversion may leave no height that gives the k clusters."""
        if self.k is None or self.k == 1:
            return None
        made = self.tree.size - self.k
        below = max(self.tree.heights[:made], default=Fraction(0))
        above = min(self.tree.heights[made:])
        return (below + above) / 2 if below < above else None


@dataclass(frozen=True)
class _Numbers:
    places: int

    def decimal(self, value: Exact) -> str:
        return in_places(value, self.places)

    def equals(self, value: Exact) -> str:
        """LaTeX from the sign on, with the exact form only where it is short."""
        shown = self.decimal(value)
        if Fraction(shown) == value:
            return f"= {shown}"
        return (f"= {latex(value)} " if is_short(value) else "") + rf"\approx {shown}"
