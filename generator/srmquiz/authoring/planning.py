"""Settles what every version of a quiz has in common: each question's topic, form and size."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal, TypeAlias, TypeVar, get_args

from srmquiz import limits
from srmquiz.authoring.catalogue import Catalogue
from srmquiz.authoring.topic import AnyForm, Topic
from srmquiz.errors import UserError, unknown
from srmquiz.quiz.model import Difficulty, Slot, Style

Styles: TypeAlias = Literal["choice", "typed", "mixed"]
STYLES: tuple[Style, Style] = ("choice", "typed")
DEFAULT_COUNT = 10
T = TypeVar("T")


@dataclass(frozen=True)
class QuestionRequest:
    """So many questions, shared as evenly as may be among some topics."""

    topics: Sequence[str] = ()
    count: int = DEFAULT_COUNT
    difficulty: Difficulty = "medium"
    style: Styles = "choice"
    dim: int | None = None
    marks: Fraction | None = None
    tempting: str | None = None
    """A mistake that the questions should invite."""
    form: str | None = None

    def __post_init__(self) -> None:
        if self.count < 1:
            raise UserError(f"A quiz cannot have {self.count} questions. Ask for 1 or more.")
        if self.dim not in (None, 1, 2):
            raise UserError(f"Questions come in 1 or 2 dimensions, not {self.dim}.")
        for what, choices in (("difficulty", Difficulty), ("style", Styles)):
            if getattr(self, what) not in get_args(choices):
                raise unknown(what, getattr(self, what), get_args(choices))


def plan(requests: Sequence[QuestionRequest], seed: int, catalogue: Catalogue) -> tuple[Slot, ...]:
    limits.at_most(sum(request.count for request in requests), limits.QUESTIONS, "questions")
    rng = Random(f"{seed}/plan/{[list(request.topics) for request in requests]}")
    slots: list[Slot] = []
    for request in requests:
        for topic in _topics(request, rng, catalogue):
            slots.append(slot_for(topic, request, rng, slots))
    return tuple(slots)


def slot_for(
    topic: Topic, request: QuestionRequest, rng: Random, earlier: Sequence[Slot] = ()
) -> Slot:
    """It takes the form, the dimension and the style that the earlier slots have used least."""
    used = Counter(slot.form for slot in earlier if slot.topic == topic.name)
    forms = _forms(topic, request.dim)
    suited = [form for form in forms if request.difficulty in form.difficulties]
    forms = [form for form in forms if form.name == request.form] or suited or forms
    fewest = min(used[form.name] for form in forms)
    form = rng.choice([form for form in forms if used[form.name] == fewest])
    dim = request.dim or form.dim or _rarer((1, 2), [slot.dim for slot in earlier], rng)
    if request.style == "mixed":
        style = _rarer(STYLES, [slot.style for slot in earlier], rng)
    else:
        style = request.style
    size, k = form.size(request.difficulty, dim)
    return Slot(
        topic=topic.name,
        form=form.name,
        difficulty=request.difficulty,
        style=style,
        dim=dim,
        size=size,
        k=k,
        marks=None if request.marks is None else str(request.marks),
        tempting=request.tempting,
    )


def _rarer(pair: tuple[T, T], used: list[T], rng: Random) -> T:
    """One of the two, at random unless one is behind."""
    is_level = used.count(pair[0]) == used.count(pair[1])
    return rng.choice(pair) if is_level else min(pair, key=used.count)


def _forms(topic: Topic, dim: int | None) -> list[AnyForm]:
    return [form for form in topic.forms if dim is None or form.dim in (None, dim)]


def _topics(request: QuestionRequest, rng: Random, catalogue: Catalogue) -> list[Topic]:
    named = catalogue.topics_named(request.topics) or catalogue.default_topics
    topics = [topic for topic in named if _forms(topic, request.dim)]
    if len(topics) < len(named) and "all" not in request.topics:
        lacking = next(topic for topic in named if topic not in topics)
        raise UserError(f"The topic {lacking.name} has no {request.dim}-D questions. Drop `dim`.")
    rounds, extra = divmod(request.count, len(topics))
    return topics * rounds + [topics[i] for i in sorted(rng.sample(range(len(topics)), extra))]
