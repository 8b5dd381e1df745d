"""Reading a drawn tree: the clusters at a cut, how many there are, and which pair is closest."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from random import Random

from msgspec import convert

from srmquiz.answers.clusters import Clusters
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.answers.observations import Observations
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, Form, OnDemand, PartDraft, Topic, WrongDraft, sized
from srmquiz.exact.points import Labels
from srmquiz.exact.surd import Exact
from srmquiz.hierarchical.asking.branches import ONE_CLUSTER, ask_groups, sample_groups
from srmquiz.hierarchical.asking.drawn import CLEAR, Drawn, tree_to_cut, tree_with
from srmquiz.hierarchical.asking.work import FORK, LEAF
from srmquiz.hierarchical.dissimilarities import Cluster
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

_ADJACENT = 4
"""Of the five pairs, so many stand side by side. The other joins about as low as the key."""
_CUTS = (12, 14)
_MISREAD = 2
"""The most by which a height is misread."""


@dataclass(frozen=True)
class Cut:
    drawn: Drawn
    height: int
    splits: tuple[tuple[int, ...], ...]
    """The options, as the gaps between leaves that each opens."""


@dataclass(frozen=True)
class Count:
    drawn: Drawn
    height: int
    fewest: int
    """The first option."""


@dataclass(frozen=True)
class Pairs:
    drawn: Drawn
    pairs: tuple[Cluster, ...]

    @property
    def closest(self) -> Cluster:
        return min(self.pairs, key=lambda pair: self.drawn.joining(*pair))


def _count(question: Question, part: Part) -> Exact:
    height = Fraction(convert(question.givens["height"], int))
    return Fraction(Drawn.restored(question.givens).tree.count_at(height))


def _clusters(question: Question, part: Part) -> Labels:
    k = convert(question.givens.get("k") or str(_count(question, part)), int, strict=False)
    return Drawn.restored(question.givens).tree.labels(k)


def _closest(question: Question, part: Part) -> Cluster:
    tree = Drawn.restored(question.givens).tree
    pairs = convert(question.givens["pairs"], list[Cluster])
    return min(pairs, key=lambda pair: tree.joining(*pair).height)


CLUSTERS = Quantity("clusters_at_cut", Clusters(), _clusters, Vocabulary("clusters?|groups?"))
COUNT = Quantity("count_at_cut", Number(places=0), _count, Vocabulary("k|clusters?", "number"))
CLOSEST = Quantity("closest_pair", Observations(), _closest, Vocabulary("pair|closest"))


def sample_cut(draw: Draw) -> Iterator[Cut]:
    """The options are five cuts, each a merge lower than the last."""
    size, rng = draw.slot.size, draw.rng
    top, counts = rng.sample(range(size - 1), len(LETTERS) + 1), rng.sample(range(1, 6), 5)
    splits = tuple(tuple(sorted(top[:count])) for count in counts)
    cut, opened = rng.choice(_CUTS), counts[draw.places[0]]
    heights = [height for height in range(cut + opened, 0, -1) if height != cut]
    while True:
        yield Cut(tree_with(size, dict(zip(top, heights, strict=False)), rng), cut, splits)


def ask_cut(data: Cut, rng: Random) -> Draft:
    drawn, opened = data.drawn, data.drawn.above(data.height)
    options = [drawn.labels(split) for split in data.splits]
    plan = Frame(options)
    part = PartDraft(CLUSTERS, drawn.labels(opened), OnDemand(_in_cutting(data)), plan=plan)
    seconds = FORK * len(drawn.gaps) + LEAF * len(drawn.order) * len(LETTERS)
    return Draft("cut", drawn.givens | {"height": data.height}, [part], seconds=seconds)


def _in_cutting(data: Cut) -> Iterator[WrongDraft[Labels]]:
    drawn = data.drawn
    heights = sorted(drawn.gaps, reverse=True)
    count = len(drawn.above(data.height))
    beside = [drawn.above(heights[n]) for n in (count - 1, count + 1) if 0 < n < len(heights)]
    for split in dict.fromkeys([*data.splits, *beside]):
        undone = min(drawn.gaps[at] for at in split)
        kept = max(gap for at, gap in enumerate(drawn.gaps) if at not in split)
        facts = {"kept": kept, "undone": undone, "count": len(split) + 1}
        yield WrongDraft("cut-misplaced", drawn.labels(split), facts)


def sample_count(draw: Draw) -> Iterator[Count]:
    rng = draw.rng
    fewest = rng.choice([2, 3, 4])
    while True:
        size = draw.slot.size + rng.randint(-1, 2)
        opened = rng.sample(range(size - 1), fewest + draw.places[0] - 1)
        yield Count(*tree_to_cut(size, opened, rng), fewest)


def ask_count(data: Count, rng: Random) -> Draft:
    drawn = data.drawn
    runs = drawn.runs(drawn.above(data.height))
    alone = sum(len(run) == 1 for run in runs)
    counts = {
        "merges-above-counted": len(runs) - 1,
        "lone-leaves-ignored": len(runs) - alone,
        "merges-below-counted": len(drawn.order) - len(runs),
        "branches-above-counted": 2 * (len(runs) - 1),
    }
    wrongs = [WrongDraft[Exact](name, Fraction(count)) for name, count in counts.items()]
    for line in (data.height - CLEAR, data.height + CLEAR):
        count = Fraction(len(drawn.above(line)) + 1)
        wrongs.append(WrongDraft("cut-misplaced", count, {"line": line}, "next_gridline"))
    options: list[Exact] = [Fraction(data.fewest + step) for step in range(len(LETTERS))]
    plan = Frame(options)
    part = PartDraft(COUNT, Fraction(len(runs)), wrongs, plan=plan)
    givens = drawn.givens | {"height": data.height}
    return Draft("count", givens, [part], seconds=FORK * len(drawn.gaps) // 2)


def sample_pairs(draw: Draw) -> Iterator[Pairs]:
    """The pairs join at nearly one height, and none is a merge by itself, seen at a glance.

    No two overlap, and a pair is as likely to be the key whether it stands side by side or not.
    """
    size, rng = draw.slot.size, draw.rng
    spans = [*[2] * _ADJACENT, *[3] * (len(LETTERS) - _ADJACENT)]
    own = rng.choice(spans)
    while True:
        widths = [*spans, *[1] * (size - sum(spans))]
        rng.shuffle(widths)
        blocks = [(at, w) for at, w in zip(accumulate([0, *widths]), widths, strict=False) if w > 1]
        # The key comes first, and then the pair that would tempt nobody if it joined much higher.
        key = rng.choice([block for block in blocks if block[1] == own])
        blocks.sort(key=lambda block: (block != key, -block[1], rng.random()))
        least = rng.randint(8, 14)
        joins = {at + rng.randrange(w - 1): least + n + (n > 0) for n, (at, w) in enumerate(blocks)}
        drawn = tree_with(size, joins, rng)
        pairs = [tuple(sorted((drawn.order[at], drawn.order[at + w - 1]))) for at, w in blocks]
        if not {tuple(sorted(a + b)) for a, b, _ in drawn.forks}.intersection(pairs):
            yield Pairs(drawn, tuple(sorted(pairs)))


def ask_pairs(data: Pairs, rng: Random) -> Draft:
    drawn = data.drawn
    plan = Frame(data.pairs, in_order=False)
    part = PartDraft(CLOSEST, data.closest, OnDemand(_in_comparing(data)), plan=plan)
    seconds = len(data.pairs) * (FORK + LEAF * len(drawn.order))
    return Draft("closest", drawn.givens | {"pairs": data.pairs}, [part], seconds=seconds)


def _in_comparing(data: Pairs) -> Iterator[WrongDraft[Cluster]]:
    drawn = data.drawn
    for pair in data.pairs:
        if abs(drawn.order.index(pair[0]) - drawn.order.index(pair[1])) == 1:
            yield WrongDraft("nearness-along-leaves", pair)
        elif drawn.joining(*pair) <= drawn.joining(*data.closest) + _MISREAD:
            yield WrongDraft("join-misread", pair)


_CLOSEST = Form(
    "closest", sample_pairs, ask_pairs, sized(*[(12, 0)] * 3), difficulties=("easy", "medium")
)
TOPIC = Topic(
    "dendrogram",
    "From a drawn tree: the clusters at a cut, how many there are, and the closest observations",
    forms=[
        # Nobody cuts far from the stated height, so `cut` has options that tempt few.
        Form("cut", sample_cut, ask_cut, sized((9, 0), (11, 0), (12, 0))),
        *[Form("group", sample_groups, ask_groups, sized((10, 0), (11, 0), (12, 0)))] * 8,
        # The height of the cut hints at the count.
        Form("count", sample_count, ask_count, sized(*[(10, 0)] * 3), difficulties=("easy",)),
        *[_CLOSEST] * 4,
    ],
    quantities=[CLUSTERS, COUNT, CLOSEST, ONE_CLUSTER],
    outcomes=("cut", "count", "closest", "group"),
    lessons=("nearness-along-leaves", "branch-for-cluster"),
    group="hierarchical clustering",
    position=31,
    resized=("closest",),
)
