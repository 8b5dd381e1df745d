"""Whom each submission is filed under. Two students are never merged."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from srmquiz.course.inputs.evidence import Evidence, Submission
from srmquiz.course.inputs.register import Register, folded
from srmquiz.errors import UserError, excerpt
from srmquiz.quiz.model import Student


class Owner(NamedTuple):
    student: Student
    is_stranger: bool
    """Such a one is marked, but is left out of the gradebook files."""
    overlooked: str = ""


class Owners:
    def __init__(self, roster: Sequence[Student], submissions: Sequence[Submission]) -> None:
        self.enrolled = {folded(student.id): student for student in roster}
        self._register = Register(roster)
        self._mixed = set() if roster else _mixed_up(submissions)

    def of(self, submission: Submission) -> Owner:
        who = submission.who
        if submission.held:
            return Owner(who, is_stranger=True)
        if not who.id:
            return Owner(Student(submission.source), is_stranger=True)
        known, overlooked = self._register.find(who)
        if known:
            return Owner(known, is_stranger=False, overlooked=overlooked)
        if folded(who.id) in self.enrolled or (folded(who.id), folded(who.email)) in self._mixed:
            # It names two students, so it takes the id and the details of neither.
            details = (who.id, who.login, who.email, who.canvas_id, *who.other_ids)
            both = " / ".join(dict.fromkeys(filter(None, details)))
            return Owner(Student(both if both != who.id else submission.source), is_stranger=True)
        return Owner(who, is_stranger=bool(self.enrolled))


def _mixed_up(submissions: Sequence[Submission]) -> set[tuple[str, str]]:
    """With no roster: each (id, email) of which both halves also come with another partner."""
    latest = {(each.file_name, each.row): each.who for each in submissions}
    pairs = {(folded(who.id), folded(who.email)) for who in latest.values() if who.email}
    ids, emails = Counter(id for id, _ in pairs), Counter(email for _, email in pairs)
    return {(id, email) for id, email in pairs if ids[id] > 1 and emails[email] > 1}


def without(evidence: Evidence, ids: Sequence[str]) -> Evidence:
    """With these students' answers, decisions and places on the roster taken out."""
    owners, gone = Owners(evidence.roster, evidence.submissions), set(map(folded, ids))
    filed = [(folded(owners.of(each).student.id), each) for each in evidence.submissions]
    known = {*owners.enrolled, *(owner for owner, _ in filed)}
    if stray := [id for id in ids if folded(id) not in known]:
        raise UserError(f"Cannot forget: the results hold no one student {excerpt(stray[0])}.")
    scans = {label for owner, each in filed if owner in gone for label in each.scans}
    return Evidence(
        tuple(student for student in evidence.roster if folded(student.id) not in gone),
        tuple(each for owner, each in filed if owner not in gone),
        tuple(each for each in evidence.decisions if folded(each.student) not in gone),
        tuple(page for page in evidence.pages if page.label not in scans),
    )
