"""What a decision does to the mark of one part: `marks`, `answer`, `accept` and `drop`."""

from collections.abc import Sequence
from fractions import Fraction

from srmquiz.answers.number import numbers_in
from srmquiz.course.inputs.evidence import BLANK, Override, Submission, check_of, check_of_part
from srmquiz.course.inputs.register import folded
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import MarkedPart
from srmquiz.errors import excerpt
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.spelling import tidy
from srmquiz.grading.marking import Mark, Marker
from srmquiz.quiz.model import Part, Question


def is_dropped(overrides: Sequence[Override], part: Part) -> bool:
    return dropped_by(overrides, part) is not None


def dropped_by(overrides: Sequence[Override], part: Part) -> Override | None:
    """Excusing one student from a part is dropping it for them."""
    dropping = (each for each in overrides if each.action in ("drop", "excuse"))
    return next((each for each in dropping if covers(each, part)), None)


def entered_answer(
    overrides: Sequence[Override], part: Part, submissions: Sequence[Submission]
) -> str | None:
    """What the instructor says that the student wrote."""
    for each in reversed(overrides):
        if each.part == part.id and _is_answer_to(submissions, each):
            return "" if folded(each.value) == BLANK else each.value
    return None


def overridden(
    marker: Marker,
    overrides: Sequence[Override],
    marked: MarkedPart,
    submissions: Sequence[Submission],
) -> Mark:
    """The mark after `marks` and `accept`. Later parts still follow from what the student wrote."""
    question, part, mark = marked
    for_class = mark
    for override in (each for each in overrides if covers(each, part)):
        if _is_answer_to(submissions, override):
            mark = for_class  # It prevails over earlier marks for this student.
        is_short = mark.marks < part.worth
        if override.action == "marks" and was_made_on(marker, override, marked, submissions):
            covered = [each for each in question.parts if covers(override, each)]
            marks = Fraction(override.value) * part.worth / sum(each.worth for each in covered)
            name = "marks_shared" if covered[1:] else "marks_given"
        elif override.action == "accept" and is_short and accepts(marker, override, marked):
            marks, name = part.worth, "accepted"
        else:
            continue
        cause = phrase(marker.templates, name)
        mark = Mark(mark.id, mark.given, "overridden", marks, cause=cause)
        if not (override.student and override.action == "marks"):
            for_class = mark
    return mark


def covers(override: Override, part: Part) -> bool:
    is_question = override.part + part.letter == part.id
    return override.part == part.id or (is_question and override.action not in ("answer", "accept"))


def check_of_covered(
    override: Override, question: Question, submissions: Sequence[Submission]
) -> str:
    """Marks for a whole question are tied to the answers to all its parts."""
    checks = [
        check_of_part(submissions, each.id) for each in question.parts if covers(override, each)
    ]
    return check_of(" ".join(checks)) if checks[1:] else checks[0]


def _is_answer_to(submissions: Sequence[Submission], override: Override) -> bool:
    is_answer = override.action == "answer"
    return is_answer and override.check in ("", check_of_part(submissions, override.part))


def was_made_on(
    marker: Marker, override: Override, marked: MarkedPart, submissions: Sequence[Submission]
) -> bool:
    if override.action == "answer":
        return _is_answer_to(submissions, override)
    question, part, mark = marked
    same_key = not override.key or marker.part(question, part, override.key).status == "correct"
    as_shown = check_of(mark.given) if mark.given and override.part == part.id else ""
    handed_in = check_of_covered(override, question, submissions)
    return same_key and override.check in ("", as_shown, handed_in)


def marks_given(override: Override, parts: Sequence[Part]) -> Fraction:
    worth = sum(part.worth for part in parts)
    try:
        marks = numbers_in(tidy(override.value))[0].value
    except Unreadable as why:
        raise override.refuse(f"cannot read {excerpt(override.value)} as marks: {why}.") from None
    if not isinstance(marks, Fraction) or not 0 <= marks <= worth:
        what = "question" if parts[1:] else "part"
        raise override.refuse(
            f"{what} {override.part} takes from 0 to {worth} marks, not {override.value}."
        )
    return marks


def accepts(marker: Marker, override: Override, marked: MarkedPart) -> bool:
    """The same text is accepted even if it cannot be read; so is any answer of the same value."""
    question, part, given = marked.question, marked.part, marked.mark.given
    if not given or folded(given) == folded(override.value):
        return bool(given)
    try:
        accepted, values = (
            marker.meanings(question, part, text) for text in (override.value, given)
        )
    except Unreadable:
        return False
    if part.style == "choice":
        return accepted == values
    return all(any(part.answer_kind.close(value, each) for each in accepted) for value in values)
