"""Marks one student's submissions on one version, under the instructor's decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from srmquiz.course.inputs.evidence import BLANK, Override, Submission
from srmquiz.course.marking.drawn import version_of, was_shown
from srmquiz.course.marking.part_decisions import dropped_by, entered_answer, overridden
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import MarkedPart
from srmquiz.grading.marking import Mark, Marker
from srmquiz.quiz.model import Part, Question, Version


@dataclass(frozen=True)
class ClassMarker(Marker):
    """For one quiz. A class gives few different answers, so each is marked only once."""

    _known: dict[tuple[object, ...], Mark] = field(default_factory=dict)

    def part(
        self, question: Question, part: Part, given: str, earlier: Sequence[Mark] = ()
    ) -> Mark:
        if given == part.answer and not part.is_own:
            return Mark(part.id, given, "correct", part.worth)
        trail = [(mark.given, mark.status, mark.marks) for mark in earlier] if part.follows else []
        case = (id(part), given, *trail)
        if case not in self._known:
            self._known[case] = super().part(question, part, given, earlier)
        return self._known[case]


def mark_script(
    marker: Marker,
    version: Version,
    submissions: Sequence[Submission],
    overrides: Sequence[Override],
) -> list[Mark]:
    marks = []
    for question in version.questions:
        if not was_shown(version, question.parts[0].id):
            cause = phrase(marker.templates, "not_shown")
            marks += [Mark(part.id, "", "overridden", cause=cause) for part in question.parts]
            continue
        # Each submission follows through from its own earlier answers.
        trails: list[list[Mark]] = [[] for _ in submissions]
        for part in question.parts:
            entered = entered_answer(overrides, part, submissions)
            attempts = [
                _marked(marker, question, part, submission, trail)
                if entered is None
                else _marked_as_entered(marker, question, part, entered, trail)
                for submission, trail in zip(submissions, trails, strict=True)
            ]
            if not version_of(version, part.id):
                attempts = [_without_a_key(marker, attempt) for attempt in attempts]
            mark = _reconciled(marker, attempts)
            mark = overridden(marker, overrides, MarkedPart(question, part, mark), submissions)
            for attempt, trail in zip(attempts, trails, strict=True):
                is_settled = attempt.status == "review" and mark.status == "overridden"
                trail.append(mark if is_settled else attempt)
            if row := dropped_by(overrides, part):
                cause = phrase(marker.templates, "dropped" if row.action == "drop" else "excused")
                mark = Mark(part.id, mark.given, "overridden", cause=cause)
            marks.append(mark)
    return marks


def _marked(
    marker: Marker, question: Question, part: Part, submission: Submission, earlier: list[Mark]
) -> Mark:
    given = submission.answers.get(part.id, "")
    if part.id in submission.doubts:
        return Mark(part.id, given.strip(), "review", cause=submission.doubts[part.id])
    if part.id in submission.options:
        return marker.option(part, given, submission.options[part.id])
    return marker.part(question, part, given, earlier)


def _marked_as_entered(
    marker: Marker, question: Question, part: Part, entered: str, earlier: list[Mark]
) -> Mark:
    mark = marker.part(question, part, entered, earlier)
    if mark.status != "review":
        return mark
    return replace(mark, cause=phrase(marker.templates, "entered_in_doubt", mark=mark))


def _without_a_key(marker: Marker, mark: Mark) -> Mark:
    """It was marked on a stand-in, which says nothing of the question that the student had."""
    if mark.status in ("blank", "review"):
        return mark
    return Mark(mark.id, mark.given, "review", cause=phrase(marker.templates, "version_not_shown"))


def _reconciled(marker: Marker, attempts: Sequence[Mark]) -> Mark:
    """Which of two submissions counts is the instructor's to say, wherever it matters."""
    last = attempts[-1]
    outcome = (last.status == "review", last.marks)
    if all((mark.status == "review", mark.marks) == outcome for mark in attempts[:-1]):
        return last
    given = " / ".join(mark.given or BLANK for mark in attempts)
    return Mark(last.id, given, "review", cause=phrase(marker.templates, "differing"))
