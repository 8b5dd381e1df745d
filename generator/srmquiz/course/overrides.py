"""Reads an overrides file: the instructor's decisions, a row each."""

import hashlib
from pathlib import Path

from msgspec import Struct

from srmquiz.course.columns import part_named
from srmquiz.course.register import folded
from srmquiz.errors import UserError, unknown
from srmquiz.files.tables import read_table

COLUMNS = ("student", "version", "part", "action", "value")
ACTIONS = ("marks", "accept", "drop", "version", "undo")
_NEED_NO_VALUE = ("drop", "undo")


class Override(Struct, frozen=True, omit_defaults=True):
    """results.json stores these."""

    place: str
    student: str
    version: str
    part: str
    action: str
    value: str
    quiz: str = ""
    check: str = ""
    """The `check_of` the answer that it was made on, if it is tied to one."""
    key: str = ""
    """In a review file with no quiz code, the only sign of which quiz the row is for."""

    def refuse(self, why: str) -> UserError:
        return UserError(f"{self.place}: {why}")


def check_of(answer: str) -> str:
    """Stands for an answer in a review file, where a spreadsheet may turn `1/3` into a date.

    >>> check_of("About  a dozen") == check_of("about a dozen") != check_of("a dozen")
    True
    """
    return "k" + hashlib.sha256(folded(answer).encode()).hexdigest()[:8]


def read_overrides(path: Path) -> list[Override]:
    """A row whose value is still empty is a review not yet decided."""
    table = read_table(path, lambda header: len({folded(cell) for cell in header} & {*COLUMNS}))
    header = [folded(cell) for cell in table.header] if table else []
    if table is None or not {"part", "action"} <= set(header):
        raise UserError(f"{path} needs the columns {', '.join(COLUMNS)}.")
    overrides = []
    for row in table.rows:
        student, version, part, action, value, quiz, given, check, key = (
            row[header.index(name)] if name in header else ""
            for name in (*COLUMNS, "quiz", "given", "check", "key")
        )
        place, action = f"{path}, row {row.number}", folded(action)
        if len(row.cells) > len(header):
            raise UserError(f"{place} has more cells than the header. Put quotes round a comma.")
        if action not in ACTIONS and (action or value):
            raise UserError(f"{place}: {unknown('action', action, ACTIONS)}")
        if value or action in _NEED_NO_VALUE:
            overrides.append(
                Override(
                    place,
                    student,
                    version,
                    part_named(part) or part,
                    action,
                    value,
                    quiz.upper(),
                    check=check.lower() or (check_of(given) if given else ""),
                    key="" if quiz else key,
                )
            )
    return overrides
