"""The mistakes that can be asked for by name."""

from dataclasses import dataclass
from difflib import get_close_matches

from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.errors import UserError, excerpt
from srmquiz.quiz.model import SLIP


@dataclass(frozen=True)
class NamedMistake:
    name: str
    description: str
    topic: str | None
    """The one topic that knows it. None where topics share it."""


def named_mistakes(maker: QuizMaker) -> dict[str, NamedMistake]:
    found: dict[str, NamedMistake] = {}
    for topic in maker.catalogue.topics:
        for name, description in maker.templates_of(topic).table("descriptions").items():
            found[name] = NamedMistake(name, description, None if name in found else topic)
    found.pop(SLIP, None)
    return found


def mistake_named(text: str, maker: QuizMaker) -> NamedMistake:
    known, name = named_mistakes(maker), "-".join(text.lower().replace("_", " ").split())
    if name in known:
        return known[name]
    is_retired = any(maker.templates_of(each).is_retired(name) for each in maker.catalogue.topics)
    cause = "No question invites the retired" if is_retired else "Unknown"
    nearest = " or ".join(map(repr, get_close_matches(name[:100], known, n=3, cutoff=0.4)))
    raise UserError(
        f"{cause} mistake {excerpt(text)}. {f'Did you mean {nearest}? ' if nearest else ''}"
        "`srmquiz topics --mistakes` lists them."
    )
