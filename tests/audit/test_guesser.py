from random import Random
from statistics import mean

import pytest

from srmquiz.audit.clues import clue_table
from srmquiz.audit.glances import Example, Glance, examples
from srmquiz.audit.guesser import guess
from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.kmeans.topics import concepts
from srmquiz.subjects import CATALOGUE


def glance(options, other_options=()):
    return Glance("form", "medium", 7, "Calculate it.", tuple(options), other_options)


def example(key, wrong, other_options=()):
    values = sorted([key, *wrong])
    seen = glance((f"{value:.2f}" for value in values), other_options)
    return Example(seen, values.index(key), (repr(values),) * 5)


def honest(rng):
    key, *wrong = (rng.uniform(1, 90) for _ in range(5))
    return example(key, wrong)


def one_step_from_the_key(rng):
    key = rng.uniform(3, 90)
    steps = [key * 2, key / 2, key * 7, key / 7, key * 3, key + 1, key - 1, key**2, key**0.5]
    return example(key, rng.sample(steps, 4))


def given_away_by_another_part(rng):
    key, *wrong = (rng.uniform(1, 90) for _ in range(5))
    return example(key, wrong, (tuple(f"{x:.2f}" for x in (key * 2, 200, 300, 400, 500)),))


def drawn(make, count, seed=0):
    rng = Random(seed)
    return [make(rng) for _ in range(count)]


@pytest.mark.parametrize("make", [one_step_from_the_key, given_away_by_another_part])
def test_it_learns_a_tell(make):
    assert mean(guess(drawn(make, 200)).credits) > 0.8


@pytest.mark.parametrize("seed", range(3))
def test_it_scores_near_chance_on_honest_options(seed):
    assert 0.12 < mean(guess(drawn(honest, 300, seed)).credits) < 0.28


def test_repeats_earn_nothing_and_count_once():
    guesses = guess(drawn(honest, 50) * 8)
    assert mean(guesses.credits) < 0.35
    assert guesses.trials == 50


def test_it_does_not_learn_which_statements_are_true():
    maker, request = QuizMaker(CATALOGUE), QuestionRequest(["concepts"], 1, form="one-true")
    slots = plan([request], 1, CATALOGUE)
    seen = [each for seed in range(250) for each in examples(*maker.questions(slots, seed, "A"))]
    guesses = guess(seen)
    assert mean(guesses.credits) < 0.4
    assert guesses.trials == sum(not claim.elementary for claim in concepts.CLAIMS)


def test_it_guesses_alike_every_time():
    assert guess(drawn(honest, 60)) == guess(drawn(honest, 60))


def test_with_nothing_to_learn_from_it_scores_chance():
    assert guess(drawn(honest, 1)).credits == [0.2]


@pytest.mark.parametrize(
    ("options", "clue", "expected"),
    [
        ("1.67 5.20 11.67 13 40", "first number: is n times another", [0, 0, 1, 0, 0]),
        ("1.41 2 5.30 7.77 13", "first number: is the root of another", [1, 0, 0, 0, 0]),
        ("1.10 2.35 3.45 9 20", "first number: is the sum of two", [0, 0, 1, 0, 0]),
        ("−0.33 1/4 2 2.20 3.17", "first number: denominator", [3, 4, 1, 5, 6]),
    ],
)
def test_clues_see_through_rounding(options, clue, expected):
    table = clue_table([glance(options.split())])
    assert table.values[0, :, table.names.index(clue)].tolist() == expected
