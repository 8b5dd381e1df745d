"""Reads and writes results.json: a class's marks, and all that is needed to mark it again."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from srmquiz import limits
from srmquiz.course.inputs.evidence import Evidence
from srmquiz.course.marking.results import Results, Script
from srmquiz.course.outputs.habits import could_show
from srmquiz.errors import UserError
from srmquiz.files.text import read_bytes
from srmquiz.quiz.model import USUAL_WORDS, PaperSize, Quiz, Student, Words

FORMAT = 1
NAME = "results.json"
Marks = Annotated[str, Meta(pattern=r"^[0-9]+(/[1-9][0-9]*)?$", max_length=limits.VALUE_DIGITS)]
"""Exact, such as "17/2"."""
Change = Annotated[str, Meta(pattern=r"^-?[0-9]+(/[1-9][0-9]*)?$", max_length=limits.VALUE_DIGITS)]


class PartRecord(Struct, frozen=True, omit_defaults=True):
    id: str
    version: str
    topic: str
    given: str
    status: str
    marks: Marks
    out_of: Marks
    mistakes: tuple[str, ...]
    cause: str
    ambiguous: bool = False
    """Whether more than one mistake would explain it, so that none is certain."""
    could_show: tuple[str, ...] = ()
    """The mistakes that would have been named first, had the student made them."""


class StudentRecord(Struct, frozen=True, omit_defaults=True):
    student: Student
    on_roster: bool
    version: str | None
    status: str
    score: Marks | None
    out_of: Marks
    parts: tuple[PartRecord, ...]
    feedback: str
    """The name of the student's sheet in feedback/, if there is one that shows these marks."""
    adjustment: Change = "0"
    """Counted in `score`."""
    excused: bool = False
    comments: dict[str, str] = {}
    doubted_version: bool = False
    """On the wrong version, marks show no real mistake."""
    held: bool = False
    """Whether it is a scanned page that is nobody's yet."""


class Record(Struct, frozen=True, omit_defaults=True):
    format: int
    quiz: str
    fingerprint: str
    """Tells apart two quizzes that have one code."""
    versions: int
    title: str
    mistakes: dict[str, str]
    students: tuple[StudentRecord, ...]
    evidence: Evidence
    words: Words = USUAL_WORDS
    paper: PaperSize = "letter"


class _Stamp(Struct):
    format: int


def record_of(results: Results, sheets: Mapping[str, str]) -> Record:
    """`sheets` names each student's feedback sheet, by their id."""
    quiz = results.quiz
    return Record(
        FORMAT,
        quiz.quiz,
        _fingerprint(quiz),
        len(quiz.versions),
        quiz.title,
        quiz.mistakes,
        tuple(student_record(each, sheets.get(each.student.id, "")) for each in results.scripts),
        results.evidence,
        quiz.words,
        quiz.paper,
    )


def student_record(script: Script, sheet: str) -> StudentRecord:
    parts = [
        PartRecord(
            id=part.id,
            version=script.version_of(part.id),
            topic=question.topic,
            given=mark.given,
            status=mark.status,
            marks=str(mark.marks),
            out_of="0" if part.id in script.dropped else str(part.worth),
            mistakes=mark.mistakes,
            cause=mark.cause,
            ambiguous=mark.ambiguous,
            could_show=could_show(part),
        )
        for question, part, mark in script.by_part.values()
    ]
    return StudentRecord(
        student=script.student,
        on_roster=script.on_roster,
        version=script.version_id or None,
        status=script.status,
        score=None if script.score is None else str(script.score),
        out_of=str(script.out_of),
        parts=tuple(parts),
        feedback=sheet,
        adjustment=str(script.adjustment),
        excused=script.excused,
        comments=script.comments,
        doubted_version=bool(script.version_doubt),
        held=bool(script.held),
    )


def encode_record(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read_record(path: Path) -> Record:
    data = read_bytes(path, limits.KEY_BYTES)
    try:
        if (found := msgspec.json.decode(data, type=_Stamp).format) != FORMAT:
            raise UserError(
                f"{path} has format {found}; this srmquiz reads format {FORMAT}. Upgrade it."
            )
        return msgspec.json.decode(data, type=Record)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(
            f"{path} is damaged or was not written by `grade --out`: {error}. "
            "Restore it from a copy, or choose another --out."
        ) from None


def record_in(folder: Path, quiz: Quiz) -> Record | None:
    """What a folder holds already, which must be for this quiz."""
    if not (folder / NAME).exists():
        return None
    record = read_record(folder / NAME)
    if (record.quiz, record.fingerprint) != (quiz.quiz, _fingerprint(quiz)):
        raise UserError(
            f"{folder} holds the results of another quiz ({record.quiz}), and this key is for "
            f"quiz {quiz.quiz}. Give each quiz its own --out."
        )
    if record.versions > len(quiz.versions):
        raise UserError(
            f"{folder} was graded with a key of {record.versions} versions, and this copy has "
            f"{len(quiz.versions)}. Use the key that was extended."
        )
    return record


def _fingerprint(quiz: Quiz) -> str:
    """From the first version alone, which --extend leaves as it is."""
    asked = [
        (question.stem, [(part.id, part.answer) for part in question.parts])
        for question in quiz.versions[0].questions
    ]
    return hashlib.sha256(msgspec.json.encode(asked)).hexdigest()[:16]
