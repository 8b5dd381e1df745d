"""Draws one variant, exactly as `generate` would, and looks it over."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import get_args

from msgspec import convert

from srmquiz.audit import strategies
from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.quiz.model import LETTERS, SLIP, Difficulty, Part, Question, restyled
from srmquiz.render.markdown import plain
from srmquiz.subjects import load_marker


@dataclass(frozen=True)
class Options:
    texts: list[str]
    key: int
    named: int
    credits: dict[str, Fraction]


@dataclass(frozen=True)
class Variant:
    seed: int
    form: str
    outcome: str
    givens: str
    points: int
    passes: int
    parts: list[Options]
    faults: dict[str, str]
    """What is wrong with it, under the name of the check that failed."""


def difficulty_of(seed: int) -> Difficulty:
    level: Difficulty = get_args(Difficulty)[seed % 3]
    return level


def inspect(maker: QuizMaker, job: tuple[str, int]) -> Variant:
    name, seed = job
    slots = plan([QuestionRequest([name], 1, difficulty_of(seed))], seed, maker.catalogue)
    (question,) = maker.questions(slots, seed, "A")
    return Variant(
        seed,
        question.form,
        question.outcome,
        repr(question.givens),
        len(convert(question.givens.get("points", []), list[object])),
        question.passes,
        list(map(_options, question.parts)),
        dict(_faults(question, maker)),
    )


def _options(part: Part) -> Options:
    texts, key = [plain(choice.text) for choice in part.choices], LETTERS.index(part.answer)
    named = sum(choice.mistake not in (None, SLIP) for choice in part.choices)
    return Options(texts, key, named, strategies.credits(texts, key))


def _faults(question: Question, maker: QuizMaker) -> Iterator[tuple[str, str]]:
    for part in question.parts:
        kind, quantity, typed = (
            part.answer_kind,
            maker.catalogue.quantity(part),
            restyled(part, "typed"),
        )
        if quantity is None:
            yield "keys", f"the topic does not list {part.asks!r} among its quantities"
        elif not kind.close(quantity.recompute(question, part), part.key, margin=0):
            yield "keys", "a key does not follow from its givens"
        if len({plain(choice.text) for choice in part.choices}) < len(LETTERS):
            yield "options", "two options are printed alike"
        others = [kind.restore(c.value) for c in part.choices if c.mistake and c.value is not None]
        if any(kind.close(value, part.key, margin=2) for value in others):
            yield "options", "a wrong option is within the key's rounding allowance"
        if load_marker().part(question, typed, typed.answer).status != "correct":
            yield "options", "the printed key does not earn the marks when typed"
    for excess in maker.catalogue.subject_of(question.topic).too_much_work(question):
        yield "work", excess
