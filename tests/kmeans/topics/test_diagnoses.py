"""Each diagnosis is carried out on the stored givens, and must arrive at its wrong answer."""

import json

import msgspec
import pytest

from plain_mistakes.checking import check_option, check_typed, leads_to
from srmquiz.quiz.model import SLIP
from support import calculations_in, questions_on

TOPICS = calculations_in("kmeans")


def parts_on(topic):
    questions = json.loads(msgspec.json.encode(questions_on(topic)))
    return [(question, part) for question in questions for part in question["parts"]]


def named_options(part):
    return [option for option in part["choices"] if option["mistake"] not in (None, SLIP)]


@pytest.mark.parametrize("topic", TOPICS)
def test_each_offered_diagnosis_arrives_at_its_option(topic):
    offered = [(q, part, option) for q, part in parts_on(topic) for option in named_options(part)]
    assert offered
    for each in offered:
        check_option(*each)


@pytest.mark.parametrize("topic", TOPICS)
def test_each_diagnosis_of_a_typed_answer_arrives_at_it_and_quotes_true_figures(topic):
    for question, part in parts_on(topic):
        for wrong in part["mistaken"]:
            check_typed(question, part, wrong)


@pytest.mark.parametrize("topic", TOPICS)
def test_with_no_mistake_the_same_working_arrives_at_the_key(topic):
    for question, part in parts_on(topic):
        if part.get("asks") != "fixed_point":
            assert leads_to(question, part, {"value": part["value"]}), question["givens"]


def test_a_mistake_that_is_not_carried_out_fails():
    question, part = parts_on("movement")[0]
    with pytest.raises(KeyError, match="unheard-of"):
        check_option(question, part, named_options(part)[0] | {"mistake": "unheard-of"})
