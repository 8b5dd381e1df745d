from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from chromium import browser, page  # noqa: F401
from srmquiz import hclust
from srmquiz.hierarchical.figures import dendrogram
from srmquiz.render.drawing import svg
from srmquiz.render.templates import load_templates

BOXES = """() => [...document.querySelectorAll("svg, svg text")].map(each => {
  const box = each.getBoundingClientRect();
  return [box.left, box.top, box.right, box.bottom];
})"""


@pytest.mark.parametrize("size", [2, 20, 100])
def test_text_stays_inside_and_apart(page, size):  # noqa: F811
    for scale in ("0", "1e-25", "1", "1e6"):
        values = Random(size).sample(range(1000), size)
        tree = hclust([value * Fraction(scale) for value in values])
        for name in ("", "WM", "Rhode Island ", "W" * 300, "東京都" * 9):
            names = [f"{name}{n}" for n in range(size)]
            page.set_content(svg(dendrogram(tree, "A tree.", "Height", names), load_templates()))
            sheet, *texts = page.evaluate(BOXES)
            assert len(texts) >= size + 3, "the names, a title and two ticks"
            for left, top, right, bottom in texts:
                assert sheet[0] <= left < right <= sheet[2], (scale, name)
                assert sheet[1] <= top < bottom <= sheet[3], (scale, name)
            for a, b in combinations(texts, 2):
                # A line's box is a little taller than its letters, and is rounded to pixels.
                apart = a[2] <= b[0] or b[2] <= a[0] or a[3] - 1 <= b[1] or b[3] - 1 <= a[1]
                assert apart, (scale, name)


def test_flipping_a_merge_reorders_the_leaves():
    tree = hclust([71, 13, 60, 40])
    assert dendrogram(tree, "", "").order() == [0, 2, 1, 3]
    assert dendrogram(tree, "", "", flipped={0, 2}).order() == [1, 3, 2, 0]
