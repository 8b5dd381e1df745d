"""Keys and named mistakes, worked again in floats by code that shares nothing with the product."""

import re

from tests.hierarchical.topics.questions import drawn, told
from tests.support import MARKER, in_style


class Picture:
    """Read from the stem's figure, and not from the givens."""

    def __init__(self, question):
        (figure,) = question.figures_shown.values()
        below = [[int(name)] for name in figure.leaves]
        for join in figure.joins:
            below.append(below[join.left] + below[join.right])
        self.order = below[-1]
        forks = zip(figure.joins, below[len(self.order) :], strict=True)
        self.forks = {frozenset(leaves): int(join.height) for join, leaves in forks}

    def clusters(self, kept):
        branches = [*kept, *(frozenset([i]) for i in self.order)]
        return {each for each in branches if not any(each < other for other in branches)}

    def cut(self, at):
        assert at % 2 == 0 and at not in self.forks.values()
        return self.clusters([below for below, height in self.forks.items() if height < at])

    def joining(self, leaves):
        return min(height for below, height in self.forks.items() if set(leaves) <= below)


def as_sets(labels):
    return {frozenset(i for i, own in enumerate(labels, 1) if own == label) for label in labels}


def test_the_clusters_at_a_cut():
    for question in drawn("dendrogram", "cut"):
        picture, givens = Picture(question), question.givens
        assert as_sets(question.parts[0].key) == picture.cut(givens["height"])
        for mistake, text, value in told(question):
            low, high = map(int, re.findall(r"\d+", text))
            kept = [fork for fork in picture.forks if any(fork <= each for each in as_sets(value))]
            assert picture.clusters(kept) == as_sets(value)
            highest_kept = max(map(picture.forks.get, kept))
            lowest_undone = min(h for fork, h in picture.forks.items() if fork not in kept)
            assert low < high and {low, high} == {highest_kept, lowest_undone}
            assert (mistake, highest_kept) == ("cut-misplaced", low)


def test_which_group_is_a_cluster():
    for question in drawn("dendrogram", "group"):
        picture, k = Picture(question), question.givens["k"]
        lowest_first = sorted(picture.forks, key=picture.forks.get)
        below, above = (picture.forks[lowest_first[at]] for at in (-k, 1 - k))
        assert below < question.givens.get("height", below + 1) < above
        right = picture.clusters(lowest_first[: 1 - k])
        assert right & set(map(frozenset, question.givens["groups"])) == {
            frozenset(question.parts[0].key)
        }
        for mistake, text, value in told(question):
            group = frozenset(value)
            assert f"height of {picture.forks[group]}," in text
            is_part = any(group < each for each in right)
            assert is_part if mistake == "branch-for-cluster" else picture.forks[group] == above


def test_the_number_of_clusters():
    for question in drawn("dendrogram", "count"):
        picture, at = Picture(question), question.givens["height"]
        above = sum(height > at for height in picture.forks.values())
        assert question.parts[0].key == len(picture.cut(at))
        counts = {
            "merges-above-counted": above,
            "branches-above-counted": 2 * above,
            "merges-below-counted": len(picture.forks) - above,
            "lone-leaves-ignored": sum(len(each) > 1 for each in picture.cut(at)),
        }
        for mistake, text, value in told(question):
            if mistake == "cut-misplaced":
                line = int(re.search(r"\d+", text)[0])
                assert abs(line - at) == 2
                assert value == 1 + sum(height > line for height in picture.forks.values())
            else:
                assert value == counts[mistake]


def test_the_closest_pair():
    for question in drawn("dendrogram", "closest"):
        picture = Picture(question)
        first, second, *_ = sorted(map(tuple, question.givens["pairs"]), key=picture.joining)
        assert question.parts[0].key == first
        assert picture.joining(second) - picture.joining(first) >= 2
        for mistake, text, value in told(question):
            assert f"height of {picture.joining(value)}" in text
            if mistake == "join-misread":
                assert picture.joining(value) - picture.joining(first) <= 2
            else:
                i, j = map(picture.order.index, value)
                assert (mistake, abs(i - j)) == ("nearness-along-leaves", 1)


def test_leaves_may_be_typed_as_they_are_printed():
    question = in_style(drawn("dendrogram", "closest")[0], "typed")
    (part,) = question.parts
    for pair in question.givens["pairs"]:
        status = MARKER.part(question, part, f"{pair[1]} and {pair[0]}").status
        assert (status == "correct") == (tuple(pair) == part.key) and status != "review"
