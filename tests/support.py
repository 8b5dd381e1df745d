"""What many tests need: the command run in this process, and small hand-made questions."""

import csv
import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

import pypdf
from msgspec import structs

from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.cli.app import main
from srmquiz.quiz.model import restyled
from srmquiz.subjects import CATALOGUE, load_marker

ROOT = Path(__file__).parents[1]
DATA = Path(__file__).parent / "data"
MARKER = load_marker()


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def attempt(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as end:
            return Outcome(end.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("The command did not exit.")


def run(*arguments):
    outcome = attempt(*arguments)
    assert outcome.code == 0, outcome.err
    return outcome


def refusal(*arguments):
    """The one-line message of a command that must be refused."""
    outcome = attempt(*arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1), outcome
    return outcome.err


def line(*values):
    return tuple((Fraction(str(value)),) for value in values)


def plane(*pairs):
    return tuple(tuple(Fraction(str(x)) for x in pair) for pair in pairs)


@cache
def every_form(*topics):
    """Each form of each topic, or of these, at each of its difficulties, in two versions."""
    requests = [
        QuestionRequest([topic.name], 1, difficulty, form=form.name)
        for topic in map(CATALOGUE.topics.get, topics or CATALOGUE.topics)
        for form in {each.name: each for each in topic.forms}.values()
        for difficulty in form.difficulties
    ]
    return QuizMaker(CATALOGUE, workers=1 if topics else 2).make(QuizRequest(requests), 2024, 2)


def topics_in(subject):
    return [name for name in CATALOGUE.topics if CATALOGUE.subjects_in([name]) == [subject]]


def calculations_in(subject):
    return [name for name in topics_in(subject) if not CATALOGUE.topics[name].statements]


def questions_on(topic):
    return [question for version in every_form(topic).versions for question in version.questions]


def in_style(question, style):
    return structs.replace(question, parts=tuple(restyled(part, style) for part in question.parts))


def as_typed(part, stored):
    return part.answer_kind.typed(part.answer_kind.restore(stored))


def quiz_in_style(quiz, style):
    versions = [
        structs.replace(version, questions=tuple(in_style(q, style) for q in version.questions))
        for version in quiz.versions
    ]
    return structs.replace(quiz, versions=tuple(versions))


@cache
def one_of_each(style):
    quiz = QuizMaker(CATALOGUE, workers=2).make(
        QuizRequest([QuestionRequest(["all"], len(CATALOGUE.topics))]), 11, 2
    )
    return quiz_in_style(quiz, style)


def write_rows(path, rows, delimiter=",", encoding="utf-8"):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def read_rows(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def pages_of(path):
    return [page.extract_text() for page in pypdf.PdfReader(path).pages]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
