"""What a topic is given, and what it hands back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from srmquiz.quiz.model import LETTERS, Difficulty, Slot
from srmquiz.quiz.values import Quantity, Value

if TYPE_CHECKING:
    from srmquiz.authoring.statements import Claim

T = TypeVar("T")


@dataclass(frozen=True)
class Draw:
    """One attempt at a question. Each part's key has its rank among the options already."""

    slot: Slot
    rng: Random
    ranks: tuple[int, ...]

    def by_difficulty(self, easy: T, medium: T, hard: T) -> T:
        return {"easy": easy, "medium": medium, "hard": hard}[self.slot.difficulty]

    @property
    def most_passes(self) -> int:
        """How many assignments fit in six minutes by hand."""
        return self.by_difficulty(3, 4 if self.slot.dim == 1 else 3, 4)

    def ranked(self, ascending: Sequence[T]) -> T:
        """One of few possible answers, each equally likely, that can have the first key's rank."""
        chosen = sorted(self.rng.sample(range(len(ascending)), len(LETTERS)))
        return ascending[chosen[self.ranks[0]]]


@dataclass(frozen=True)
class Wrong:
    """What a named mistake yields, with the facts that its diagnosis quotes."""

    mistake: str
    value: Value
    facts: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    """A value and the mistakes that give it: none for the key, and none for a slip."""

    value: Value
    wrongs: tuple[Wrong, ...] = ()
    combined: bool = False
    """Whether it takes all of those mistakes together, rather than any one."""


@dataclass(frozen=True)
class Ask:
    """One part of a question, before it has words or letters."""

    quantity: Quantity
    value: Value
    wrongs: Sequence[Wrong]
    """The lesson's own trap comes first, and is offered whenever the key's rank allows."""
    iteration: int | None = None
    plausible: Callable[[Value], bool] = lambda value: True
    """Rules out options that could be struck out without any work."""
    slips: Sequence[Value] | None = None
    """Fillers, for answers that cannot be made by nudging a number."""
    ascending: bool = True
    options: Sequence[Option] | None = None
    """All five in order, for a form that prescribes them."""
    follows: str = ""
    """The letters of the earlier parts that this one builds on."""


@dataclass(frozen=True)
class Draft:
    outcome: str
    givens: Mapping[str, Value]
    asks: Sequence[Ask]
    facts: Mapping[str, Any]
    """What the topic's template may quote, as attributes of `q`."""
    passes: int = 0
    identity: object = None
    """What makes two questions the same, where the givens can differ in order alone."""


def usual_size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    """(points, clusters)."""
    if dim == 1:
        return {"easy": (5, 2), "medium": (6, 2), "hard": (7, 3)}[difficulty]
    return {"easy": (4, 2), "medium": (5, 2), "hard": (6, 2)}[difficulty]


@dataclass(frozen=True)
class Topic:
    """A module in `srmquiz.topics` sets `TOPIC`; its wording is templates/questions/NAME.md.j2."""

    name: str
    summary: str
    forms: tuple[str, ...]
    drafts: Callable[[Draw], Iterator[Draft]]
    """Chooses an outcome, then yields one data set after another that shows it."""
    outcomes: tuple[str, ...] = ()
    group: Literal["stopping rules", "exam forms", "bad fixed points", "other"] = "other"
    position: int = 100
    dims: Mapping[str, int] = field(default_factory=dict)
    """The forms that exist in one number of dimensions only."""
    size: Callable[[Difficulty, int, str], tuple[int, int]] = usual_size
    claims: Sequence["Claim"] = ()
    """What it draws on, if it is made of statements."""
    few_variants: bool = False
    """Whether it has few different questions by nature, so that draws are bound to repeat."""
