"""Questions on two given clusters: their linkage, or by how much one linkage exceeds another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from msgspec import convert

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.ranges import ends_from
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    OnDemand,
    OptionPlan,
    PartDraft,
    UnsuitableData,
    WrongDraft,
)
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.asking import tables, work
from srmquiz.hierarchical.asking.estimates import Estimates, of_two_clusters
from srmquiz.hierarchical.asking.mistakes import in_linking, in_measuring, open_to
from srmquiz.hierarchical.asking.options import Layout, plan_for
from srmquiz.hierarchical.dissimilarities import Cluster, Dissimilarities, Linkage
from srmquiz.quiz.quantity import Quantity

_ROOM_AT: dict[Linkage, range] = {
    "complete": range(2, 5),
    "single": range(3),
    "average": range(5),
    "centroid": range(4),
}
"""The key's places that leave room for mistakes: few give more than the farthest pair does."""
_COMPARED: tuple[tuple[Linkage, Linkage, range], ...] = (
    ("complete", "single", range(2, 5)),
    ("complete", "average", range(1, 4)),
    ("average", "single", range(4)),
    ("complete", "centroid", range(2, 5)),
)
_STEPS = ([(3, 1.5), (3, 1), (4, 1), (5, 1)], [(0.5, 0.5), (1, 0.5), (1, 1)])
"""For a linkage and for a difference: where the options may start, and the room for each."""
_OF_BOTH_TERMS = ("squared-distances", "city-block-distances")
"""A wrong measure of distance spoils both terms of a difference, and any other mistake one."""


@dataclass(frozen=True)
class TwoClusters:
    table: Dissimilarities
    a: Cluster
    b: Cluster
    linkage: Linkage
    minus: Linkage | None = None
    plan: OptionPlan[Exact] | None = None

    @classmethod
    def restored(cls, givens: Mapping[str, Stored]) -> "TwoClusters":
        a, b = convert(givens["clusters"], tuple[Cluster, Cluster])
        linkage, minus = convert(
            (givens["linkage"], givens.get("minus")), tuple[Linkage, Linkage | None]
        )
        return cls(tables.table_in(givens), a, b, linkage, minus)

    @property
    def linkages(self) -> list[Linkage]:
        return [self.linkage, self.minus] if self.minus else [self.linkage]

    def under(self, linkage: Linkage) -> Exact:
        return self.table.linkage(self.a, self.b, linkage)

    @property
    def answer(self) -> Exact:
        return self.under(self.linkage) - (self.under(self.minus) if self.minus else 0)


BETWEEN = Quantity(
    "cluster_dissimilarity",
    Number(places=2),
    lambda question, part: TwoClusters.restored(question.givens).answer,
    Vocabulary("d|dissimilarity|distance|linkage|difference"),
)


def sample_one(draw: Draw) -> Iterator[TwoClusters]:
    linkages = [each for each, places in _ROOM_AT.items() if draw.places[0] in places]
    if draw.slot.difficulty != "easy":
        linkages = [each for each in linkages if each != "centroid"]
    return _samples(draw, draw.rng.choice(linkages), None)


def sample_difference(draw: Draw) -> Iterator[TwoClusters]:
    linkage, minus, _ = draw.rng.choice([each for each in _COMPARED if draw.places[0] in each[2]])
    return _samples(draw, linkage, minus)


def _samples(draw: Draw, linkage: Linkage, minus: Linkage | None) -> Iterator[TwoClusters]:
    """One observation is in neither cluster."""
    size, rng = draw.slot.size, draw.rng
    numbers = list(range(1, size + 1))
    numbers.remove(rng.choice([1, size]))
    first = (len(numbers) + rng.randrange(2)) // 2
    a, b = tuple(numbers[:first]), tuple(numbers[first:])
    source = tables.side_by_side(size, rng)

    ends = ends_from(*map(Fraction, rng.choice(_STEPS[bool(minus)])))

    def estimate(batch: tables.Batch) -> Estimates:
        one = of_two_clusters(batch, a, b, linkage)
        return _less(one, of_two_clusters(batch, a, b, minus)) if minus else one

    # The linkages stand in a fixed order, which would show the key if mistakes gave every option.
    layout = replace(Layout.within(draw.places[0], ends, as_ranges=True), slips=int(not minus))
    for table, plan in layout.met(source, estimate, draw):
        yield TwoClusters(table, a, b, linkage, minus, plan)


def _less(first: Estimates, second: Estimates) -> Estimates:
    of_second = dict(second.wrongs)
    wrongs = [
        (name, values - (of_second[name] if name in _OF_BOTH_TERMS else second.key))
        for name, values in first.wrongs
    ]
    wrongs += [(n, first.key - values) for n, values in second.wrongs if n not in _OF_BOTH_TERMS]
    return Estimates(first.key - second.key, wrongs)


def ask(data: TwoClusters, rng: Random) -> Draft:
    table, key = data.table, data.answer
    if data.minus and key <= 0:
        raise UnsuitableData(
            f"Here {data.linkage} linkage is no greater than {data.minus} linkage. "
            "Exchange `linkage` and `minus`, or choose other clusters."
        )
    wrongs = (
        _in_subtracting(data) if data.minus else in_linking(table, data.a, data.b, data.linkage)
    )
    plan = plan_for(table, data.plan)
    part = PartDraft(BETWEEN, key, OnDemand(wrongs), plan=plan)
    givens = tables.givens_of(table) | {"clusters": (data.a, data.b), "linkage": data.linkage}
    if data.minus:
        givens["minus"] = data.minus
    return Draft(data.linkage, givens, [part], seconds=_seconds(data))


def _seconds(data: TwoClusters) -> int:
    pairs = 1 if data.linkages == ["centroid"] else len(data.a) * len(data.b)
    centroids = 2 * work.CENTROID if "centroid" in data.linkages else 0
    linking = sum(work.LINKING[each] for each in data.linkages)
    return work.measuring(tables.dim_of(data.table), pairs) + centroids + linking


def _in_subtracting(data: TwoClusters) -> Iterator[WrongDraft[Exact]]:
    assert data.minus
    table, a, b = data.table, data.a, data.b
    first, second = data.under(data.linkage), data.under(data.minus)

    def told(wrong: WrongDraft[Exact], *terms: Exact, **more: object) -> WrongDraft[Exact]:
        facts = {**wrong.facts, "terms": terms, **more}
        return replace(wrong, value=terms[0] - terms[1], facts=facts)

    for used in (each for each in open_to(tables.dim_of(table)) if each not in data.linkages):
        for linkage, terms in (
            (data.linkage, (data.under(used), second)),
            (data.minus, (first, data.under(used))),
        ):
            yield told(WrongDraft("another-linkage", first), *terms, linkage=linkage, used=used)
    of_second = {wrong.mistake: wrong for wrong in in_measuring(table, a, b, data.minus)}
    for wrong in in_measuring(table, a, b, data.linkage):
        if wrong.mistake in _OF_BOTH_TERMS:
            yield told(wrong, wrong.value, of_second.pop(wrong.mistake).value)
        else:
            yield told(wrong, wrong.value, second)
    for wrong in of_second.values():
        yield told(wrong, first, wrong.value)
