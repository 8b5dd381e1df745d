"""Reads what a class handed in: sheets, downloads, text files, scans, and folders of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from srmquiz import limits
from srmquiz.course.inputs.downloads.layouts import layout_of
from srmquiz.course.inputs.evidence import Submission
from srmquiz.course.inputs.headings import ColumnMap, People, read_column_map, role_of
from srmquiz.course.inputs.register import folded
from srmquiz.course.inputs.text_answers import TextAnswers
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import Row, Table, is_summary, read_table
from srmquiz.files.text import read_text
from srmquiz.parallel import Tracker, unseen
from srmquiz.quiz.model import QUIZ_CODE, Quiz, Student
from srmquiz.scanning.readings import PageReading
from srmquiz.scanning.scans import is_scan, read_scans
from srmquiz.sheets.key import SheetKey

_MOODLE_SCORE = re.compile(
    r"""
    \D{0,12} \d+     # "Q. 1", in any language
    \ ?/ \d+[.,]\d+  # " /1.00", what the question is out of
    """,
    re.VERBOSE,
)
_LONGEST_FILE = 2_000


@dataclass(frozen=True)
class Responses:
    submissions: list[Submission]
    unread: list[str] = field(default_factory=list)
    """What was passed over, for the instructor to hear about."""
    readings: list[PageReading] = field(default_factory=list)


def read_responses(
    paths: Sequence[Path],
    quiz: Quiz,
    pairs: Sequence[str] = (),
    in_order: bool = False,
    workers: int = 1,
    track: Tracker = unseen,
) -> Responses:
    """A file that cannot be graded is reported. It is an error only if nothing else can be."""
    ids = [part.id for part in quiz.versions[0].parts]
    columns, files = read_column_map(pairs, in_order, ids), _files_in(paths)
    found, refusals = Responses([]), []
    if scans := [path for path in files if is_scan(path)]:
        found.readings.extend(read_scans(scans, SheetKey.of(quiz), workers, track))
    for path in (path for path in files if path not in scans):
        try:
            read = _from_file(path, quiz, ids, columns)
        except UserError as error:
            refusals.append(str(error))
            continue
        found.unread.extend(f"{path}: {line}" if files[1:] else line for line in read.unread)
        strays: dict[str, list[Submission]] = {}
        for each in read.submissions:
            if folded(each.quiz).removeprefix("quiz ") in ("", folded(quiz.quiz)):
                found.submissions.append(each)
            else:
                strays.setdefault(each.quiz, []).append(each)
        refusals += [_for_another_quiz(group, quiz) for group in strays.values()]
    if refusals and not scans and all(each.is_blank for each in found.submissions):
        others = f" Nothing else could be graded either ({len(files)} files)." if files[1:] else ""
        raise UserError(refusals[0] + others)
    found.unread.extend(f"Not marked: {refusal}" for refusal in refusals)
    return found


def _files_in(paths: Sequence[Path]) -> list[Path]:
    """Each file once, however often it is named."""
    files: dict[Path, Path] = {}
    for path in paths:
        inside = sorted(path.glob("[!.~]*")) if path.is_dir() else [path]
        limits.at_most(len(inside), limits.TABLE_ROWS, f"files in {path}")
        for file in inside:
            files.setdefault(file.resolve(), file)
    if paths and not files:
        raise UserError(f"There are no files in {paths[0]}. Name the folder that has the answers.")
    return list(files.values())


def _for_another_quiz(group: list[Submission], quiz: Quiz) -> str:
    place = f"{group[0].source} and {len(group) - 1} more" if group[1:] else group[0].source
    return (
        f"The responses ({place}) are for quiz {excerpt(group[0].quiz)}, but this key is for quiz "
        f"{quiz.quiz}. Use the key that has their code, or correct the code."
    )


def _from_file(path: Path, quiz: Quiz, ids: Sequence[str], columns: ColumnMap) -> Responses:
    def score(header: list[str]) -> int:
        if layout_of(header):
            return len(header)
        parts = {columns.part_of(cell) for cell in header} - {None}
        named = sum(role_of(cell) is not None for cell in header)
        is_header = People.of(header).identify_anyone and (parts or named > 2)
        return named + len(parts) if is_header else 0

    if table := read_table(path, score):
        try:
            _refuse_scores(table.header)
            is_mapped = any(cell.casefold() in columns.pairs for cell in table.header)
            if not is_mapped and (layout := layout_of(table.header)):
                # It loads the banks' writers, which no other kind of file needs.
                from srmquiz.course.inputs.downloads.reading import read_download

                return Responses(*read_download(path, layout, table.rows, quiz))
            return _from_table(path, table, ids, columns)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx") and (text := _from_text(path, ids)):
        return text
    raise UserError(
        f"Found no answers in {path}. A sheet needs a `student` column and one for each part "
        f"({', '.join(ids[:3])}, ...); a text file needs lines such as `{ids[0]}. C`."
    )


def _refuse_scores(header: list[str]) -> None:
    if heading := next(filter(_MOODLE_SCORE.fullmatch, header), None):
        raise UserError(
            f"The column {excerpt(heading)} holds scores, not answers: this is Moodle's Grades "
            'report. Download Results > Responses instead, with "question text" ticked.'
        )
    if {"score", "out_of", "status"} <= set(header):
        raise UserError(
            "It holds the scores that `grade` wrote, not answers. "
            "Give a sheet of what the students answered."
        )


def _from_table(path: Path, table: Table, ids: Sequence[str], columns: ColumnMap) -> Responses:
    people, answers = People.of(table.header), columns.answer_columns(table.header, ids)
    unread = [
        f"The column {excerpt(cell)} is no part of this quiz, and was not marked."
        for index, cell in enumerate(table.header)
        if columns.part_of(cell)
        and index not in answers.values()
        and any(r[index] for r in table.rows)
    ]
    kept = []
    for row in table.rows:
        each = _from_row(path, row, len(table.header), people, answers)
        if is_summary(each.who.id) and not (each.version or each.quiz):
            unread.append(
                f"{excerpt(each.who.id)} in row {row.number} is no student, and was not marked."
            )
        elif each.who.id or not each.is_blank:
            kept.append(each)
    return Responses(kept, unread)


def _from_row(
    path: Path, row: Row, width: int, people: People, columns: dict[str, int]
) -> Submission:
    answers = {part: row[column] for part, column in columns.items()}
    version, quiz = people.cell(row, "version"), people.cell(row, "quiz")
    is_missing = people.cell(row, "status").casefold() == "missing"
    if is_missing and not any(answer.strip("-") for answer in answers.values()):
        answers = dict.fromkeys(answers, "")
    doubts = {
        part: "the scanner could not read it" for part, text in answers.items() if text == "--"
    }
    if len(row.cells) > width:
        cause = f"row {row.number} has more cells than the header, perhaps from an unquoted comma"
        doubts = dict.fromkeys(answers, cause)
        # Cells after the stray comma have shifted, so a code there is no evidence of another quiz.
        quiz = quiz if re.fullmatch(QUIZ_CODE, quiz) else ""
    who = people.student(row)
    return Submission(path.as_posix(), who, version, quiz, answers, doubts, row.number)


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
        [Submission(path.as_posix(), who, version, quiz, text.answers, text.doubts)],
        [f"The line {excerpt(line)} answers no part, and was not marked." for line in text.stray],
    )
