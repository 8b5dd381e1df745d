"""A class's marks, as data and as JSON."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from typing import Literal, NamedTuple, TypeAlias

from srmquiz.course.inputs.evidence import Evidence, Submission
from srmquiz.course.marking.drawn import version_of, was_shown
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import rounded
from srmquiz.grading.marking import Mark
from srmquiz.quiz.model import Part, Question, Quiz, Student, Version
from srmquiz.render.markdown import plain

NoticeKind: TypeAlias = Literal[
    "duplicate",
    "provisional",
    "unjoined",
    "version",
    "unknown-student",
    "matched",
    "absent",
    "unread",
    "scan",
    "held",
    "platform-score",
]


@dataclass(frozen=True)
class Notice:
    """Something for the instructor to look into."""

    kind: NoticeKind
    student: str
    message: str


class MarkedPart(NamedTuple):
    question: Question
    part: Part
    mark: Mark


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
    held: str = ""
    """Why this scanned page waits for the instructor to say whose it is."""
    submissions: tuple[Submission, ...] = ()
    """Those that count."""
    adjustment: Fraction = Fraction(0)
    """What a penalty or bonus really changes. It is counted in `score`."""
    excused: bool = False
    """An excused script has no marks, whatever was handed in."""
    comments: dict[str, str] = field(default_factory=dict)
    """By part id or question number, and under "" for the whole script."""

    @property
    def version_id(self) -> str:
        return self.version.id if self.version else ""

    def version_of(self, part_id: str) -> str:
        """A part's or a question's own version. Empty if it is unknown, or was not shown."""
        return version_of(self.version, part_id) if self.version else ""

    def was_shown(self, part_id: str) -> bool:
        return self.version is None or was_shown(self.version, part_id)

    @property
    def is_drawn(self) -> bool:
        """Whether a platform has said which questions the student had."""
        return any(each.versions for each in self.submissions)

    @cached_property
    def by_part(self) -> dict[str, MarkedPart]:
        questions = self.version.questions if self.version and self.marks else ()
        marks = {mark.id: mark for mark in self.marks}
        return {p.id: MarkedPart(q, p, marks[p.id]) for q in questions for p in q.parts}

    @cached_property
    def score(self) -> Fraction | None:
        return self.earned + self.adjustment if self.marks else None

    @cached_property
    def earned(self) -> Fraction:
        """By the answers alone: a penalty or bonus says nothing about a question or a version."""
        return sum((mark.marks for mark in self.marks), Fraction(0))

    @property
    def provisional(self) -> bool:
        return bool(self.version_doubt or self.held) or any(
            mark.status == "review" for mark in self.marks
        )

    @property
    def is_on_known_version(self) -> bool:
        """Whether its marks can be diagnosed: on the wrong version they show no real mistake."""
        return bool(self.marks) and not self.version_doubt

    @property
    def status(self) -> Literal["excused", "absent", "provisional", "final"]:
        if self.excused:
            return "excused"
        return "absent" if self.absent else "provisional" if self.provisional else "final"

    @property
    def final_score(self) -> Fraction | None:
        return None if self.provisional else self.score


@dataclass(frozen=True)
class Results:
    quiz: Quiz
    scripts: list[Script]
    problems: list[Notice]
    warnings: list[str]
    evidence: Evidence

    def as_json(self) -> Stored:
        as_text = cache(plain)

        def part(mark: Mark, version: str) -> Stored:
            return {
                "id": mark.id,
                "version": version or None,
                "given": mark.given,
                "status": mark.status,
                "marks": json_number(mark.marks),
                "mistakes": list(mark.mistakes),
                "ambiguous": mark.ambiguous,
                "diagnosis": as_text(mark.diagnosis),
                "cause": mark.cause,
            }

        students = [
            {
                "id": script.student.id,
                "name": script.student.name,
                "version": script.version and script.version.id,
                "score": None if script.score is None else json_number(script.score),
                "out_of": json_number(script.out_of),
                "provisional": script.provisional,
                "adjustment": json_number(script.adjustment),
                "excused": script.excused,
                "comments": dict(script.comments),
                "parts": [part(mark, script.version_of(mark.id)) for mark in script.marks],
            }
            for script in self.scripts
        ]
        return {
            "quiz": self.quiz.quiz,
            "students": students,
            "problems": [vars(notice) for notice in self.problems],
            "warnings": self.warnings,
        }


def json_number(marks: Fraction) -> int | float:
    """JSON has no fractions. The marks were added exactly before this."""
    return int(marks) if marks.denominator == 1 else float(rounded(marks, 10))
