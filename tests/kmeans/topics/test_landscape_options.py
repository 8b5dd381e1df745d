"""The wrong options on fixed points and on K are near misses, worked again from the stored key."""

import json
from collections import Counter
from fractions import Fraction

import msgspec
import pytest

from plain_kmeans import changed, numbers, square
from plain_mistakes.in_choices import assigned
from plain_mistakes.student import clustering, sum_of_squares
from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.quiz.model import SLIP
from srmquiz.subjects import CATALOGUE


def drawn(topic, form, difficulty, dim=None, count=8):
    request = QuizRequest([QuestionRequest([topic], count, difficulty, dim=dim, form=form)])
    questions = QuizMaker(CATALOGUE).make(request, 7, 1).versions[0].questions
    for question in json.loads(msgspec.json.encode(questions)):
        (part,) = question["parts"]
        yield question, [choice for choice in part["choices"] if choice["mistake"]]


@pytest.mark.parametrize(
    ("difficulty", "least_ratio"), [("medium", Fraction(4, 9)), ("hard", Fraction(7, 10))]
)
def test_a_wrong_split_fails_by_one_close_call(difficulty, least_ratio):
    for question, wrongs in drawn("fixed-point", "which", difficulty):
        points = numbers(question["givens"]["points"])
        for labels in (wrong["value"] for wrong in wrongs):
            centers = clustering(points, labels).centers
            (moving,) = changed(labels, assigned(points, centers))
            near, far = sorted(square(points[moving - 1], center) for center in centers)
            assert least_ratio * far <= near < far


def test_the_widest_gap_does_not_give_the_fixed_point_away():
    for question, _ in drawn("fixed-point", "which", "medium", count=12):
        line, (part,) = [x for (x,) in numbers(question["givens"]["points"])], question["parts"]
        cuts = {choice["letter"]: choice["value"].index(2) for choice in part["choices"]}
        gaps = {letter: line[cut] - line[cut - 1] for letter, cut in cuts.items()}
        assert gaps.pop(part["answer"]) <= max(gaps.values())


@pytest.mark.parametrize("dim", [1, 2])
def test_a_nudge_offers_two_fixed_points_that_are_about_as_good(dim):
    for question, wrongs in drawn("basin", "nudged", "medium", dim):
        points, (part,) = numbers(question["givens"]["points"]), question["parts"]
        splits = Counter(tuple(choice["value"][0]) for choice in part["choices"])
        *ends, first = (clustering(points, list(labels)) for labels, _ in splits.most_common())
        assert [assigned(points, end.centers) for end in ends] == [end.labels for end in ends]
        assert assigned(points, numbers(question["givens"]["centers"])) == first.labels
        lower, higher = sorted(map(sum_of_squares, ends))
        assert 3 * higher <= 4 * lower
        assert SLIP not in (wrong["mistake"] for wrong in wrongs)


@pytest.mark.parametrize("dim", [1, 2])
def test_every_outcome_of_a_nudge_occurs(dim):
    questions = drawn("basin", "nudged", "medium", dim, count=24)
    assert len({question["outcome"] for question, _ in questions}) == 4


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_each_wrong_k_has_a_mistake_of_its_own(difficulty):
    for _, wrongs in drawn("choose-k", "elbow", difficulty, count=20):
        assert len({wrong["mistake"] for wrong in wrongs} - {SLIP}) == 4
