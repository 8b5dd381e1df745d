"""Reads a class list, and finds who on it a response comes from."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from srmquiz import limits
from srmquiz.classes.columns import People, role_of
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import read_table
from srmquiz.quiz.model import Student

_CANVAS_FILLER = ("points possible", "student, test", "test student")


def read_roster(path: Path) -> list[Student]:
    def score(header: list[str]) -> int:
        return People.of(header).identify_anyone * sum(role_of(cell) is not None for cell in header)

    table = read_table(path, score)
    if table is None:
        raise UserError(
            f"{path} has no column of students. Head one `student`, `id`, `email` or `name`."
        )
    people = People.of(table.header)
    rows: dict[str, int] = {}
    students = []
    for row in table.rows:
        student = people.student(row)
        if "canvas" in people.columns and (
            not student.name or student.name.lower() in _CANVAS_FILLER
        ):
            continue
        if len(row.cells) > len(table.header):
            raise UserError(
                f"Row {row.number} of {path} has more cells than the header. "
                'Put quotes round a name with a comma, as in "Lee, Ann".'
            )
        if not student.id:
            raise UserError(f"Row {row.number} of {path} names no student.")
        limits.at_most(
            len(student.id + student.name),
            limits.TITLE_CHARACTERS,
            f"characters in the name in row {row.number}",
        )
        if rows.setdefault(folded(student.id), row.number) != row.number:
            raise UserError(
                f"{excerpt(student.id)} is in {path} twice, in rows {rows[folded(student.id)]} and "
                f"{row.number}. Give each student an id of their own."
            )
        students.append(student)
    if not students:
        raise UserError(f"{path} lists no students.")
    return students


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _without_zeros(text: str) -> str:
    return text.lstrip("0") if text.isdigit() else ""


def _name(text: str) -> str:
    last, _, first = folded(text).partition(",")
    return re.sub(r"\W+", " ", f"{first} {last}").strip()


def _owner(known_id: str, rivals: list[Student]) -> Student:
    """Of several who might be one known student, only the one with that very id is."""
    if len(rivals) == 1:
        return rivals[0]
    for rival in rivals:
        if folded(rival.id) == folded(known_id):
            return rival
    raise UserError(
        f"{excerpt(rivals[0].id)} and {excerpt(rivals[1].id)} could both be the key's "
        f"{excerpt(known_id)}. In the roster, give that id to the one with the paper."
    )


class Register:
    """A match counts only if it is the only one, so that two students are never merged."""

    def __init__(self, students: Sequence[Student]) -> None:
        def index(spelling: Callable[[Student], str]) -> dict[str, list[Student]]:
            found: dict[str, list[Student]] = {}
            for student in students:
                found.setdefault(spelling(student), []).append(student)
            return {key: group for key, group in found.items() if key}

        self._by_id = index(lambda student: folded(student.id))
        self._by_number = index(lambda student: _without_zeros(student.id))
        self._by_email = index(lambda student: folded(student.email))
        self._by_name = index(lambda student: _name(student.name))

    def knows(self, roster: Sequence[Student]) -> list[Student | None]:
        """Who each student of another roster is on this one, if anyone."""
        found = list(map(self._likeliest, roster))
        claims: dict[str, list[Student]] = {}
        for listed, known in zip(roster, found, strict=True):
            if known:
                claims.setdefault(known.id, []).append(listed)
        owners = {known_id: _owner(known_id, rivals) for known_id, rivals in claims.items()}
        return [
            known if known and owners[known.id] == listed else None
            for listed, known in zip(roster, found, strict=True)
        ]

    def _likeliest(self, listed: Student) -> Student | None:
        """A shared name is enough only where one of the two lists has nothing else."""
        has_own_id = listed.id != listed.name
        known = self.find(Student(listed.id, "" if has_own_id else listed.name, listed.email))[0]
        namesakes = self._by_name.get(_name(listed.name), [])
        return known or next((each for each in namesakes if each.id == each.name), None)

    def find(self, who: Student) -> tuple[Student | None, str]:
        """The student, and what had to be overlooked to find them."""
        has_own_id = who.id not in (who.email, who.name)
        attempts: Iterable[tuple[list[Student] | None, str]] = (
            (self._by_id.get(folded(who.id)), ""),
            (self._by_number.get(_without_zeros(who.id)), "leading zeros"),
            (
                self._by_email.get(folded(who.email or who.id)),
                "the id" * bool(has_own_id and who.email),
            ),
            (self._by_id.get(folded(who.email)), ""),
            (self._by_name.get(_name(who.id)), ""),
            (self._by_id.get(folded(who.name)), ""),
            # A name does not outweigh an id that is not on the list.
            (None if has_own_id else self._by_name.get(_name(who.name)), "the email address"),
        )
        for group, overlooked in attempts:
            if group:
                return (group[0], overlooked) if len(group) == 1 else (None, "")
        return None, ""
