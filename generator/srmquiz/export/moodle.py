"""A question bank in Moodle XML: a category for each question, holding its versions."""

import re
from base64 import b64encode
from typing import NamedTuple

from srmquiz.answers.number import Number
from srmquiz.exact.storage import restore_exact
from srmquiz.export.platforms import BankItem, Platform, inline_html, marks, number
from srmquiz.parallel import Tracker, in_processes
from srmquiz.quiz.model import Part, Quiz
from srmquiz.quiz.pictures import addresses_in
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates

MOODLE = Platform("Moodle", lambda question, part: True, "@@PLUGINFILE@@/")
_ITEMS_WORTH_A_POOL = 100


class Alternative(NamedTuple):
    text: str
    right: bool
    feedback: str


def bank(quiz: Quiz, templates: Templates, workers: int, track: Tracker) -> str:
    numbers = range(1, len(quiz.plan) + 1)
    items = [item for n in numbers for item in MOODLE.items(quiz, n, templates)]
    made = in_processes(_question, items, workers if len(items) >= _ITEMS_WORTH_A_POOL else 1)
    # A single slash would start a subcategory.
    top = f"{printable(quiz.title)} ({quiz.quiz})".replace("/", "//")
    pools: dict[str, list[str]] = {}
    for item, xml in zip(items, track(made, len(items), "Writing the Moodle bank"), strict=True):
        category = templates.caption("moodle_category", item.number, item.question.topic)
        pools.setdefault(f"$course$/top/{top}/{category}", []).append(xml)
    return templates.render("lms/moodle.xml.j2", pools=pools.items())


def _question(item: BankItem) -> str:
    parts, templates = item.question.parts, item.templates
    files = {
        f"figure-{index}.svg": b64encode(picture.encode()).decode()
        for index, picture in enumerate(item.pictures(), 1)
    }
    shown = {name: b64encode(svg.encode()).decode() for name, svg in item.stem_pictures().items()}
    if len(parts) > 1:
        asked = "".join(f"{_inert(item.prompt(p))}<p>{_field(p, item)}</p>" for p in parts)
        kind, text = "cloze", _inert(item.stem()) + asked
    else:
        kind = "multichoice" if parts[0].style == "choice" else "numerical"
        text = item.stem() + item.prompt(parts[0])
    return templates.render(
        "lms/moodle-question.xml.j2",
        kind=kind,
        name=templates.caption("moodle_item", item),
        text=text,
        solution=item.solution([MOODLE.picture_folder + file for file in files]),
        files=files | _encoded(item, item.question.solution),
        stem_files=_encoded(item, item.question.stem) | shown,
        marks=marks(item.question.worth),
        answers=[] if kind == "cloze" else _alternatives(parts[0], item),
        tolerance=number(Number(parts[0].places).allowance),
    )


def _encoded(item: BankItem, markdown: str) -> dict[str, str]:
    return {name: b64encode(item.own_pictures[name]).decode() for name in addresses_in(markdown)}


def _alternatives(part: Part, item: BankItem) -> list[Alternative]:
    if part.style == "choice":
        return [
            Alternative(
                inline_html(choice.text), choice.mistake is None, inline_html(choice.diagnosis)
            )
            for choice in part.choices
        ]
    # Moodle takes the first answer that matches, so the key comes first.
    alternatives = [Alternative(number(restore_exact(part.value)), True, "")]
    for wrong, diagnosis in item.diagnoser.expected(item.question, part):
        text = number(restore_exact(wrong.value))
        alternatives.append(Alternative(text, False, inline_html(diagnosis.text)))
    return alternatives


def _field(part: Part, item: BankItem) -> str:
    """An embedded answer. Its weight must be a whole number; a question's parts are all equal."""
    is_choice, spelt = part.style == "choice", []
    margin = number(Number(part.places).allowance)
    for each in _alternatives(part, item):
        credit = "=" if each.right else "%0%"
        text = _wrapped(each.text) if is_choice else f"{each.text}:{margin}"
        feedback = f"#{_wrapped(each.feedback)}" if each.feedback else ""
        spelt.append(credit + text + feedback)
    weight = part.marks if isinstance(part.marks, int) else 1
    kind = "MCV" if is_choice else "NUMERICAL"
    return "{" + f"{weight}:{kind}:{'~'.join(spelt)}" + "}"


def _wrapped(markup: str) -> str:
    """Moodle decodes a field's entities once, and has no backslash escape for the tilde."""
    inside = markup.replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
    return f"<span>{inside.replace('~', '&#126;')}</span>"


def _inert(markup: str) -> str:
    """So that no wording is taken for a field, {1:...}, or for its placeholder, {#1}."""
    return re.sub(r"\{(?=#|\d*:)", "&#123;", markup)
