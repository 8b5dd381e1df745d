"""Ways to give a part five options, each of which could have been the key.

Wrong options that are all one step from the key point to it. So the key's place is drawn before
there are any data, a plan lays out options that look alike wherever the key is, and data that
cannot put the key in that place are passed over.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, product
from random import Random
from typing import Generic, TypeVar, cast

from srmquiz.answers.kind import Kind
from srmquiz.answers.number import Number
from srmquiz.authoring.decoys import among_decoys
from srmquiz.authoring.topic import APART, Aim, ChoiceDraft, PartDraft
from srmquiz.exact.surd import Exact
from srmquiz.quiz.model import LETTERS

V = TypeVar("V")


@dataclass(frozen=True)
class Frame(Generic[V]):
    """Five values that are fixed without regard to which of them is the key."""

    values: Sequence[V]
    in_order: bool = True
    """If so, the data must put the key at its place. If not, the values are shuffled."""

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        kind, values = part.quantity.kind, list(self.values)
        others = [value for value in values if not kind.close(value, part.value, APART)]
        if len(others) != len(LETTERS) - 1 or len(values) != len(LETTERS):
            return None
        if any(kind.close(a, b, 2) for a, b in combinations(others, 2)):
            return None
        if not self.in_order:
            aim.rng.shuffle(others)
        elif not kind.close(values[aim.place], part.value, 0):
            return None
        others.insert(aim.place, part.value)
        return [part.explained(value, aim) for value in others]


@dataclass(frozen=True)
class InOrder(Generic[V]):
    """A frame whose key was drawn after it, and so stays where it is."""

    values: Sequence[V]

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        if part.value not in self.values:
            return None
        return Frame(self.values).options(part, replace(aim, place=self.values.index(part.value)))


@dataclass(frozen=True)
class Neighbours(Generic[V]):
    """The key among the results of four mistakes, in ascending order where they hold numbers.

    It suits mistakes in the process, whose results are of the key's own type and fall on both
    sides of it. Multiples of the key, and options that share a number with it, point to it.
    """

    fillers: Iterable[V] = ()
    """Values of the key's own type, for where the mistakes run short."""

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        candidates = chain(*part.offered(aim), aim.shuffled(self.fillers))
        kind, count = part.quantity.kind, len(LETTERS)
        values = _around(
            kind, part.value, filter(part.plausible, candidates), aim.place, count, aim.rng
        )
        return None if values is None else [part.explained(value, aim) for value in values]


@dataclass(frozen=True)
class Among(Generic[V]):
    """Five of the possible values, in their order: mistakes' results, then those near the key."""

    possible: Sequence[V]

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        at, named = self.possible.index(part.value), [wrong.value for wrong in part.telling]

        def best(indices: range, count: int) -> list[int]:
            return sorted(indices, key=lambda index: self.possible[index] not in named)[:count]

        before = best(range(at - 1, -1, -1), aim.place)
        after = best(range(at + 1, len(self.possible)), len(LETTERS) - 1 - aim.place)
        values = [self.possible[index] for index in sorted([*before, at, *after])]
        return Frame(values).options(part, aim)


class Likeliest(Generic[V]):
    """The results of the likeliest mistakes, in no order, for data that cannot be passed over."""

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        named = (wrong.value for wrong in part.likeliest_first(aim))
        values = [part.value]
        for value in filter(part.plausible, chain(named, aim.earlier_keys)):
            if not any(part.quantity.kind.close(value, each, APART) for each in values):
                values.append(value)
        return Frame(values[: len(LETTERS)], in_order=False).options(part, aim)


@dataclass(frozen=True)
class Crossed:
    """For an answer of two fields: two values of one, by three of the other, less one pairing.

    The three are the key's and two from mistakes. Any of the five that remain is as likely to be
    the key, provided that the data make the key's field either of `pair` equally often.
    """

    pair: Sequence[object]
    field: int = 1
    """The field that takes the pair."""
    fillers: Iterable[object] = ()
    """For the other field, where the mistakes run short. A decimal number has decoys instead."""

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        varied, key = 1 - self.field, cast(tuple[object, object], part.value)
        if key[self.field] not in self.pair:
            return None

        def answers(values: Sequence[object]) -> list[V]:
            columns = (values, self.pair) if self.field else (self.pair, values)
            return cast(list[V], list(product(*columns)))

        def plausible(value: object) -> bool:
            return all(map(part.plausible, answers([value])))

        def of_field(values: Iterable[V]) -> list[Exact]:
            return [cast(tuple[Exact, ...], value)[varied] for value in values]

        def results() -> tuple[list[Exact], list[Exact]]:
            favoured, others = part.offered(aim)
            return [each for each in of_field(favoured) if each != own], of_field(others)

        kind: object = part.quantity.fields[varied].kind
        (own,) = of_field([part.value])
        three: Sequence[object] | None
        if isinstance(kind, Number) and kind.places:
            decoys = of_field(aim.earlier_keys[-2:])
            three = among_decoys(kind, own, aim.third, decoys, results, plausible, 3)
        else:
            candidates = filter(plausible, chain(*results(), aim.shuffled(self.fillers)))
            three = _around(cast(Kind[object], kind), own, candidates, aim.third, 3, aim.rng)
        if three is None:
            return None
        grid = answers(three)
        grid.remove(aim.rng.choice([value for value in grid if value != part.value]))
        return [part.explained(value, aim) for value in grid]


@dataclass(frozen=True)
class Prescribed(Generic[V]):
    """Options that a form lays out itself, having put the key at the place drawn for it."""

    choices: Sequence[ChoiceDraft[V]]

    def options(self, part: PartDraft[V], aim: Aim[V]) -> list[ChoiceDraft[V]] | None:
        return list(self.choices)


def _around(
    kind: Kind[V], key: V, candidates: Iterable[V], place: int, count: int, rng: Random
) -> list[V] | None:
    """The key at its place among the first candidates that stand clear of it and of each other."""
    below: list[V] = []
    above: list[V] = []
    order = list(kind.numbers(key))
    for value in candidates:
        is_below = list(kind.numbers(value)) < order if order else len(below) < place
        side, room = (below, place) if is_below else (above, count - 1 - place)
        if len(side) < room and not any(kind.close(value, v, APART) for v in (key, *below, *above)):
            side.append(value)
        if len(below) + len(above) == count - 1:
            break
    else:
        return None
    if order:
        return sorted([*below, key, *above], key=lambda value: list(kind.numbers(value)))
    others = rng.sample(below + above, count - 1)
    return [*others[:place], key, *others[place:]]
