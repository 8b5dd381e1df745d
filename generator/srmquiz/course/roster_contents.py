"""Recognises a roster's columns by what they hold, where the headings are not ones we know."""

import re
from pathlib import Path

from srmquiz.course.headings import People
from srmquiz.errors import UserError
from srmquiz.files.tables import Row, Table, read_grids

_EMAIL = re.compile(r"[^\s@,;]+@[^\s@,;]+\.\w+")
_STUDENT_NUMBER = re.compile(r"[A-Za-z]{0,2}\d{5,12}")
_NAME = re.compile(r"[^\d@_]+")
_SOMEONE_ELSES = re.compile(r"parent|guardian|advis|tutor|teacher|instructor|phone", re.IGNORECASE)


def table_by_contents(path: Path) -> Table | None:
    """The students start at the first row with an email address or a student number."""

    def identifies(row: Row) -> bool:
        return any(_EMAIL.fullmatch(cell) or _STUDENT_NUMBER.fullmatch(cell) for cell in row.cells)

    grid = max(read_grids(path), key=lambda grid: sum(map(identifies, grid.rows)))
    start = next((at for at, row in enumerate(grid.rows) if identifies(row)), None)
    if start is None:
        return None
    if grid.fault:
        raise UserError(f"Cannot read {path}: {grid.fault}")
    first = grid.rows[start].cells
    above = grid.rows[start - 1].cells if start else []
    header = above if len(above) >= len(first) else [""] * len(first)
    return Table(header, [row for row in grid.rows[start:] if row.cells != header])


def with_contents(people: People, table: Table) -> People:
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
