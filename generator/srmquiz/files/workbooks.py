"""The cells of an XLSX workbook, as text."""

import io
import re
import zipfile
import zlib
from pathlib import Path
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, CellError

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.files.percentages import percentage_cells

_FILLED_CELL = re.compile(
    rb"""
    < (?:\w+:)? c \  [^<>]*?                            # a cell's tag, in any namespace
    \b r=" (?P<column>[A-Z]{1,3}) (?P<row>\d{1,9}) "
    [^<>/]* >                                           # an empty cell's would end in />
    """,
    re.VERBOSE,
)
_PLACE = re.compile(r"(?P<column>[A-Z]{1,3})(?P<row>[1-9][0-9]{0,8})")


def sheets(data: bytes, path: Path, percent_signs: bool = False) -> list[list[list[str]]]:
    try:
        _check_size(data, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        found = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        tables: list[list[list[object]]] = [
            [[*row] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
            for sheet in found
        ]
        shown = percentage_cells(data) if percent_signs else {}
        for sheet, table in zip(found, tables, strict=True):
            _add_percent_signs(table, shown.get(sheet.name, set()))
        return [[list(map(_text, row)) for row in table] for table in tables]
    except (CalamineError, ParseError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(f"Cannot read {path} as a workbook: {error}. Save it again.") from None


def _check_size(data: bytes, path: Path) -> None:
    """A small file can unpack to a huge one, or put one cell very far from the rest."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.at_most(unpacked, limits.UNPACKED_BYTES, f"bytes inside {path}")
        if "xl/workbook.xml" not in archive.namelist():
            raise UserError(
                f"{path} is not an XLSX workbook. Unpack it, or save it as XLSX or CSV."
            )
        area = 0
        for name in archive.namelist():
            if cells := _FILLED_CELL.findall(archive.read(name)):
                rows = max(int(row) for _, row in cells)
                limits.at_most(rows, limits.TABLE_ROWS, f"rows in {path}")
                area += rows * max(map(_column_number, {column for column, _ in cells}))
        limits.at_most(area, limits.TABLE_CELLS, f"cells in {path}")


def _add_percent_signs(table: list[list[object]], places: set[str]) -> None:
    for place in filter(None, map(_PLACE.fullmatch, places)):
        row, column = int(place["row"]) - 1, _column_number(place["column"].encode()) - 1
        if row < len(table) and column < len(table[row]):
            cell = table[row][column]
            if isinstance(cell, float):
                table[row][column] = _text(cell * 100) + "%"


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    # A spreadsheet shows 15 digits, so these are the ones that were typed.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
