"""Reads a user's data set from a table, with the names of its columns and rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.exact.points import Labels, Points
from srmquiz.files.cell_numbers import number_reader
from srmquiz.files.dataset_columns import Column, chosen, columns_of, coordinates, use_of
from srmquiz.files.dataset_rows import DataTable, find_table
from srmquiz.files.points import read_labels, read_points
from srmquiz.files.tables import Row

_FEWEST_TO_TOTAL = 4


@dataclass(frozen=True)
class DataSet:
    points: Points
    columns: tuple[str, ...] = ()
    """Each coordinate's heading, or its column's number. Empty unless the points were a table."""
    row_names: tuple[str, ...] = ()
    """One for each point, if some column tells them all apart."""
    labels: Labels | None = None
    """Initial clusters, from a column headed `label` or `cluster`."""
    unused_columns: tuple[str, ...] = ()
    unused_rows: tuple[int, ...] = ()
    """The file's row numbers of totals and notes."""

    def source_json(self) -> dict[str, list[str] | list[int]]:
        return {
            "columns": list(self.columns),
            "unused_columns": list(self.unused_columns),
            "unused_rows": list(self.unused_rows),
        }


def read_data(path: Path, wanted: str | Sequence[str] | None = None) -> DataSet:
    """A row for each point. `wanted` names the coordinates' columns, by heading or number."""
    table = find_table(path)
    limits.at_most(len(table.rows), limits.POINTS, "points")
    if wanted is None and (listed := _as_list(table, path)):
        return DataSet(listed)
    columns = columns_of(table)
    used = coordinates(columns, path) if wanted is None else chosen(wanted, columns)
    points, footer = points_in(table.rows, used, path), table.footer
    if _ends_with_its_sum(points):
        names = _row_names(columns, used)
        if names and not names[-1]:
            points, footer = points[:-1], [table.rows[-1], *footer]
        elif wanted is None and len(used) > 1 and len(points) > _FEWEST_TO_TOTAL:
            raise UserError(
                f"Row {table.rows[-1].number} of {path} is the sum of the rows above. Delete it "
                "if it is a total. If it is a point, name the columns with --columns."
            )
    unused_rows = tuple(row.number for row in footer)
    return replace(described(points, columns, used), unused_rows=unused_rows)


def described(points: Points, columns: list[Column], used: list[Column]) -> DataSet:
    """The points from the columns that are used, with the names and labels in the others."""
    others = [column for column in columns if column not in used]
    labelled = next((column for column in others if use_of(column, columns) == "label"), None)
    names = _row_names(columns, used)[: len(points)]
    return DataSet(
        points,
        columns=tuple(column.name for column in used),
        row_names=tuple(names) if all(names) else (),
        labels=read_labels(" ".join(labelled.cells)) if labelled else None,
        unused_columns=tuple(column.name for column in others if column is not labelled),
    )


def _row_names(columns: list[Column], used: list[Column]) -> list[str]:
    texts = (c.cells for c in columns if c not in used and use_of(c, columns) == "name")
    return next(filter(_tells_apart, texts), [])


def _as_list(table: DataTable, path: Path) -> Points:
    """A file may hold points as they are typed: in brackets, or as one line of numbers."""
    rows = table.rows
    if all(row[0].startswith("(") and row.cells[-1].endswith(")") for row in rows):
        return read_points(" ".join(table.separator.join(row.cells) for row in rows))
    if len(rows) == 1 and not table.header:
        return tuple((x,) for x in _numbers(rows, columns_of(table), path)[0])
    return ()


def _tells_apart(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells)


def _ends_with_its_sum(points: Points) -> bool:
    sums = tuple(sum(axis) for axis in zip(*points[:-1], strict=True))
    return sums == points[-1] and any(sums)


def points_in(rows: list[Row], columns: list[Column], path: Path | str) -> Points:
    limits.at_most(len(columns), limits.DIMENSIONS, "dimensions (choose some with --columns)")
    return _numbers(rows, columns, path)


def _numbers(rows: list[Row], columns: list[Column], path: Path | str) -> Points:
    cells = (cell for column in columns for cell in column.cells)
    read = number_reader(cells, ", or choose columns with --columns")

    def number(row: Row, column: Column) -> Fraction:
        text, place = row[column.index], f"row {row.number} of {path}"
        if not text:
            raise UserError(f"Mixed dimensions: {place} has no value in column {column.index + 1}.")
        return read(text, place)

    return tuple(tuple(number(row, column) for column in columns) for row in rows)
