"""What the two learning platforms have in common: a whole question as HTML, and decimal keys."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from html import escape

from msgspec import structs

from srmquiz.answers.number import Number
from srmquiz.exact.printing import short_decimal
from srmquiz.exact.surd import Exact
from srmquiz.grading.diagnosing import Diagnoser
from srmquiz.quiz.model import Choice, Part, Question, Quiz, restyled
from srmquiz.quiz.pictures import addresses_in
from srmquiz.render.drawing import svg, svgs
from srmquiz.render.html_out import Html
from srmquiz.render.markdown import escaped, plain
from srmquiz.render.pictures import image_tag
from srmquiz.render.templates import Templates

_PLACES = 12


def _formula(latex: str, display: bool) -> str:
    return (r"\[%s\]" if display else r"\(%s\)") % escape(latex, quote=False)


# Platforms drop style sheets, so tables carry their own rules: once, not in every cell, because
# Canvas refuses edits to feedback of more than 5,120 characters.
_HTML = Html(
    _formula,
    image_tag,
    table_opening='<div><table border="1" cellpadding="6" '
    'style="border-collapse:collapse;margin:0.75em 0;text-align:center">',
    table_alignment="center",
)


def html(markdown: str) -> str:
    """As a plain string, which an XML template then escapes."""
    return str(_HTML(markdown))


def inline_html(markdown: str) -> str:
    return str(_HTML.inline(markdown))


def dropdown_text(part: Part, choice: Choice) -> str:
    """Canvas's download leaves a blank dropdown out, so each option says whose it is."""
    return f"({part.letter}) {choice.letter}: {plain(choice.text)}"


def number(value: Exact) -> str:
    return short_decimal(value, _PLACES)


def marks(worth: Fraction) -> str:
    return short_decimal(worth, 7)


@dataclass(frozen=True)
class Platform:
    """Something that marks answers by itself, and reads no typed answer but a number."""

    name: str
    takes_number: Callable[[Question, Part], bool]
    picture_folder: str = ""
    """What an item puts before the name of a picture that comes with it."""
    figure_suffix: str = ".svg"

    def markable(self, question: Question) -> Question:
        """As multiple choice wherever the platform could not mark what is typed."""
        parts = tuple(
            part
            if isinstance(part.answer_kind, Number) and self.takes_number(question, part)
            else restyled(part, "choice")
            for part in question.parts
        )
        return structs.replace(question, parts=parts)

    def changes(self, quiz: Quiz) -> Iterator[str]:
        """What the instructor should be told."""
        changed = {
            part.id
            for version in quiz.versions
            for question in version.questions
            for part, exported in zip(question.parts, self.markable(question).parts, strict=True)
            if part.style != exported.style
        }
        if ids := [part.id for part in quiz.versions[0].parts if part.id in changed]:
            yield (
                f"{self.name} cannot mark {len(ids)} of the typed parts ({', '.join(ids)}), "
                "so they were exported as multiple choice."
            )

    def items(self, quiz: Quiz, number: int, templates: Templates) -> Iterator["BankItem"]:
        """Every version of one question."""
        diagnoser, pictures = Diagnoser(templates, quiz.mistakes), quiz.pictures
        for version in quiz.versions:
            question = self.markable(version.questions[number - 1])
            conventions = quiz.conventions_on_paper(question)
            own = {name: pictures[name] for name in addresses_in(question.stem + question.solution)}
            yield BankItem(
                quiz.quiz,
                number,
                version.id,
                conventions,
                question,
                diagnoser,
                own,
                self.picture_folder,
                self.figure_suffix,
            )


@dataclass(frozen=True)
class BankItem:
    """Each item stands alone, so it repeats the conventions that it relies on."""

    quiz_code: str
    number: int
    version: str
    conventions: list[str]
    question: Question
    diagnoser: Diagnoser
    own_pictures: Mapping[str, bytes] = field(default_factory=dict)
    picture_folder: str = ""
    figure_suffix: str = ".svg"

    @property
    def templates(self) -> Templates:
        return self.diagnoser.templates

    def stem(self) -> str:
        code = f"{self.quiz_code}-{self.number}-{self.version}"
        opening = html(self.templates.say("lms/code.md.j2", "line", code))
        return opening + self._html("stem", self.question, self.conventions)

    def prompt(self, part: Part) -> str:
        return self._html("prompt", part)

    def solution(self, addresses: list[str], with_diagnoses: bool = False) -> str:
        pictures = zip(self.question.figures, addresses, strict=True)
        images = [f"![{escaped(figure.caption)}]({address})" for figure, address in pictures]
        return self._html("solution", self.question, images, with_diagnoses)

    def pictures(self) -> list[str]:
        return [svg(figure, self.templates) for figure in self.question.figures]

    def stem_pictures(self) -> dict[str, str]:
        """As SVG, by the name of the file that the stem expects."""
        drawn = svgs(self.question.figures_shown, self.templates)
        return {self._file_of(address): picture for address, picture in drawn.items()}

    def _file_of(self, address: str) -> str:
        return address.removesuffix(".svg") + self.figure_suffix

    def _html(self, macro: str, *facts: object) -> str:
        markdown = self.templates.say("lms/item.md.j2", macro, *facts)
        return str(replace(_HTML, picture=self._picture)(markdown))

    def _picture(self, address: str, description: str) -> str:
        if address in self.question.figures_shown:
            return image_tag(self.picture_folder + self._file_of(address), description)
        png = self.own_pictures.get(address)
        return image_tag(self.picture_folder + address if png else address, description, png)
