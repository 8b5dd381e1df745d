"""Decides which columns of a data set's file are coordinates."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from srmquiz.errors import UserError, excerpt, unknown
from srmquiz.files.dataset_rows import DataTable, counts_up

Use = Literal["coordinate", "name", "label", "doubtful"]

# Looser than a number, so that a column of $12 or 12 kg is not passed over as text.
_AMOUNT = re.compile(r"[-+−–(.,$€£¥<>~' ]*[\d¼-¾⅐-⅞]")
_ID_HEADING = re.compile(
    r"""
      (?P<id> (.*\ )?id | id\ .* )                                # CustomerID, ID number
    | (?P<counter> \#|no|nr|obs|observation|index|point|name|s\ no )
    | (?P<software> row(\ ?names?|\ number)? | unnamed\ \d+(\ \d+)? )  # from R and pandas
    """,
    re.VERBOSE,
)
_THING_COUNTED = re.compile(
    r"i|case|customer|item|number|participant|patient|person|record|respondent|sample|student"
    r"|subject|.*(?:id| no| number)"
)
_DOUBTFUL_HEADING = re.compile(r"(?:.* )?(?:no|number|code|zip)|total|sum")
_NOT_WHOLE = re.compile(r"-?\d*[.,]\d*[1-9]\d*")
_AXIS = re.compile(r"[yz]|[xv] ?\d+")
_LABEL_HEADINGS = ("label", "labels", "cluster")
_SHORTEST_ABBREVIATION = 3


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    cells: list[str]

    @property
    def name(self) -> str:
        """What --columns calls it."""
        return " ".join(self.heading.split()) or str(self.index + 1)

    @cached_property
    def words(self) -> str:
        """The heading as lower-case words: CustomerID is `customer id`."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.heading)
        return " ".join(re.findall(r"[^\W_]+|#", spaced.casefold()))

    @property
    def has_amounts(self) -> bool:
        return any(map(_AMOUNT.match, self.cells))


def columns_of(table: DataTable) -> list[Column]:
    heading = dict(enumerate(table.header))
    width = max(len(row.cells) for row in table.rows)
    columns = [Column(i, heading.get(i, ""), [row[i] for row in table.rows]) for i in range(width)]
    return [column for column in columns if any(column.cells)]


def use_of(column: Column, columns: Sequence[Column]) -> Use:
    if not column.has_amounts:
        return "name"
    if len(columns) == 1:
        return "coordinate"
    if column.words in _LABEL_HEADINGS:
        return "label"
    if not column.heading and any(other.heading for other in columns):
        return "name" if column is columns[0] else "doubtful"
    if _ID_HEADING.fullmatch(column.words):
        return "doubtful" if any(map(_NOT_WHOLE.fullmatch, column.cells)) else "name"
    if counts_up(column.cells) and not _is_axis(column, columns):
        return "name" if _THING_COUNTED.fullmatch(column.words) else "doubtful"
    zero_padded = any(re.fullmatch(r"0\d+", cell) for cell in column.cells)
    return "doubtful" if zero_padded or _DOUBTFUL_HEADING.fullmatch(column.words) else "coordinate"


def _is_axis(column: Column, columns: Sequence[Column]) -> bool:
    """R heads row numbers X when it reads them back, so an x is an axis only beside its y."""
    headings = [other.words for other in columns]
    if column.words == "x":
        return headings.count("x") == 1 and "y" in headings
    return bool(_AXIS.fullmatch(column.words))


def coordinates(columns: Sequence[Column], path: Path | str) -> list[Column]:
    uses = [(column, use_of(column, columns)) for column in columns]
    sure = [column for column, use in uses if use == "coordinate"]
    doubtful = [column for column, use in uses if use == "doubtful"]
    if doubtful and len(sure + doubtful) > 1:
        example = ",".join(column.name for column in sure or doubtful)
        raise UserError(
            f"Column {excerpt(doubtful[0].name)} of {path} may be data, or only ids or totals. "
            f"Say which columns to use, as in --columns {excerpt(example, 200)}."
        )
    if not sure + doubtful:
        raise UserError(f"{path} has only names, ids or labels. Choose the data with --columns.")
    if all(column.words in ("x", "y", "z") for column in sure):
        sure.sort(key=lambda column: column.words)
    return sure or doubtful


def chosen(wanted: str | Sequence[str], columns: Sequence[Column]) -> list[Column]:
    if isinstance(wanted, str):
        wanted = next(csv.reader([" ".join(wanted.split())], skipinitialspace=True))
    found = [_named(name.strip(), columns) for name in wanted if name.strip()]
    if not found or len({column.index for column in found}) < len(found):
        raise UserError('Name each column once, as in --columns "Income,Spend" or --columns 2,3.')
    return found


def _named(name: str, columns: Sequence[Column]) -> Column:
    def abbreviates(heading: str) -> bool:
        starts_a_word = re.search(rf"(?<![^\W_]){re.escape(name)}", heading, re.IGNORECASE)
        is_word = len(name) >= _SHORTEST_ABBREVIATION and not name.isdigit()
        return is_word and bool(starts_a_word)

    for matches in (
        [column for column in columns if column.name == name],
        [column for column in columns if column.name.casefold() == name.casefold()],
        [column for column in columns if str(column.index + 1) == name],
        [column for column in columns if abbreviates(column.name)],
    ):
        if len(matches) == 1:
            return matches[0]
        if matches:
            numbers = " and ".join(str(column.index + 1) for column in matches)
            raise UserError(f"{excerpt(name)} fits columns {numbers}. Give --columns a number.")
    raise unknown("column", name, [column.name for column in columns])
