"""Finds a square or a triangle among a table's rows, and the names along its sides."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Literal, TypeAlias

from srmquiz.files.tables import Grid, Row

Shape: TypeAlias = Literal["square", "lower", "upper"]

_NUMBER = re.compile(r"[-+−–]?(\d+[.,/]?\d*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
_NOTHING = re.compile(r"[-–—.*]*|NA|N/A|nan|None", re.IGNORECASE)
_ZERO = re.compile(r"-?[0.,]+(e[-+]?\d+)?", re.IGNORECASE)
_ONE, _UNDER_ONE = re.compile(r"1([.,]0*)?"), re.compile(r"-?0?[.,]\d+")
_UNSPLIT = re.compile(r".*\d[;\t]|[\d.]+ +\d")
_MOST_TITLES = 10


@dataclass(frozen=True)
class Layout:
    shape: Shape
    has_diagonal: bool
    rows: list[Row]
    """Each with its values alone. A row of a triangle may have none."""
    row_names: list[str]
    header: list[str]

    @property
    def size(self) -> int:
        return max(len(row.cells) for row in self.rows) + (not self.has_diagonal)

    def entries(self) -> Iterator[tuple[int, int, Row, str]]:
        """Each value's row and column in the whole matrix, its row in the file, and its text."""
        first = self.size - len(self.rows) if self.shape == "lower" else 0
        for i, row in enumerate(self.rows, first):
            columns = range(i if self.shape == "upper" else 0, self.size)
            filled = (j for j in columns if self.has_diagonal or j != i)
            for j, text in zip(filled, row.cells, strict=False):
                yield i, j, row, text


def likeliest(grids: list[Grid]) -> Grid:
    """The right separator leaves no numbers joined, and the right sheet has most of them."""

    def fit(grid: Grid) -> tuple[int, int]:
        cells = [cell for row in grid.rows for cell in row.cells]
        return -sum(bool(_UNSPLIT.match(cell)) for cell in cells), sum(map(_is_number, cells))

    return max(grids, key=fit)


def find_layout(grid: Grid) -> Layout | None:
    """Names may be numbers and a row may hold only its name, so the shape must tell them apart."""
    spaced, rows = grid.separator == " ", grid.rows_from(0, [])
    if rows and len(rows[0].cells) == 1 and rows[0][0] == str(len(rows) - 1) and len(rows) > 2:
        rows = rows[1:] if not _is_number(rows[1][0]) else rows  # PHYLIP starts with the count
    titles, notes = (
        len(list(takewhile(lambda row: _is_prose(row, spaced), end[:_MOST_TITLES])))
        for end in (rows, rows[::-1])
    )
    layouts = (
        _layout(header, body, spaced, numbered)
        for start in range(titles + 1)
        for end in range(len(rows), max(len(rows) - notes - 1, start), -1)
        for header, body in (([], rows[start:end]), _unwrapped(rows[start:end]))
        for numbered in (False, True)
        if body
    )
    # One with a word among its values is returned only so that the word can be reported.
    return min(filter(None, layouts), key=_has_words, default=None)


def odd_row(grid: Grid) -> Row | None:
    """Where the rows under the first all have as many numbers but for one, that one."""
    counts = [(row, sum(map(_is_number, row.cells))) for row in grid.rows[1:]]
    tally = Counter(count for _, count in counts)
    odd = [row for row, count in counts if tally[count] == 1]
    return odd[0] if len(tally) == 2 and len(odd) == 1 else None


def _has_words(layout: Layout) -> bool:
    return not all(_is_number(cell) for row in layout.rows for cell in row.cells)


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_prose(row: Row, spaced: bool) -> bool:
    numbers = sum(map(_is_number, row.cells))
    return not numbers or (spaced and len(row.cells) > 2 * numbers + 1)


