from fractions import Fraction
from random import Random

from srmquiz.authoring.explained import explained_first
from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, PartDraft, UnsuitableData, WrongDraft
from srmquiz.kmeans.topics.restarts import FEWEST

OFFERED = [Fraction(n) for n in range(5)]


def ask(named, rng):
    """The key is the first option, and so many of the others have a mistake."""
    if named is None:
        raise UnsuitableData("No question.")
    wrongs = [WrongDraft("rounded-down", value) for value in OFFERED[1 : 1 + named]]
    return Draft("fewest", {}, [PartDraft(FEWEST, OFFERED[0], wrongs, plan=Frame(OFFERED))])


def reordered(data, among, place=0):
    return list(
        explained_first(lambda draw: iter(data), ask, among)(Draw(None, Random(0), (place,)))
    )


def test_the_first_few_come_in_order_of_fewest_slips_and_the_rest_follow():
    assert reordered([1, 3, 4, 2, 0, 4], among=4) == [4, 3, 2, 1, 0, 4]


def test_data_that_give_no_question_are_passed_over():
    assert reordered([None, 2], among=2) == [2]
    assert reordered([4, 2], among=2, place=1) == []
