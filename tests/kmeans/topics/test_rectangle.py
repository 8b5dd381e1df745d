from fractions import Fraction
from random import Random

import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.topic import Draw
from srmquiz.exact.surd import sqrt
from srmquiz.kmeans.topics import rectangle


@pytest.mark.parametrize("place", range(5))
def test_an_easy_chance_offers_the_answer_for_random_seeding(place):
    rng = Random(place)
    slot = slot_for(rectangle.TOPIC, QuestionRequest(difficulty="easy", form="miss"), rng)
    data = next(rectangle.sample_miss(Draw(slot, rng, (place,))))
    assert {"miss": "1/3", "hit": "2/3"}[data.asked] in data.offered
    assert data.answer in data.offered


def test_counting_one_corner_only_is_a_named_mistake():
    data = rectangle.Target(12, "kmeans++", "miss", target=Fraction(1, 32))
    (part,) = rectangle.ask_target(data, Random(0)).parts
    # 144 / (2 * 144 + 2 * 432) / 4 = 1 / 32
    assert {w.mistake: w.value for w in part.wrongs}["one-corner-only"] == sqrt(Fraction(432))
