from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from msgspec import structs

from srmquiz.audit.findings import audit_topics
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.authoring.topic import ChoiceDraft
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
    assert audit.overall.named > 0.7


def test_the_table():
    assert "Every topic passes" in run("audit", "--topic", "wcss", "-n", 5).out


def test_a_key_that_is_always_in_the_middle_is_caught(plant):
    def biased(form, draw):
        for data, draft in form.drafts(draw):
            (part,) = draft.parts
            options = [ChoiceDraft(part.value + step) for step in range(-2, 3)]
            yield data, replace(draft, parts=[replace(part, options=options)])

    plant(MOVEMENT, biased)
    found = [each["message"] for each in shortfalls("movement", 30)]
    assert "the blind strategy always C scores 100%" in found
    assert "only 0% of wrong options have a named mistake" in found


def test_a_wrong_key_is_caught_with_a_seed_that_shows_it(plant):
    def sometimes_wrong(form, draw):
        for data, draft in form.drafts(draw):
            (part,) = draft.parts
            yield (
                data,
                replace(draft, parts=[replace(part, value=part.value + (draw.slot.dim == 2))]),
            )

    plant(MOVEMENT, sometimes_wrong)
    (found,) = shortfalls("movement", 12)
    assert found["message"] == "a key does not follow from its givens"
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


def test_one_sided_outcomes_and_repeated_givens_are_caught(plant):
    cap = CATALOGUE.topics["cap"]

    def always_the_same(form, draw):
        same = replace(draw, rng=Random(1), slot=structs.replace(draw.slot, difficulty="easy"))
        return islice(form.drafts(same), 3)

    plant(cap, always_the_same)
    found = " ".join(each["message"] for each in shortfalls("cap", 60))
    assert "is too common" in found
    assert "different givens" in found
