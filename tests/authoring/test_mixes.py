"""`--topic srm` asks as the sample questions do."""

from collections import Counter
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import srmquiz
from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.practice.tutor import Tutor
from srmquiz.quiz.keyfile import read_key
from srmquiz.subjects import CATALOGUE, SRM
from support import refusal, run

SAMPLES = {"kmeans": 3, "hierarchical": 2, "comparing": 6, "pca": 5}


def areas(asked):
    return Counter(
        "comparing" if each.form == "comparing" else CATALOGUE.subjects_in([each.topic])[0]
        for each in asked
    )


def slots(count, seed):
    return plan([QuestionRequest(["srm"], count)], seed, CATALOGUE)


def test_it_names_only_forms_that_exist():
    for share in SRM.shares:
        assert set(share.forms) <= set(CATALOGUE.topics[share.topic].form_names)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_sixteen_questions_are_as_the_samples(difficulty):
    questions = srmquiz.generate(16, "srm", seed=1, difficulty=difficulty).versions[0].questions
    assert areas(questions) == SAMPLES
    assert [part.kind for each in questions for part in each.parts].count("statements") == 12
    assert max(each.passes for each in questions) == 1


@pytest.mark.parametrize("count", [1, 3, 7, 10, 23, 100])
def test_each_area_is_within_a_question_of_its_due(count):
    for seed in range(20):
        found = areas(slots(count, seed))
        assert all(abs(found[a] - Fraction(count * n, 16)) < 1 for a, n in SAMPLES.items())


class Starting(Random):
    def randrange(self, stop):
        return self.start


@pytest.mark.parametrize("count", [1, 5, 10, 21])
def test_over_every_start_each_topic_gets_exactly_its_due(count):
    rng, found, due = Starting(0), Counter(), Counter()
    for rng.start in range(16):
        found.update(topic.name for topic in SRM.drawn(count, CATALOGUE.topics, rng))
    for share in SRM.shares:
        due[share.topic] += share.questions * count
    assert found == due


def test_any_area_may_come_first():
    assert set(areas(slots(16, seed)[0] for seed in range(40))) == set(SAMPLES)


@pytest.mark.parametrize("answers", [None, []], ids=["exam", "drill"])
def test_practice_keeps_to_it(answers):
    tutor = Tutor(["SRM"], 1, "choice", None, None, 16)
    assert areas([tutor.next_question(answers) for _ in range(16)]) == SAMPLES


def test_a_mistake_is_invited_within_its_forms():
    run(
        "generate",
        "--name",
        "q",
        "--topic",
        "srm",
        "--mistake",
        "stale-centers",
        "--format",
        "json",
    )
    questions = read_key(Path("answer_keys/q")).versions[0].questions
    assert all(each.passes <= 1 and each.parts[0].invites("stale-centers") for each in questions)


def test_what_would_upset_its_proportions_is_refused():
    assert "takes no other topic" in refusal("generate", "--topic", "srm", "--topic", "cap")
    assert "takes no other topic" in refusal("practice", "--topic", "cap,srm")
    assert "no 1-D questions in srm" in refusal("generate", "--topic", "srm", "--dim", 1)
    Path("q.toml").write_text('[[questions]]\ntopic = "srm"\nform = "three"')
    assert "takes no `form`" in refusal("generate", "q.toml")
