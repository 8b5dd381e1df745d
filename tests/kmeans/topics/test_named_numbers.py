"""Wrong numbers come from mistakes that a student could make and not notice."""

from fractions import Fraction

import pytest

from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_arithmetic import ClusterLeftOut, SizeMiscounted
from srmquiz.kmeans.problem import Problem
from srmquiz.quiz.model import SLIP
from support import questions_on


def line(*xs):
    return tuple((Fraction(x),) for x in xs)


RUN = Run(Problem(line(1, 3, 8, 20, 21, 22), centers=line(1, 20)))


@pytest.mark.parametrize("topic", ["movement", "wcss", "variation", "measures", "threshold"])
def test_at_most_one_option_is_a_slip(topic):
    for question in questions_on(topic):
        (part,) = question.parts
        assert [choice.mistake for choice in part.choices].count(SLIP) <= 1, question.givens


def test_a_miscounted_mean_stays_within_its_cluster():
    centers = [working.centers(1) for working in SizeMiscounted.ways_to_make(RUN, 1)]
    assert centers == [line(6, 21), line(3, 21)]


def test_a_cluster_is_left_out_only_if_it_tells_on_the_sum():
    assert RUN[1].wcss == 28
    assert [working.wcss(1) for working in ClusterLeftOut.ways_to_make(RUN, 1)] == [2]
