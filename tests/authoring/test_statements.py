from random import Random

import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.hierarchical import comparisons, tree_claims
from srmquiz.kmeans.topics import concepts, guarantees
from srmquiz.pca.topics import concepts as pca_concepts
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


@pytest.mark.parametrize("seed", range(3))
def test_no_paper_holds_a_statement_and_its_negation(seed):
    names = ["concepts", "hierarchical-concepts", "pca-concepts"] * 12
    slots = [slot_for(CATALOGUE.topic_named(n), QuestionRequest(), Random(seed)) for n in names]
    questions = QuizMaker(CATALOGUE).questions(slots, seed, "A")
    said = {tuple(each) for question in questions for each in question.givens["statements"]}
    assert len(said) == len({name for name, _ in said}) > 50


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_theme_draws_on_its_own_claims(difficulty):
    request = QuestionRequest(form="comparing", difficulty=difficulty)
    slot = slot_for(CATALOGUE.topic_named("hierarchical-concepts"), request, Random(1))
    questions = QuizMaker(CATALOGUE).questions([slot] * 6, 1, "A")
    drawn = {name for question in questions for name, _ in question.givens["statements"]}
    assert drawn <= {claim.name for claim in comparisons.CLAIMS}


@pytest.mark.parametrize("pool", [tree_claims, comparisons, pca_concepts])
def test_half_the_claims_are_true_so_that_always_and_can_predict_nothing(pool):
    assert 2 * sum(claim.is_true for claim in pool.CLAIMS) == len(pool.CLAIMS) >= 20


@pytest.mark.parametrize("pool", [concepts, guarantees, tree_claims, comparisons, pca_concepts])
def test_beyond_easy_about_half_the_claims_are_true(pool):
    truths = [claim.is_true for claim in pool.CLAIMS if not claim.elementary]
    assert len(truths) >= 20
    assert abs(truths.count(True) - truths.count(False)) <= 2


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("topic", "pool"), [("concepts", concepts), ("guarantees", guarantees)])
def test_only_easy_questions_draw_elementary_claims(topic, pool, difficulty):
    request = QuestionRequest(difficulty=difficulty)
    slot = slot_for(CATALOGUE.topic_named(topic), request, Random(1))
    questions = QuizMaker(CATALOGUE).questions([slot] * 6, 1, "A")
    drawn = {name for question in questions for name, _ in question.givens["statements"]}
    assert any(c.elementary and c.name in drawn for c in pool.CLAIMS) == (difficulty == "easy")
