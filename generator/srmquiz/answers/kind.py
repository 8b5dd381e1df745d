"""What every kind of answer can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Literal, Self, TypeVar

from srmquiz.answers.labels import KnownLabels
from srmquiz.exact.printing import places_to_show
from srmquiz.exact.storage import Stored, store
from srmquiz.exact.surd import Exact

V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)


@dataclass(frozen=True)
class Reading(Generic[V_co]):
    """One thing that a student's text could mean."""

    value: V_co
    plain: bool
    """Whether the text is in the form that the prompt asked for. Only then can it be wrong."""


@dataclass(frozen=True)
class Context(Generic[V_co]):
    """What a reader knows of the part that is being answered."""

    key: V_co
    labels: KnownLabels
    givens: Mapping[str, Stored]


@dataclass(frozen=True)
class NearMiss:
    """A wrong answer from right working. `reason` names a macro in templates/marking.md.j2."""

    reason: Literal["too_few_places", "rounded_early", "misnumbered"]
    places_asked: int = 0
    places_given: int = 0


@dataclass(frozen=True)
class Kind(ABC, Generic[V]):
    name: ClassVar[str]
    """As a key stores it."""
    layout: ClassVar[Literal["across", "down", "tall"]] = "down"
    """How its options are set: on one line, a line each, or with room for built-up fractions."""
    is_judged_in_pieces: ClassVar[bool] = False
    """Whether one wrong answer shows several mistakes at once, rather than any one of them."""
    places: int | None = None
    """The decimals asked for. 0 means a count, which must be exact."""

    def store(self, value: V) -> Stored:
        return store(value)

    @abstractmethod
    def restore(self, stored: Stored) -> V: ...

    @abstractmethod
    def typed(self, value: V) -> str:
        """As a student would type it for full marks."""

    @abstractmethod
    def read(self, text: str, context: Context[V]) -> Sequence[Reading[V]]:
        """Everything that a cleaned text could mean: at least one thing, or it is Unreadable."""

    def close(self, a: V, b: V, margin: int = 1) -> bool:
        """Whether two values agree, numbers to `margin` half-units of the last place asked for."""
        return a == b

    def numbers(self, value: V) -> Sequence[Exact]:
        """Those that the value prints to `places`."""
        return ()

    def fitted(self, key: V) -> Self:
        """With enough decimal places to show two significant digits of the key."""
        if not self.places:
            return self
        places = max(places_to_show(x, self.places) for x in self.numbers(key))
        return self if places == self.places else replace(self, places=places)

    def near_miss(self, value: V, key: V) -> NearMiss | None:
        return None
