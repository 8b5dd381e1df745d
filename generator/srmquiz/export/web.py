"""The two web pages: a handout that holds no answers, and a self-test that marks at once."""

from fractions import Fraction

from msgspec import structs

from srmquiz.answers.number import Number
from srmquiz.exact.storage import restore_exact
from srmquiz.exact.surd import Exact, rounded
from srmquiz.quiz.model import Part, Question, Quiz, Student, Version, restyled
from srmquiz.render.documents import web_figure
from srmquiz.render.html_out import Html
from srmquiz.render.templates import Templates

_BOUND_PLACES = 50
"""Far finer than anything that the page lets a student type."""


def handout(quiz: Quiz, version: Version, student: Student | None, words: Templates) -> str:
    return words.render(
        "web/handout.html.j2", quiz=quiz, version=version, student=student, html=Html()
    )


def selftest(quiz: Quiz, version: Version, words: Templates) -> str:
    questions = tuple(map(_markable, version.questions))
    return words.render(
        "web/selftest.html.j2",
        quiz=quiz,
        version=structs.replace(version, questions=questions),
        html=Html(),
        figure=lambda figure: web_figure(figure, words),
        bounds=_bounds,
    )


def _markable(question: Question) -> Question:
    """The page's script reads one number, and knows nothing of follow-through."""
    parts = [
        part
        if isinstance(part.answer_kind, Number) and not part.follows
        else restyled(part, "choice")
        for part in question.parts
    ]
    return structs.replace(question, parts=tuple(parts))


def _bounds(part: Part, stored: str) -> str:
    """The least and the greatest number that count as this value, as fractions."""
    value = restore_exact(stored)
    return " ".join(
        str(_rational(value + side * Number(part.places).allowance)) for side in (-1, 1)
    )


def _rational(value: Exact) -> Fraction:
    return value if isinstance(value, Fraction) else rounded(value, _BOUND_PLACES)
