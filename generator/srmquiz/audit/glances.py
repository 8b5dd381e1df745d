"""What a student sees of a part without looking at its data."""

from dataclasses import dataclass

from msgspec import convert

from srmquiz.quiz.model import Question
from srmquiz.render.markdown import plain


@dataclass(frozen=True)
class Glance:
    form: str
    """With the part's letter, where the question has several."""
    difficulty: str
    points: int
    prompt: str
    options: tuple[str, ...]
    other_options: tuple[tuple[str, ...], ...]
    """Those of each other part of the question."""


def glances(question: Question) -> list[Glance]:
    options = [tuple(plain(choice.text) for choice in part.choices) for part in question.parts]
    return [
        Glance(
            f"{question.form} {part.letter}".strip(),
            question.difficulty,
            points_in(question),
            plain(part.prompts.choice),
            options[index],
            (*options[:index], *options[index + 1 :]),
        )
        for index, part in enumerate(question.parts)
    ]


def points_in(question: Question) -> int:
    return len(convert(question.givens.get("points", []), list[object]))


def keys(question: Question) -> list[int]:
    """The place of each part's right option."""
    return [part.choices.index(part.right_choice) for part in question.parts]


def identity(question: Question) -> str:
    """The same for two draws of one question, whatever their options and wording."""
    return repr((question.form, question.givens))
