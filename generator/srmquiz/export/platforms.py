"""What the two learning platforms have in common: a whole question as HTML, and decimal keys."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from html import escape

from srmquiz.answers.number import Number
from srmquiz.exact.printing import decimal, exact_decimal
from srmquiz.exact.surd import Exact
from srmquiz.quiz.model import Part, Question, Quiz, restyled
from srmquiz.render.html_out import Html
from srmquiz.render.markdown import escaped
from srmquiz.render.templates import Templates

_PLACES = 12


def _formula(latex: str, display: bool) -> str:
    return (r"\[%s\]" if display else r"\(%s\)") % escape(latex, quote=False)


def _picture(address: str, description: str) -> str:
    size = 'width="560" style="max-width:100%"'
    return f'<p><img src="{escape(address)}" alt="{escape(description)}" {size}></p>'


# Platforms drop style sheets, so tables carry their own rules.
_HTML = Html(
    _formula,
    _picture,
    table_opening='<div><table style="border-collapse:collapse;margin:0.75em 0">',
    cell_style="border:1px solid #999;padding:3px 10px;",
)


def html(markdown: str) -> str:
    """As a plain string, which an XML template then escapes."""
    return str(_HTML(markdown))


def inline_html(markdown: str) -> str:
    return str(_HTML.inline(markdown))


def number(value: Exact) -> str:
    return exact_decimal(value, _PLACES) or decimal(value, _PLACES)


@dataclass(frozen=True)
class Platform:
    takes_typed: Callable[[Question, Part], bool]

    def parts(self, question: Question) -> list[Part]:
        """As multiple choice wherever the platform could not mark what is typed."""
        return [
            part
            if isinstance(part.answer_kind, Number) and self.takes_typed(question, part)
            else restyled(part, "choice")
            for part in question.parts
        ]

    def changed_parts(self, quiz: Quiz) -> list[str]:
        changed = {
            part.id
            for version in quiz.versions
            for question in version.questions
            for part, exported in zip(question.parts, self.parts(question), strict=True)
            if part.style != exported.style
        }
        return [part.id for part in quiz.versions[0].parts if part.id in changed]


@dataclass(frozen=True)
class Item:
    """Each item stands alone, so it repeats the conventions that it relies on."""

    conventions: list[str]
    question: Question
    words: Templates

    def stem(self) -> str:
        return html(self.words.say("lms/item.md.j2", "stem", self.question, self.conventions))

    def prompt(self, part: Part) -> str:
        return html(self.words.say("lms/item.md.j2", "prompt", part))

    def solution(self, addresses: list[str], with_diagnoses: bool = False) -> str:
        pictures = zip(self.question.figures, addresses, strict=True)
        images = [f"![{escaped(figure.caption)}]({address})" for figure, address in pictures]
        return html(
            self.words.say("lms/item.md.j2", "solution", self.question, images, with_diagnoses)
        )


def marks(worth: Fraction) -> str:
    return exact_decimal(worth, 7) or decimal(worth, 7)
