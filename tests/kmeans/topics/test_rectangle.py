from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.topic import Draw
from srmquiz.exact.surd import sqrt
from srmquiz.kmeans.seeding import SEEDINGS
from srmquiz.kmeans.topics import rectangle


@pytest.mark.parametrize("form", ["miss", "expected"])
def test_a_formula_is_offered_beside_those_of_the_other_seedings(form):
    rng = Random(0)
    slot = slot_for(rectangle.TOPIC, QuestionRequest(form=form), rng)
    for data in rectangle.TOPIC.form_named(form).sample(Draw(slot, rng, (0,))):
        answers = {replace(data, seeding=how).answer for how in SEEDINGS}
        assert len(answers) == 3
        assert answers < set(data.offered)


def test_counting_one_corner_only_is_a_named_mistake():
    data = rectangle.Target(12, "kmeans++", "miss", target=Fraction(1, 32))
    (part,) = rectangle.ask_target(data, Random(0)).parts
    # 144 / (2 * 144 + 2 * 432) / 4 = 1 / 32
    assert {w.mistake: w.value for w in part.wrongs}["one-corner-only"] == sqrt(Fraction(432))
