"""Questions on the course of the algorithm: a merge's height, and which merge comes next."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate, combinations, pairwise
from random import Random

from msgspec import convert

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.answers.observations import Observations
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Draft, Draw, OnDemand, PartDraft, WrongDraft
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import Exact, total
from srmquiz.hierarchical.asking import tables, work
from srmquiz.hierarchical.asking.mistakes import combined, in_measuring, is_close, open_to
from srmquiz.hierarchical.asking.options import Spaced, is_round
from srmquiz.hierarchical.dissimilarities import Cluster, Dissimilarities, Linkage
from srmquiz.hierarchical.tree import Merge, Pair, Tree, agglomerate
from srmquiz.quiz.quantity import Quantity

_ROOM_AT: dict[Linkage, range] = {"complete": range(1, 5), "single": range(4), "average": range(5)}
"""The places of a height among the options that leave room for mistakes on both sides."""


@dataclass(frozen=True)
class AtMerge:
    table: Dissimilarities
    linkage: Linkage
    number: int
    """Of the merge that is asked about, counted from 1."""

    @classmethod
    def restored(cls, givens: Mapping[str, Stored]) -> "AtMerge":
        linkage, number = convert((givens["linkage"], givens["merge"]), tuple[Linkage, int])
        return cls(tables.table_in(givens), linkage, number)

    @property
    def givens(self) -> dict[str, object]:
        return tables.givens_of(self.table) | {"linkage": self.linkage, "merge": self.number}

    @cached_property
    def tree(self) -> Tree:
        return agglomerate(self.table, self.linkage)

    @property
    def merge(self) -> Merge:
        return self.tree.merges[self.number - 1]

    @property
    def has_tie(self) -> bool:
        return any(merge.tied_with for merge in self.tree.merges[: self.number])

    @cached_property
    def standing(self) -> tuple[Cluster, ...]:
        """The clusters just before the merge."""
        return self.tree.clusters(len(self.table) - self.number + 1)

    @cached_property
    def candidates(self) -> dict[Pair, Exact]:
        pairs = combinations(self.standing, 2)
        return {(a, b): self.table.linkage(a, b, self.linkage) for a, b in pairs}

    def halved(self, a: Cluster, b: Cluster) -> Exact:
        """The plain mean of the figures for a cluster's two parts, whatever their sizes."""
        if len(a) == 1:
            return self.halved(b, a) if len(b) > 1 else self.table.between(a[0], b[0])
        made = next(merge for merge in self.tree.merges if merge.members == a)
        return (self.halved(made.a, b) + self.halved(made.b, b)) / 2


HEIGHT = Quantity(
    "merge_height",
    Number(places=2),
    lambda question, part: AtMerge.restored(question.givens).merge.height,
    Vocabulary("h|height|dissimilarity|distance"),
)
NEXT_MERGE = Quantity(
    "next_merge",
    Observations(),
    lambda question, part: AtMerge.restored(question.givens).merge.members,
    Vocabulary("merges?|merged|joins?", "cluster clusters new next"),
)


def sample_height(from_matrix: bool, draw: Draw) -> Iterator[AtMerge]:
    size, dim, rng = draw.slot.size, draw.slot.dim, draw.rng
    linkages = [each for each, places in _ROOM_AT.items() if draw.places[0] in places]
    # On a line, few averages are whole and free of ties.
    linkage = rng.choice([each for each in linkages if each != "average" or from_matrix or dim > 1])
    # The last height is the largest entry under complete linkage, and needs no merging.
    numbers = range(max(size - 3, 2), size if linkage == "average" else size - 1)
    while True:
        table = tables.matrix(size, rng) if from_matrix else tables.scattered(size, dim, rng)
        band = BANDS[draw.slot.difficulty]
        fitting = [n for n in numbers if READING + work.merging(table, linkage, n) in band]
        data = AtMerge(table, linkage, rng.choice(fitting))
        if len(data.merge.members) > 2 and not data.has_tie and _is_friendly(data):
            yield data


def _is_friendly(data: AtMerge) -> bool:
    """An average from a matrix is whole, so that the other linkages can stand beside it."""
    if data.linkage != "average" or data.table.points:
        return True
    return is_round(data.merge.height) and is_round(data.halved(data.merge.a, data.merge.b))


def ask_height(data: AtMerge, rng: Random) -> Draft:
    plan = Spaced(OnDemand(tables.entries(data.table)))
    part = PartDraft(HEIGHT, data.merge.height, OnDemand(_in_height(data)), plan=plan)
    seconds = work.merging(data.table, data.linkage, data.number)
    return Draft(data.linkage, data.givens, [part], seconds=seconds)


