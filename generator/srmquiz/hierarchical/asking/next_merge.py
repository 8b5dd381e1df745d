"""Questions on which two of four clusters merge next."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations, pairwise
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.observations import Observations
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Draft, Draw, OnDemand, PartDraft, WrongDraft
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.asking import estimates, tables, work
from srmquiz.hierarchical.asking.merging import AtMerge, only_least
from srmquiz.hierarchical.asking.mistakes import is_close, open_to
from srmquiz.hierarchical.asking.search import sought
from srmquiz.hierarchical.asking.tables import Batch, Floats
from srmquiz.hierarchical.dissimilarities import Cluster, Linkage
from srmquiz.hierarchical.tree import Pair
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.quantity import Quantity

_LINKAGES, _TRIES, _STEEPNESS = open_to(0), 6, 2
NEXT_MERGE = Quantity(
    "next_merge",
    Observations(),
    lambda question, part: AtMerge.restored(question.givens).merge.members,
    Vocabulary("merges?|merged|joins?", "cluster clusters new next"),
)


def sample_next(draw: Draw) -> Iterator[AtMerge]:
    """The options and the key are drawn first, or the sizes of the clusters would show it."""
    size, rng = draw.slot.size, draw.rng
    sizes = (size - 4, 2, 1, 1)
    numbers = rng.sample(range(1, size + 1), size)
    ends = pairwise(accumulate(sizes, initial=0))
    clusters = sorted(tuple(sorted(numbers[start:end])) for start, end in ends)
    pairs = list(combinations(clusters, 2))
    left_out = rng.choice([pair for pair in pairs if not _are_alone(pair)])
    wanted, *others = rng.sample([at for at, p in enumerate(pairs) if p != left_out], len(LETTERS))
    source = tables.matrices_that_form(clusters, rng)

    def judge(linkage: Linkage, batch: Batch) -> tuple[Floats, tables.Flags]:
        right, *wrong = _leads(batch, pairs, linkage)
        leads = np.array([right[wanted], *np.fmax.reduce(wrong)[others]])
        is_chosen = leads > estimates.NOISE
        shortfalls = np.where(is_chosen, 0, 1 + np.fmin(-leads / batch.spread * _STEEPNESS, 1))
        return shortfalls.sum(axis=0), np.asarray(is_chosen.all(axis=0))

    for _ in range(_TRIES):
        # Two lone observations that lead on average also lead under complete linkage.
        linkage: Linkage = "complete" if _are_alone(pairs[wanted]) else rng.choice(_LINKAGES)
        for batch in sought(source, partial(judge, linkage), rng):
            yield AtMerge(batch.table(), linkage, size - 3)


def _are_alone(pair: Pair) -> bool:
    return len(pair[0] + pair[1]) == 2


def _leads(batch: Batch, pairs: Sequence[Pair], linkage: Linkage) -> list[Floats]:
    """By pair and data set, how far it is ahead of the rest: rightly, and then by each mistake."""
    blocks = [estimates.block(batch.distances, *pair) for pair in pairs]
    under = {by: np.array([estimates.combined(each, by) for each in blocks]) for by in _LINKAGES}
    own = under.pop(linkage)
    compared = [own, *under.values(), *([-own] if linkage == "complete" else [])]
    least, second, third = np.sort(own, axis=0)[:3]
    is_overlooked = (own == estimates.if_close(second, least, batch)) & (second < third)
    # Lone observations tempt only if they are among the nearer.
    are_near = own < batch.entries.max(axis=0) - batch.spread / 2
    are_tempting = are_near & [[_are_alone(pair)] for pair in pairs]
    return [*map(_lead, compared), estimates.only(is_overlooked | are_tempting, np.ones(own.shape))]


def _lead(values: Floats) -> Floats:
    least, second = np.sort(values, axis=0)[:2]
    return np.asarray(np.where(values == least, second, least) - values)


def ask_next(data: AtMerge, rng: Random) -> Draft:
    unions = [tuple(sorted(a + b)) for a, b in data.candidates]
    plan = Neighbours(unions)
    part = PartDraft(NEXT_MERGE, data.merge.members, OnDemand(_in_choosing(data)), plan=plan)
    pairs = sum(len(a) * len(b) for a, b in data.candidates)
    linking = (work.LINKING[data.linkage] + work.COMPARING) * len(data.candidates)
    seconds = work.measuring(tables.dim_of(data.table), pairs) + linking
    return Draft(data.linkage, data.givens, [part], seconds=seconds)


def _in_choosing(data: AtMerge) -> Iterator[WrongDraft[Cluster]]:
    table, right = data.table, (data.merge.a, data.merge.b)

    def choosing(
        name: str, value: Callable[[Cluster, Cluster], Exact], sign: int = 1, **facts: object
    ) -> Iterator[WrongDraft[Cluster]]:
        if pair := only_least({pair: sign * value(*pair) for pair in data.candidates}):
            facts |= {"a": pair[0], "b": pair[1], "linkage": data.linkage, "figure": value(*pair)}
            yield WrongDraft(name, tuple(sorted(pair[0] + pair[1])), facts)

    for used in open_to(tables.dim_of(table)):
        if used != data.linkage:
            yield from choosing("another-linkage", partial(table.linkage, linkage=used), used=used)
    if data.linkage == "average":
        yield from choosing("averaged-averages", data.halved)
    if data.linkage == "complete":
        yield from choosing("largest-merged", lambda a, b: data.candidates[a, b], -1)
    others = {pair: value for pair, value in data.candidates.items() if pair != right}
    alone = {pair: value for pair, value in data.candidates.items() if _are_alone(pair)}
    others = {p: value for p, value in others.items() if is_close(value, data.merge.height, table)}
    for name, values in (("lone-observations-first", alone), ("least-overlooked", others)):
        if chosen := only_least(values):
            facts = {"a": chosen[0], "b": chosen[1], "figure": values[chosen]}
            yield WrongDraft(name, tuple(sorted(chosen[0] + chosen[1])), facts)
