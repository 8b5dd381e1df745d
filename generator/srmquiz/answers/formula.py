"""A formula in L, kept in its one canonical spelling."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import convert

from srmquiz.answers.kind import Context, Kind, Reading
from srmquiz.exact.storage import Stored

_DOUBTFUL = re.compile(
    r"""
      \.                                # a decimal may be a rounded coefficient,
    | /[ ]?\d*l[\d^ ]*[-+]              # and 1/L^2+1 may have lost its brackets
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Formula(Kind[str]):
    name, layout = "formula", "tall"

    def restore(self, stored: Stored) -> str:
        return convert(stored, str)

    def typed(self, value: str) -> str:
        return value.replace("**", "^")

    def read(self, text: str, context: Context[str]) -> Sequence[Reading[str]]:
        from srmquiz.exact.formulas import read_formula  # sympy is slow to import

        rest = re.sub(r"(?<=\d),(?=\d)", ".", context.labels.split(text)[1])
        return [Reading(read_formula(side), not _DOUBTFUL.search(rest)) for side in rest.split("=")]