def _in_height(data: AtMerge) -> Iterator[WrongDraft[Exact]]:
    table, merge, number = data.table, data.merge, data.number
    if data.linkage == "average":
        halved = {pair: data.halved(*pair) for pair in data.candidates}
        if _only_least(halved) == (merge.a, merge.b):
            facts: dict[str, object] = {"a": merge.a, "b": merge.b}
            yield WrongDraft("averaged-averages", halved[merge.a, merge.b], facts)
    for used in open_to(table):
        if used != data.linkage and not (other := AtMerge(table, used, number)).has_tie:
            facts = {"linkage": data.linkage, "used": used}
            yield WrongDraft("another-linkage", other.merge.height, facts)
    for near in (number - 1, number + 1):
        if 0 < near < len(table):
            facts = {"number": near, "merge": data.tree.merges[near - 1]}
            yield WrongDraft("merges-miscounted", data.tree.heights[near - 1], facts)
    entries = sorted(tables.entries(table))
    yield WrongDraft("never-updated", entries[number - 1])
    for (a, b), value in sorted(data.candidates.items(), key=lambda each: each[1])[1:2]:
        if is_close(value, merge.height, table):
            yield WrongDraft("least-overlooked", value, {"a": a, "b": b})
    # Squares and city blocks could change the earlier merges, so these name the clusters.
    yield from in_measuring(table, merge.a, merge.b, data.linkage)


def sample_next(draw: Draw) -> Iterator[AtMerge]:
    """Four clusters stand. The two that are to merge are drawn first, or small ones would lead."""
    size, rng = draw.slot.size, draw.rng
    linkage = rng.choice(list(_ROOM_AT))
    sizes = rng.choice([(2, 2, 1, 1)] if size == 6 else [(2, 2, 2, 1), (3, 2, 1, 1)])
    numbers = rng.sample(range(1, size + 1), size)
    ends = pairwise(accumulate(sizes, initial=0))
    clusters = sorted(tuple(sorted(numbers[start:end])) for start, end in ends)
    wanted = rng.choice(list(combinations(clusters, 2)))
    while True:
        table = tables.matrix(size, rng, clusters)
        values = {(a, b): table.linkage(a, b, linkage) for a, b in combinations(clusters, 2)}
        if _only_least(values) == wanted:
            yield AtMerge(table, linkage, size - 3)


def ask_next(data: AtMerge, rng: Random) -> Draft:
    unions = [tuple(sorted(a + b)) for a, b in data.candidates]
    plan = Neighbours(unions)
    part = PartDraft(NEXT_MERGE, data.merge.members, OnDemand(_in_choosing(data)), plan=plan)
    pairs = sum(len(a) * len(b) for a, b in data.candidates)
    linking = (work.LINKING[data.linkage] + work.COMPARING) * len(data.candidates)
    seconds = work.measuring(data.table, pairs) + linking
    return Draft(data.linkage, data.givens, [part], seconds=seconds)


def _in_choosing(data: AtMerge) -> Iterator[WrongDraft[Cluster]]:
    table, right = data.table, (data.merge.a, data.merge.b)

    def choosing(
        name: str, value: Callable[[Cluster, Cluster], Exact], sign: int = 1, **facts: object
    ) -> Iterator[WrongDraft[Cluster]]:
        if pair := _only_least({pair: sign * value(*pair) for pair in data.candidates}):
            facts |= {"a": pair[0], "b": pair[1], "linkage": data.linkage, "figure": value(*pair)}
            yield WrongDraft(name, tuple(sorted(pair[0] + pair[1])), facts)

    def but_for(missed: tuple[int, int], a: Cluster, b: Cluster) -> Exact:
        seen = [table.between(i, j) for i in a for j in b if (i, j) != missed]
        return combined(seen or table.across(a, b), data.linkage)

    for used in open_to(table):
        if used != data.linkage:
            yield from choosing("another-linkage", partial(table.linkage, linkage=used), used=used)
    if data.linkage == "average":
        yield from choosing("averaged-averages", data.halved)
        yield from choosing("sum-not-averaged", lambda a, b: total(table.across(a, b)))
    elif data.linkage != "centroid":
        for a, b in data.candidates:
            pair = table.deciding_pair(a, b, data.linkage)
            yield from choosing("pair-overlooked", partial(but_for, pair), pair=pair)
    if data.linkage == "complete":
        yield from choosing("largest-merged", lambda a, b: data.candidates[a, b], -1)
    others = {pair: value for pair, value in data.candidates.items() if pair != right}
    alone = {(a, b): value for (a, b), value in data.candidates.items() if len(a + b) == 2}
    others = {p: value for p, value in others.items() if is_close(value, data.merge.height, table)}
    for name, values in (("lone-observations-first", alone), ("least-overlooked", others)):
        if chosen := _only_least(values):
            facts = {"a": chosen[0], "b": chosen[1], "figure": values[chosen]}
            yield WrongDraft(name, tuple(sorted(chosen[0] + chosen[1])), facts)


def _only_least(values: Mapping[Pair, Exact]) -> Pair | None:
    least = min(values.values(), default=None)
    pairs = [pair for pair, value in values.items() if value == least]
    return pairs[0] if len(pairs) == 1 else None
