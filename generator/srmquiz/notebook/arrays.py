"""Reads lists, numpy arrays, and pandas frames and series, which are known by their methods."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol, runtime_checkable

import numpy as np

from srmquiz import limits
from srmquiz.errors import UserError, excerpt
from srmquiz.exact.points import Points
from srmquiz.files.dataset_columns import Column, chosen, coordinates
from srmquiz.files.datasets import DataSet, described, points_in
from srmquiz.files.matrices import Matrix, matrix_of
from srmquiz.files.points import read_points
from srmquiz.files.tables import Row

_FRAME = "the data frame"
_MISSING = ("nan", "NaN", "<NA>", "NaT", "None")
"""How numpy, pandas and Python print a missing value."""


@runtime_checkable
class Series(Protocol):
    name: object
    index: Iterable[object]
    array: Iterable[object]
    """Iterating over the series itself would widen a float32, and so change its digits."""

    def to_frame(self) -> "Frame": ...


@runtime_checkable
class Frame(Protocol):
    columns: Iterable[object]
    index: Iterable[object]

    def __len__(self) -> int: ...
    def items(self) -> Iterable[tuple[object, Series]]: ...


def data_of(table: str | Iterable[object], wanted: str | Sequence[str] | None) -> DataSet:
    if isinstance(table, Frame):
        return _frame_data(table, wanted)
    if isinstance(table, Series):
        data = _frame_data(table.to_frame(), wanted)
        return replace(data, columns=()) if table.name is None else data
    if wanted is not None:
        raise UserError("`columns` chooses from a data frame, or a file given as a pathlib.Path.")
    return DataSet(read_points(text_of(table, "points")))


def centers_text(centers: str | Iterable[object], given: DataSet) -> str:
    """Rows of a frame are matched to the data's columns by name, where they have those names."""
    if isinstance(centers, Frame):
        columns = _columns(centers)
        cells = zip(*(column.cells for column in columns), strict=True)
        centers = [_matched([column.name for column in columns], row, given) for row in cells]
    elif isinstance(centers, list | tuple):
        centers = [
            _matched(map(_name, row.index), row.array, given) if isinstance(row, Series) else row
            for row in centers
        ]
    return text_of(centers, "centers")


def _matched(names: Iterable[str], row: Iterable[object], given: DataSet) -> list[object]:
    values = list(row)
    by_name = {" ".join(name.split()): value for name, value in zip(names, values, strict=True)}
    if given.columns and len(by_name) == len(values) and set(given.columns) <= set(by_name):
        return [by_name[name] for name in given.columns]
    return values


def text_of(table: str | Iterable[object], what: str) -> str:
    """As it would be typed.

    >>> text_of(np.array([[0.1, 2]], dtype=np.float32), "points")
    '(0.1, 2.0)'
    """
    if isinstance(table, str):
        return table
    return " ".join(f"({', '.join(row)})" for row in _rows(table, what))


def dissimilarities_of(table: Iterable[object]) -> Matrix:
    if not isinstance(table, Frame):
        return matrix_of(_rows(table, "dissimilarities"))
    limits.at_most(len(table), limits.LEAVES, "observations")
    columns, names = _columns(table), _row_names(table)
    headings = [column.heading for column in columns]
    if sorted(headings) == sorted(names):
        columns.sort(key=lambda column: names.index(column.heading))
    rows = _rows(zip(*(column.cells for column in columns), strict=True), "dissimilarities")
    if not names and not all(map(str.isdecimal, headings)):
        return matrix_of([headings, *rows])
    matrix = matrix_of(rows)
    return replace(matrix, row_names=names) if len(names) == len(matrix.rows) else matrix


def _frame_data(frame: Frame, wanted: str | Sequence[str] | None) -> DataSet:
    limits.at_most(len(frame), limits.POINTS, "points")
    columns, names = _columns(frame), _row_names(frame)
    if not (columns and len(frame)):
        raise UserError("The data frame is empty. Give a row of numbers for each point.")
    if wanted is None:
        # A column with nothing in it would pass for text, and be left out.
        _refuse_gaps([c for c in columns if all(cell in _MISSING for cell in c.cells)], frame)
        # In the frame's own order, which is the one that the user gives centers in.
        used = sorted(coordinates(columns, _FRAME), key=columns.index)
    else:
        used = chosen(wanted, columns)
    _refuse_gaps(used, frame)
    data = described(_points(columns, used), columns, used)
    is_numbered = all(map(str.isdecimal, names))
    return data if is_numbered and data.row_names else replace(data, row_names=names)


def _points(columns: list[Column], used: list[Column]) -> Points:
    cells = zip(*(column.cells for column in columns), strict=True)
    return points_in([Row(n, list(row)) for n, row in enumerate(cells, 1)], used, _FRAME)


def _refuse_gaps(columns: list[Column], frame: Frame) -> None:
    for column in columns:
        for label, cell in zip(frame.index, column.cells, strict=True):
            if cell in _MISSING:
                raise UserError(
                    f"Column {excerpt(column.name)} has a missing value ({cell}) at index "
                    f"{excerpt(_name(label))}. Drop such rows with .dropna(), fill them in, or "
                    "choose other columns with --columns."
                )


def _columns(frame: Frame) -> list[Column]:
    return [
        Column(index, _name(heading), list(map(str, series.array)))
        for index, (heading, series) in enumerate(frame.items())
    ]


def _name(label: object) -> str:
    return " ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def _row_names(frame: Frame) -> tuple[str, ...]:
    """None from an index that only counts the rows, or that repeats itself."""
    names = tuple(map(_name, frame.index))
    only_counts = names == tuple(map(str, range(len(names))))
    return () if only_counts or len(set(names)) < len(names) or not all(names) else names


def _rows(table: Iterable[object], what: str) -> list[list[str]]:
    if not _is_several(table):
        raise UserError(f"Give the {what} as a list, an array or a data frame, not as one value.")
    rows = [_values(row) if _is_several(row) else [row] for row in _values(table)]
    for number, row in enumerate(rows, 1):
        if any(map(_is_several, row)):
            raise UserError(f"The {what} have more than two axes. Give a row of numbers for each.")
        if any(str(value) in _MISSING for value in row):
            raise UserError(
                f"Row {number} of the {what} has a missing value (NaN). Drop it or fill it in."
            )
    return [list(map(str, row)) for row in rows]


def _is_several(value: object) -> bool:
    return not isinstance(value, str) and np.iterable(value)


def _values(several: object) -> list[object]:
    if isinstance(several, Series):
        return list(several.array)
    if np.ma.is_masked(several):
        raise UserError("The array has masked values. Drop them or fill them in.")
    items = np.asarray(several) if hasattr(several, "__array__") else several
    assert isinstance(items, Iterable)
    return list(items)
