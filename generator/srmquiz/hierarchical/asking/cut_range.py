"""Questions on the range of heights at which a cut leaves so many clusters.

It is the rise from one merge to the next, so another linkage may give more or less.
"""

from collections.abc import Iterator, Sequence
from math import floor
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Draft, Draw, OnDemand, PartDraft, UnsuitableData, WrongDraft
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.asking import tables
from srmquiz.hierarchical.asking.estimates import of_rise
from srmquiz.hierarchical.asking.merging import AtMerge, a_merge
from srmquiz.hierarchical.asking.mistakes import open_to
from srmquiz.hierarchical.asking.search import sought
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.quantity import Quantity

CUT_RANGE = Quantity(
    "cut_range",
    Number(places=2),
    lambda question, part: AtMerge.restored(question.givens).rise,
    Vocabulary("b ?- ?a|difference|length|range"),
)


def sample(draw: Draw) -> Iterator[AtMerge]:
    size, place, rng = draw.slot.size, draw.places[0], draw.rng
    linkage = rng.choice(open_to(0))
    number = a_merge(draw, 0, linkage, size - 2)
    source = tables.matrices_that_form([(i,) for i in range(1, size + 1)], rng)

    def judge(batch: tables.Batch) -> tuple[tables.Floats, tables.Flags]:
        found = of_rise(batch, linkage, number)
        rising = np.sort(found.results, axis=0)
        is_new = np.diff(rising, axis=0, prepend=0) > 0
        below, above = (
            (is_new & side).sum(axis=0) for side in (rising < found.key, rising > found.key)
        )
        lacking = np.maximum(place - below, 0) + np.maximum(len(LETTERS) - 1 - place - above, 0)
        return lacking, lacking == 0

    for batch in sought(source, judge, rng):
        data = AtMerge(batch.table(), linkage, number)
        if not data.has_tie:
            yield data


def ask(data: AtMerge, rng: Random) -> Draft:
    if data.number == 1 or data.rise <= 0:
        raise UnsuitableData("This merge is no higher than one before it. Choose another `merge`.")

    def looks_like_key(value: Exact) -> bool:
        return value > 0 and (_is_whole(value) or not _is_whole(data.rise))

    lower = data.tree.heights[data.number - 2]
    plan = Neighbours(OnDemand(entry - lower for entry in tables.entries(data.table)))
    wrongs = OnDemand(_mistakes(data))
    part = PartDraft(CUT_RANGE, data.rise, wrongs, plan=plan, plausible=looks_like_key)
    return Draft(data.linkage, data.givens, [part], seconds=data.seconds)


def _is_whole(value: Exact) -> bool:
    return value == floor(value)


def _mistakes(data: AtMerge) -> Iterator[WrongDraft[Exact]]:
    number, heights = data.number, data.tree.heights

    def rise(name: str, among: Sequence[Exact], to: int, **facts: object) -> WrongDraft[Exact]:
        low, high = among[to - 2 : to]
        return WrongDraft(name, high - low, {"terms": (high, low), "number": to, **facts})

    if data.linkage == "average":
        low, high = map(data.halved_height, (number - 1, number))
        if low and high:
            yield WrongDraft("averaged-averages", high - low, {"terms": (high, low)})
    for other in data.under_other_linkages:
        yield rise(
            "another-linkage", other.tree.heights, number, linkage=data.linkage, used=other.linkage
        )
    for near in (number - 1, number + 1):
        if 1 < near < len(data.table):
            yield rise("merges-miscounted", heights, near)
    yield rise("never-updated", sorted(tables.entries(data.table)), number)
