"""One reader for CSV, TSV and XLSX, and a writer whose cells no spreadsheet runs."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.files.text import decode, read_bytes

SEPARATORS = ",;\t"
_HEADER_WITHIN = 50
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_RULE = re.compile(r"```\w*|[-=_]{3,}|sep=.?")  # a code fence, a line, or Excel's note
_SUMMARY = re.compile(
    r"""
    (?P<scope>(class|column|grand|group|overall)\ )?
    (?P<statistic>(sub-?)?totals?|sum|averages?|avg|mean|median|summe|gesamt|mittelwert|moyenne)
    (?P<remark>\ ?\(.*\))?:?    # as in `Total (6 rows):`
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WORKBOOK_SIGNATURE = b"PK\x03\x04"


class Verbatim(str):
    """A cell with no user's text in it, such as a negative number, which a guard would spoil."""


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]
    """Without the empty ones at the end."""

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty, under one separator or on one sheet."""

    rows: list[Row]
    fault: str = ""
    separator: str = ""
    opens_with_quote: bool = False

    def rows_from(self, start: int, header: list[str]) -> list[Row]:
        """A fault counts only once this grid is chosen. A repeated header is passed over."""
        if self.fault:
            raise UserError(self.fault)
        return [row for row in self.rows[start:] if row.cells != header]


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[Row]


def read_grids(
    path: Path,
    separators: str = SEPARATORS,
    most_rows: int = limits.TABLE_ROWS,
    percent_signs: bool = False,
) -> list[Grid]:
    data = read_bytes(path)
    if data.startswith(_WORKBOOK_SIGNATURE):
        from srmquiz.files.workbooks import sheets

        return [Grid(_rows(sheet)) for sheet in sheets(data, path, percent_signs)]
    text = decode(data, path)
    limits.at_most(text.count("\n"), limits.TABLE_ROWS, f"lines in {path}")
    limits.at_most(sum(map(text.count, SEPARATORS)), limits.TABLE_CELLS, f"cells in {path}")
    limits.at_most(len(re.findall(r"\w.*", text)), most_rows, f"rows in {path}")
    return [_split(text, separator, path) for separator in separators]


def read_table(
    path: Path, score: Callable[[list[str]], int], percent_signs: bool = False
) -> Table | None:
    """The header is the row, under whichever separator, that shows most of the expected columns."""
    best, found = 0, None
    for grid in read_grids(path, percent_signs=percent_signs):
        for index, row in enumerate(grid.rows[:_HEADER_WITHIN]):
            if (points := score(row.cells)) > best:
                best, found = points, (grid, index)
    if found is None:
        return None
    grid, index = found
    header = grid.rows[index].cells
    return Table(header, grid.rows_from(index + 1, header))


def is_summary(name: str) -> bool:
    """Whether a row of this name sums up the others."""
    return bool(_SUMMARY.fullmatch(name))


def as_csv(rows: Iterable[Sequence[str]], marked_as_utf8: bool = True) -> bytes:
    """Excel needs the mark to show other alphabets."""
    text = io.StringIO()
    guarded = (map(_guarded, row) for row in rows)
    csv.writer(text).writerows(guarded)
    needs_mark = marked_as_utf8 and not text.getvalue().isascii()
    return text.getvalue().encode("utf-8-sig" if needs_mark else "utf-8")


def _split(text: str, separator: str, path: Path) -> Grid:
    # Spaces after a closing quote are untidy, but unlike other text there they are not ambiguous.
    after_text, at_cell_end = rf"(?<=[^{separator}\n ])", f"(?={separator}|$)"
    tidied = re.sub(f'{after_text}" +{at_cell_end}', '"', text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(tidied), delimiter=separator, skipinitialspace=True, strict=True
    )
    records: list[list[str]] = []
    fault = ""
    try:
        records.extend(reader)
    except csv.Error:
        row = len(records) + 1
        fault = (
            f"Cannot read {path}: row {row} has an unmatched quotation mark or an overlong cell."
        )
    return Grid(_rows(records), fault, separator, text.lstrip().startswith('"'))


def _rows(records: Iterable[Sequence[str]]) -> list[Row]:
    rows = []
    for number, record in enumerate(records, 1):
        cells = [_unguarded(cell.strip().strip("\ufeff\u200b")) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not (len(cells) == 1 and _RULE.fullmatch(cells[0])):
            rows.append(Row(number, cells))
    return rows


def _guarded(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) and not isinstance(cell, Verbatim) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
