"""The algorithm at one of its merges, and questions on that merge's height."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, combinations
from random import Random

from msgspec import convert

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.ranges import ends_from
from srmquiz.authoring.topic import Draft, Draw, OnDemand, OptionPlan, PartDraft, WrongDraft
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.asking import tables, work
from srmquiz.hierarchical.asking.estimates import of_height
from srmquiz.hierarchical.asking.mistakes import in_measuring, is_close, open_to
from srmquiz.hierarchical.asking.options import Layout, plan_for
from srmquiz.hierarchical.dissimilarities import Cluster, Dissimilarities, Linkage
from srmquiz.hierarchical.tree import Merge, Pair, Tree, agglomerate
from srmquiz.quiz.quantity import Quantity

_ROOM_AT: tuple[dict[Linkage, range], ...] = (
    {"complete": range(2, 5), "single": range(3), "average": range(2, 4)},
    {"complete": range(2, 4), "single": range(1, 3), "average": range(1, 5)},
    {"complete": range(2, 5), "single": range(3), "average": range(1, 5)},
)
"""From a matrix, on a line and in the plane: the key's places that leave room for mistakes."""
_ENDS = {1: ends_from(Fraction(4), Fraction(2)), 2: ends_from(Fraction(3), Fraction(3, 4))}
"""On a line, the ranges that are offered. In the plane, one option lies in each."""


@dataclass(frozen=True)
class AtMerge:
    table: Dissimilarities
    linkage: Linkage
    number: int
    """Of the merge that is asked about, counted from 1."""
    plan: OptionPlan[Exact] | None = None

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
    def rise(self) -> Exact:
        """From the merge before."""
        return self.merge.height - self.tree.heights[self.number - 2]

    @property
    def seconds(self) -> int:
        return work.merging(len(self.table), tables.dim_of(self.table), self.linkage, self.number)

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

    @cached_property
    def under_other_linkages(self) -> list["AtMerge"]:
        """Those that reach this merge without a tie."""
        used = (each for each in open_to(tables.dim_of(self.table)) if each != self.linkage)
        others = (AtMerge(self.table, each, self.number) for each in used)
        return [other for other in others if not other.has_tie]

    def halved_height(self, number: int) -> Exact | None:
        """What averaging averages makes of a merge, if it would still be the one chosen."""
        merge, standing = (
            self.tree.merges[number - 1],
            self.tree.clusters(len(self.table) - number + 1),
        )
        halved = {pair: self.halved(*pair) for pair in combinations(standing, 2)}
        return halved[merge.a, merge.b] if only_least(halved) == (merge.a, merge.b) else None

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


def a_merge(draw: Draw, dim: int, linkage: Linkage, last: int) -> int:
    """One that is the right amount of work. The first two heights can often be seen at a glance."""
    size, band = draw.slot.size, BANDS[draw.slot.difficulty]
    numbers = range(min(max(size - 3, 3), last), last + 1)
    return draw.rng.choice(
        [n for n in numbers if READING + work.merging(size, dim, linkage, n) in band]
    )


def sample_height(from_matrix: bool, draw: Draw) -> Iterator[AtMerge]:
    size, dim, rng = draw.slot.size, 0 if from_matrix else draw.slot.dim, draw.rng
    room = _ROOM_AT[dim]
    # On a line, too few mistakes lie above a key that comes first. A spare place stands in.
    place = next((p for p in draw.places if any(p in at for at in room.values())), 2)
    linkage = rng.choice([each for each in room if place in room[each]])
    # The last merge has none after it, but among four points little else lies below an average.
    is_last = size == 4 and linkage == "average" and place > 1
    number = a_merge(draw, dim, linkage, size - 1 if is_last else size - 2)
    if from_matrix:
        # Only a close call gives a fourth mistake above the key.
        gaps = [rng.randint(1, 2), *(rng.randint(2, 5) for _ in range(3))]
        values = list(accumulate(gaps, initial=rng.randint(18, 70)))
        source, layout = tables.matrices_around(size, values), Layout.of_values(place, values)
    else:
        source, layout = tables.scattered(size, dim), Layout.within(place, _ENDS[dim], dim == 1)
    for table, plan in layout.met(source, lambda batch: of_height(batch, linkage, number), draw):
        data = AtMerge(table, linkage, number, plan)
        if not data.has_tie:
            yield data


def ask_height(data: AtMerge, rng: Random) -> Draft:
    plan = plan_for(data.table, data.plan)
    part = PartDraft(HEIGHT, data.merge.height, OnDemand(_in_height(data)), plan=plan)
    return Draft(data.linkage, data.givens, [part], seconds=data.seconds)


def _in_height(data: AtMerge) -> Iterator[WrongDraft[Exact]]:
    table, merge, number = data.table, data.merge, data.number
    if data.linkage == "average" and (halved := data.halved_height(number)):
        yield WrongDraft("averaged-averages", halved)
    for other in data.under_other_linkages:
        facts: dict[str, object] = {"linkage": data.linkage, "used": other.linkage}
        yield WrongDraft("another-linkage", other.merge.height, facts)
    for near in (number - 1, number + 1):
        if 0 < near < len(table):
            facts = {"number": near, "merge": data.tree.merges[near - 1]}
            yield WrongDraft("merges-miscounted", data.tree.heights[near - 1], facts)
    entries = sorted(tables.entries(table))
    yield WrongDraft("never-updated", entries[number - 1])
    for (a, b), value in sorted(data.candidates.items(), key=lambda each: each[1])[1:2]:
        if is_close(value, merge.height, table):
            yield WrongDraft("least-overlooked", value, {"a": a, "b": b, "figure": value})
    # Squares and city blocks could change the earlier merges, so these name the clusters.
    yield from in_measuring(table, merge.a, merge.b, data.linkage)


def only_least(values: Mapping[Pair, Exact]) -> Pair | None:
    least = min(values.values(), default=None)
    pairs = [pair for pair, value in values.items() if value == least]
    return pairs[0] if len(pairs) == 1 else None
