"""Reads a user's points, typed as one line or saved as a table."""

import re
from fractions import Fraction
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError, excerpt
from srmquiz.exact.grammar import read_rational
from srmquiz.exact.spelling import tidy
from srmquiz.files.tables import SEPARATORS, Grid, Row, read_grids
from srmquiz.kmeans.geometry import Labels, Point, Points

_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_NUMBER_LIKE = re.compile(r"\(?[-+−]?[.,]?\d[\d.,/e+-]*\)?", re.IGNORECASE)
_NAME_COLUMNS = ("", "#", "id", "no", "obs", "observation", "index", "point", "name")
_AXES = ("x", "y", "z")
_LABEL_COLUMNS = ("label", "labels", "cluster")


def read_points(text: str, noun: str = "point") -> Points:
    """
    >>> [list(map(str, point)) for point in read_points("(1, 0.1) (2, 1/3)")]
    [['1', '1/10'], ['2', '1/3']]
    """
    most = limits.POINTS * limits.DIMENSIONS
    limits.at_most(len(re.findall(r"[^\s,;]+", text)), most, f"numbers among the {noun}s")
    text = tidy(text)
    if re.fullmatch(r"[\[{].*[\]}]|\( ?[(\[].*[)\]] ?\)", text) and not re.match(
        r"\[[^(\[]*\].", text
    ):
        text = text[1:-1]
    if not _BRACKETED.search(text):
        return tuple((x,) for x in _numbers(text, noun))
    if stray := re.sub(r"[,; ]|and", "", _BRACKETED.sub("", text)):
        raise UserError(
            f"Mixed dimensions or a stray sign: {excerpt(stray)} is outside the brackets. "
            f"Write each {noun} as in (1,4) (5,1), or none in brackets."
        )
    return tuple(_numbers(inside, noun, bracketed=True) for inside in _BRACKETED.findall(text))


def read_labels(text: str) -> Labels:
    words = re.findall(r"[^\s,;()\[\]]+", tidy(text))
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,6}", word):
            raise UserError(
                f"The label {excerpt(word)} is not a whole number. Write them as 1,2,1."
            )
    return tuple(map(int, words))


def _numbers(text: str, noun: str, bracketed: bool = False) -> Point:
    text = text.strip(",; ")
    if bracketed and ";" in text:
        items = text.replace(",", ".").split(";")
    elif re.search(r"\d,\d", text) and re.search("[; ]", text):
        raise UserError(
            f"{excerpt(text)} reads in more than one way. Use a point for decimals, the same "
            f"separator throughout, and brackets round a {noun} of several coordinates."
        )
    else:
        items = re.split("[,;]", text) if re.search("[,;]", text) else text.split()
    return tuple(read_rational(item.strip(), f"a number in the {noun}s") for item in items)


def read_data(path: Path) -> tuple[Points, Labels | None]:
    """A row for each point. A column headed `label` or `cluster` holds initial labels."""
    grid = max(read_grids(path, SEPARATORS + " "), key=_fit)
    if grid.fault:
        raise UserError(f"Cannot read {path}: {grid.fault}")
    rows = _data_rows(grid)
    if not rows:
        raise UserError(f"There are no points in {path}. Give a row of numbers for each.")
    limits.at_most(len(rows), limits.POINTS, "points")
    if all(row.cells[0].startswith("(") for row in rows):
        return read_points(" ".join(map(_rejoined, rows))), None
    _refuse_two_readings(rows, path)
    above = grid.rows[: len(grid.rows) - len(rows)]
    if len(grid.rows) == 1:
        return tuple((_cell(rows[0], column, path),) for column in range(len(rows[0].cells))), None
    header = [cell.lower() for cell in above[-1].cells] if above else []
    width = max(len(row.cells) for row in rows)
    if 0 < len(header) < width and len(header[0].split()) == 1:
        raise UserError(
            f"{path} has rows wider than its header. If its commas are decimal commas, use points."
        )
    named = dict(enumerate(header)) if len(header) == width else {}
    labelled = next((column for column, name in named.items() if name in _LABEL_COLUMNS), None)
    columns = [
        column
        for column in range(width)
        if column != labelled
        and (width == 1 or named.get(column) not in _NAME_COLUMNS)
        and any(_NUMBER_LIKE.fullmatch(row[column]) for row in rows)
    ]
    limits.at_most(len(columns), limits.DIMENSIONS, "dimensions")
    if all(named.get(column) in _AXES for column in columns):
        columns.sort(key=named.__getitem__)
    points = tuple(tuple(_cell(row, column, path) for column in columns) for row in rows)
    return points, None if labelled is None else read_labels(" ".join(r[labelled] for r in rows))


def _rejoined(row: Row) -> str:
    return ", ".join(re.sub(", ?", ", ", cell).strip(", ") for cell in row.cells)


def _data_rows(grid: Grid) -> list[Row]:
    """From the first row with a number in it."""
    for index, row in enumerate(grid.rows):
        if any(map(_NUMBER_LIKE.fullmatch, row.cells)):
            return grid.rows[index:]
    return []


def _fit(grid: Grid) -> tuple[int, Fraction]:
    """How well a separator suits: by the rows that it makes numeric, then by the cells."""
    numeric = [
        [bool(_NUMBER_LIKE.fullmatch(cell)) for cell in row.cells if cell]
        for row in _data_rows(grid)
    ]
    cells = [is_number for row in numeric for is_number in row]
    return sum(row[-1] and row.count(False) <= 1 for row in numeric), Fraction(
        sum(cells), len(cells) or 1
    )


def _refuse_two_readings(rows: list[Row], path: Path) -> None:
    cells = [(row.number, cell) for row in rows for cell in row.cells]
    doubts = {
        r"-?[1-9]\d{0,2},\d{3}": "a decimal or thousands. Write it without a comma",
        r"\([\d.,]+\)": "positive or negative. Write it without brackets",
    }
    if any(re.fullmatch(r"-?[\d.]+,\d+", cell) for _, cell in cells):
        doubts[r"-?[1-9]\d{0,2}\.\d{3}"] = "a decimal or thousands. Use one decimal sign throughout"
    for pattern, doubt in doubts.items():
        for number, cell in cells:
            if re.fullmatch(pattern, cell):
                raise UserError(f"{cell} in row {number} of {path} may be {doubt}.")


def _cell(row: Row, column: int, path: Path) -> Fraction:
    text, place = row[column], f"row {row.number} of {path}"
    if not text:
        raise UserError(f"Mixed dimensions: {place} has no value in column {column + 1}.")
    if re.fullmatch(r"\d+([-/.])\d+\1\d+", text):
        raise UserError(
            f"{text} in {place} is a date. A spreadsheet may have made it of a fraction."
        )
    return read_rational(text.replace(",", "."), f"a number in {place}")
