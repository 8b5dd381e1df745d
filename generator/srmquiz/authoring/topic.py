"""What a topic is made of: forms that find data, and ask about it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from typing import Generic, Protocol, TypeAlias, TypeVar, cast

from srmquiz.errors import UserError
from srmquiz.quiz.model import LETTERS, Difficulty, Slot
from srmquiz.quiz.quantity import AnyQuantity, Quantity

T = TypeVar("T")
V = TypeVar("V")
Data = TypeVar("Data")
V_co = TypeVar("V_co", covariant=True)
Size: TypeAlias = Callable[[Difficulty, int], tuple[int, int]]
"""From a difficulty and a number of dimensions to the numbers of points and of clusters."""


class UnsuitableData(UserError):
    """A form cannot ask about these data. The message says why."""


def sized(easy: tuple[int, int], medium: tuple[int, int], hard: tuple[int, int]) -> Size:
    return lambda difficulty, dim: {"easy": easy, "medium": medium, "hard": hard}[difficulty]


@dataclass(frozen=True)
class Draw:
    """One attempt at a question. Each part's key has its rank among the options already."""

    slot: Slot
    rng: Random
    ranks: tuple[int, ...]

    def by_difficulty(self, easy: T, medium: T, hard: T) -> T:
        return {"easy": easy, "medium": medium, "hard": hard}[self.slot.difficulty]

    def ranked(self, ascending: Sequence[T]) -> T:
        """One of few possible answers, each equally likely, that can have the first key's rank."""
        chosen = sorted(self.rng.sample(range(len(ascending)), len(LETTERS)))
        return ascending[chosen[self.ranks[0]]]


@dataclass(frozen=True)
class WrongDraft(Generic[V_co]):
    """What a named mistake yields, with the facts that its diagnosis quotes."""

    mistake: str
    value: V_co
    facts: Mapping[str, object] = field(default_factory=dict)
    macro: str = ""
    """The macro that words its diagnosis, if not the one named after the mistake."""


@dataclass(frozen=True)
class ChoiceDraft(Generic[V_co]):
    """A value and the mistakes that give it: none for the key, and none for a slip."""

    value: V_co | None
    wrongs: tuple[WrongDraft[V_co | None], ...] = ()
    combined: bool = False
    """Whether it takes all of those mistakes together, rather than any one."""


@dataclass(frozen=True)
class PartDraft(Generic[V]):
    """One part of a question, before it has words or letters."""

    quantity: Quantity[V]
    value: V
    wrongs: Sequence[WrongDraft[V]]
    """The lesson's own trap comes first, and is offered whenever the key's rank allows."""
    iteration: int | None = None
    plausible: Callable[[V], bool] = lambda value: True
    """Rules out options that could be struck out without any work."""
    slips: Sequence[V] | None = None
    """Fillers, for answers that cannot be made by nudging a number."""
    ascending: bool = True
    options: Sequence[ChoiceDraft[V]] | None = None
    """All five in order, for a form that prescribes them."""
    follows: str = ""
    """The letters of the earlier parts that this one builds on."""

    def led_by(self, *wrongs: WrongDraft[V]) -> "PartDraft[V]":
        """With a topic's own mistakes ahead of the usual ones."""
        own = [wrong for wrong in wrongs if wrong.value != self.value]
        return replace(self, wrongs=[*own, *self.wrongs])

    def erased(self) -> "PartDraft[object]":
        """For a collection of parts of different types."""
        return cast(PartDraft[object], self)


class AnyPartDraft(Protocol):
    def erased(self) -> PartDraft[object]: ...


@dataclass(frozen=True)
class Draft:
    """A question, before it has words."""

    outcome: str
    givens: Mapping[str, object]
    parts: Sequence[AnyPartDraft]
    passes: int = 0
    identity: object = None
    """What makes two questions the same, where the givens can differ in order alone."""


@dataclass(frozen=True)
class Form(Generic[Data]):
    """One way for a topic to ask. Its template reads the data's attributes from `q`."""

    name: str
    sample: Callable[[Draw], Iterator[Data]]
    """Chooses an outcome, then yields one data set after another that shows it."""
    ask: Callable[[Data, Random], Draft]
    """Works on any data, wherever they came from, or raises UnsuitableData."""
    size: Size = lambda difficulty, dim: (0, 0)
    dim: int | None = None
    """The one number of dimensions in which it exists, if not in both."""

    def drafts(self, draw: Draw) -> Iterator[tuple[object, Draft]]:
        for data in self.sample(draw):
            with suppress(UnsuitableData):
                yield data, self.ask(data, draw.rng)


class AnyForm(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def size(self) -> Size: ...
    @property
    def dim(self) -> int | None: ...
    def drafts(self, draw: Draw) -> Iterator[tuple[object, Draft]]: ...


@dataclass(frozen=True)
class Topic:
    """A module in a subject's `topics` sets `TOPIC`. templates/questions/NAME.md.j2 words it."""

    name: str
    summary: str
    forms: Sequence[AnyForm]
    """One that is listed twice is drawn twice as often."""
    quantities: Sequence[AnyQuantity]
    """What its parts ask for, so that stored questions can be marked and audited."""
    outcomes: tuple[str, ...] = ()
    group: str = "other"
    position: int = 100
    statements: int = 0
    """How many it draws on, if it is made of statements."""
    is_long: bool = False
    """Whether it has several parts, and so is asked only on request."""
    few_variants: bool = False
    """Whether it has few different questions by nature, so that draws are bound to repeat."""

    def form_named(self, name: str) -> AnyForm:
        return next(form for form in self.forms if form.name == name)