def _unwrapped(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The header and the rows under it. R prints a wide matrix in blocks, each with a header."""
    again = [at for at, row in enumerate(rows[2:], 2) if row[0] and row[0] == rows[1][0]]
    depth = again[0] - 1 if again else len(rows)
    blocks = [rows[at : at + depth] for at in range(0, len(rows), depth)]
    if len({tuple(row[0] for row in block[1:]) for block in blocks}) > 1 or depth < 3:
        blocks = [rows]
    header, body = [cell for block in blocks for cell in block[0].cells], []
    for first, *others in zip(*(block[1:] for block in blocks), strict=True):
        more = [cell for row in others for cell in row.cells[_words_in_name(row) :]]
        body.append(Row(first.number, first.cells + more))
    return header, body


def _words_in_name(row: Row) -> int:
    words = takewhile(lambda cell: not (_is_number(cell) or _NOTHING.fullmatch(cell)), row.cells)
    return max(len(list(words)), 1)


def _layout(header: list[str], body: list[Row], spaced: bool, numbered: bool) -> Layout | None:
    """`numbered` takes the first column for names even though it holds numbers."""
    side = min(next(at for at, cell in enumerate(row.cells) if cell) for row in body)
    firsts = [row[side] for row in body]
    words = [cell for cell in firsts if not (_is_number(cell) or _NOTHING.fullmatch(cell))]
    named = all(firsts) and (numbered or 2 * len(words) > len(firsts))
    widths = [side + (_words_in_name(row) if spaced else 1) if named else 0 for row in body]
    names = [" ".join(row.cells[side:width]) for row, width in zip(body, widths, strict=True)]
    names = names if named else []
    if spaced and len(names) > 2 and f" {' '.join(names[1:-1])} " in f"{names[0]} ":
        return None  # That first row is a header, not one long name.
    body = [Row(row.number, row.cells[width:]) for row, width in zip(body, widths, strict=True)]
    places = [[at for at, c in enumerate(row.cells) if not _NOTHING.fullmatch(c)] for row in body]
    rows = [Row(row.number, [row[at] for at in own]) for row, own in zip(body, places, strict=True)]
    if (shape := _shape(places)) is None or not any(_is_number(c) for r in rows for c in r.cells):
        return None
    if spaced:
        header = _phrases(header, names)
    elif named and shape != "square":
        header = header[side + 1 :]
    header = [cell for cell in header if cell]
    layout = Layout(shape, _has_diagonal(shape, rows, names, header), rows, names, header)
    sides_agree = bool(names) and len(set(names) - set(header)) <= 1 < len(set(header))
    for cells in (header[-layout.size :], names):
        if any(map(_is_number, cells)) and not (sides_agree or _are_counted(cells)):
            return None
    is_title = spaced and names and not set(names) & set(header) and len(header) != layout.size
    fewest = layout.size - (named and not layout.has_diagonal)
    if header and (is_title or not (fewest <= len(header) <= layout.size + 1 or sides_agree)):
        return None
    return layout


def _are_counted(cells: list[str]) -> bool:
    return any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1, 2))


def _phrases(header: list[str], names: list[str]) -> list[str]:
    """Between spaces, only the rows show that New York is one heading."""
    known = [rf"{re.escape(name)}(?!\S)" for name in sorted(names, key=len, reverse=True)]
    if not any(" " in name for name in names):
        return header
    return re.findall("|".join([*known, r"\S+"]), " ".join(header))


def _shape(places: list[list[int]]) -> Shape | None:
    """From the columns that each row fills."""
    lengths, n = list(map(len, places)), len(places)
    left = min((at for own in places for at in own), default=0)
    if n > 1 and places == [[left + j for j in range(n) if j != i] for i in range(n)]:
        return "square"
    if any(b != a + 1 for own in places for a, b in pairwise(own)):
        return None
    starts_level, ends_level = (len({own[end] for own in places if own}) == 1 for end in (0, -1))
    if lengths == [n] * n and n > 1 and starts_level:
        return "square"
    triangles = (list(range(n)), list(range(1, n + 1)))
    if lengths in triangles and starts_level:
        return "lower"
    return "upper" if lengths[::-1] in triangles and (starts_level or ends_level) else None


def _has_diagonal(shape: Shape, rows: list[Row], names: list[str], header: list[str]) -> bool:
    if shape == "square":
        return len(rows[0].cells) == len(rows)
    if not all(row.cells for row in rows):
        return False
    if len(rows) > 1 and len(set(names) - set(header)) <= 1 and set(names) & set(header):
        return set(names) == set(header)
    edge = [row.cells[-1 if shape == "lower" else 0] for row in rows]
    others = [cell for row in rows for cell in row.cells if not _ONE.fullmatch(cell)]
    if others and all(map(_ONE.fullmatch, edge)) and all(map(_UNDER_ONE.fullmatch, others)):
        return True  # Correlations, which the check of the diagonal will refuse.
    return 2 * sum(bool(_ZERO.fullmatch(cell)) for cell in edge) > len(edge)
