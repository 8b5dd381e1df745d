"""Turns or folds a table of data so that it fits the width of a page."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from srmquiz.render.markdown import plain

_PAGE, _GUTTER = 84, 3
"""In characters."""
_SHORT_ENOUGH = 8
"""Rows that are not worth folding."""
Rows = Sequence[Sequence[object]]


def _widths(rows: Rows) -> list[int]:
    columns = zip(*rows, strict=True)
    return [_GUTTER + max(len(plain(str(cell))) for cell in column) for column in columns]


def _width(rows: Rows) -> int:
    return sum(_widths(rows))


def in_bands(rows: Rows) -> list[Rows]:
    """As tables that each fit the page, and each begin with the first column."""
    first, *widths = _widths(rows)
    bands: list[list[int]] = []
    used = _PAGE
    for column, width in enumerate(widths, 1):
        if used + width > _PAGE:
            bands.append([0])
            used = first
        bands[-1].append(column)
        used += width
    return [[[row[column] for column in band] for row in rows] for band in bands]


def fitted_to_the_page(rows: Rows) -> Rows:
    """From headings and a row for each observation: across if that fits, or else in blocks.

    >>> fitted_to_the_page([["Name", "Size"], ["a", 1], ["b", 2]])
    [('Name', 'a', 'b'), ('Size', 1, 2)]
    """
    across = list(zip(*rows, strict=True))
    if _width(across) <= _PAGE:
        return across
    headings, *body = rows
    wanted = max(1, min(_PAGE // _width(rows), -(-len(body) // _SHORT_ENOUGH)))
    depth = -(-len(body) // wanted)
    blocks = [[headings, *body[at : at + depth]] for at in range(0, len(body), depth)]
    return [list(chain(*row)) for row in zip_longest(*blocks, fillvalue=[""] * len(headings))]
