"""Reads a class list."""

from pathlib import Path

from srmquiz import limits
from srmquiz.course.headings import People, role_of
from srmquiz.course.register import folded
from srmquiz.course.roster_contents import table_by_contents, with_contents
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import Row, Table, is_summary, read_table
from srmquiz.quiz.model import Student

_POINTS_POSSIBLE = "points possible"
_CANVAS_FILLER = (_POINTS_POSSIBLE, "student, test", "test student")


def read_roster(path: Path) -> list[Student]:
    def score(header: list[str]) -> int:
        return People.of(header).identify_anyone * sum(role_of(cell) is not None for cell in header)

    table = read_table(path, score) or table_by_contents(path) or Table([], [])
    from_canvas = any(folded(row[0]) == _POINTS_POSSIBLE for row in table.rows)
    people = with_contents(People.of(table.header, from_canvas), table)
    if not people.identify_anyone:
        raise UserError(
            f"{path} has no column of students. Head one `student`, `id`, `email` or `name`."
        )
    rows: dict[str, int] = {}
    students = []
    for row in table.rows:
        student = people.student(row)
        if "canvas" in people.columns and (
            not student.id or folded(student.name) in _CANVAS_FILLER
        ):
            continue
        if _sums_up(student, row):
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


def _sums_up(student: Student, row: Row) -> bool:
    """A row such as Moodle's "Overall average" has that and nothing else to say who it is."""
    details = {student.id, student.name, student.email} - {""}
    return all(map(is_summary, details)) and any(map(is_summary, row.cells))
