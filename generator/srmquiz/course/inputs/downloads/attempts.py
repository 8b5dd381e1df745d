"""An attempt as a platform reports it, and which of a student's attempts counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from srmquiz.errors import excerpt
from srmquiz.quiz.model import Student

_DECIMAL = re.compile(r"-?\d{1,20}([.,]\d{1,20})?")


@dataclass(frozen=True)
class Reply:
    """One question that a student was shown."""

    column: int
    """Moodle's number for the question, or Canvas's."""
    question_text: str
    response: str
    right_answer: str = ""
    points: Fraction = Fraction(0)
    possible: Fraction = Fraction(0)
    """Moodle gives no points by question."""


@dataclass(frozen=True)
class Attempt:
    row: int
    who: Student
    replies: list[Reply]
    score: Fraction | None
    out_of: Fraction | None
    is_finished: bool = True

    def share_without(self, others: Sequence[Reply]) -> str:
        """Of full marks, apart from some questions. Empty if the download does not tell."""
        if self.score is None or not self.out_of or not all(each.possible for each in others):
            return ""
        out_of = self.out_of - sum(each.possible for each in others)
        return str((self.score - sum(each.points for each in others)) / out_of) if out_of else ""


def decimal_in(cell: str) -> Fraction | None:
    """
    >>> [decimal_in(cell) for cell in ("7,50", "Not yet graded")]
    [Fraction(15, 2), None]
    """
    return Fraction(cell.replace(",", ".")) if _DECIMAL.fullmatch(cell) else None


def counting(attempts: Sequence[Attempt]) -> tuple[list[Attempt], list[str]]:
    """Each student's best finished attempt, and a line for each one passed over.

    Both platforms keep the best unless told otherwise, and it needs no date read in any language.
    """

    def owner(attempt: Attempt) -> Student | int:
        # Two rows that share only a name may be two students'.
        return attempt.row if attempt.who.id == attempt.who.name else attempt.who

    best: dict[Student | int, Attempt] = {}
    for each in attempts:
        rival = best.get(owner(each))
        if each.is_finished and (not rival or (each.score or 0) > (rival.score or 0)):
            best[owner(each)] = each
    passed_over = []
    for each in attempts:
        which = f"The attempt of {excerpt(each.who.name or each.who.id)} in row {each.row}"
        if not each.is_finished:
            passed_over.append(f"{which} was never submitted, and was not marked.")
        elif (kept := best[owner(each)]) is not each:
            passed_over.append(
                f"{which} was not marked: their best on the site, in row {kept.row}, counts."
            )
    return list(best.values()), passed_over
