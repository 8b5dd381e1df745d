"""What a student sees of a part without looking at its data."""

from dataclasses import dataclass

from msgspec import convert

from srmquiz.quiz.model import LETTERS, Question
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


@dataclass(frozen=True)
class Example:
    """A part for a guesser to learn from, or to be scored on."""

    glance: Glance
    key: int
    sources: tuple[str, ...]
    """For each option, the thing whose answer could be learnt by heart."""


def examples(question: Question) -> list[Example]:
    options = [tuple(plain(choice.text) for choice in part.choices) for part in question.parts]
    return [
        Example(
            Glance(
                f"{question.form} {part.letter}".strip(),
                question.difficulty,
                points_in(question),
                plain(part.prompts.choice),
                options[index],
                (*options[:index], *options[index + 1 :]),
            ),
            part.choices.index(part.right_choice),
            _sources(question),
        )
        for index, part in enumerate(question.parts)
    ]


def points_in(question: Question) -> int:
    points = convert(question.givens.get("points", []), list[object])
    return len(points) or convert(question.givens.get("observations", 0), int)


def identity(question: Question) -> str:
    """The same for two draws of one question, whatever their options and wording."""
    return repr((question.form, question.givens))


def _sources(question: Question) -> tuple[str, ...]:
    """The question, unless each option is a statement: to learn those is to learn the subject."""
    statements = convert(question.givens.get("statements", []), list[tuple[str, bool]])
    if len(statements) == len(LETTERS):
        return tuple(claim for claim, _ in statements)
    return (identity(question),) * len(LETTERS)
