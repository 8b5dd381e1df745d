from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.topic import Draw
from srmquiz.exact.surd import sqrt
from srmquiz.kmeans.topics import rectangle


@pytest.mark.parametrize("form", ["miss", "expected"])
def test_the_options_under_kmeans_plus_plus_do_not_say_which_side_is_long(form):
    rng = Random(0)
    slot = slot_for(rectangle.TOPIC, QuestionRequest(form=form), rng)
    offered = {}
    for _ in range(20):
        for data in rectangle.TOPIC.form_named(form).sample(Draw(slot, rng, (0,))):
            assert replace(data, is_narrow=not data.is_narrow).answer in data.offered
            if data.seeding == "kmeans++":
                offered[data.height, data.is_narrow] = set(data.offered)
    both_ways = [height for height, narrow in offered if narrow and (height, False) in offered]
    assert both_ways
    assert all(offered[height, True] == offered[height, False] for height in both_ways)


def test_counting_one_corner_only_is_a_named_mistake():
    data = rectangle.Target(12, "kmeans++", "miss", target=Fraction(1, 32))
    (part,) = rectangle.ask_target(data, Random(0)).parts
    # 144 / (2 * 144 + 2 * 432) / 4 = 1 / 32
    assert {w.mistake: w.value for w in part.wrongs}["one-corner-only"] == sqrt(Fraction(432))
