"""Reads a quiz described in TOML."""

import tomllib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import TypeVar, get_args

from srmquiz import limits
from srmquiz.authoring.catalogue import Catalogue
from srmquiz.authoring.planning import QuestionRequest, Styles
from srmquiz.authoring.quizzes import DEFAULT_TITLE, QuizRequest
from srmquiz.errors import UserError, unknown
from srmquiz.exact.grammar import read_rational
from srmquiz.files.text import read_text
from srmquiz.quiz.model import Difficulty, PaperSize

T = TypeVar("T")
Default = TypeVar("Default")
_QUIZ_KEYS = ("title", "instructions", "paper", "questions")
_QUESTION_KEYS = ("topic", "count", "marks", "style", "difficulty", "dim")


def read_quiz_file(path: Path, defaults: QuestionRequest, catalogue: Catalogue) -> QuizRequest:
    """`defaults` fills in the style, difficulty and dimension that a question leaves out."""
    text = read_text(path)
    try:
        # A mark of 0.1 must stay a tenth.
        return _quiz_request(tomllib.loads(text, parse_float=Decimal), defaults, catalogue)
    except tomllib.TOMLDecodeError as error:
        hint = ' Use straight quotes (").' if set(text) & set("“”‘’") else ""
        raise UserError(f"{path} is not valid TOML: {error}.{hint}") from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: {error}") from None


def _quiz_request(
    table: Mapping[str, object], defaults: QuestionRequest, catalogue: Catalogue
) -> QuizRequest:
    _check_keys(table, _QUIZ_KEYS)
    questions = table.get("questions")
    if not (
        questions and isinstance(questions, list) and all(isinstance(q, dict) for q in questions)
    ):
        raise UserError(
            "There are no questions. Add a [[questions]] table with a `topic` for each."
        )
    requests = []
    for number, question in enumerate(questions, 1):
        try:
            requests.append(_request(question, defaults, catalogue))
        except UserError as error:
            raise UserError(f"[[questions]] table {number}: {error}") from None
    return QuizRequest(
        requests,
        _typed(table, "title", str, DEFAULT_TITLE),
        _typed(table, "instructions", str, ""),
        _one_of(table, "paper", get_args(PaperSize), "letter"),
    )


def _request(
    table: Mapping[str, object], defaults: QuestionRequest, catalogue: Catalogue
) -> QuestionRequest:
    if misplaced := set(table) & set(_QUIZ_KEYS):
        raise UserError(
            f"`{misplaced.pop()}` belongs at the top of the file, before any [[questions]]."
        )
    _check_keys(table, _QUESTION_KEYS)
    if "topic" not in table:
        raise UserError("It has no `topic`. `srmquiz topics` lists them.")
    topic = _typed(table, "topic", str, "")
    catalogue.topics_named([topic])
    return QuestionRequest(
        topics=[topic],
        count=_typed(table, "count", int, 1),
        difficulty=_one_of(table, "difficulty", get_args(Difficulty), defaults.difficulty),
        style=_one_of(table, "style", get_args(Styles), defaults.style),
        dim=_typed(table, "dim", int, defaults.dim),
        marks=_marks(table["marks"]) if "marks" in table else None,
    )


def _marks(value: object) -> Fraction:
    marks = read_rational(str(value), "`marks`")
    if not 0 < marks <= limits.MARKS:
        raise UserError(f"`marks` must be above 0 and at most {limits.MARKS}, not {value}.")
    return marks


def _check_keys(table: Mapping[str, object], known: tuple[str, ...]) -> None:
    for key in table:
        if key not in known:
            raise unknown("key", key, known)


def _typed(table: Mapping[str, object], key: str, kind: type[T], default: Default) -> T | Default:
    value = table.get(key)
    if value is not None and type(value) is not kind:
        raise UserError(f"`{key}` must be {'text in quotes' if kind is str else 'a whole number'}.")
    return value if isinstance(value, kind) else default


def _one_of(table: Mapping[str, object], key: str, choices: Sequence[T], default: T) -> T:
    value = _typed(table, key, str, str(default)).strip().lower()
    for choice in choices:
        if choice == value:
            return choice
    raise unknown(key, value, map(str, choices))
