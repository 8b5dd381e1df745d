"""Settles what every version of a quiz has in common: each question's topic, form and size."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal, TypeAlias, get_args

from srmquiz import limits
from srmquiz.authoring.topic import Topic
from srmquiz.errors import UserError, unknown
from srmquiz.quiz.model import Difficulty, Slot, Style
from srmquiz.topics import default_topics, topics_named

Styles: TypeAlias = Literal["choice", "typed", "mixed"]
DEFAULT_COUNT = 10


@dataclass(frozen=True)
class Request:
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


def plan(requests: Sequence[Request], seed: int) -> tuple[Slot, ...]:
    limits.at_most(sum(request.count for request in requests), limits.QUESTIONS, "questions")
    rng = Random(f"{seed}/plan/{[list(request.topics) for request in requests]}")
    slots: list[Slot] = []
    for request in requests:
        for topic in _topics(request, rng):
            slots.append(slot_for(topic, request, rng, slots))
    return tuple(slots)


def slot_for(topic: Topic, request: Request, rng: Random, earlier: Sequence[Slot] = ()) -> Slot:
    """It takes the form, the dimension and the style that the earlier slots have used least."""
    used = Counter(slot.form for slot in earlier if slot.topic == topic.name)
    forms = _forms(topic, request.dim)
    forms = [form for form in forms if form == request.form] or forms
    fewest = min(used[form] for form in forms)
    form = rng.choice([form for form in forms if used[form] == fewest])
    dim = request.dim or topic.dims.get(form) or _rarer([slot.dim for slot in earlier], rng)
    style: Style
    if request.style == "mixed":
        style = (
            "typed" if _rarer([1 + (s.style == "typed") for s in earlier], rng) == 2 else "choice"
        )
    else:
        style = request.style
    size, k = topic.size(request.difficulty, dim, form)
    return Slot(
        topic=topic.name,
        form=form,
        difficulty=request.difficulty,
        style=style,
        dim=dim,
        size=size,
        k=k,
        marks=None if request.marks is None else str(request.marks),
        tempting=request.tempting,
    )


def _rarer(used: list[int], rng: Random) -> int:
    """1 or 2, at random unless one is behind."""
    lead = used.count(1) - used.count(2)
    return rng.choice((1, 2)) if lead == 0 else 1 + (lead > 0)


def _forms(topic: Topic, dim: int | None) -> list[str]:
    return [form for form in topic.forms if dim is None or topic.dims.get(form, dim) == dim]


def _topics(request: Request, rng: Random) -> list[Topic]:
    named = topics_named(list(request.topics)) if request.topics else default_topics()
    topics = [topic for topic in named if _forms(topic, request.dim)]
    if len(topics) < len(named) and "all" not in request.topics:
        lacking = next(topic for topic in named if topic not in topics)
        raise UserError(f"The topic {lacking.name} has no {request.dim}-D questions. Drop `dim`.")
    rounds, extra = divmod(request.count, len(topics))
    return topics * rounds + [topics[i] for i in sorted(rng.sample(range(len(topics)), extra))]
