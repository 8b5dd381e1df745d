from fractions import Fraction
from random import Random

import pytest

from chromium import assert_text_is_inside_and_apart, browser, page  # noqa: F401
from srmquiz import hclust
from srmquiz.hierarchical.figures import dendrogram
from srmquiz.render.drawing import svg
from srmquiz.render.templates import load_templates


@pytest.mark.parametrize("size", [2, 20, 100])
def test_text_stays_inside_and_apart(page, size):  # noqa: F811
    for scale in ("0", "1e-25", "1", "1e6"):
        values = Random(size).sample(range(1000), size)
        tree = hclust([value * Fraction(scale) for value in values])
        for name in ("", "WM", "Rhode Island ", "W" * 300, "東京都" * 9):
            names = [f"{name}{n}" for n in range(size)]
            picture = svg(dendrogram(tree, "A tree.", "Height", names), load_templates())
            texts = assert_text_is_inside_and_apart(page, picture)
            assert len(texts) >= size + 3, "the names, a title and two ticks"


def test_flipping_a_merge_reorders_the_leaves():
    tree = hclust([71, 13, 60, 40])
    assert dendrogram(tree, "", "").order() == [0, 2, 1, 3]
    assert dendrogram(tree, "", "", flipped={0, 2}).order() == [1, 3, 2, 0]
