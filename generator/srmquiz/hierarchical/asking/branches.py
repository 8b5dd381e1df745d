"""Which of five groups of neighbouring leaves is a cluster, once a drawn tree is cut."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random

from msgspec import convert

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.observations import Observations
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, PartDraft, WrongDraft
from srmquiz.hierarchical.asking.drawn import Drawn, tree_with
from srmquiz.hierarchical.asking.work import FORK, LEAF
from srmquiz.hierarchical.dissimilarities import Cluster
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

_CUTS = (10, 12)


def _only_cluster(question: Question, part: Part) -> Cluster:
    tree = Drawn.restored(question.givens).tree
    labels = tree.labels(convert(question.givens["k"], int))
    clusters = {tuple(i for i, own in enumerate(labels, 1) if own == j) for j in labels}
    found = clusters.intersection(convert(question.givens["groups"], list[Cluster]))
    return found.pop() if len(found) == 1 else ()


ONE_CLUSTER = Quantity("one_cluster", Observations(), _only_cluster, Vocabulary("cluster|group"))


@dataclass(frozen=True)
class Groups:
    drawn: Drawn
    height: int
    groups: tuple[Cluster, ...]
    by_height: bool
    """Whether the question states the height, or else the number of clusters."""

    @property
    def clusters(self) -> list[Cluster]:
        return [tuple(sorted(run)) for run in self.drawn.runs(self.drawn.above(self.height))]

    def mistakes(self) -> Iterator[WrongDraft[Cluster]]:
        drawn, clusters = self.drawn, self.clusters
        made_at = {tuple(sorted(left + right)): height for left, right, height in drawn.forks}
        next_merge = min(height for height in drawn.gaps if height > self.height)
        for group in (group for group in self.groups if group not in clusters):
            if (height := made_at.get(group)) == next_merge:
                yield WrongDraft("cut-misplaced", group, {"made_at": height}, "one_merge_too_many")
            elif height is not None and height < self.height:
                (whole,) = (each for each in clusters if group[0] in each)
                yield WrongDraft("branch-for-cluster", group, {"made_at": height, "whole": whole})


def sample_groups(draw: Draw) -> Iterator[Groups]:
    """Five branches share out the leaves, and each is as likely to be the key.

    Three merge with one another below the cut, and the fourth is whole only just above it.
    """
    size, rng = draw.slot.size, draw.rng
    widths = rng.sample([(size + at) // len(LETTERS) for at in range(len(LETTERS))], len(LETTERS))
    spans = list(pairwise(accumulate(widths, initial=0)))
    first, by_height = rng.randrange(len(LETTERS) - 2), rng.random() < 1 / 2
    between = [end - 1 for _, end in spans[:-1]]
    start, end = rng.choice(spans[:first] + spans[first + 3 :])
    while True:
        cut = rng.choice(_CUTS)
        heights = dict(zip(between, rng.sample(range(cut + 3, cut + 8), len(between)), strict=True))
        heights[rng.randrange(start, end - 1)] = cut + 1
        heights |= zip(between[first : first + 2], rng.sample((cut - 1, cut - 2), 2), strict=True)
        drawn = tree_with(size, heights, rng)
        yield Groups(
            drawn, cut, tuple(tuple(sorted(drawn.order[a:b])) for a, b in spans), by_height
        )


def ask_groups(data: Groups, rng: Random) -> Draft:
    drawn, clusters = data.drawn, data.clusters
    (key,) = (group for group in data.groups if group in clusters)
    plan = Frame(data.groups, in_order=False)
    part = PartDraft(ONE_CLUSTER, key, list(data.mistakes()), plan=plan)
    givens = drawn.givens | {"k": len(clusters), "groups": data.groups}
    givens |= {"height": data.height} if data.by_height else {}
    seconds = FORK * len(drawn.gaps) + LEAF * len(drawn.order) * len(LETTERS)
    return Draft("group", givens, [part], seconds=seconds)
