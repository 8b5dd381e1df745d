"""The search for runs whose mistakes give the options, and the estimates that it goes by."""

from fractions import Fraction
from itertools import islice
from random import Random

import numpy as np
import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.authoring.topic import Draw
from srmquiz.exact.surd import rounded
from srmquiz.kmeans.parts.moving import Movement, Moving
from srmquiz.kmeans.sampling import breeding
from srmquiz.kmeans.sampling.layouts import Rungs, Steps, Traps
from srmquiz.kmeans.sampling.runs import screened
from srmquiz.quiz.model import SLIP
from srmquiz.subjects import CATALOGUE

PLAIN = Traps(())


def slot_of(topic, form, dim, difficulty="medium"):
    request = QuestionRequest(difficulty=difficulty, dim=dim, form=form)
    return slot_for(CATALOGUE.topics[topic], request, Random(0))


def questions(slot, count):
    return [QuizMaker(CATALOGUE).questions([slot], seed, "A")[0] for seed in range(count)]


def decimal(value):
    return float(rounded(value, 9))


def fit_of(layout, key, *mistaken, traps=PLAIN):
    figures = {str(number): np.array([each]) for number, each in enumerate(mistaken)}
    return layout.fit(np.array([key]), figures, traps)


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize(
    ("topic", "form"), [("movement", "max"), ("movement", "total"), ("measures", "squared")]
)
def test_each_estimate_is_what_its_mistake_gives(topic, form, dim):
    draw, compared = Draw(slot_of(topic, form, dim), Random(1), (0,)), 0
    (batch,) = islice(screened(draw, "repeat", range(3, 5)), 1, 2)
    estimates = Movement(2, form, dim, in_ranges=False).mistakes(batch)
    for row, run in enumerate(islice(batch.runs(), 15)):
        (part,) = CATALOGUE.topics[topic].form_named(form).ask(Moving(run, 2, form), None).parts
        for name, figures in estimates.items():
            exact = [decimal(wrong.value) for wrong in part.wrongs if wrong.mistake == name]
            for figure in np.atleast_2d(figures)[:, row]:
                if exact and not np.isnan(figure):
                    assert np.isclose(figure, [*exact, decimal(part.value)]).any(), name
                    compared += 1
    assert compared > 30


def test_a_mistake_in_the_keys_range_spoils_a_run():
    steps = Steps([Fraction(end) for end in range(1, 7)], 2)
    assert fit_of(steps, 3.5, 1, 2.5, 4, 5.5, 3.5).worst == 0
    assert not fit_of(steps, 3.5, 1, 2.5, 4, 5.5, 3.2).is_usable


def test_a_doubtful_mistake_fills_a_range_only_where_no_other_does():
    steps, traps = Steps([Fraction(end) for end in range(1, 7)], 2), Traps(["0"])
    assert fit_of(steps, 3.5, 1, 2.5, 4, 5.5, traps=traps).doubts == 1
    assert fit_of(steps, 3.5, 1, 2.5, 4, 5.5, 1.5, traps=traps).doubts == 0


@pytest.mark.parametrize(("third", "is_usable"), [(2.45, True), (2.7, False), (2.5, False)])
def test_no_option_is_round_or_the_sum_of_two_others(third, is_usable):
    rungs = Rungs(np.log([1.1, 1.6, 2.1, 2.55, 3.3]), 2)
    assert fit_of(rungs, 2.1, 1.1, 1.6, third, 3.3).is_usable == is_usable


def test_a_question_does_not_depend_on_those_that_shared_its_search():
    slot = slot_of("movement", "total", 1)
    last = questions(slot, 8)[-1]
    breeding._stock.cache_clear()
    assert QuizMaker(CATALOGUE).questions([slot], 7, "A")[0] == last


def test_questions_that_share_a_search_have_different_data():
    stems = {
        question.stem.partition("|")[2] for question in questions(slot_of("movement", "max", 1), 30)
    }
    assert len(stems) >= 29


def test_a_switch_always_offers_the_mean_without_the_moving_observation():
    for question in questions(slot_of("threshold", "switch", 1, "easy"), 20):
        mistakes = [choice.mistake for choice in question.parts[0].choices]
        assert "center-held-fixed" in mistakes
        assert mistakes.count(SLIP) <= 1


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize("form", ["max", "total"])
def test_nearly_every_wrong_movement_is_a_named_mistakes(form, dim):
    choices = [c for q in questions(slot_of("movement", form, dim), 60) for c in q.parts[0].choices]
    assert sum(choice.mistake == SLIP for choice in choices) < len(choices) / 20


@pytest.mark.parametrize(("topic", "form"), [("movement", "total"), ("threshold", "tolerance")])
def test_no_mistake_is_made_in_an_iteration_that_the_question_works(topic, form):
    for question in questions(slot_of(topic, form, 2, "easy"), 10):
        assert "Iteration 1 forms" in question.stem
        for wrong in question.parts[0].mistaken:
            assert not wrong.diagnosis.startswith("In iteration 1 this")
