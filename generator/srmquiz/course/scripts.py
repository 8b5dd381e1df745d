"""Marks one student's submissions on one version, under the instructor's decisions."""

from collections.abc import Sequence

from srmquiz.course.decisions import is_dropped, overridden
from srmquiz.course.overrides import Override
from srmquiz.course.responses import Submission
from srmquiz.grading.marking import Mark
from srmquiz.quiz.model import Part, Question, Version
from srmquiz.subjects import load_marker


def mark_script(
    version: Version, submissions: Sequence[Submission], overrides: Sequence[Override]
) -> list[Mark]:
    marks = []
    for question in version.questions:
        # Each submission follows through from its own earlier answers.
        trails: list[list[Mark]] = [[] for _ in submissions]
        for part in question.parts:
            attempts = [
                _marked(question, part, submission, trail)
                for submission, trail in zip(submissions, trails, strict=True)
            ]
            mark = overridden(overrides, question, part, _reconciled(attempts))
            for attempt, trail in zip(attempts, trails, strict=True):
                is_settled = attempt.status == "review" and mark.status == "overridden"
                trail.append(mark if is_settled else attempt)
            if is_dropped(overrides, part):
                mark = Mark(part.id, mark.given, "overridden", cause="the question was dropped")
            marks.append(mark)
    return marks


def _marked(question: Question, part: Part, submission: Submission, earlier: list[Mark]) -> Mark:
    given = submission.answers.get(part.id, "")
    if part.id in submission.doubts:
        return Mark(part.id, given.strip(), "review", cause=submission.doubts[part.id])
    return load_marker().part(question, part, given, earlier)


def _reconciled(attempts: Sequence[Mark]) -> Mark:
    """Which of two submissions counts is the instructor's to say, wherever it matters."""
    last = attempts[-1]
    if len({(mark.status == "review", mark.marks) for mark in attempts}) == 1:
        return last
    given = " / ".join(mark.given or "(blank)" for mark in attempts)
    return Mark(last.id, given, "review", cause="the student's submissions differ")
