"""A class's marks, as data and as JSON."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from msgspec import Struct

from srmquiz.course.overrides import Override
from srmquiz.course.responses import Submission
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import rounded
from srmquiz.grading.marking import Mark
from srmquiz.quiz.model import Quiz, Student, Version
from srmquiz.render.markdown import plain

ProblemKind: TypeAlias = Literal[
    "duplicate", "version", "unknown-student", "matched", "absent", "unread"
]


class Evidence(Struct, frozen=True):
    """All that marks come from, besides the key. A results folder keeps it, to mark again."""

    roster: tuple[Student, ...] = ()
    submissions: tuple[Submission, ...] = ()
    decisions: tuple[Override, ...] = ()
    """In the order made: a later one prevails."""


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    student: str
    message: str


@dataclass(frozen=True)
class Script:
    """One student's result. It has no marks if they were absent or their version is unknown."""

    student: Student
    version: Version | None
    out_of: Fraction
    marks: list[Mark]
    absent: bool = False
    on_roster: bool = True
    dropped: frozenset[str] = frozenset()
    written_version: str = ""
    """What the student gave as their version."""
    version_doubt: str = ""
    """Why the version needs the instructor's word."""

    @cached_property
    def score(self) -> Fraction | None:
        return sum((mark.marks for mark in self.marks), Fraction(0)) if self.marks else None

    @property
    def provisional(self) -> bool:
        return bool(self.version_doubt) or any(mark.status == "review" for mark in self.marks)

    @property
    def is_on_known_version(self) -> bool:
        """Whether its marks can be diagnosed: on the wrong version they show no real mistake."""
        return bool(self.marks) and not self.version_doubt

    @property
    def status(self) -> Literal["absent", "provisional", "final"]:
        return "absent" if self.absent else "provisional" if self.provisional else "final"

    @property
    def final_score(self) -> Fraction | None:
        return None if self.provisional else self.score


@dataclass(frozen=True)
class Results:
    quiz: Quiz
    scripts: list[Script]
    problems: list[Problem]
    warnings: list[str]
    evidence: Evidence

    def as_json(self) -> Stored:
        explanations: dict[str, str] = {}

        def part(mark: Mark, version: Version | None) -> Stored:
            if mark.diagnosis not in explanations:
                explanations[mark.diagnosis] = plain(mark.diagnosis)
            return {
                "id": mark.id,
                "version": version and version.id,
                "given": mark.given,
                "status": mark.status,
                "marks": _number(mark.marks),
                "mistakes": list(mark.mistakes),
                "diagnosis": explanations[mark.diagnosis],
                "cause": mark.cause,
            }

        students = [
            {
                "id": script.student.id,
                "name": script.student.name,
                "version": script.version and script.version.id,
                "score": None if script.score is None else _number(script.score),
                "out_of": _number(script.out_of),
                "provisional": script.provisional,
                "parts": [part(mark, script.version) for mark in script.marks],
            }
            for script in self.scripts
        ]
        problems = [vars(problem) for problem in self.problems]
        return {
            "quiz": self.quiz.quiz,
            "students": students,
            "problems": problems,
            "warnings": self.warnings,
        }


def _number(marks: Fraction) -> int | float:
    """JSON has no fractions. The marks were added exactly before this."""
    return int(marks) if marks.denominator == 1 else float(rounded(marks, 10))
