"""Marks a class: who handed in what, on which version, and what the instructor has decided."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from msgspec import structs

from srmquiz.course.columns import read_column_map
from srmquiz.course.decisions import Decisions, is_dropped
from srmquiz.course.guessing import guessing_warnings
from srmquiz.course.other_versions import OtherVersions
from srmquiz.course.overrides import Override, read_overrides
from srmquiz.course.register import Register, folded, merged
from srmquiz.course.responses import Responses, Submission, read_responses
from srmquiz.course.results import Evidence, Problem, ProblemKind, Results, Script
from srmquiz.course.roster import read_roster
from srmquiz.course.scripts import mark_script
from srmquiz.course.submissions import counted, displaced, with_new
from srmquiz.errors import UserError, excerpt
from srmquiz.quiz.model import Quiz, Student, Version
from srmquiz.render.filters import marks as shown

_NOTHING = Evidence()


def grade_files(
    quiz: Quiz,
    responses: Sequence[Path],
    roster: Path | None = None,
    overrides: Sequence[Path] = (),
    columns: Sequence[str] = (),
    in_order: bool = False,
    earlier: Evidence = _NOTHING,
) -> Results:
    ids = [part.id for part in quiz.versions[0].parts]
    return grade_class(
        quiz,
        read_responses(responses, quiz, read_column_map(columns, in_order, ids)),
        read_roster(roster) if roster else (),
        [override for path in overrides for override in read_overrides(path)],
        earlier,
    )


def grade_class(
    quiz: Quiz,
    responses: Responses,
    roster: Sequence[Student] = (),
    overrides: Sequence[Override] = (),
    earlier: Evidence = _NOTHING,
) -> Results:
    """Everyone is marked afresh: from what a results folder holds, and what is given now."""
    enrolled = _joined(_joined(quiz.roster, earlier.roster), roster)
    grader = _Grader(quiz, enrolled)
    grader.problems += [Problem("unread", "", message) for message in responses.unread]
    grader.receive(earlier.submissions, responses.submissions)
    students = list(grader.students.values())
    decisions = Decisions(quiz, Register(students), earlier.decisions, overrides)
    scripts = [grader.script(student, decisions) for student in students]
    without_code = defaultdict(list)
    for script in scripts:
        submissions = counted(grader.histories[folded(script.student.id)])
        if script.marks and not any(each.quiz for each in submissions):
            without_code[submissions[0].file].append(script)
    warnings = [*guessing_warnings(without_code), *decisions.idle(scripts)]
    handed_in = tuple(each for history in grader.histories.values() for each in history)
    evidence = Evidence(tuple(enrolled), handed_in, decisions.to_remember(scripts))
    return Results(quiz, scripts, grader.problems, warnings, evidence)


def without(evidence: Evidence, ids: Sequence[str]) -> Evidence:
    """With these students' answers, decisions and places on the roster taken out."""
    roster = Register(evidence.roster)

    def owner(who: Student) -> str:
        return folded((roster.find(who)[0] or who).id)

    owners = [owner(each.who) or folded(each.source) for each in evidence.submissions]
    known = {*owners, *(folded(student.id) for student in evidence.roster)}
    if stray := [id for id in ids if folded(id) not in known]:
        raise UserError(f"Cannot forget: the results hold no one student {excerpt(stray[0])}.")
    gone = set(map(folded, ids))
    handed_in = zip(evidence.submissions, owners, strict=True)
    return Evidence(
        tuple(student for student in evidence.roster if folded(student.id) not in gone),
        tuple(each for each, owned_by in handed_in if owned_by not in gone),
        tuple(each for each in evidence.decisions if folded(each.student) not in gone),
    )


def _joined(roster: Sequence[Student], later: Sequence[Student]) -> list[Student]:
    """A later roster may know more, such as Canvas's numbers; the first one's ids stand."""
    students = {folded(student.id): student for student in roster}
    for student, listed in zip(later, Register(roster).knows(later), strict=True):
        known = merged(listed, student) if listed else student
        students[folded(known.id)] = known
    return list(students.values())


