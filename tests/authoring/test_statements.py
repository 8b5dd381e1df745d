from random import Random

import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.subjects import CATALOGUE


def claims_in_a_paper(count, seed):
    slot = slot_for(CATALOGUE.topic_named("guarantees"), QuestionRequest(form="three"), Random(1))
    questions = QuizMaker(CATALOGUE).questions([slot] * count, seed, "A")
    return [name for question in questions for name, _ in question.givens["statements"]]


@pytest.mark.parametrize("seed", range(3))
def test_a_paper_does_not_test_one_fact_twice(seed):
    assert len(set(claims_in_a_paper(5, seed))) == 15


def test_a_long_paper_repeats_facts_rather_than_fail():
    assert len(claims_in_a_paper(12, 1)) == 36
