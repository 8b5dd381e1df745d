"""The cells of an XLSX workbook, as text."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError

from srmquiz import limits
from srmquiz.errors import UserError

_FILLED_CELL = re.compile(
    rb"""
    < (?:\w+:)? c \  [^<>]*?                            # a cell's tag, in any namespace
    \b r=" (?P<column>[A-Z]{1,3}) (?P<row>\d{1,9}) "
    [^<>/]* >                                           # an empty cell's would end in />
    """,
    re.VERBOSE,
)


def sheets(data: bytes, path: Path) -> list[list[list[str]]]:
    try:
        _check_size(data, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        found = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        tables = [sheet.to_python(skip_empty_area=False, preserve_errors=True) for sheet in found]
        return [[list(map(_text, row)) for row in table] for table in tables]
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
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


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    # A spreadsheet shows 15 digits, so these are the ones that were typed.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
