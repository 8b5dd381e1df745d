"""A thing that a question can ask for, such as the total movement."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from operator import is_
from typing import Generic, Protocol, TypeVar, cast, overload

from srmquiz.answers.compound import Compound
from srmquiz.answers.kind import Kind
from srmquiz.answers.kinds import AnswerSpec
from srmquiz.answers.labels import Vocabulary
from srmquiz.quiz.model import Part, Question

V = TypeVar("V")
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")


@dataclass(frozen=True)
class EarlierAnswers:
    """The values that a student may have carried on from the parts that this one follows."""

    by_quantity: Mapping[str, Sequence[object]]

    def to(self, quantity: "Quantity[V]") -> Sequence[V]:
        return cast(Sequence[V], self.by_quantity.get(quantity.name, ()))


@dataclass(frozen=True, eq=False)
class Quantity(Generic[V]):
    name: str
    """As a key stores it, under `asks`."""
    kind: Kind[V]
    recompute: Callable[[Question, Part], V]
    """Works it out again from the stored givens alone, for the audit."""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    tags: frozenset[str] = frozenset()
    """What sort of thing it is, for a diagnosis to choose its words by."""
    follow: Callable[[Question, Part, EarlierAnswers], Iterable[V]] = lambda *_: ()
    """What it would be, given a student's own earlier answers."""
    fields: tuple["Quantity[object]", ...] = ()

    @property
    def spec(self) -> AnswerSpec:
        fields = tuple(each.spec for each in self.fields)
        return AnswerSpec(
            kind=self.kind.name, asks=self.name, places=self.kind.places, fields=fields
        )

    def fitted(self, key: V) -> "Quantity[V]":
        """With enough decimal places to show two significant digits of the key."""
        if not self.fields:
            kind = self.kind.fitted(key)
            return self if kind is self.kind else replace(self, kind=kind)
        fields = list(map(Quantity.fitted, self.fields, cast(tuple[object, ...], key)))
        is_same = all(map(is_, fields, self.fields))
        return self if is_same else cast(Quantity[V], compound_of(fields))

    def erased(self) -> "Quantity[object]":
        """For a collection of quantities of different types."""
        return cast(Quantity[object], self)


class AnyQuantity(Protocol):
    def erased(self) -> Quantity[object]: ...


@overload
def compound(a: Quantity[A], b: Quantity[B], /) -> Quantity[tuple[A, B]]: ...
@overload
def compound(a: Quantity[A], b: Quantity[B], c: Quantity[C], /) -> Quantity[tuple[A, B, C]]: ...
def compound(*fields: AnyQuantity) -> AnyQuantity:
    """Several quantities asked for in one part."""
    return compound_of([each.erased() for each in fields])


def compound_of(fields: Sequence[Quantity[object]]) -> Quantity[tuple[object, ...]]:
    return Quantity(
        "+".join(each.name for each in fields),
        Compound(fields=tuple(each.kind for each in fields)),
        lambda question, part: tuple(each.recompute(question, part) for each in fields),
        tags=frozenset(tag for each in fields for tag in each.tags),
        follow=lambda *known: product(*(each.follow(*known) for each in fields)),
        fields=tuple(fields),
    )
