"""Decides which rows of a data set's file are its header, its points and its totals."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import SEPARATORS, Grid, Row, is_summary, read_grids

_SIGN, _DIGITS = "[-+−–]?", r"[.,]?\d[\d.,/e+-]*"
_NUMBER_LIKE = re.compile(rf"\(?{_SIGN}{_DIGITS}\)?", re.IGNORECASE)
_NOTE = re.compile(r"#\s|\w*[^\W\d]:? \S")  # a comment, or a word and then another
_BAD_VALUE = re.compile(
    r"""
      (?P<missing> NA | N/A | n/a | NaN | nan | NULL | null | [-?.] )
    | (?P<error> \#[A-Z/0]+[!?]? )      # as in #DIV/0!
    | (?P<money> [$€£¥]\ ?[\d.,]+ )
    """,
    re.VERBOSE,
)
_YEAR = re.compile(r"(?:19|20)\d\d")
# These may be someone's name, so they mean a summary only in the company of another.
_STATISTICS = ("min", "max", "minimum", "maximum", "count", "n", "sd", "std", "stdev", "variance")
_ENOUGH_TO_COUNT = 4


@dataclass(frozen=True)
class DataTable:
    header: list[str]
    """Empty if the file has none."""
    rows: list[Row]
    footer: list[Row]
    """The totals and notes under the data."""
    separator: str


def find_table(path: Path) -> DataTable:
    grids = read_grids(path, SEPARATORS + " ", limits.DATA_ROWS)
    grid = max(map(_closed_up, grids), key=_fit)
    start = _first_point(grid.rows)
    above = grid.rows[start - 1].cells if start else []
    if not (rows := grid.rows_from(start, above)):
        raise UserError(f"There are no points in {path}. Give a row of numbers for each.")
    if len(above) < len(rows[0].cells) and _is_header_of_numbers(rows):
        above, rows = rows[0].cells, rows[1:]
    end = _end_of_points(rows, path)
    header = _header(above, rows[:end], grid, path)
    return DataTable(header, rows[:end], rows[end:], grid.separator or ",")


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells go up by one, for long enough to look like row numbers."""
    if len(cells) < _ENOUGH_TO_COUNT or not all(re.fullmatch(r"[0-9]{1,18}", c) for c in cells):
        return False
    return all(later == earlier + 1 for earlier, later in pairwise(map(int, cells)))


def _is_number(cell: str) -> bool:
    return bool(_NUMBER_LIKE.fullmatch(cell))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _closed_up(grid: Grid) -> Grid:
    """Where every row has as many values, a doubled tab lines them up and hides no gap."""
    if grid.separator != "\t":
        return grid
    rows = [Row(row.number, _filled(row)) for row in grid.rows]
    header_onwards = rows[max(_first_point(rows) - 1, 0) :]
    if len({len(row.cells) for row in header_onwards}) > 1:
        return grid
    return replace(grid, rows=rows)


def _fit(grid: Grid) -> tuple[int, int]:
    """The right separator reveals most numbers, and leaves fewest cells still to be split."""
    cells = [cell for row in grid.rows[_first_point(grid.rows) :] for cell in row.cells]
    return sum(map(_is_number, cells)), -sum(";" in cell or "\t" in cell for cell in cells)


def _first_point(rows: list[Row]) -> int:
    """A title may hold a number too, but it starts with a word and has a width of its own."""
    numeric = [(at, row) for at, row in enumerate(rows) if any(map(_is_number, row.cells))]
    if not numeric:
        return len(rows)
    usual_width = Counter(len(row.cells) for _, row in reversed(numeric)).most_common(1)[0][0]
    first = next(
        at for at, row in numeric if len(row.cells) == usual_width or _is_number(_filled(row)[0])
    )
    # A point with no readable number must not pass for the header. But NA can be a heading.
    while first and len(rows[first - 1].cells) == usual_width:
        bad = [bool(_BAD_VALUE.fullmatch(cell)) for cell in rows[first - 1].cells]
        under_a_header = first > 1 and len(rows[first - 2].cells) == usual_width
        if not (all(bad) or (any(bad) and under_a_header)):
            break
        first -= 1
    return first


def _is_header_of_numbers(rows: list[Row]) -> bool:
    """Columns may be headed by years, or by 0, 1, 2 as pandas heads those without names."""
    top, below = rows[0], rows[1:]
    numbers = list(filter(_is_number, top.cells))
    values = [cell for row in below for cell in row.cells if _is_number(cell)]
    if numbers == [str(n) for n in range(len(numbers))] and below:
        has_index = not top[0] and all(row[0] for row in below)
        over_decimals = len(below) >= _ENOUGH_TO_COUNT and all("." in cell for cell in values)
        return has_index or (len(numbers) > 1 and over_decimals)
    if len(numbers) < 2 or not all(map(_YEAR.fullmatch, numbers)):
        return False
    in_steps = all(0 < abs(a - b) <= 10 for a, b in pairwise(map(int, numbers)))
    return in_steps and bool(values) and not any(map(_YEAR.fullmatch, values))


def _end_of_points(rows: list[Row], path: Path) -> int:
    names = [_filled(row)[0] for row in rows]
    uses = Counter(names)
    # A word that many rows start with, such as Average, is a category.
    summaries = [is_summary(name) and uses[name] == 1 for name in names]

    def is_footer(at: int) -> bool:
        is_note = len(_filled(rows[at])) == 1 and _NOTE.match(names[at])
        return summaries[at] or bool(is_note) or names[at].casefold() in _STATISTICS

    end = len(rows)
    while end > 1 and is_footer(end - 1):
        end -= 1
    if not any(summaries[end:]):
        while end < len(rows) and names[end].casefold() in _STATISTICS:
            end += 1
    for row, name, summary in zip(rows[:end], names, summaries, strict=False):
        if summary or (is_summary(name) and "total" in name.casefold()):
            raise UserError(
                f"{excerpt(name)} in row {row.number} of {path} may be a point or a summary. "
                "Delete the row, or give it another name."
            )
    return end


def _header(above: list[str], rows: list[Row], grid: Grid, path: Path) -> list[str]:
    """What the row above the points says of each column. It may be only a title."""
    width = max(len(row.cells) for row in rows)
    if len(above) == width - 1 > 0 and _has_row_names(rows, grid):
        return ["", *above]
    if not above or len(above) == width:
        return above
    is_phrase = grid.separator == " " or (len(above) == 1 and " " in above[0])
    if is_phrase and (len(above) == 1 or not _is_number(above[-1])):
        return []
    if len(above) < width:
        raise UserError(
            f"{path} has rows wider than its header. Give every column a heading or, if its "
            "commas are decimal commas, use points."
        )
    return above


def _has_row_names(rows: list[Row], grid: Grid) -> bool:
    """R's write.table gives them no heading. It quotes its header unless told not to."""
    first = [row[0] for row in rows]
    if len(set(first)) < len(first) or len({len(row.cells) for row in rows}) > 1:
        return False
    if grid.separator == ",":
        return grid.opens_with_quote and len(rows[0].cells) > 2
    numbered = any(first == [str(start + n) for n in range(len(first))] for start in (0, 1))
    unquoted_names = (numbered and len(first) > 2) or not any(map(_is_number, first))
    return grid.opens_with_quote or unquoted_names
