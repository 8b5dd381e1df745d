"""Settles what every version of a quiz has in common: each question's topic, form and size."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Literal, TypeAlias, TypeVar, get_args

from msgspec import structs

from srmquiz import limits
from srmquiz.authoring.catalogue import Catalogue
from srmquiz.authoring.own_data import form_for
from srmquiz.authoring.topic import AnyForm, Given, Topic
from srmquiz.errors import UserError, unknown
from srmquiz.quiz.model import Difficulty, Question, Slot, Style

Styles: TypeAlias = Literal["choice", "typed", "mixed"]
STYLES: tuple[Style, Style] = ("choice", "typed")
DEFAULT_COUNT = 10
PINNED_K = (2, 3)
_STRIDE = 7
"""Between the stories of two entries that are alike."""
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
    k: int | None = None
    space: int = 0
    """Room for working, in millimetres."""
    given: Given | None = None
    """The instructor's own data, for the one topic."""
    written: Question | None = None
    """The instructor's own question, in place of any topic."""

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
    slots: list[Slot] = []
    seen: Counter[str] = Counter()
    for request in requests:
        # Each request is seeded by what it asks for, so that editing another leaves it alone.
        name = _name(request)
        seen[name] += 1
        slots += _slots(request, name, seen[name], seed, catalogue)
    return tuple(slots)


def _name(request: QuestionRequest) -> str:
    """From all that bears on the data. Marks, style and room can change and leave those alone."""
    topics = [name.strip().lower() for name in request.topics]
    asked = (topics, request.difficulty, request.dim, request.form, request.k, request.tempting)
    return hashlib.sha256(repr((asked, request.given)).encode()).hexdigest()[:8]


def _slots(
    request: QuestionRequest, name: str, copy: int, seed: int, catalogue: Catalogue
) -> list[Slot]:
    if question := request.written:
        style = question.parts[0].style
        slot = Slot(
            topic=question.topic,
            form=question.form,
            difficulty=question.difficulty,
            style=style,
            dim=0,
            size=0,
            k=0,
        )
        return [structs.replace(slot, space=request.space, written=question)]
    entry = f"{name}.{copy}"
    topics = _topics(request, Random(f"{seed}/plan/{entry}"), catalogue)
    # Neighbours take the stories in turn, and so do requests that differ in their topic alone.
    first = topics[0].position + int(_name(replace(request, topics=()))[:3], 16) + _STRIDE * copy
    slots: list[Slot] = []
    for index, topic in enumerate(topics):
        rng = Random(f"{seed}/plan/{entry}/{index}")
        if request.given is None:
            slot = slot_for(topic, request, rng, slots)
        else:
            slot = _slot_on_own_data(topic, request, request.given, rng, catalogue)
        slots.append(structs.replace(slot, draw=f"{entry}/{index}", setting=first + index))
    return slots


