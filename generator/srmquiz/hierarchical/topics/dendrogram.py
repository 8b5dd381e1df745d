"""Reading a drawn tree: the clusters at a cut, how many there are, and which pair is closest."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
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
from srmquiz.hierarchical.asking.drawn import CLEAR, Drawn, any_tree, tree_to_cut
from srmquiz.hierarchical.asking.work import FORK, LEAF
from srmquiz.hierarchical.dissimilarities import Cluster
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

_ADJACENT, _TRIES_ON_A_TREE = 3, 10
"""Of the five pairs, so many stand side by side. The key is among them half of the time."""


@dataclass(frozen=True)
class Cut:
    drawn: Drawn
    height: int
    splits: tuple[tuple[int, ...], ...]
    """The options, as the gaps between leaves that each opens."""
    by_height: bool
    """Whether the question states the height, or else the number of clusters."""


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
    """Five ways to part the row of leaves come first, and then a tree that suits one of them."""
    size, rng = draw.slot.size, draw.rng
    by_height = rng.random() < 1 / 2
    # Few places to part it, so that the options differ by a branch and not all over.
    places = sorted(rng.sample(range(size - 1), draw.slot.k + 1))
    counts = (draw.slot.k - 2, draw.slot.k - 1, draw.slot.k) if by_height else (draw.slot.k - 1,)
    splits = rng.sample([s for n in counts for s in combinations(places, n)], len(LETTERS))
    while True:
        drawn, height = tree_to_cut(size, splits[draw.places[0]], rng)
        yield Cut(drawn, height, tuple(splits), by_height)


def ask_cut(data: Cut, rng: Random) -> Draft:
    drawn, opened = data.drawn, data.drawn.above(data.height)
    options = [drawn.labels(split) for split in data.splits]
    plan = Frame(options)
    part = PartDraft(CLUSTERS, drawn.labels(opened), OnDemand(_in_cutting(data)), plan=plan)
    given = {"height": data.height} if data.by_height else {"k": len(opened) + 1}
    seconds = FORK * len(drawn.gaps) + LEAF * len(drawn.order) * len(LETTERS)
    return Draft("cut", drawn.givens | given, [part], seconds=seconds)


def _in_cutting(data: Cut) -> Iterator[WrongDraft[Labels]]:
    drawn = data.drawn
    heights = sorted(drawn.gaps, reverse=True)
    count = len(drawn.above(data.height))
    beside = [drawn.above(heights[n]) for n in (count - 1, count + 1) if 0 < n < len(heights)]
    branches = {tuple(sorted(left + right)) for left, right, _ in drawn.forks}
    for split in dict.fromkeys([*data.splits, *beside]):
        value = drawn.labels(split)
        undone = min(drawn.gaps[at] for at in split)
        kept = max(gap for at, gap in enumerate(drawn.gaps) if at not in split)
        runs = [tuple(sorted(run)) for run in drawn.runs(split) if len(run) > 1]
        if strays := [run for run in runs if run not in branches]:
            yield WrongDraft("nearness-along-leaves", value, {"run": strays[0]})
        else:
            name = "uneven-cut" if kept > undone else "cut-misplaced"
            yield WrongDraft(name, value, {"kept": kept, "undone": undone, "count": len(split) + 1})


def sample_count(draw: Draw) -> Iterator[Count]:
    size, rng = draw.slot.size, draw.rng
    fewest = rng.choice([2, 3])
    while True:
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
    options: list[Exact] = [Fraction(data.fewest + step) for step in range(len(LETTERS))]
    plan = Frame(options)
    part = PartDraft(COUNT, Fraction(len(runs)), wrongs, plan=plan)
    givens = drawn.givens | {"height": data.height}
    return Draft("count", givens, [part], seconds=FORK * len(drawn.gaps) // 2)


def sample_pairs(draw: Draw) -> Iterator[Pairs]:
    """No pair is a merge by itself, which would be seen at a glance."""
    rng = draw.rng
    is_key_adjacent = rng.random() < 1 / 2
    while True:
        drawn = any_tree(draw.slot.size, rng)
        twins = {tuple(sorted(a + b)) for a, b, _ in drawn.forks}
        near, far = (
            [pair for reach in reaches for pair in drawn.pairs_apart(reach) if pair not in twins]
            for reaches in ([1], [2, 3, 4])
        )
        if len(near) < _ADJACENT:
            continue
        for _ in range(_TRIES_ON_A_TREE):
            pairs = rng.sample(near, _ADJACENT) + rng.sample(far, len(LETTERS) - _ADJACENT)
            key, second, *_others = sorted(pairs, key=lambda pair: drawn.joining(*pair))
            is_clear = drawn.joining(*second) - drawn.joining(*key) >= CLEAR
            if is_clear and (key in near) == is_key_adjacent:
                yield Pairs(drawn, tuple(sorted(pairs)))
                break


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
            yield WrongDraft("nearness-along-leaves", pair, macro="side_by_side")
    for name, scores in {
        "first-merges-read": {pair: max(map(drawn.first_merge, pair)) for pair in data.pairs},
        "forks-counted": {pair: drawn.forks_between(*pair) for pair in data.pairs},
        "highest-for-closest": {pair: -drawn.joining(*pair) for pair in data.pairs},
    }.items():
        first, second, *_ = sorted(scores, key=scores.__getitem__)
        if scores[first] < scores[second]:
            yield WrongDraft(name, first)


_LEAVES = sized((7, 3), (10, 3), (12, 4))
TOPIC = Topic(
    "dendrogram",
    "From a drawn tree: the clusters at a cut, how many there are, and the closest observations",
    forms=[
        Form("cut", sample_cut, ask_cut, _LEAVES),
        Form("count", sample_count, ask_count, sized(*[(10, 0)] * 3), difficulties=("easy",)),
        Form(
            "closest",
            sample_pairs,
            ask_pairs,
            sized((8, 0), (10, 0), (10, 0)),
            difficulties=("easy", "medium"),
        ),
    ],
    quantities=[CLUSTERS, COUNT, CLOSEST],
    outcomes=("cut", "count", "closest"),
    lessons=("nearness-along-leaves",),
    group="hierarchical clustering",
    position=31,
)
