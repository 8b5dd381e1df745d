"""What a topic is made of: forms that find data, and ask about it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from random import Random
from typing import Generic, Protocol, TypeAlias, TypeVar, cast, get_args

from srmquiz.errors import UserError
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import Exact
from srmquiz.quiz.model import Difficulty, Slot
from srmquiz.quiz.quantity import AnyQuantity, Quantity

T = TypeVar("T")
V = TypeVar("V")
Data = TypeVar("Data")
V_co = TypeVar("V_co", covariant=True)
APART = 8
"""Half-units of the last place between options, so that no rounding leads from one to another."""
Size: TypeAlias = Callable[[Difficulty, int], tuple[int, int]]
"""From a difficulty and a number of dimensions to the numbers of points and of clusters."""
Given: TypeAlias = Mapping[str, Stored]
"""An instructor's own data, in the form in which a key stores them."""


class UnsuitableData(UserError):
    """A form cannot ask about these data. The message says why."""


class NotThisForm(UnsuitableData):
    """The instructor's keys call for another of the topic's forms, whose refusal says more."""


def sized(easy: tuple[int, int], medium: tuple[int, int], hard: tuple[int, int]) -> Size:
    return lambda difficulty, dim: {"easy": easy, "medium": medium, "hard": hard}[difficulty]


@dataclass(frozen=True)
class Draw:
    """One attempt at a question."""

    slot: Slot
    rng: Random
    places: tuple[int, ...]
    """For each part, the place among the options that its key is to take, counted from 0."""
    paper: str = ""
    """A seed that all the questions of one paper share."""
    is_tested: Callable[[str], bool] = frozenset[str]().__contains__
    """Whether an earlier question has this among its `Draft.facts`."""

    def by_difficulty(self, easy: T, medium: T, hard: T) -> T:
        return {"easy": easy, "medium": medium, "hard": hard}[self.slot.difficulty]


@dataclass(frozen=True)
class Aim(Generic[V_co]):
    """What is settled about one part's options before its data are known."""

    place: int
    """The key's, among five."""
    third: int
    """The key's, among three."""
    favoured: tuple[str, ...]
    """The mistakes to offer wherever there is room."""
    rng: Random
    seed: int = 0
    """The same for every data set of one attempt."""
    earlier_keys: Sequence[V_co] = ()
    """This part's keys on the data sets that the attempt has passed over."""
    paper: str = ""
    """As in `Draw`."""

    def shuffled(self, values: Iterable[T]) -> list[T]:
        listed = list(values)
        return self.rng.sample(listed, len(listed))


@dataclass(frozen=True)
class WrongDraft(Generic[V_co]):
    """What a named mistake yields, with the facts that its diagnosis quotes."""

    mistake: str
    value: V_co
    facts: Mapping[str, object] = field(default_factory=dict)
    macro: str = ""
    """The macro that words its diagnosis, if not the one named after the mistake."""
    points_to_key: bool = False
    """Whether it is a multiple of the key or the like, and so is never offered as a value."""


@dataclass(frozen=True)
class ChoiceDraft(Generic[V_co]):
    """An option and the mistakes that give it, the likeliest first: none for the key or a slip."""

    value: V_co | None
    wrongs: tuple[WrongDraft[V_co | None], ...] = ()
    combined: bool = False
    """Whether it takes all of those mistakes together, as several misjudged statements can."""
    range: tuple[Fraction, Fraction] | None = None
    """In place of a value: at least the first, and less than the second."""

    def is_key(self, key: object) -> bool:
        if self.range:
            return self.range[0] <= cast(Exact, key) < self.range[1]
        return self.value == key


def count_named(options: Iterable[ChoiceDraft[V]]) -> int:
    """How many of the options come of a named mistake."""
    return sum(bool(option.wrongs) for option in options)


