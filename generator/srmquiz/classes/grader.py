"""Marks a class: who handed in what, on which version, and what the instructor has decided."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from srmquiz.classes.columns import read_column_map
from srmquiz.classes.overrides import Decisions, Override, is_dropped, overridden, read_overrides
from srmquiz.classes.register import Register, folded, merged
from srmquiz.classes.responses import Responses, Submission, read_responses
from srmquiz.classes.results import Problem, ProblemKind, Results, Script
from srmquiz.classes.roster import read_roster
from srmquiz.errors import UserError, excerpt
from srmquiz.grading.marking import Mark, mark_question
from srmquiz.quiz.model import LETTERS, Quiz, Student, Version

_FEWEST_ANSWERS, _FEWEST_ON_A_VERSION = 8, 3


def grade_files(
    quiz: Quiz,
    responses: Path,
    roster: Path | None = None,
    overrides: Sequence[Path] = (),
    columns: Sequence[str] = (),
    in_order: bool = False,
) -> Results:
    ids = [part.id for part in quiz.versions[0].parts]
    return grade_class(
        quiz,
        read_responses(responses, ids, read_column_map(columns, in_order, ids)),
        read_roster(roster) if roster else (),
        [override for path in overrides for override in read_overrides(path)],
    )


def grade_class(
    quiz: Quiz,
    responses: Responses,
    roster: Sequence[Student] = (),
    overrides: Sequence[Override] = (),
) -> Results:
    for submission in responses.submissions:
        if submission.quiz and folded(submission.quiz).removeprefix("quiz ") != folded(quiz.quiz):
            raise UserError(
                f"The responses ({submission.source}) are for quiz {excerpt(submission.quiz)}, but "
                f"this key is for quiz {quiz.quiz}. Use the key that has their code."
            )
    grader = _Grader(quiz, roster)
    grader.problems += [Problem("unread", "", message) for message in responses.unread]
    for submission in responses.submissions:
        grader.receive(submission)
    grader.decide(overrides)
    scripts = [grader.script(student) for student in grader.students.values()]
    has_code = any(submission.quiz for submission in responses.submissions)
    warnings = [] if has_code else list(_guessing(scripts))
    warnings += grader.decisions.idle(scripts)
    return Results(quiz, scripts, grader.problems, warnings)


class _Grader:
    def __init__(self, quiz: Quiz, roster: Sequence[Student]) -> None:
        self.quiz, self.decisions = quiz, Decisions(quiz)
        self.problems: list[Problem] = []
        self.handed_in: dict[str, list[Submission]] = defaultdict(list)
        self.students = {folded(student.id): student for student in quiz.roster}
        for student, in_key in zip(roster, Register(quiz.roster).knows(roster), strict=True):
            known = merged(in_key, student) if in_key else student
            self.students[folded(known.id)] = known
        self.enrolled = set(self.students)
        self.register = Register(list(self.students.values()))
        self.issued = {folded(v.student): v for v in quiz.versions if v.student is not None}

    def receive(self, submission: Submission) -> None:
        who = submission.who if submission.who.id else Student(submission.source)
        known, overlooked = self.register.find(who)
        student = self.students.setdefault(folded((known or who).id), who)
        if overlooked:
            self.report(
                "matched",
                student,
                f"was matched to {excerpt(who.id)} in {submission.source}, "
                f"overlooking {overlooked}.",
            )
        elif not submission.who.id:
            self.report("unknown-student", student, "names no student.")
        elif self.enrolled and not known:
            self.report(
                "unknown-student",
                student,
                f"({submission.source}) matches no one student on the roster, "
                "and is left out of the gradebook files.",
            )
        if any(submission.answers.values()):
            self.handed_in[folded(student.id)].append(submission)

    def decide(self, overrides: Sequence[Override]) -> None:
        everyone = Register(list(self.students.values()))
        for override in overrides:
            student = everyone.find(Student(override.student))[0] if override.student else None
            if override.student and student is None:
                raise override.refuse(
                    f"there is no one student {excerpt(override.student)} in this class."
                )
            self.decisions.add(override, student.id if student else None)

    def script(self, student: Student) -> Script:
        key = folded(student.id)
        submissions = self.handed_in[key]
        version = self.version(student, submissions) if submissions else self.issued.get(key)
        overrides = self.decisions.concerning(student.id, version or self.quiz.versions[0])
        parts = (version or self.quiz.versions[0]).parts
        dropped = frozenset(part.id for part in parts if is_dropped(overrides, part))
        out_of = sum((part.worth for part in parts if part.id not in dropped), Fraction(0))
        on_roster = key in self.enrolled or not self.enrolled
        blank = Script(student, version, out_of, [], not submissions, on_roster, dropped)
        if not submissions:
            self.report("absent", student, "is absent: no answers were handed in.")
        if len(submissions) > 1:
            places = " and ".join(submission.source for submission in submissions)
            self.report(
                "duplicate",
                student,
                f"has more than one submission ({places}). "
                "Parts on which they differ are for review.",
            )
        if not submissions or version is None:
            return blank
        attempts = [_marked(version, submission) for submission in submissions]
        marks = list(map(_reconciled, zip(*attempts, strict=True)))
        if overrides:
            asked = [(question, part) for question in version.questions for part in question.parts]
            marks = [
                overridden(overrides, *each, mark) for each, mark in zip(asked, marks, strict=True)
            ]
        return replace(blank, marks=marks)

    def version(self, student: Student, submissions: list[Submission]) -> Version | None:
        if decided := self.decisions.version_for(student.id):
            return decided
        issued = self.issued.get(folded(student.id))
        usual = issued or (self.quiz.versions[0] if len(self.quiz.versions) == 1 else None)
        written = sorted({submission.version for submission in submissions})
        found = [self.quiz.version_named(text) if text else usual for text in written]
        first = found[0]
        if unknown := [text for text, each in zip(written, found, strict=True) if each is None]:
            why = (
                f"gives the unknown version {excerpt(unknown[0])}"
                if unknown[0]
                else "gives no version"
            )
        elif first is None or any(each is not first for each in found):
            why = "gives different versions in different submissions"
        elif issued and first is not issued:
            why = f"gives version {first.id} but was issued version {issued.id}"
        else:
            return first
        self.report(
            "version",
            student,
            f"{why}, and is not marked. Correct the sheet, or name the version in an override.",
        )
        return None

    def report(self, kind: ProblemKind, student: Student, what: str) -> None:
        self.problems.append(Problem(kind, student.id, f"{excerpt(student.id)} {what}"))


def _marked(version: Version, submission: Submission) -> list[Mark]:
    marks = [
        m for question in version.questions for m in mark_question(question, submission.answers)
    ]
    doubts = submission.doubts
    return [
        Mark(m.id, m.given, "review", cause=doubts[m.id]) if m.id in doubts else m for m in marks
    ]


def _reconciled(attempts: tuple[Mark, ...]) -> Mark:
    """Which of two submissions counts is the instructor's to say, wherever it matters."""
    last = attempts[-1]
    if all(
        (mark.status == "review", mark.marks) == (last.status == "review", last.marks)
        for mark in attempts
    ):
        return last
    given = " / ".join(mark.given or "(blank)" for mark in attempts)
    return Mark(last.id, given, "review", cause="the student's submissions differ")


def _guessing(scripts: list[Script]) -> Iterator[str]:
    marked = [script for script in scripts if script.marks]
    by_version: dict[str, list[Script]] = defaultdict(list)
    for script in marked:
        by_version[script.version.id if script.version else ""].append(script)
    advice = "The responses carry no quiz code: check that this is their key."
    if _like_guessing(marked):
        yield f"These answers score no better than guessing. {advice}"
        return
    for version, group in by_version.items():
        if len(group) >= _FEWEST_ON_A_VERSION and _like_guessing(group):
            yield f"Version {version} scores no better than guessing. {advice}"


def _like_guessing(scripts: list[Script]) -> bool:
    """Whether the right answers are within two standard errors of one in five, or fewer."""
    tried = [m for script in scripts for m in script.marks if m.status in ("correct", "wrong")]
    chance = Fraction(1, len(LETTERS))
    excess = sum(mark.status == "correct" for mark in tried) - chance * len(tried)
    within = excess <= 0 or excess**2 <= 4 * len(tried) * chance * (1 - chance)
    return len(tried) >= _FEWEST_ANSWERS and within
