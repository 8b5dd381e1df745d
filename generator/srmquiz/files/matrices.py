"""Reads a user's dissimilarity matrix, and checks that it is one."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError, excerpt
from srmquiz.files.cell_numbers import number_reader
from srmquiz.files.matrix_layouts import Layout, Shape, find_layout, likeliest, odd_row
from srmquiz.files.tables import SEPARATORS, Grid, Row, read_grids


@dataclass(frozen=True)
class Matrix:
    rows: tuple[tuple[Fraction, ...], ...]
    """Whole, though the file may hold one triangle."""
    row_names: tuple[str, ...]
    shape: Shape
    has_diagonal: bool


def read_matrix(path: Path) -> Matrix:
    grids = read_grids(path, SEPARATORS + " ", limits.DATA_ROWS)
    return _matrix(likeliest(grids), str(path))


def matrix_of(rows: list[list[str]]) -> Matrix:
    filled = [Row(number, row) for number, row in enumerate(rows, 1) if any(row)]
    return _matrix(Grid(filled), "the matrix")


def _matrix(grid: Grid, source: str) -> Matrix:
    if (layout := find_layout(grid)) is None:
        hint = f": row {odd.number} is unlike the others" if (odd := odd_row(grid)) else ""
        raise UserError(
            f"Cannot find a square or a triangle of numbers in {source}{hint}. Give a "
            "row and a column for each observation, with no gaps, totals or other columns. "
            "Coordinates go in --data."
        )
    limits.at_most(layout.size, limits.LEAVES, "observations")
    names = _names(layout, source)
    called = [excerpt(name) for name in names] or [str(i + 1) for i in range(layout.size)]
    read = number_reader(cell for row in layout.rows for cell in row.cells)
    rows = [[Fraction(0)] * layout.size for _ in called]
    texts: dict[tuple[int, int], str] = {}
    largest, unit = 10**limits.COORDINATE_DIGITS, 1
    for i, j, row, text in layout.entries():
        place = f"row {row.number} of {source}"
        value, pair = read(text, place), f"{called[i]} and {called[j]}"
        if value < 0:
            raise UserError(
                f"The dissimilarity of {pair} is negative: {text} in {place}. Give 0 or more."
            )
        if i == j and value:
            raise UserError(
                f"The diagonal must be zero, but has {text} in {place}. Correct it, or convert "
                "similarities to dissimilarities. Coordinates go in --data."
            )
        if (j, i) in texts and value != rows[i][j]:
            raise UserError(
                f"The matrix is not symmetric: {pair} are {text} apart in {place}, but "
                f"{texts[j, i]} in the other half. Make them equal, or leave one half empty."
            )
        unit = lcm(unit, value.denominator)
        if max(unit, value.numerator) > largest:
            raise UserError(
                f"The dissimilarities need more than {limits.COORDINATE_DIGITS} digits over a "
                f"common denominator, from {place} on. Round them."
            )
        texts[i, j] = text
        rows[i][j] = rows[j][i] = value
    return Matrix(tuple(map(tuple, rows)), tuple(names), layout.shape, layout.has_diagonal)


def _names(layout: Layout, source: str) -> list[str]:
    """A triangle without its diagonal may name its first or last observation only in the header."""
    down, across, size = layout.row_names, layout.header, layout.size
    is_lower = layout.shape == "lower"
    if len(across) < size:
        across = [*across, ""] if is_lower else ["", *across]
    elif is_lower and 0 < len(down) < size and down[0] in across:
        second = across.index(down[0])
        across = [" ".join(across[:second]), *across[second:], ""][:size]
    across = ([""] * size + across)[-size:]
    if len(down) < size:
        down = ([""] * size + down)[-size:] if is_lower else (down + [""] * size)[:size]
    if not any(down + across):
        return []
    names = [a or b or str(n) for n, (a, b) in enumerate(zip(down, across, strict=True), 1)]
    for name, heading in zip(names, across, strict=True):
        if names.count(name) > 1:
            raise UserError(f"{source} has the name {excerpt(name)} twice. Give each its own.")
        if heading != name and heading in names and set(across) - {""} <= set(names):
            raise UserError(
                f"In {source}, the column {excerpt(heading)} is where the rows have "
                f"{excerpt(name)}. Put the rows and the columns in the same order."
            )
    return names
