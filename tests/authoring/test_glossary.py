"""A paper defines the terms that it uses, once, and no others."""

import re
from pathlib import Path

import pytest
from msgspec import structs

from srmquiz.authoring.glossary import glossary
from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.quiz.definitions import paragraphs
from srmquiz.quiz.keyfile import read_key
from srmquiz.subjects import CATALOGUE
from support import DATA, refusal

GLOSSARY = glossary(CATALOGUE.templates(None), "conventions.md.j2")


@pytest.mark.parametrize(
    ("stem", "names"),
    [
        ("Each cluster's center is its mean. Capital is in dollars.", ""),
        ("Calculate the least WCSS.", "sum_of_squares"),
        ("Calculate the WCSS after iteration 2.", "iteration sum_of_squares wcss_after"),
        ("Calculate the **total\nmovement**.", "iteration center_movement total_movement"),
        ("It stops at a cap of 2, with no movement rule.", "iteration rules assignment_rule cap"),
        ("One run misses.", "sum_of_squares optimum miss"),
        ("It is seeded by **greedy k-means++**.", "plus_plus greedy"),
        ("It uses random seeding.", "random_seeding"),
    ],
)
def test_words_call_for_their_definitions_and_for_those_that_these_use(stem, names):
    assert GLOSSARY.needed_by(stem, []) == tuple(names.split())


@pytest.mark.parametrize(
    ("subject", "stem", "count"),
    [
        ("hierarchical", "Complete, single, average and centroid linkage agree.", 4),
        ("hierarchical", "In one dimension, single and complete linkage agree.", 2),
        ("pca", "Calculate the variance of PC2.", 1),
    ],
)
def test_a_shortened_name_calls_for_its_definition(subject, stem, count):
    terms = glossary(CATALOGUE.templates(None), f"{subject}/conventions.md.j2")
    assert len(terms.needed_by(stem, [])) == count


def test_related_definitions_share_a_paragraph():
    headings = [text.split("**")[1] for text in paragraphs(GLOSSARY.definitions.values())]
    assert len(set(headings)) == len(headings) < len(GLOSSARY.definitions) / 2


def test_extending_a_key_of_format_1_defines_nothing_twice():
    stored = read_key(DATA / "format-1/key.json")
    slots = plan([QuestionRequest(["cap", "early-stop", "wcss"], 3)], 1, CATALOGUE)
    quiz = QuizMaker(CATALOGUE).extend(structs.replace(stored, plan=slots), 1)
    old, new = quiz.versions[0].questions, quiz.versions[-1].questions
    assert quiz.conventions_for(*old) == stored.conventions_for(*old)
    front = " ".join(quiz.conventions_for(*new))
    terms = re.findall(r"\*+([^*]+)\*", front.replace("**", "*"))
    assert "WCSS." in terms
    assert len(terms) == len(set(terms))


def test_definitions_without_their_phrases_are_refused():
    Path("own").mkdir()
    Path("own/conventions.md.j2").write_text('<% set terms = ["iteration"] %>')
    assert "must set `terms`" in refusal("generate", "-n", 1, "--templates", "own")
