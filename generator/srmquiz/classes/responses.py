"""Reads what a class handed in: a sheet, one student's text file, or a folder of such files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from srmquiz import limits
from srmquiz.classes.columns import ColumnMap, People, role_of
from srmquiz.classes.text_answers import TextAnswers
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import Row, Table, read_table
from srmquiz.files.text import read_text
from srmquiz.quiz.model import QUIZ_CODE, Student

_SUMMARY = re.compile(r"(?:class |grand )?(?:totals?|sum|average|mean|median):?", re.IGNORECASE)
_LONGEST_FILE = 2_000


@dataclass(frozen=True)
class Submission:
    source: str
    """Where it is, such as "row 7"."""
    who: Student
    version: str
    quiz: str
    answers: dict[str, str]
    doubts: dict[str, str] = field(default_factory=dict)
    """For each part whose answer cannot be trusted to be that part's, the reason."""


@dataclass(frozen=True)
class Responses:
    submissions: list[Submission]
    unread: list[str] = field(default_factory=list)
    """What was passed over, for the instructor to hear about."""


def read_responses(path: Path, ids: Sequence[str], columns: ColumnMap) -> Responses:
    if path.is_dir():
        return _from_folder(path, ids)

    def score(header: list[str]) -> int:
        parts = {columns.part_of(cell) for cell in header} - {None}
        named = sum(role_of(cell) is not None for cell in header)
        return (named + len(parts)) * People.of(header).identify_anyone * bool(parts or named > 2)

    if table := read_table(path, score):
        try:
            return _from_table(table, ids, columns)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
    single = None if path.suffix.lower() in (".csv", ".tsv", ".xlsx") else _from_text(path, ids)
    if single is None:
        raise UserError(
            f"Found no answers in {path}. A sheet needs a `student` column and one for each part "
            f"({', '.join(ids[:3])}, ...); a text file needs lines such as `{ids[0]}. C`."
        )
    return single


def _from_table(table: Table, ids: Sequence[str], columns: ColumnMap) -> Responses:
    people, answers = People.of(table.header), columns.answer_columns(table.header, ids)
    submissions = [_from_row(row, len(table.header), people, answers) for row in table.rows]
    unread = [
        f"The column {excerpt(cell)} is no part of this quiz, and was not marked."
        for index, cell in enumerate(table.header)
        if columns.part_of(cell)
        and index not in answers.values()
        and any(r[index] for r in table.rows)
    ]
    kept = []
    for each in submissions:
        if _SUMMARY.fullmatch(each.who.id) and not (each.version or each.quiz):
            unread.append(
                f"{excerpt(each.who.id)} in {each.source} is no student, and was not marked."
            )
        elif each.who.id or any(each.answers.values()):
            kept.append(each)
    return Responses(kept, unread)


def _from_row(row: Row, width: int, people: People, columns: dict[str, int]) -> Submission:
    answers = {part: row[column] for part, column in columns.items()}
    source, who = f"row {row.number}", people.student(row)
    if len(row.cells) > width:
        cause = f"{source} has more cells than the header, perhaps from an unquoted comma"
        # Cells after the stray comma have shifted, so a code there is no evidence of another quiz.
        quiz = people.cell(row, "quiz")
        quiz = quiz if re.fullmatch(QUIZ_CODE, quiz) else ""
        return Submission(
            source, who, people.cell(row, "version"), quiz, answers, dict.fromkeys(answers, cause)
        )
    if people.cell(row, "status").casefold() == "missing" and not any(
        a.strip("-") for a in answers.values()
    ):
        answers = dict.fromkeys(answers, "")
    doubts = {
        part: "the scanner could not read it" for part, text in answers.items() if text == "--"
    }
    return Submission(
        source, who, people.cell(row, "version"), people.cell(row, "quiz"), answers, doubts
    )


def _from_folder(folder: Path, ids: Sequence[str]) -> Responses:
    paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    limits.at_most(len(paths), limits.TABLE_ROWS, f"files in {folder}")
    found = Responses([])
    for path in paths:
        try:
            single = _from_text(path, ids)
        except UserError as error:
            found.unread.append(f"{error} It was not marked.")
            continue
        if single is None:
            found.unread.append(
                f"{path.name} has no line such as `{ids[0]}. C`, and was not marked."
            )
        else:
            found.submissions.extend(single.submissions)
            found.unread.extend(single.unread)
    if not found.submissions:
        raise UserError(f"No file in {folder} has answers on lines such as `{ids[0]}. C`.")
    return found


def _from_text(path: Path, ids: Sequence[str]) -> Responses | None:
    lines = [line.strip() for line in read_text(path).split("\n") if line.strip()]
    limits.at_most(len(lines), _LONGEST_FILE, f"lines in {path}")
    text = TextAnswers(lines, ids)
    if not text.answers:
        return None
    people, row = People.of(list(text.details)), Row(0, list(text.details.values()))
    who = people.student(row)
    who = who if who.id else Student(path.stem)
    version, quiz = people.cell(row, "version"), people.cell(row, "quiz")
    return Responses(
        [Submission(path.name, who, version, quiz, text.answers, text.doubts)],
        [
            f"{path.name}: the line {excerpt(line)} answers no part, and was not marked."
            for line in text.stray
        ],
    )
