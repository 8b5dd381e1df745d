"""The data on where a run ends give every wrong option a reason, and neither verdict is safe."""

from collections import Counter

import pytest

from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.subjects import CATALOGUE


def questions(topic, form, count, **pinned):
    request = QuizRequest([QuestionRequest([topic], count, form=form, **pinned)])
    return QuizMaker(CATALOGUE).make(request, 1, 1).versions[0].questions


def mistakes(question):
    return [choice.mistake for choice in question.parts[0].choices if choice.mistake]


@pytest.mark.parametrize("dim", [1, 2])
@pytest.mark.parametrize(
    ("topic", "form"),
    [("cap", "wcss"), ("cap", "center"), ("early-stop", "next"), ("stability", "switch")],
)
def test_both_verdicts_are_common_and_slips_are_rare(topic, form, dim):
    drawn = questions(topic, form, 30, dim=dim, difficulty="medium")
    stable = Counter(each.outcome in ("stable", "none switch") for each in drawn)
    assert min(stable[True], stable[False]) >= 4
    assert sum(mistakes(each).count("slip") for each in drawn) <= 4


def test_most_wrong_options_of_a_first_repeat_are_named():
    offered = [m for each in questions("stability", "first-repeat", 12) for m in mistakes(each)]
    assert offered.count("slip") <= len(offered) / 3