class _Grader:
    def __init__(self, quiz: Quiz, roster: Sequence[Student]) -> None:
        self.quiz, self.other_versions = quiz, OtherVersions(quiz)
        self.problems: list[Problem] = []
        self.histories: dict[str, list[Submission]] = defaultdict(list)
        self.students = {folded(student.id): student for student in roster}
        self.has_roster, self.register = bool(roster), Register(roster)
        self.strangers: set[str] = set()
        """Those who match nobody on the roster, or give no id."""
        self.issued = {folded(v.student): v for v in quiz.versions if v.student is not None}

    def receive(self, earlier: Sequence[Submission], given: Sequence[Submission]) -> None:
        places = {(each.file_name, each.row): each for each in given}
        for each in earlier:
            now = places.get((each.file_name, each.row))
            has_new_id = now and now.answers == each.answers and now.who != each.who
            # An id that matched nobody has been put right: these are not a second student's.
            if not (has_new_id and self.is_stranger(each)):
                self.histories[self.owner(each)].append(each)
        by_owner = defaultdict(list)
        for each in given:
            owner = self.owner(each)
            version = each.version or self.implied_version(each, self.histories[owner])
            by_owner[owner].append(structs.replace(each, version=version))
        for owner, submissions in by_owner.items():
            self.histories[owner] = with_new(self.histories[owner], submissions)
        for owner, history in self.histories.items():
            for each in counted(history) or history:
                self.report_match(self.students[owner], each)

    def implied_version(self, submission: Submission, history: list[Submission]) -> str:
        """A quiz's only version is noted now, since the key may be extended later."""
        if len(self.quiz.versions) == 1:
            return self.quiz.versions[0].id
        same = (each for each in counted(history) if each.answers == submission.answers)
        return next((each.version for each in same), "")

    def is_stranger(self, submission: Submission) -> bool:
        who = submission.who
        return not who.id or (self.has_roster and not self.register.find(who)[0])

    def owner(self, submission: Submission) -> str:
        who = submission.who if submission.who.id else Student(submission.source)
        known = self.register.find(who)[0] if submission.who.id else None
        owner = folded((known or who).id)
        if not known:
            self.students[owner] = merged(self.students.get(owner, who), who)
        if self.is_stranger(submission):
            self.strangers.add(owner)
        return owner

    def report_match(self, student: Student, submission: Submission) -> None:
        who, source = submission.who, submission.source
        if not who.id:
            self.report("unknown-student", student, "names no student.")
        elif self.is_stranger(submission):
            self.report(
                "unknown-student",
                student,
                f"({source}) matches no one student on the roster, "
                "and is left out of the gradebook files.",
            )
        elif overlooked := self.register.find(who)[1]:
            self.report(
                "matched",
                student,
                f"was matched to {excerpt(who.id)} in {source}, overlooking {overlooked}.",
            )

    def script(self, student: Student, decisions: Decisions) -> Script:
        owner = folded(student.id)
        submissions = self.submissions_of(student)
        written = " / ".join(sorted({each.version for each in submissions}))
        decided = decisions.version_for(student.id, written)
        version, doubt = decided or self.issued.get(owner), ""
        if submissions and not decided:
            version, doubt = self.version(student, submissions)
        overrides = decisions.concerning(student.id, version or self.quiz.versions[0])
        parts = (version or self.quiz.versions[0]).parts
        dropped = frozenset(part.id for part in parts if is_dropped(overrides, part))
        script = Script(
            student,
            version,
            out_of=sum((part.worth for part in parts if part.id not in dropped), Fraction(0)),
            marks=mark_script(version, submissions, overrides) if submissions and version else [],
            absent=not submissions,
            on_roster=owner not in self.strangers,
            dropped=dropped,
            written_version=written,
            version_doubt=doubt,
        )
        return script if decided else self.held_if_misfit(script, submissions)

    def submissions_of(self, student: Student) -> list[Submission]:
        history = self.histories[folded(student.id)]
        submissions = counted(history)
        places = " and ".join(each.source for each in submissions)
        if not submissions:
            self.report("absent", student, "is absent: no answers were handed in.")
        if len(submissions) > 1:
            self.report(
                "duplicate",
                student,
                f"has more than one submission ({places}). "
                "Parts on which they differ are for review.",
            )
        for old in displaced(history):
            self.report(
                "duplicate",
                student,
                f"is marked on {places}, which replaced different answers from {old.source}.",
            )
            submissions = [_doubting_blanks(each, old) for each in submissions]
        return submissions

    def version(
        self, student: Student, submissions: list[Submission]
    ) -> tuple[Version | None, str]:
        """The version, or else why it is not known."""
        issued = self.issued.get(folded(student.id))
        written = sorted({submission.version for submission in submissions})
        found = [self.quiz.version_named(text) if text else issued for text in written]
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
            return first, ""
        self.report(
            "version",
            student,
            f"{why}, and is not marked. Correct the sheet, or name the version in an override.",
        )
        return None, f"the student {why}"

    def held_if_misfit(self, script: Script, submissions: list[Submission]) -> Script:
        if not (script.version and script.marks):
            return script
        # A dropped question or an override says nothing about which paper was sat.
        is_as_typed = all(mark.status != "overridden" for mark in script.marks)
        marks = script.marks if is_as_typed else mark_script(script.version, submissions, ())
        fit = self.other_versions.better_fit(script.version, marks)
        if fit is None:
            return script
        doubt = f"these answers score {shown(fit[1])} on {fit[0].id}"
        self.report(
            "version",
            script.student,
            f"is marked on version {script.version.id}, but {doubt}. The score is provisional "
            "until you correct the sheet, or name the version in an override.",
        )
        return replace(script, version_doubt=doubt)

    def report(self, kind: ProblemKind, student: Student, what: str) -> None:
        self.problems.append(Problem(kind, student.id, f"{excerpt(student.id)} {what}"))


def _doubting_blanks(submission: Submission, old: Submission) -> Submission:
    """A later file may hold only the answers that the student wished to change."""
    doubts = {
        part: f"it is blank here, but was {excerpt(answer)} in {old.file_name}"
        for part, answer in old.answers.items()
        if answer and not submission.answers.get(part)
    }
    return structs.replace(submission, doubts=doubts | submission.doubts)
