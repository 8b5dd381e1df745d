"""Draws a dendrogram on its side, in a terminal's box-drawing characters."""

from collections.abc import Sequence
from fractions import Fraction

from srmquiz.quiz.figures import Dendrogram
from srmquiz.render.markdown import printable

_NAME_ROOM, _WIDTH = 22, 40
_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_STROKES = " ───│┘└┴│┐┌┬│┤├┼"
"""Indexed by the sum of the directions in which a line leaves the cell."""


def dendrogram_text(figure: Dendrogram, heights: Sequence[str]) -> str:
    """Every leaf but the first has one join that ends its line, and that join's height beside it.

    >>> from srmquiz.quiz.figures import Join
    >>> tree = Dendrogram("", "", ["a", "b", "c"], [Join(0, 1, "1"), Join(3, 2, "4")])
    >>> print(dendrogram_text(tree, ["1", "4"]))
    a ──────────┬─────────────────────────────┐
    b ──────────┘                             │ 1
    c ────────────────────────────────────────┘ 4
    """
    from rich.cells import cell_len, set_cell_size

    order = figure.order()
    top = max(Fraction(join.height) for join in figure.joins) or 1
    cells = [[0] * (_WIDTH + 1) for _ in order]
    nodes = [(order.index(leaf), 0) for leaf in range(len(order))]
    beside = [""] * len(order)
    for join, height in zip(figure.joins, heights, strict=True):
        (upper, _), (lower, _) = ends = nodes[join.left], nodes[join.right]
        # Characters cannot double back, so an inversion is level with the join before it.
        column = max(round(Fraction(join.height) / top * _WIDTH), 1, *(at for _, at in ends))
        for row, start in ends:
            for at in range(start, column):
                cells[row][at] |= _RIGHT
                cells[row][at + 1] |= _LEFT
        for row in range(upper, lower):
            cells[row][column] |= _DOWN
            cells[row + 1][column] |= _UP
        nodes.append((upper, column))
        beside[lower] = height
    names = [printable(figure.leaves[leaf]) for leaf in order]
    room = min(max(map(cell_len, names)), _NAME_ROOM)
    lines = []
    for name, line, height in zip(names, cells, beside, strict=True):
        shown = name if cell_len(name) <= room else set_cell_size(name, room - 1) + "…"
        strokes = "".join(_STROKES[cell] for cell in line)
        lines.append(f"{set_cell_size(shown, room)} {strokes} {height}".rstrip())
    return "\n".join(lines)
