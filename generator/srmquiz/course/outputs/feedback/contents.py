"""Who gets a feedback sheet, and which of their questions it goes into."""

from dataclasses import dataclass
from itertools import groupby

from srmquiz.course.marking.results import MarkedPart, Script
from srmquiz.quiz.model import Question, Student


@dataclass(frozen=True)
class Remark:
    """One question that lost marks or has a comment."""

    number: int
    question: Question
    parts: list[MarkedPart]
    """Those that there is something to say about."""
    lost: list[str]
    """The ids of the parts that lost marks."""
    is_open: bool
    """Whether a part is for review. Another part's key or diagnosis could give its answer away."""
    is_known: bool
    """Whether this is the question that the student had, and not a stand-in for it."""


def gets_a_sheet(script: Script) -> bool:
    """A held page is nobody's yet."""
    if script.held:
        return False
    return script.is_on_known_version or script.excused or (script.absent and bool(script.comments))


def addressee(script: Script) -> Student:
    """Answers that name no one are filed under the place that they came from, which is no name."""
    is_a_place = any(each.source == script.student.id for each in script.submissions)
    return Student("", script.student.name) if is_a_place else script.student


def remarks(script: Script) -> list[Remark]:
    found = []
    for number, group in groupby(script.by_part.values(), _number):
        marked = list(group)
        counted = [each for each in marked if each.part.id not in script.dropped]
        lost = [p.id for _, p, mark in counted if mark.status != "review" and mark.marks < p.worth]
        parts = [
            each
            for each in marked
            if each.part.id in (*lost, *script.comments)
            or (lost and each.mark.status == "follow_through")
        ]
        if parts or str(number) in script.comments:
            is_open = any(each.mark.status == "review" for each in marked)
            is_known = bool(script.version_of(str(number)))
            found.append(Remark(number, marked[0].question, parts, lost, is_open, is_known))
    return found


def own_answers(script: Script) -> dict[str, str]:
    """By part id. A stand-in for an answer that could not be read is not the student's."""
    stand_ins = [
        (part, submission.answers.get(part, ""))
        for submission in script.submissions
        for part in submission.doubts
    ]
    return {
        mark.id: mark.given
        for mark in script.marks
        if not any(part == mark.id and text and text in mark.given for part, text in stand_ins)
    }


def _number(marked: MarkedPart) -> int:
    return int(marked.part.id.removesuffix(marked.part.letter))
