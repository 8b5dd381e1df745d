"""Keys and named mistakes, worked again in floats by code that shares nothing with the product."""

import math
import re
from fractions import Fraction
from itertools import combinations
from random import Random
from statistics import fmean

import numpy as np
import pytest
from tests.hierarchical.topics.questions import drawn, told
from tests.support import plane

from srmquiz.exact.surd import rounded, sqrt
from srmquiz.hierarchical.asking import between, estimates, merging, tables
from srmquiz.hierarchical.dissimilarities import Dissimilarities
from srmquiz.quiz.model import SLIP
from srmquiz.subjects import CATALOGUE

COMBINE = {"complete": max, "single": min, "average": fmean}


def city_block(p, q):
    return sum(abs(x - y) for x, y in zip(p, q, strict=True))


class Plain:
    def __init__(self, givens):
        self.points = [list(map(float, point)) for point in givens.get("points", [])]
        self.matrix = givens.get("dissimilarities")
        self.numbers = range(1, len(self.points or self.matrix) + 1)

    def d(self, i, j, measure=math.dist):
        if self.matrix:
            return float(self.matrix[i - 1][j - 1])
        return measure(self.points[i - 1], self.points[j - 1])

    def link(self, a, b, linkage, measure=math.dist):
        if linkage == "centroid":
            members = ([self.points[i - 1] for i in cluster] for cluster in (a, b))
            return measure(*(list(map(fmean, zip(*each, strict=True))) for each in members))
        return COMBINE[linkage]([self.d(i, j, measure) for i in a for j in b])

    def tables(self, linkage, halving=False):
        """Before each merge: (dissimilarity, a, b) for every two clusters, the least first."""
        d = {frozenset([(i,), (j,)]): self.d(i, j) for i, j in combinations(self.numbers, 2)}
        while d:
            yield (table := sorted((value, *sorted(pair)) for pair, value in d.items()))
            _, a, b = table[0]
            new, old = tuple(sorted(a + b)), d
            d = {pair: value for pair, value in old.items() if not pair & {a, b}}
            for c in set().union(*old) - {a, b}:
                halved = (old[frozenset([a, c])] + old[frozenset([b, c])]) / 2
                d[frozenset([new, c])] = halved if halving else self.link(new, c, linkage)

    def heights(self, linkage, halving=False):
        return [table[0][0] for table in self.tables(linkage, halving)]

    def mislinked(self, a, b, linkage, mistake, text):
        across = sorted(self.d(i, j) for i in a for j in b)

        def squared():
            return self.link(a, b, linkage, lambda p, q: math.dist(p, q) ** 2)

        return {
            "another-linkage": lambda: self.link(a, b, used_in(text)),
            "squared-distances": squared,
            "root-taken-last": lambda: math.sqrt(squared()),
            "city-block-distances": lambda: self.link(a, b, linkage, city_block),
            "divided-by-observations": lambda: sum(across) / (len(a) + len(b)),
            "pair-overlooked": lambda: across[1 if linkage == "single" else -2],
        }[mistake]()


def used_in(text):
    return re.search(r"uses (\w+) linkage", text)[1]


def step_in(text):
    return {"early": -1, "too far": 1}[re.search(r"one merge (early|too far)", text)[1]]


def about(value):
    return pytest.approx(float(rounded(value, 9)), abs=1e-7)


@pytest.mark.parametrize("form", ["between", "difference"])
def test_two_clusters(form):
    for question in drawn("linkage", form):
        givens, plain = question.givens, Plain(question.givens)
        a, b = givens["clusters"]
        signs = {givens["linkage"]: 1} | ({givens["minus"]: -1} if "minus" in givens else {})
        right = {linkage: plain.link(a, b, linkage) for linkage in signs}
        assert sum(signs[each] * right[each] for each in signs) == about(question.parts[0].key)
        for mistake, text, value in told(question):
            spoilt = re.findall(r"(?:For|in place of) (\w+) linkage", text) or signs
            terms = right | {each: plain.mislinked(a, b, each, mistake, text) for each in spoilt}
            assert sum(signs[each] * terms[each] for each in signs) == about(value), text


