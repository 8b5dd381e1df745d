"""What marks come from. results.json stores these types, so their fields are a format."""

import hashlib
from collections.abc import Sequence
from pathlib import PurePosixPath

from msgspec import Struct, json, structs

from srmquiz.course.inputs.register import folded
from srmquiz.errors import UserError
from srmquiz.quiz.model import Student
from srmquiz.scanning.readings import FieldReading
from srmquiz.sheets.codes import PageCode

BLANK = "(blank)"
"""Stands for no answer, where an empty cell would mean no decision."""

ACTIONS = (
    *("marks", "answer", "accept", "drop", "adjust", "excuse", "comment"),
    *("version", "student", "undo"),
)


class Submission(Struct, frozen=True, omit_defaults=True):
    """One row of a sheet, or one text file, as it was handed in."""

    file: str
    who: Student
    version: str
    quiz: str
    answers: dict[str, str]
    doubts: dict[str, str] = {}
    """For each part whose answer cannot be trusted to be that part's, the reason."""
    row: int = 0
    grading: int = 0
    """Which grading into a results folder brought it. A student's latest ones count."""
    page: int = 0
    """In a scanned file, where the sheet starts."""
    clippings: dict[str, bytes] = {}
    """Small JPEGs cut from a scan for a person to read: by part, and "student" for the name."""
    scans: tuple[str, ...] = ()
    """The labels of the scanned pages that it was joined from."""
    held: str = ""
    """Why a scanned page is filed under its label, and not under a student."""
    versions: dict[str, str] = {}
    """Where a platform drew each question on its own: the version of each, by its number.

    One that is missing from `answers` as well was not shown.
    """
    options: dict[str, str] = {}
    """For each typed part that a platform offered as options, the letter of the one chosen."""
    platform_score: str = ""
    """The share of full marks that the platform gave, exact, such as "3/4"."""

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.file).name

    @property
    def source(self) -> str:
        if self.page:
            return f"{self.file}, page {self.page}"
        return f"{self.file}, row {self.row}" if self.row else self.file

    @property
    def is_blank(self) -> bool:
        """An attempt that was submitted on a platform was sat, even with no answers."""
        return not (self.versions or any(self.answers.values()))


class ScannedPage(Struct, frozen=True, omit_defaults=True):
    """One page of an answer sheet, as it was read."""

    label: str
    """Its file's name and its page, unique in a results folder."""
    file: str
    page: int
    code: PageCode
    parts: dict[str, FieldReading]
    student: FieldReading | None = None
    assigned: str = ""
    """The student whose page the instructor says it is."""

    @property
    def check(self) -> str:
        """Stands for this scan of it, wherever the file lies."""
        return check_of(json.encode([self.code, self.parts, self.student]).decode())

    @property
    def is_vouched_for(self) -> bool:
        """Whether its owner is known from more than bubbles."""
        return bool(self.assigned or self.code.student)

    @property
    def is_blank(self) -> bool:
        return not any(each.value or each.doubt for each in self.parts.values())

    def labelled(self, label: str) -> "ScannedPage":
        return structs.replace(self, label=label)


class Override(Struct, frozen=True, omit_defaults=True):
    """One decision of the instructor's: a row of an overrides file."""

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
    comment: str = ""
    """For the student to read."""

    @property
    def whom(self) -> str:
        return self.student or f"version {self.version}"

    @property
    def subject(self) -> tuple[str, ...]:
        """A later decision on the same subject replaces an earlier one."""
        return self.whom, self.part, self.action, self.value if self.action == "accept" else ""

    @property
    def undone(self) -> str:
        """The one action that an `undo` is confined to, if its value names one."""
        return folded(self.value) if folded(self.value) in ACTIONS else ""

    @property
    def comment_alone(self) -> "Override":
        return structs.replace(self, action="comment", value="", check="", key="")

    def refuse(self, why: str) -> UserError:
        return UserError(f"{self.place}: {why}")


def check_of(answer: str) -> str:
    """Stands for an answer in a review file, where a spreadsheet may turn `1/3` into a date.

    >>> check_of("About  a dozen") == check_of("about a dozen") != check_of("a dozen")
    True
    """
    return "k" + hashlib.sha256(folded(answer).encode()).hexdigest()[:8]


def check_of_part(submissions: Sequence[Submission], part: str) -> str:
    """Stands for what was handed in. A scan may have no text, so its picture counts too."""
    texts = dict.fromkeys(each.answers.get(part, "").strip() for each in submissions)
    written = " / ".join(text or BLANK for text in texts) if any(texts) else ""
    pictures = b"".join(each.clippings.get(part, b"") for each in submissions)
    return check_of(written + (hashlib.sha256(pictures).hexdigest() if pictures else ""))


class Evidence(Struct, frozen=True, omit_defaults=True):
    """All that marks come from, besides the key. A results folder keeps it, to mark again."""

    roster: tuple[Student, ...] = ()
    submissions: tuple[Submission, ...] = ()
    decisions: tuple[Override, ...] = ()
    """In the order made: a later one prevails."""
    pages: tuple[ScannedPage, ...] = ()
