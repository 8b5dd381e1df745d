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
        self.forks = {int(join.height): frozenset(leaves) for join, leaves in forks}

    def clusters(self, kept):
        branches = [*(self.forks[height] for height in kept), *(frozenset([i]) for i in self.order)]
        return {each for each in branches if not any(each < other for other in branches)}

    def cut(self, at):
        assert at % 2 == 0 and at not in self.forks
        return self.clusters([height for height in self.forks if height < at])

    def joining(self, leaves):
        return min(height for height, below in self.forks.items() if set(leaves) <= below)


def as_sets(labels):
    return {frozenset(i for i, own in enumerate(labels, 1) if own == label) for label in labels}


def test_the_clusters_at_a_cut():
    for question in drawn("dendrogram", "cut"):
        picture, givens = Picture(question), question.givens
        heights = sorted(picture.forks)
        if "k" in givens:
            assert heights[1 - givens["k"]] - heights[-givens["k"]] >= 2
        right = (
            picture.clusters(heights[: 1 - givens["k"]])
            if "k" in givens
            else picture.cut(givens["height"])
        )
        assert as_sets(question.parts[0].key) == right
        for mistake, text, value in told(question):
            low, high = map(int, re.findall(r"\d+", text))
            kept = [h for h in heights if any(picture.forks[h] <= each for each in as_sets(value))]
            assert picture.clusters(kept) == as_sets(value)
            if mistake != "cut-misplaced":
                assert low not in kept and high in kept and low < high
            else:
                assert kept == [h for h in heights if h <= low] == [h for h in heights if h < high]


def test_the_number_of_clusters():
    for question in drawn("dendrogram", "count"):
        picture, at = Picture(question), question.givens["height"]
        above = sum(height > at for height in picture.forks)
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
                assert value == 1 + sum(height > line for height in picture.forks)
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
