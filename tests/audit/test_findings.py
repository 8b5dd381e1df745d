from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from srmquiz.audit.findings import audit_topics
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.quiz.keyfile import read_key
from srmquiz.subjects import CATALOGUE
from support import attempt, run

MOVEMENT = CATALOGUE.topics["movement"]


@pytest.fixture
def plant(monkeypatch):
    """Puts a spoilt topic in the catalogue, and keeps the audit in this process to meet it."""
    monkeypatch.setattr("srmquiz.parallel.cores", lambda: 1)

    def spoil(topic, drafts):
        forms = [
            SimpleNamespace(**vars(form), drafts=partial(drafts, form)) for form in topic.forms
        ]
        monkeypatch.setitem(CATALOGUE.topics, topic.name, replace(topic, forms=forms))

    return spoil


def shortfalls(topic, count):
    outcome = attempt("audit", "--topic", topic, "-n", count, "--json")
    assert outcome.code == 1
    return outcome.json["topics"][0]["shortfalls"]


def test_every_topic_passes_a_short_audit():
    audit = audit_topics(
        list(CATALOGUE.topics.values()), range(12), QuizMaker(CATALOGUE, workers=2)
    )
    assert [(s.topic.name, s.shortfalls) for s in audit.topics if s.shortfalls] == []
    assert audit.passed


def test_the_table():
    assert "Every topic passes" in run("audit", "--topic", "concepts", "-n", 5).out


def test_the_json_keeps_its_fields():
    found = run("audit", "--topic", "concepts", "-n", 1, "--json").json
    assert found["passed"]
    for figures in (found["overall"], *found["topics"]):
        assert figures["best_blind_strategy"].keys() == {"name", "score"}
        assert figures.keys() >= {"variants", "named_mistakes", "shortfalls"}


def test_wrong_options_that_are_each_one_step_from_the_key_are_caught(plant):
    def around_the_key(form, draw):
        for data, draft in form.drafts(draw):
            (part,) = draft.parts
            key = part.value
            lower, higher = (
                [key / 2, key / 3, key / 4, key - 1],
                [key * 2, key * 3, key * 4, key + 1],
            )
            hub = replace(part, wrongs=[], plan=Neighbours(lower + higher))
            yield data, replace(draft, parts=[hub])

    plant(MOVEMENT, around_the_key)
    found = " ".join(each["message"] for each in shortfalls("movement", 100))
    assert "a guesser that skips the data scores" in found
    assert "only 0% of wrong options have a named mistake" in found
    assert "of keys are" not in found


def test_a_wrong_key_is_caught_with_a_seed_that_shows_it(plant):
    def sometimes_wrong(form, draw):
        for data, draft in form.drafts(draw):
            (part,) = draft.parts
            key = part.value + (draw.slot.dim == 2)
            others = Neighbours([key + step for step in range(-4, 5)])
            yield data, replace(draft, parts=[replace(part, value=key, wrongs=[], plan=others)])

    plant(MOVEMENT, sometimes_wrong)
    by_message = {each["message"]: each for each in shortfalls("movement", 12)}
    found = by_message["a key does not follow from its givens"]
    run(
        "generate",
        "--topic",
        "movement",
        "-n",
        1,
        "--seed",
        found["seed"],
        "--difficulty",
        found["difficulty"],
        "--format",
        "json",
        "--name",
        "q",
    )
    assert read_key(Path("answer_keys/q")).plan[0].dim == 2
