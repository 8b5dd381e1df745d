"""Where a platform's quiz and ours part ways: another score, or a question left out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd, lcm

from srmquiz.course.inputs.evidence import Submission
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Notice, Script
from srmquiz.course.marking.script_marking import mark_script
from srmquiz.grading.marking import Mark, Marker
from srmquiz.quiz.model import Question
from srmquiz.render.templates import Templates

_USUAL_ROUNDING = Fraction(1, 2000)
"""Of full marks: half a unit in the last place of a grade out of 10.00."""


def differing_scores(marker: Marker, scripts: Sequence[Script]) -> Iterator[Notice]:
    for script in scripts:
        for submission in script.submissions:
            if script.marks and submission.platform_score:
                yield from _compared(marker, script, submission)


def unshown_questions(templates: Templates, scripts: Sequence[Script]) -> Iterator[str]:
    students = defaultdict(list)
    for script in scripts:
        questions = script.version.questions if script.version and script.marks else ()
        for number in range(1, len(questions) + 1):
            if not script.was_shown(str(number)):
                students[number].append(script.student)
    for number in sorted(students):
        yield phrase(templates, "unshown_question", number=number, students=students[number])


def _compared(marker: Marker, script: Script, submission: Submission) -> Iterator[Notice]:
    """The platform knows of no override, so the answers are marked again without any."""
    assert script.version is not None
    marks = {mark.id: mark for mark in mark_script(marker, script.version, [submission], ())}
    shown = [q for q in script.version.questions if script.was_shown(q.parts[0].id)]
    out_of = sum((question.worth for question in shown), Fraction(0))
    ours = sum((mark.marks for mark in marks.values()), Fraction(0))
    theirs = Fraction(submission.platform_score) * out_of
    # A score that lies nearer to ours than to any other that can be earned has only been rounded.
    allowance = max(_step(shown) / 2, _USUAL_ROUNDING * out_of)
    if abs(ours - theirs) <= allowance:
        return
    explained = {
        "follow-through": _share(shown, marks, weighted=True),
        "weights": _share(shown, marks, weighted=False),
    }
    causes = (why for why, share in explained.items() if abs(share * out_of - theirs) <= allowance)
    message = phrase(
        marker.templates,
        "platform-score",
        student=script.student,
        submission=submission,
        ours=ours,
        theirs=theirs,
        out_of=out_of,
        is_overridden=(ours, out_of) != (script.score, script.out_of),
        has_review=any(mark.status == "review" for mark in marks.values()),
        why=next(causes, ""),
    )
    yield Notice("platform-score", script.student.id, message)


def _share(questions: Sequence[Question], marks: dict[str, Mark], weighted: bool) -> Fraction:
    """What a platform, which knows no follow-through, would give."""
    earned = total = Fraction(0)
    for question in questions:
        weight = question.worth if weighted else 1
        right = sum(part.worth for part in question.parts if marks[part.id].status == "correct")
        earned, total = earned + weight * right / question.worth, total + weight
    return earned / total


def _step(questions: Sequence[Question]) -> Fraction:
    """Every score is a multiple of it."""
    worths = [part.worth for question in questions for part in question.parts]
    return Fraction(gcd(*(w.numerator for w in worths)), lcm(*(w.denominator for w in worths)))
