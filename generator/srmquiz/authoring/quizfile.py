"""Reads a quiz described in TOML."""

import re
import tomllib
from datetime import date
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import get_args

from msgspec import convert

from srmquiz import limits
from srmquiz.authoring import own_questions
from srmquiz.authoring.aiming import Aimer
from srmquiz.authoring.catalogue import Catalogue
from srmquiz.authoring.entries import Entry
from srmquiz.authoring.mistake_names import mistake_named
from srmquiz.authoring.own_text import LITERAL_STRINGS
from srmquiz.authoring.planning import QuestionRequest, Styles, plan
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.errors import UserError
from srmquiz.files.text import read_text
from srmquiz.quiz.model import Difficulty, PaperSize, Words

_QUIZ_KEYS = (
    "title",
    "course",
    "date",
    "instructions",
    "paper",
    "term",
    "spelling",
    "scored_in",
    "conventions",
    "questions",
)
_DRAWING_KEYS = ("count", "difficulty", "dim", "k", "mistake")
_QUESTION_KEYS = ("topic", "form", "marks", "style", "space")
_MILLIMETRES = {"mm": Fraction(1), "cm": Fraction(10), "in": Fraction(254, 10)}
_LENGTH = re.compile(r"(?P<size>\d{1,4}(?:\.\d{1,4})?) ?(?P<unit>mm|cm|in)")


def read_quiz_file(path: Path, defaults: QuestionRequest, catalogue: Catalogue) -> QuizRequest:
    """`defaults` fills in the style, difficulty and dimension that a question leaves out."""
    text = read_text(path)
    try:
        # A mark of 0.1 must stay a tenth.
        table = Entry(tomllib.loads(text, parse_float=Decimal), path.parent)
        return _quiz_request(table, defaults, catalogue)
    except tomllib.TOMLDecodeError as error:
        hint = ' Use straight quotes (").' if set(text) & set("“”‘’") else ""
        if "\\" in str(error) or "hex value" in str(error):
            hint = f" {LITERAL_STRINGS}"
        raise UserError(f"{path} is not valid TOML: {error}.{hint}") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: {error}") from None


def _quiz_request(top: Entry, defaults: QuestionRequest, catalogue: Catalogue) -> QuizRequest:
    top.allow(_QUIZ_KEYS)
    tables = top.table.get("questions")
    if not (tables and isinstance(tables, list) and all(isinstance(q, dict) for q in tables)):
        raise UserError(
            "There are no questions. Add a [[questions]] table with a `topic` or a `text` for each."
        )
    limits.at_most(len(tables), limits.QUESTIONS, "questions")
    requests: list[QuestionRequest] = []
    for place, table in enumerate(tables, 1):
        try:
            entry = Entry(table, top.folder)
            request = _request(entry, defaults, catalogue)
            # Now, so that a fault names its place.
            plan([request], 0, catalogue)
            requests += _aimed(entry, request, catalogue) if "mistake" in entry else [request]
        except UserError as error:
            number = 1 + sum(request.count for request in requests)
            raise UserError(f"[[questions]] table {place} (question {number}): {error}") from None
    spelling = top.one_of("spelling", ("us", "uk"), "us")
    usual_term = "centre" if spelling == "uk" else "center"
    words = {
        "term": top.one_of("term", ("center", "centre", "centroid"), usual_term),
        "spelling": spelling,
        "scored_in": top.one_of("scored_in", ("marks", "points"), "marks"),
    }
    day = top.table.get("date")
    return QuizRequest(
        requests,
        top.typed("title", str, None),
        top.typed("instructions", str, ""),
        top.one_of("paper", get_args(PaperSize), "letter"),
        course=top.typed("course", str, ""),
        date=_in_words(day, spelling) if type(day) is date else top.typed("date", str, ""),
        words=convert(words, Words),
        closed_book=not top.typed("conventions", bool, True),
    )


def _in_words(day: date, spelling: str) -> str:
    return f"{day.day} {day:%B %Y}" if spelling == "uk" else f"{day:%B} {day.day}, {day.year}"


def _request(entry: Entry, defaults: QuestionRequest, catalogue: Catalogue) -> QuestionRequest:
    if misplaced := [key for key in entry.table if key in _QUIZ_KEYS]:
        raise UserError(
            f"`{misplaced[0]}` belongs at the top of the file, before any [[questions]]."
        )
    if "topic" not in entry:
        if "text" not in entry:
            entry.allow((*_QUESTION_KEYS, *_DRAWING_KEYS, *own_questions.KEYS))
            raise UserError(
                "It has no `topic`, nor a `text` of your own. `srmquiz topics` lists them."
            )
        entry.allow(("marks", "space", *own_questions.KEYS))
        written = own_questions.read_question(entry, _marks(entry) or Fraction(1))
        return QuestionRequest(count=1, space=_space(entry), written=written)
    name = entry.typed("topic", str, "")
    topic, *more = catalogue.topics_named([name])
    rules = catalogue.subject_of(topic.name).own_data
    entry.allow((*_QUESTION_KEYS, *_DRAWING_KEYS, *(rules.keys if rules else ())))
    given = None
    if rules and (own := [key for key in entry.table if key in rules.keys]):
        if more or not any(form.adopt for form in topic.forms):
            raise UserError(f"The topic {name} draws its own data, so it takes no `{own[0]}`.")
        given = rules.read(entry)
        if entry.typed("count", int, 1) != 1:
            raise UserError("Your own data make one question, so drop `count`.")
    return QuestionRequest(
        topics=[name],
        count=entry.typed("count", int, 1),
        difficulty=entry.one_of("difficulty", get_args(Difficulty), defaults.difficulty),
        style=entry.one_of("style", get_args(Styles), defaults.style),
        dim=None if given else entry.typed("dim", int, defaults.dim),
        marks=_marks(entry),
        form=entry.typed("form", str, "").strip().lower() or None,
        k=entry.typed("k", int, None),
        space=_space(entry),
        given=given,
    )


def _aimed(entry: Entry, request: QuestionRequest, catalogue: Catalogue) -> list[QuestionRequest]:
    if request.given or request.k:
        raise UserError("`mistake` chooses the data, so it takes neither your own nor a `k`.")
    maker = QuizMaker(catalogue)
    mistake = mistake_named(entry.typed("mistake", str, ""), maker)
    return Aimer(maker, request, "difficulty" in entry).requests([mistake])


def _marks(entry: Entry) -> Fraction | None:
    marks = entry.number("marks")
    if marks is not None and not 0 < marks <= limits.MARKS:
        given = entry.table["marks"]
        raise UserError(f"`marks` must be above 0 and at most {limits.MARKS}, not {given}.")
    return marks


def _space(entry: Entry) -> int:
    length = _LENGTH.fullmatch(str(entry.table.get("space", "0mm")).strip().lower())
    if not length:
        raise UserError('`space` must be a length in quotes, such as "6cm", "60mm" or "2in".')
    millimetres = round(Fraction(length["size"]) * _MILLIMETRES[length["unit"]])
    limits.at_most(millimetres, limits.SPACE_MILLIMETRES, "millimetres of `space`")
    return millimetres
