"""Reads the numbers in a table's cells, and refuses those that read in two ways."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from srmquiz.errors import UserError
from srmquiz.exact.grammar import read_rational

_COMMA_THEN_THREE, _POINT_THEN_THREE = r"-?[1-9]\d{0,2},\d{3}", r"-?[1-9]\d{0,2}\.\d{3}"
_GROUPED = r"-?\d{1,3}([,.\s']\d{3})+[.,]\d+"  # 1,234.5
_WHOLE_DATE = r"\d+(?P<sign>[-/.])\d+(?P=sign)\d+.*"  # 2027-01-02
_DAY_AND_MONTH = r"\d+-(\d+|[A-Za-z]{3})"  # 2-Jan


def number_reader(cells: Iterable[str], other_fix: str = "") -> Callable[[str, str], Fraction]:
    """A function of one of these cells and the words for where it is."""
    doubts = {
        _COMMA_THEN_THREE: "a decimal or thousands. Write it without a comma",
        _GROUPED: "grouped in thousands. Write it without separators",
        r"\([\d.,]+\)": "positive or negative. Write it without brackets",
        f"{_WHOLE_DATE}|{_DAY_AND_MONTH}": "a date that a spreadsheet made of a "
        f"fraction. Retype it{other_fix}",
    }
    if any(re.fullmatch(r"-?[\d.]+,\d+", cell) for cell in cells):
        doubts[_POINT_THEN_THREE] = "a decimal or thousands. Use one decimal sign throughout"

    def read(text: str, place: str) -> Fraction:
        for pattern, doubt in doubts.items():
            if re.fullmatch(pattern, text):
                raise UserError(f"{text} in {place} may be {doubt}.")
        try:
            return read_rational(text.replace(",", "."), f"a number in {place}")
        except UserError as error:
            raise UserError(f"{error} Correct it{other_fix}.") from None

    return read