class OptionPlan(Protocol[V]):
    def options(self, part: "PartDraft[V]", aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        """Five, in their printed order. None if these data cannot meet the aim."""


class OnDemand(Generic[T]):
    """Items that are worked out when first wanted, since most data sets are passed over."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = items

    def __iter__(self) -> Iterator[T]:
        self._items = tuple(self._items)
        return iter(self._items)


class Wrongs(Generic[V_co]):
    """Mistakes' results. Those that are never offered are worked only for data that are kept."""

    def __init__(self, groups: Iterable[tuple[bool, OnDemand[WrongDraft[V_co]]]]) -> None:
        """For each mistake, whether it may be offered, and its results."""
        self._groups = OnDemand(groups)

    def __iter__(self) -> Iterator[WrongDraft[V_co]]:
        return chain.from_iterable(results for _, results in self._groups)

    def offerable(self) -> Iterator[WrongDraft[V_co]]:
        return chain.from_iterable(results for may, results in self._groups if may)


@dataclass(frozen=True)
class PartDraft(Generic[V]):
    """One part of a question, before it has words or letters."""

    quantity: Quantity[V]
    value: V
    wrongs: Iterable[WrongDraft[V]]
    """The likeliest first. A typed answer is held against all of them."""
    iteration: int | None = None
    plan: OptionPlan[V] | None = None
    """How it gets its options, if not as `Neighbours`."""
    plausible: Callable[[V], bool] = lambda value: True
    """Rules out options that could be struck out without any work."""
    follows: str = ""
    """The letters of the earlier parts that this one builds on."""

    def led_by(self, *wrongs: WrongDraft[V]) -> "PartDraft[V]":
        """With a topic's own mistakes ahead of the usual ones."""
        return replace(self, wrongs=OnDemand(chain(wrongs, self.wrongs)))

    @cached_property
    def telling(self) -> list[WrongDraft[V]]:
        """The mistakes that would not earn the marks anyway."""
        close = self.quantity.kind.close
        return [wrong for wrong in self.wrongs if not close(wrong.value, self.value)]

    def likeliest_first(self, aim: Aim[V]) -> list[WrongDraft[V]]:
        return sorted(self.telling, key=lambda wrong: wrong.mistake not in aim.favoured)

    def offered(self, aim: Aim[V]) -> tuple[list[V], list[V]]:
        """The results that may be options, in no order: the favoured mistakes', and the others'."""
        among = self.wrongs.offerable() if isinstance(self.wrongs, Wrongs) else self.wrongs
        wrongs = aim.shuffled(wrong for wrong in among if not wrong.points_to_key)
        favoured = [wrong.value for wrong in wrongs if wrong.mistake in aim.favoured]
        return favoured, [wrong.value for wrong in wrongs if wrong.mistake not in aim.favoured]

    def explained(self, value: V, aim: Aim[V]) -> ChoiceDraft[V]:
        """As an option, with the mistakes that give it."""
        kind = self.quantity.kind

        def gives_it(wrong: WrongDraft[V]) -> bool:
            # Close numbers can still round apart.
            return kind.close(wrong.value, value) and kind.typed(wrong.value) == kind.typed(value)

        if value == self.value:
            return ChoiceDraft(value)
        return ChoiceDraft(value, tuple(w for w in self.likeliest_first(aim) if gives_it(w)))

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
    """How many times a student must assign the points."""
    seconds: int = 0
    """An estimate of the work by hand, after the reading."""
    identity: object = None
    """What makes two questions the same, where the givens can differ in order alone."""
    facts: frozenset[str] = frozenset()
    """What it tests. Later questions of the paper draw on others while any are left."""


ONLY_BY_NAME: tuple[Difficulty, ...] = ()
"""The difficulties of a form that is too weak to be drawn unless it is asked for."""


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
    difficulties: tuple[Difficulty, ...] = get_args(Difficulty)
    """Those at which it can be as much work as the others are."""
    adopt: Callable[[Given], Data] | None = None
    """Makes its data from an instructor's own, or raises UnsuitableData."""

    def draft_on(self, given: Given, rng: Random) -> tuple[object, Draft]:
        if self.adopt is None:
            raise UnsuitableData(f"The form {self.name} draws its own data.")
        data = self.adopt(given)
        return data, self.ask(data, rng)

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
    @property
    def difficulties(self) -> tuple[Difficulty, ...]: ...
    @property
    def adopt(self) -> object: ...
    def drafts(self, draw: Draw) -> Iterator[tuple[object, Draft]]: ...
    def draft_on(self, given: Given, rng: Random) -> tuple[object, Draft]: ...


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
    lessons: tuple[str, ...] = ()
    """The mistakes that it is there to catch. Most of its questions offer one of them."""
    group: str = "other"
    position: int = 100
    statements: int = 0
    """How many it draws on, if it is made of statements."""
    is_long: bool = False
    """Whether it has several parts, and so is asked only on request."""
    with_any_k: tuple[str, ...] = ()
    """The forms whose K an instructor may pin to 2 or 3, whatever their size says."""
    resized: tuple[str, ...] = ()
    """The forms that cannot draw every size that a key from an earlier release may plan."""
    few_variants: bool = False
    """Whether it has few different questions by nature, so that draws are bound to repeat."""

    @property
    def form_names(self) -> list[str]:
        return list(dict.fromkeys(form.name for form in self.forms))

    def form_named(self, name: str) -> AnyForm:
        return next(form for form in self.forms if form.name == name)
