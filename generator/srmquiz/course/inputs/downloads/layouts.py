"""Where things stand in each download. Headings are translated, so mostly their shape tells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from srmquiz.course.inputs.downloads.attempts import Attempt, Reply, decimal_in
from srmquiz.course.inputs.headings import People, part_named
from srmquiz.errors import UserError
from srmquiz.files.tables import Row, is_summary

NOTHING = "-"
"""Moodle's empty cell."""
_NUMBERED = re.compile(r"(?P<word>\D{1,40}?) ?(?P<number>\d{1,4})")
_GRADE = re.compile(r"[^\W\d]\D{0,40}/ ?\d{1,9}([.,]\d{1,9})?")
_RESPONSE = re.compile(
    "response|antwort|réponse|respuesta|resposta|risposta|antwoord|svar|vastaus|odpowiedź|ответ"
)
_CANVAS_QUESTION = re.compile(r"(?P<number>\d{1,20}):(?P<text>.*)", re.DOTALL)
_CANVAS_TOTALS = 3
"""n correct, n incorrect and score."""


@dataclass(frozen=True)
class MoodleLayout:
    """Results > Responses."""

    header: list[str]
    questions: dict[int, list[int]]
    """By number, the columns of whichever were ticked: question text, response, right answer."""
    grade: int | None

    @classmethod
    def of(cls, header: list[str]) -> "MoodleLayout | None":
        grade = next((at for at, cell in enumerate(header) if _GRADE.fullmatch(cell)), None)
        has_times = bool({"Completed", "Started on"} & set(header))
        if grade is None and not has_times:
            return None
        questions: dict[int, list[int]] = {}
        for at, cell in enumerate(header):
            if at > (grade or 0) and (numbered := _NUMBERED.fullmatch(cell)):
                questions.setdefault(int(numbered["number"]), []).append(at)
        # Headings such as Q1 are an ordinary sheet's, unless all else is Moodle's.
        names_parts = all(part_named(header[at]) for group in questions.values() for at in group)
        is_sheet = names_parts and not (grade and has_times)
        is_regular = 1 in questions and len(set(map(len, questions.values()))) == 1
        return cls(header, questions, grade) if is_regular and not is_sheet else None

    def attempts(self, rows: Sequence[Row]) -> list[Attempt]:
        columns = {number: self._roles(group) for number, group in self.questions.items()}
        end = self.grade or min(map(min, self.questions.values()))
        people, completed = self._people(rows, end), end - 2
        out_of = decimal_in(self.header[end].rpartition("/")[2].strip())

        def reply(row: Row, number: int) -> Reply:
            text, response, right = ("" if at is None else row[at] for at in columns[number])
            return Reply(number, text, response, right)

        return [
            Attempt(
                row.number,
                who,
                [reply(row, number) for number in columns],
                decimal_in(row[end]),
                out_of,
                is_finished=row[completed] != NOTHING,
            )
            for row in rows
            if (who := people.student(row)).id and not is_summary(who.id)
        ]

    def _roles(self, group: list[int]) -> Sequence[int | None]:
        """They keep their order. With fewer than three, only its heading tells the response."""
        if len(group) == 3:
            return group
        for at in group:
            if _RESPONSE.fullmatch(self.header[at].casefold().rstrip("0123456789 ")):
                return (
                    at - 1 if at - 1 in group else None,
                    at,
                    at + 1 if at + 1 in group else None,
                )
        raise UserError(
            "Cannot tell which columns hold the responses. In Moodle's Responses report tick "
            '"question text", "response" and "right answer", and download it again.'
        )

    def _people(self, rows: Sequence[Row], end: int) -> People:
        """The two names come first, under whatever headings."""
        columns = dict(People.of(self.header[:end]).columns)
        if not ("first" in columns and "last" in columns):
            first = int(columns.get("first") != [0] and columns.get("last") != [1])
            columns |= {"name": [], "first": [first], "last": [1 - first]}
        addresses = [at for at in range(2, end) if any("@" in row[at] for row in rows)]
        return People({"email": addresses[-1:]} | columns)


@dataclass(frozen=True)
class CanvasLayout:
    """A classic quiz's Student Analysis: two columns for each variant that anyone drew."""

    header: list[str]
    questions: dict[int, re.Match[str]]

    @classmethod
    def of(cls, header: list[str]) -> "CanvasLayout | None":
        found = {
            at: match for at, cell in enumerate(header) if (match := _CANVAS_QUESTION.match(cell))
        }
        paired = range(min(found, default=0), len(header) - _CANVAS_TOTALS, 2)
        if not found or list(found) != list(paired):
            return None
        has_points = all(decimal_in(header[at + 1] or "0") is not None for at in found)
        return cls(header, found) if has_points else None

    def attempts(self, rows: Sequence[Row]) -> list[Attempt]:
        people = People.of(self.header[: min(self.questions)], from_canvas=True)
        if not people.identify_anyone:
            raise UserError("It names no students. Head its first two columns `name` and `id`.")
        attempts = (self._attempt(row, people) for row in rows)
        return [each for each in attempts if not is_summary(each.who.id)]

    def _attempt(self, row: Row, people: People) -> Attempt:
        replies = [
            Reply(
                int(heading["number"]),
                heading["text"],
                row[at],
                points=decimal_in(row[at + 1]) or Fraction(0),
                possible=decimal_in(self.header[at + 1]) or Fraction(0),
            )
            for at, heading in self.questions.items()
            if row[at] or row[at + 1]
        ]
        out_of = sum((reply.possible for reply in replies), Fraction(0))
        score = decimal_in(row[len(self.header) - 1])
        return Attempt(row.number, people.student(row), replies, score, out_of)


Layout: TypeAlias = MoodleLayout | CanvasLayout


def layout_of(header: list[str]) -> Layout | None:
    return MoodleLayout.of(header) or CanvasLayout.of(header)