def slot_for(
    topic: Topic, request: QuestionRequest, rng: Random, earlier: Sequence[Slot] = ()
) -> Slot:
    """It takes the form, the dimension and the style that the earlier slots have used least."""
    used = Counter(slot.form for slot in earlier if slot.topic == topic.name)
    shapes = [
        (form, dim)
        for form in forms_named(topic, request.form)
        for dim in ((form.dim,) if form.dim else (1, 2))
        if request.dim in (None, dim)
    ]
    if not shapes:
        raise UserError(f"The form {request.form} has no {request.dim}-D questions. Drop `dim`.")
    if request.k is not None:
        shapes = _with_k(shapes, topic, request.difficulty, request.k)
    shapes = [each for each in shapes if request.difficulty in each[0].difficulties] or shapes
    forms = [form for form in topic.forms if any(form is each for each, _ in shapes)]
    listed = Counter(form.name for form in forms)
    rounds = {name: used[name] // times for name, times in listed.items()}
    fewest = min(rounds.values())
    form = rng.choice([form for form in forms if rounds[form.name] == fewest])
    dims = [dim for each, dim in shapes if each is form]
    dim = _rarer((dims[0], dims[-1]), [slot.dim for slot in earlier], rng)
    size, k = form.size(request.difficulty, dim)
    if request.k not in (None, k):
        size, k = min(max(size, 2 * request.k), 4 * request.k), request.k
    return _slot(topic, form, request, (dim, size, k), rng, earlier)


def _with_k(
    shapes: list[tuple[AnyForm, int]], topic: Topic, difficulty: Difficulty, k: int
) -> list[tuple[AnyForm, int]]:
    """Those that have this K by themselves come first, since their work suits the difficulty."""
    usual = [form.size(difficulty, dim)[1] for form, dim in shapes]
    natural = [shape for shape, own in zip(shapes, usual, strict=True) if own == k]
    free = [shape for shape in shapes if shape[0].name in topic.with_any_k and k in PINNED_K]
    if not (natural and k) and not free:
        can = PINNED_K if any(form.name in topic.with_any_k for form, _ in shapes) else set(usual)
        values = " or ".join(str(each) for each in sorted(can) if each)
        advice = f"Use {values}, or drop `k`." if values else "Drop `k`."
        raise UserError(f"These questions on {topic.name} cannot have K = {k}. {advice}")
    return natural or free


def _slot_on_own_data(
    topic: Topic, request: QuestionRequest, given: Given, rng: Random, catalogue: Catalogue
) -> Slot:
    rules = catalogue.subject_of(topic.name).own_data
    assert rules
    form = form_for(forms_named(topic, request.form), given, rules)
    dim, size, k = rules.shape(given)
    if request.k not in (None, k):
        raise UserError(f"Your data have K = {k}, not {request.k}. Drop `k`.")
    return structs.replace(_slot(topic, form, request, (dim, size, k), rng, ()), given=dict(given))


def _slot(
    topic: Topic,
    form: AnyForm,
    request: QuestionRequest,
    shape: tuple[int, int, int],
    rng: Random,
    earlier: Sequence[Slot],
) -> Slot:
    style, (dim, size, k) = request.style, shape
    return Slot(
        topic=topic.name,
        form=form.name,
        difficulty=request.difficulty,
        style=_rarer(STYLES, [slot.style for slot in earlier], rng) if style == "mixed" else style,
        dim=dim,
        size=size,
        k=k,
        marks=None if request.marks is None else str(request.marks),
        tempting=request.tempting,
        space=request.space,
    )


def forms_named(topic: Topic, name: str | None) -> list[AnyForm]:
    forms = [form for form in topic.forms if name in (None, form.name)]
    if not forms:
        raise unknown(f"form of {topic.name}:", name or "", topic.form_names)
    return forms


def _rarer(pair: tuple[T, T], used: list[T], rng: Random) -> T:
    """One of the two, at random unless one is behind."""
    is_level = used.count(pair[0]) == used.count(pair[1])
    return rng.choice(pair) if is_level else min(pair, key=used.count)


def _forms(topic: Topic, dim: int | None) -> list[AnyForm]:
    return [form for form in topic.forms if dim is None or form.dim in (None, dim)]


def _topics(request: QuestionRequest, rng: Random, catalogue: Catalogue) -> list[Topic]:
    mix = catalogue.mix_named(request.topics)
    if mix and (request.form or request.k is not None):
        raise UserError(f"{mix.name} chooses its own forms, so it takes no `form` or `k`.")
    named = mix.each_share(catalogue.topics) if mix else catalogue.topics_named(request.topics)
    named = named or catalogue.default_topics
    topics = [topic for topic in named if _forms(topic, request.dim)]
    if len(topics) < len(named) and "all" not in request.topics:
        lacking = next(topic for topic in named if topic not in topics)
        where = f" in {mix.name}" if mix else ""
        raise UserError(
            f"The topic {lacking.name} has no {request.dim}-D questions{where}. Drop `dim`."
        )
    if mix:
        return mix.drawn(request.count, catalogue.topics, rng)
    rounds, extra = divmod(request.count, len(topics))
    return topics * rounds + [topics[i] for i in sorted(rng.sample(range(len(topics)), extra))]
