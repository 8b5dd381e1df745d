"""Marks a class: who handed in what, on which version, and what the instructor has decided."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from msgspec import structs

from srmquiz.course.inputs.evidence import Evidence, Override, Submission
from srmquiz.course.inputs.register import Register, folded, joined, merged
from srmquiz.course.inputs.response_files import Responses
from srmquiz.course.marking.decisions import Decisions
from srmquiz.course.marking.drawn import drawn_version, was_shown
from srmquiz.course.marking.guessing import guessing_warnings, like_guessing
from srmquiz.course.marking.other_versions import OtherVersions
from srmquiz.course.marking.owners import Owners
from srmquiz.course.marking.part_decisions import is_dropped
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.platform_checks import differing_scores, unshown_questions
from srmquiz.course.marking.resubmissions import counted, displaced, rewrites, with_new
from srmquiz.course.marking.results import Notice, NoticeKind, Results, Script
from srmquiz.course.marking.scanned import file_scans
from srmquiz.course.marking.script_marking import ClassMarker, mark_script
from srmquiz.errors import UserError, excerpt
from srmquiz.grading.marking import Marker
from srmquiz.quiz.model import Quiz, Student, Version

_NOTHING = Evidence()


def grade_class(
    quiz: Quiz,
    marker: Marker,
    responses: Responses,
    roster: Sequence[Student] = (),
    overrides: Sequence[Override] = (),
    earlier: Evidence = _NOTHING,
) -> Results:
    """Everyone is marked afresh: from what a results folder holds, and what is given now."""
    marker = ClassMarker(marker.quantity, marker.templates, quiz.mistakes)
    enrolled = joined(joined(quiz.roster, earlier.roster), roster)
    filed = file_scans(quiz, marker.templates, responses, enrolled, overrides, earlier)
    earlier, overrides = filed.earlier, filed.overrides
    grader = _Grader(quiz, marker, Owners(enrolled, [*earlier.submissions, *filed.given]))
    grader.notices += [Notice("unread", "", message) for message in responses.unread]
    grader.notices += filed.notices
    grader.receive(earlier.submissions, filed.given)
    students = list(grader.students.values())
    decisions = Decisions(quiz, marker, Register(students), earlier.decisions, overrides)
    scripts = [grader.script(student, decisions) for student in students]
    grader.refuse_another_quizs_answers(scripts)
    ruled = [decisions.ruled(script) for script in scripts]
    guessing = guessing_warnings(grader.without_code(ruled), marker.templates)
    grader.notices += differing_scores(marker, ruled)
    warnings = [*guessing, *unshown_questions(marker.templates, ruled), *decisions.idle(scripts)]
    handed_in = tuple(each for history in grader.histories.values() for each in history)
    evidence = Evidence(tuple(enrolled), handed_in, decisions.to_remember(scripts), earlier.pages)
    settled = {(s.student.id, kind) for s in ruled if s.excused for kind in ("absent", "version")}
    notices = [each for each in grader.notices if (each.student, each.kind) not in settled]
    return Results(quiz, ruled, notices, warnings, evidence)


class _Grader:
    def __init__(self, quiz: Quiz, marker: Marker, owners: Owners) -> None:
        self.quiz, self.marker, self.owners = quiz, marker, owners
        self.phrase = partial(phrase, marker.templates)
        self.other_versions = OtherVersions(quiz, marker)
        self.notices: list[Notice] = []
        self.histories: dict[str, list[Submission]] = defaultdict(list)
        self.students = dict(owners.enrolled)
        self.strangers: set[str] = set()
        self.rewritten: set[str] = set()
        """Those whose stored answers this grading mostly replaces."""
        self.issued = {folded(p.student.id): p.version for p in quiz.papers if p.student}

    def receive(self, earlier: Sequence[Submission], given: Sequence[Submission]) -> None:
        places = {(each.file_name, each.row): each for each in given if not each.scans}
        for each in earlier:
            now = places.get((each.file_name, each.row))
            has_new_id = now and now.answers == each.answers and now.who != each.who
            # An id that matched nobody has been put right: these are not a second student's.
            if not (has_new_id and self.owners.of(each).is_stranger):
                self.histories[self.owner(each)].append(each)
        by_owner = defaultdict(list)
        for each in given:
            owner = self.owner(each)
            version = each.version or self.implied_version(each, self.histories[owner])
            by_owner[owner].append(structs.replace(each, version=version))
        for owner, submissions in by_owner.items():
            before = self.histories[owner]
            self.histories[owner] = with_new(before, submissions)
            brought = (each for each in counted(self.histories[owner]) if each not in before)
            if any(rewrites(before, each) for each in brought):
                self.rewritten.add(owner)
        for owner, history in self.histories.items():
            for each in counted(history) or history:
                self.report_match(self.students[owner], each)

    def implied_version(self, submission: Submission, history: list[Submission]) -> str:
        """A quiz's only version is noted now, since the key may be extended later."""
        if submission.versions:
            return ""
        if len(self.quiz.versions) == 1:
            return self.quiz.versions[0].id
        same = (each for each in counted(history) if each.answers == submission.answers)
        return next((each.version for each in same), "")

    def owner(self, submission: Submission) -> str:
        student, is_stranger, _ = self.owners.of(submission)
        owner = folded(student.id)
        if owner not in self.owners.enrolled:
            self.students[owner] = merged(self.students.get(owner, student), student)
        if is_stranger:
            self.strangers.add(owner)
        return owner

    def report_match(self, student: Student, submission: Submission) -> None:
        _, is_stranger, overlooked = self.owners.of(submission)
        if submission.held:
            self.report("held", student, submission=submission)
        elif is_stranger:
            has_roster = bool(self.owners.enrolled)
            self.report("unknown-student", student, submission=submission, has_roster=has_roster)
        elif overlooked:
            self.report("matched", student, submission=submission, overlooked=overlooked)

    def script(self, student: Student, decisions: Decisions) -> Script:
        owner = folded(student.id)
        submissions = self.submissions_of(student)
        written = " / ".join(sorted({each.version for each in submissions}))
        is_drawn = any(each.versions for each in submissions)
        decided = None if is_drawn else decisions.version_for(student.id, written)
        version, doubt = decided or self.issued.get(owner), ""
        if is_drawn:
            version, doubt = self.drawn_version(student, submissions)
        elif submissions and not decided:
            version, doubt = self.version(student, submissions)
        paper = version or self.quiz.versions[0]
        parts, overrides = paper.parts, decisions.concerning(student.id, paper)
        is_markable = submissions and version
        marks = mark_script(self.marker, paper, submissions, overrides) if is_markable else []
        dropped = frozenset(
            part.id
            for part in parts
            if is_dropped(overrides, part) or not was_shown(paper, part.id)
        )
        script = Script(
            student,
            version,
            out_of=sum((part.worth for part in parts if part.id not in dropped), Fraction(0)),
            marks=marks,
            absent=not submissions,
            on_roster=owner not in self.strangers,
            dropped=dropped,
            written_version=written,
            version_doubt=doubt,
            held=next((each.held for each in self.histories[owner]), ""),
            submissions=tuple(submissions),
        )
        return script if decided or is_drawn else self.held_if_misfit(script, overrides)

    def submissions_of(self, student: Student) -> list[Submission]:
        history = self.histories[folded(student.id)]
        submissions = counted(history)
        sources = [each.source for each in submissions]
        if not submissions:
            self.report("absent", student)
        if len(submissions) > 1:
            self.report("duplicate", student, sources=sources, replaced=None)
        for old in displaced(history):
            self.report("duplicate", student, sources=sources, replaced=old)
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
        if first is None or None in found:
            why = self.phrase("unknown_version", written=written[found.index(None)])
        elif any(each is not first for each in found):
            why = self.phrase("different_versions")
        elif issued and first is not issued:
            why = self.phrase("not_the_issued_version", written=first.id, issued=issued.id)
        else:
            return first, ""
        self.report("version", student, doubt=why, marked_on=None, is_drawn=False)
        return None, self.phrase("version_doubt", doubt=why)

    def drawn_version(
        self, student: Student, submissions: list[Submission]
    ) -> tuple[Version | None, str]:
        """What the platform showed prevails over any paper that the student was dealt."""
        first = submissions[0]
        is_one_paper = all(each.versions == first.versions for each in submissions)
        if is_one_paper and (version := drawn_version(self.quiz, first)):
            return version, ""
        why = self.phrase("unknown_draw" if is_one_paper else "different_draws")
        self.report("version", student, doubt=why, marked_on=None, is_drawn=True)
        return None, self.phrase("version_doubt", doubt=why)

    def held_if_misfit(self, script: Script, overrides: list[Override]) -> Script:
        if not (script.version and script.marks):
            return script
        # A dropped question or an overridden mark says nothing about which paper was sat.
        marks = script.marks
        if any(mark.status == "overridden" for mark in marks):
            entered = [each for each in overrides if each.action == "answer"]
            marks = mark_script(self.marker, script.version, script.submissions, entered)
        fit = self.other_versions.better_fit(script.version, marks)
        if fit is None:
            return script
        other, score = fit
        doubt = self.phrase("better_fit", version=other, score=score)
        self.report("version", script.student, doubt=doubt, marked_on=script.version)
        return replace(script, version_doubt=doubt)

    def without_code(self, scripts: Sequence[Script]) -> dict[str, list[Script]]:
        """The marked scripts that do not say which quiz they are for, by their file."""
        by_file = defaultdict(list)
        for script in scripts:
            submissions = counted(self.histories[folded(script.student.id)])
            if script.marks and not any(each.quiz or each.versions for each in submissions):
                by_file[submissions[0].file].append(script)
        return by_file

    def refuse_another_quizs_answers(self, scripts: Sequence[Script]) -> None:
        """A warning is not enough where the answers would take the place of stored ones."""
        rewritten = [script for script in scripts if folded(script.student.id) in self.rewritten]
        for file, group in self.without_code(rewritten).items():
            if like_guessing(group) or like_guessing(rewritten):
                raise UserError(
                    f"{file} would replace the stored answers of {excerpt(group[0].student.id)} "
                    "with ones that score no better than guessing, so nothing was changed. If they "
                    f"are for this quiz, give {self.quiz.quiz} in a `quiz` column or line."
                )

    def report(self, kind: NoticeKind, student: Student, **facts: object) -> None:
        self.notices.append(Notice(kind, student.id, self.phrase(kind, student=student, **facts)))


def _doubting_blanks(submission: Submission, old: Submission) -> Submission:
    """A later file may hold only the answers that the student wished to change."""
    if submission.versions:
        return submission  # An attempt on a platform is whole.
    doubts = {
        part: f"it is blank here, but was {excerpt(answer)} in {old.file_name}"
        for part, answer in old.answers.items()
        if answer and not submission.answers.get(part)
    }
    return structs.replace(submission, doubts=doubts | submission.doubts)
