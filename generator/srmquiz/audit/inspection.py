"""Draws one variant, exactly as `generate` would, and keeps what the audit needs of it."""

from dataclasses import dataclass
from typing import get_args

from srmquiz.audit.faults import faults, has_ranges
from srmquiz.audit.glances import Example, examples, identity, points_in
from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.quiz.model import SLIP, Difficulty, Question


@dataclass(frozen=True)
class Variant:
    seed: int
    outcome: str
    identity: str
    points: int
    passes: int
    work_seconds: int
    parts: list[Example]
    parts_with_ranges: int
    named_options: int
    on_offer: set[str]
    possible: set[str]
    """The mistakes that give a wrong answer to it, offered or not."""
    faults: dict[str, list[str]]


def difficulty_of(seed: int) -> Difficulty:
    level: Difficulty = get_args(Difficulty)[seed % 3]
    return level


def inspect(maker: QuizMaker, job: tuple[str, int]) -> Variant:
    name, seed = job
    slots = plan([QuestionRequest([name], 1, difficulty_of(seed))], seed, maker.catalogue)
    (question,) = maker.questions(slots, seed, "A")
    return Variant(
        seed,
        question.outcome,
        identity(question),
        points_in(question),
        question.passes,
        question.work_seconds,
        examples(question),
        sum(map(has_ranges, question.parts)),
        sum(c.mistake not in (None, SLIP) for part in question.parts for c in part.choices),
        on_offer(question),
        possible(question),
        faults(question, maker.catalogue),
    )


def on_offer(question: Question) -> set[str]:
    """The mistakes that lead to one of its options."""
    choices = [choice for part in question.parts for choice in part.choices]
    return {name for choice in choices for name in (*choice.mistakes, *choice.rivals)}


def possible(question: Question) -> set[str]:
    return on_offer(question).union(*(part.mistakes for part in question.parts))
