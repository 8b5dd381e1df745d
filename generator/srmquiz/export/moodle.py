"""A question bank in Moodle XML: a category for each question, holding its versions."""

import re
from base64 import b64encode
from functools import partial
from pathlib import Path
from typing import NamedTuple

from srmquiz.answers.number import Number
from srmquiz.exact.storage import restore_exact
from srmquiz.export.platforms import Item, Platform, inline_html, marks, number
from srmquiz.parallel import Tracker, in_processes
from srmquiz.quiz.model import Part, Question, Quiz
from srmquiz.render.drawing import svg
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates, load_templates

MOODLE = Platform(takes_typed=lambda question, part: True)
_ITEMS_WORTH_A_POOL = 100


class Answer(NamedTuple):
    text: str
    right: bool
    feedback: str


def bank(quiz: Quiz, words: Templates, workers: int, track: Tracker) -> str:
    jobs = [
        (
            f"{quiz.quiz} question {n}, version {version.id}",
            quiz.conventions_for(question),
            question,
        )
        for n in range(1, len(quiz.plan) + 1)
        for version in quiz.versions
        for question in [version.questions[n - 1]]
    ]
    workers = workers if len(jobs) >= _ITEMS_WORTH_A_POOL else 1
    made = in_processes(partial(_question, words.own), jobs, workers)
    items, size = list(track(made, len(jobs), "Writing the Moodle bank")), len(quiz.versions)
    # A single slash would start a subcategory.
    top = f"{printable(quiz.title)} ({quiz.quiz})".replace("/", "//")
    pools = [
        (f"$course$/top/{top}/Question {n + 1:02} ({slot.topic})", items[n * size : (n + 1) * size])
        for n, slot in enumerate(quiz.plan)
    ]
    return words.render("lms/moodle.xml.j2", pools=pools)


def _question(own_templates: Path | None, job: tuple[str, list[str], Question]) -> str:
    name, conventions, question = job
    words = load_templates(own_templates)
    item, parts = Item(conventions, question, words), MOODLE.parts(question)
    files = {
        f"figure-{index}.svg": b64encode(svg(figure, words).encode()).decode()
        for index, figure in enumerate(question.figures, 1)
    }
    if len(parts) > 1:
        asked = "".join(f"{_inert(item.prompt(part))}<p>{_field(part)}</p>" for part in parts)
        kind, text = "cloze", _inert(item.stem()) + asked
    else:
        kind = "multichoice" if parts[0].style == "choice" else "numerical"
        text = item.stem() + item.prompt(parts[0])
    return words.render(
        "lms/moodle-question.xml.j2",
        kind=kind,
        name=name,
        text=text,
        solution=item.solution([f"@@PLUGINFILE@@/{file}" for file in files]),
        files=files,
        marks=marks(question.worth),
        answers=[] if kind == "cloze" else _answers(parts[0]),
        tolerance=number(Number(parts[0].places).allowance),
    )


def _answers(part: Part) -> list[Answer]:
    if part.style == "choice":
        return [
            Answer(inline_html(choice.text), choice.mistake is None, inline_html(choice.diagnosis))
            for choice in part.choices
        ]
    diagnoses: dict[str, list[str]] = {}
    for wrong in part.mistaken:
        diagnoses.setdefault(number(restore_exact(wrong.value)), []).append(wrong.diagnosis)
    # Moodle takes the first answer that matches, so the key comes first.
    return [
        Answer(number(restore_exact(part.value)), True, ""),
        *(
            Answer(text, False, inline_html(" *Or:* ".join(each)))
            for text, each in diagnoses.items()
        ),
    ]


def _field(part: Part) -> str:
    """An embedded answer. Its weight must be a whole number; a question's parts are all equal."""

    def alternative(answer: Answer) -> str:
        text = (
            _wrapped(answer.text)
            if part.style == "choice"
            else f"{answer.text}:{number(Number(part.places).allowance)}"
        )
        feedback = f"#{_wrapped(answer.feedback)}" if answer.feedback else ""
        return f"{'=' if answer.right else '%0%'}{text}{feedback}"

    weight = part.marks if isinstance(part.marks, int) else 1
    kind = "MCV" if part.style == "choice" else "NUMERICAL"
    return f"{{{weight}:{kind}:{'~'.join(map(alternative, _answers(part)))}}}"


def _wrapped(markup: str) -> str:
    """Moodle decodes a field's entities once, and has no backslash escape for the tilde."""
    inside = markup.replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
    return f"<span>{inside.replace('~', '&#126;')}</span>"


def _inert(markup: str) -> str:
    """So that no wording is taken for a field or for a field's placeholder."""
    return re.sub(r"\{(?=#|\d*:)", "&#123;", markup)
