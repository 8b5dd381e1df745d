"""Reads a class list."""

import re
from pathlib import Path

from srmquiz import limits
from srmquiz.course.inputs.headings import People, role_of
from srmquiz.course.inputs.register import folded
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import Row, Table, is_summary, read_grids, read_table
from srmquiz.quiz.model import Student

_POINTS_POSSIBLE = "points possible"
_CANVAS_FILLER = (_POINTS_POSSIBLE, "student, test", "test student")
_EMAIL = re.compile(r"[^\s@,;]+@[^\s@,;]+\.\w+")
_STUDENT_NUMBER = re.compile(r"[A-Za-z]{0,2}\d{5,12}")
_NAME = re.compile(r"[^\d@_]+")
_SOMEONE_ELSES = re.compile(r"parent|guardian|advis|tutor|teacher|instructor|phone", re.IGNORECASE)


def read_roster(path: Path) -> list[Student]:
    def score(header: list[str]) -> int:
        known = [cell for cell in header if role_of(cell)]
        return len(known) if People.of(header).identify_anyone else 0

    table = read_table(path, score) or _table_by_contents(path)
    from_canvas = any(folded(row[0]) == _POINTS_POSSIBLE for row in table.rows)
    people = _with_contents(People.of(table.header, from_canvas), table)
    if not people.identify_anyone:
        raise UserError(
            f"{path} has no column of students. Head one `student`, `id`, `email` or `name`."
        )
    rows: dict[str, int] = {}
    students = []
    for row in table.rows:
        student = people.student(row)
        is_filler = not student.id or folded(student.name) in _CANVAS_FILLER
        if ("canvas" in people.columns and is_filler) or _sums_up(student, row):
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


def _table_by_contents(path: Path) -> Table:
    """The students start at the first row with an email address or a student number."""

    def identifies(row: Row) -> bool:
        return any(_EMAIL.fullmatch(cell) or _STUDENT_NUMBER.fullmatch(cell) for cell in row.cells)

    grid = max(read_grids(path), key=lambda grid: sum(map(identifies, grid.rows)))
    start = next((at for at, row in enumerate(grid.rows) if identifies(row)), None)
    if start is None:
        return Table([], [])
    first = grid.rows[start].cells
    above = grid.rows[start - 1].cells if start else []
    header = above if len(above) >= len(first) else [""] * len(first)
    return Table(header, grid.rows_from(start, header))


def _with_contents(people: People, table: Table) -> People:
    """Columns under headings that we do not know are recognised by what they hold."""
    known = {index for indexes in people.columns.values() for index in indexes}

    def holding(pattern: re.Pattern[str]) -> list[int]:
        """Columns of such values, which differ from student to student as a group's do not."""
        found = []
        for index, heading in enumerate(table.header):
            cells = [row[index] for row in table.rows if row[index]]
            varied = 2 * len(set(cells)) > len(table.rows)
            free = index not in known and not _SOMEONE_ELSES.search(heading)
            if free and varied and all(map(pattern.fullmatch, cells)):
                found.append(index)
        return found

    columns = dict(people.columns)
    columns["email"] = columns.get("email") or holding(_EMAIL)[:1]
    if not people.identify_anyone:
        numbers = holding(_STUDENT_NUMBER)
        # Beside an email, a number under an unknown heading is not trusted in a gradebook.
        columns["other id" if columns["email"] or len(numbers) > 1 else "id"] = numbers
        names = holding(_NAME)
        columns["first"] = names[:1]
        columns["last"] = [index for index in names[1:2] if index == names[0] + 1]
    return People(columns)