@pytest.mark.parametrize("form", ["height", "matrix-height"])
def test_heights(form):
    for question in drawn("linkage", form):
        plain, linkage = Plain(question.givens), question.givens["linkage"]
        at, steps = question.givens["merge"] - 1, list(plain.tables(linkage))
        height, a, b = steps[at][0]
        assert height == about(question.parts[0].key)
        assert all(t[1][0] - t[0][0] > 1e-9 for t in steps[: at + 1] if len(t) > 1)
        for mistake, text, value in told(question):
            if mistake == "another-linkage":
                found = plain.heights(used_in(text))[at]
            elif mistake == "averaged-averages":
                found = plain.heights(linkage, halving=True)[at]
            elif mistake == "merges-miscounted":
                found = steps[at + step_in(text)][0][0]
            elif mistake == "never-updated":
                found = steps[0][at][0]
            elif mistake == "least-overlooked":
                found = steps[at][1][0]
            else:
                found = plain.mislinked(a, b, linkage, mistake, text)
            assert found == about(value), text


def test_the_range_of_cuts():
    for question in drawn("linkage", "cut-range"):
        plain, linkage = Plain(question.givens), question.givens["linkage"]
        at, heights = question.givens["merge"] - 1, plain.heights(linkage)
        assert heights[at] - heights[at - 1] == about(question.parts[0].key)
        left = len(plain.numbers) - at
        assert f"exactly {['two', 'three', 'four'][left - 2]} clusters" in question.parts[0].prompt
        for mistake, text, value in told(question):
            if mistake == "another-linkage":
                found = plain.heights(used_in(text))
            elif mistake == "averaged-averages":
                found = plain.heights(linkage, halving=True)
            elif mistake == "never-updated":
                found = [row[0] for row in next(plain.tables(linkage))]
            else:
                found = heights[1:] if step_in(text) > 0 else [0, *heights]
            assert found[at] - found[at - 1] == about(value), text


@pytest.mark.parametrize("form", CATALOGUE.topics["linkage"].form_names)
def test_a_mistake_gives_every_wrong_option_but_one_range_between_two_clusters(form):
    for question in drawn("linkage", form):
        mistakes = [choice.mistake for choice in question.parts[0].choices]
        assert mistakes.count(SLIP) <= (form == "between")


@pytest.mark.parametrize("linkage", ["complete", "single", "average"])
@pytest.mark.parametrize("source", [tables.scattered(5, 2), tables.matrices_around(6, [20, 40])])
def test_estimated_heights_are_the_exact_ones(source, linkage):
    cells = source.drawn(12, np.random.default_rng(0))
    found = estimates.of_height(source.batch(cells), linkage, 3)
    usable = np.isfinite(found.key).nonzero()[0]
    assert len(usable)
    for row in usable:
        data = merging.AtMerge(source.batch(cells[[row]]).table(), linkage, 3)
        (part,) = merging.ask_height(data, Random(0)).parts
        assert found.key[row] == about(part.value)
        for name, values in found.wrongs:
            exact = [about(wrong.value) for wrong in part.wrongs if wrong.mistake == name]
            assert np.isnan(values[row]) or values[row] in exact, name


def test_the_next_merge():
    for question in drawn("linkage", "next-merge"):
        plain, linkage = Plain(question.givens), question.givens["linkage"]
        at = question.givens["merge"] - 1
        table = list(plain.tables(linkage))[at]
        assert table[0][0] < table[1][0]
        assert tuple(sorted(table[0][1] + table[0][2])) == question.parts[0].key
        for mistake, text, value in told(question):
            _, a, b = min(misjudged(plain, linkage, at, mistake, text))
            assert tuple(sorted(a + b)) == value, text


def misjudged(plain, linkage, at, mistake, text):
    table = list(plain.tables(linkage))[at]

    return {
        "another-linkage": lambda: [(plain.link(a, b, used_in(text)), a, b) for _, a, b in table],
        "averaged-averages": lambda: list(plain.tables(linkage, halving=True))[at],
        "largest-merged": lambda: table[-1:],
        "lone-observations-first": lambda: [row for row in table if len(row[1] + row[2]) == 2],
        "least-overlooked": lambda: table[1:],
    }[mistake]()


def test_the_soa_sample_question():
    table = Dissimilarities.of_points(plane((-1, 0), (1, 1), (2, -1), (5, 10)))
    (part,) = between.ask(between.TwoClusters(table, (1, 2), (4,), "complete"), Random(0)).parts
    assert part.value == 2 * sqrt(Fraction(34))


def test_averaging_averages_gives_what_the_upgma_page_prints():
    rows = [[0, 20, 60, 100, 90], [20, 0, 50, 90, 80], [60, 50, 0, 40, 50]]
    rows += [[100, 90, 40, 0, 30], [90, 80, 50, 30, 0]]
    data = merging.AtMerge(Dissimilarities.of_matrix(rows), "average", 4)
    (part,) = merging.ask_height(data, Random(0)).parts
    assert part.value == Fraction(235, 3)
    assert [w.value for w in part.wrongs if w.mistake == "averaged-averages"] == [Fraction("72.5")]
