from fractions import Fraction
from random import Random

import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.subjects import CATALOGUE


def drawn(name, form, dim):
    (topic,) = CATALOGUE.topics_named([name])
    slot = slot_for(topic, QuestionRequest(difficulty="medium", dim=dim, form=form), Random(1))
    for seed in range(10):
        (question,) = QuizMaker(CATALOGUE).questions([slot], seed, "A")
        yield question.parts[0].choices


def test_a_first_repeat_is_not_offered_in_iteration_1():
    offered = {Fraction(c.value[0]) for each in drawn("stability", "first-repeat", 1) for c in each}
    assert offered == {2, 3, 4}


def test_the_first_range_of_a_gain_is_for_expecting_none():
    for choices in drawn("early-stop", "gain", 1):
        assert choices[0].mistake == "small-move-means-stable"
        assert not {"reassigned-first", "averaged-wcss"} & {c.mistake for c in choices}


@pytest.mark.parametrize("dim", [1, 2])
def test_no_switch_on_offer_needs_an_iteration_too_many(dim):
    mistakes = {c.mistake for each in drawn("cap", "switch", dim) for c in each}
    assert "iteration-early" in mistakes
    assert "iteration-late" not in mistakes


@pytest.mark.parametrize("topic", ["stability", "cap"])
def test_in_the_plane_each_observation_on_offer_is_a_near_tie_or_has_just_switched(topic):
    for none, *singles in drawn(topic, "switch", 2):
        assert [len(each.value) for each in (none, *singles)] == [0, 1, 1, 1, 1]
        assert {each.mistake for each in singles} - {None} == {
            "iteration-early",
            "close-call-taken",
        }
