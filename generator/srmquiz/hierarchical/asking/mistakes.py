"""Ways to get the linkage between two clusters wrong."""

from collections.abc import Iterator
from fractions import Fraction

from srmquiz.authoring.topic import WrongDraft
from srmquiz.exact.points import Point
from srmquiz.exact.surd import Exact, sqrt, total
from srmquiz.hierarchical.asking.tables import dim_of
from srmquiz.hierarchical.dissimilarities import LINKAGES, Cluster, Dissimilarities, Linkage

OF_SPREAD, OF_SIZE = Fraction(1, 14), Fraction(1, 9)
"""Close figures differ by no more than these shares of a table's spread, and of the larger."""


def open_to(dim: int) -> tuple[Linkage, ...]:
    """On a line, centroid linkage only repeats the average."""
    return tuple(each for each in LINKAGES if dim > 1 or each != "centroid")


def combined(values: list[Exact], linkage: Linkage) -> Exact:
    if linkage == "average":
        return total(values) / len(values)
    return max(values) if linkage == "complete" else min(values)


def is_close(a: Exact, b: Exact, table: Dissimilarities) -> bool:
    """Whether a student could take one for the other, in a search among this table's figures."""
    return max(a - b, b - a) <= min(OF_SPREAD * table.spread, OF_SIZE * max(a, b))


def in_linking(
    table: Dissimilarities, a: Cluster, b: Cluster, linkage: Linkage
) -> Iterator[WrongDraft[Exact]]:
    """The likeliest first."""
    for used in open_to(dim_of(table)):
        if used != linkage:
            facts = {"a": a, "b": b, "linkage": linkage, "used": used}
            yield WrongDraft("another-linkage", table.linkage(a, b, used), facts)
    yield from in_measuring(table, a, b, linkage)


def in_measuring(
    table: Dissimilarities, a: Cluster, b: Cluster, linkage: Linkage
) -> Iterator[WrongDraft[Exact]]:
    """Those made with the right linkage in mind."""

    def wrong(name: str, value: Exact, **more: object) -> WrongDraft[Exact]:
        facts = {"a": a, "b": b, "linkage": linkage, **more}
        return WrongDraft(name, value, facts, points_to_key=name == "squared-distances")

    across = table.across(a, b)
    squares: list[Exact] = [table.squares[i - 1][j - 1] for i in a for j in b]
    if table.points and dim_of(table) > 1:
        if linkage == "centroid":
            blocks = [_city_block(table.centroid(a), table.centroid(b))]
            squares = [table.linkage(a, b, linkage) * table.linkage(a, b, linkage)]
        else:
            blocks = [_city_block(table.points[i - 1], table.points[j - 1]) for i in a for j in b]
        yield wrong("squared-distances", combined(squares, linkage))
        yield wrong("city-block-distances", combined(blocks, linkage))
        if linkage == "average":
            mean_square = sum(table.squares[i - 1][j - 1] for i in a for j in b)
            yield wrong("root-taken-last", sqrt(Fraction(mean_square) / len(across)))
    if linkage == "centroid" or len(across) == 1:
        return
    if linkage == "average":
        yield wrong("divided-by-observations", total(across) / len(a + b), pairs=len(across))
    else:
        pair = table.deciding_pair(a, b, linkage)
        rest = {(i, j): table.between(i, j) for i in a for j in b if (i, j) != pair}
        second = combined(list(rest.values()), linkage)
        if is_close(second, table.between(*pair), table):
            taken = next(each for each in rest if rest[each] == second)
            yield wrong("pair-overlooked", second, pair=pair, taken=taken)


def _city_block(a: Point, b: Point) -> Exact:
    return total(abs(x - y) for x, y in zip(a, b, strict=True))
