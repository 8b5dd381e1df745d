"""The two web pages: a handout that holds no answers, and a self-test that marks at once."""

from fractions import Fraction

from msgspec import structs

from srmquiz.answers.number import Number
from srmquiz.exact.storage import restore_exact
from srmquiz.exact.surd import rounded
from srmquiz.export.platforms import Platform
from srmquiz.grading.diagnosing import Diagnoser
from srmquiz.quiz.model import Part, Quiz, Student, Version
from srmquiz.render.documents import web_figure, web_printer
from srmquiz.render.templates import Templates

_BOUND_PLACES = 50
"""Far finer than anything that the page lets a student type."""
# The page's script knows nothing of follow-through.
_SELFTEST = Platform("The self-test", lambda question, part: not part.follows)


def handout(quiz: Quiz, version: Version, student: Student | None, templates: Templates) -> str:
    return templates.render(
        "web/handout.html.j2",
        quiz=quiz,
        version=version,
        student=student,
        html=web_printer(quiz.pictures, version.figures_shown, templates),
    )


def selftest(quiz: Quiz, version: Version, templates: Templates) -> str:
    questions = tuple(map(_SELFTEST.markable, version.questions))
    return templates.render(
        "web/selftest.html.j2",
        quiz=quiz,
        version=structs.replace(version, questions=questions),
        html=web_printer(quiz.pictures, version.figures_shown, templates),
        figure=lambda figure: web_figure(figure, templates),
        bounds=_bounds,
        expected=Diagnoser(templates, quiz.mistakes).expected,
    )


def _bounds(part: Part, stored: str) -> str:
    """The least and the greatest number that count as this value, as fractions."""
    value, allowance = restore_exact(stored), Number(part.places).allowance
    middle = value if isinstance(value, Fraction) else rounded(value, _BOUND_PLACES)
    return f"{middle - allowance} {middle + allowance}"
