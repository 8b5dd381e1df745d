"""Subjects share a catalogue, and must not get in each other's way."""

import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest

import srmquiz
from srmquiz.authoring.glossary import glossary
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import Words
from srmquiz.render.lexicon import lexicon_for
from srmquiz.render.templates import BUILT_IN
from srmquiz.subjects import CATALOGUE
from support import questions_on, run, topics_in, write_rows

MAKER = QuizMaker(CATALOGUE)
SUBJECTS = {name: topics_in(name) for name in CATALOGUE.subjects_in(CATALOGUE.topics)}


def definitions(topic):
    return glossary(MAKER.templates, CATALOGUE.subject_of(topic).definitions).definitions


def filters(topic):
    return CATALOGUE.subject_of(topic).filters


def mistakes(topic):
    return MAKER.templates_of(topic).table("descriptions")


def quantities(topic):
    asked = (each.erased() for each in CATALOGUE.topics[topic].quantities)
    return {each.name: each.kind.name for each in asked}


@pytest.mark.parametrize("table", [definitions, filters, mistakes, quantities])
def test_a_name_means_one_thing_in_every_subject(table):
    merged = [{k: v for t in topics for k, v in table(t).items()} for topics in SUBJECTS.values()]
    for one, other in combinations(merged, 2):
        assert [name for name in one if one[name] != other.get(name, one[name])] == []


@pytest.mark.parametrize("topic", CATALOGUE.topics)
def test_a_question_defines_only_its_own_subjects_terms(topic):
    assert all(set(each.conventions) <= set(definitions(topic)) for each in questions_on(topic))


@pytest.mark.parametrize(("spelling", "verb"), [("us", "Center"), ("uk", "Centre")])
@pytest.mark.parametrize("term", ["center", "centroid"])
def test_the_chosen_term_is_for_k_means_alone(term, spelling, verb):
    lists, words = (BUILT_IN / "words.toml").read_bytes(), Words(term=term, spelling=spelling)
    for topic in CATALOGUE.topics:
        for template in MAKER.templates_of(topic).names[:-2]:
            said = lexicon_for(template, lists, words).prose("Center the centroid")
            chosen = f"{term.capitalize()} the {term}"
            assert said == (chosen if topic in SUBJECTS["kmeans"] else f"{verb} the centroid")


@pytest.mark.parametrize(
    ("topics", "title"),
    [
        ([], "K-means clustering quiz"),
        (["linkage", "dendrogram"], "Hierarchical clustering quiz"),
        (["pca-scores"], "Principal components quiz"),
        (["cap", "pca-scores"], "Unsupervised learning quiz"),
    ],
)
def test_a_quiz_is_named_after_its_subjects(topics, title):
    assert srmquiz.generate(2, topics, seed=1).title == title


def test_a_quiz_of_the_instructors_own_questions_names_no_subject():
    Path("q.toml").write_text('[[questions]]\ntext = "Which?"\noptions = ["a", "b"]\nanswer = "A"')
    run("generate", "q.toml", "--name", "q", "--format", "json")
    assert read_key(Path("answer_keys/q")).title == "Quiz"


def test_grading_loads_no_topic():
    run(
        "generate",
        "--name",
        "q",
        "--topic",
        "srm",
        "-n",
        16,
        "--style",
        "mixed",
        "--format",
        "json",
    )
    write_rows(Path("class.csv"), [["student", *range(1, 17)], ["Ann", *"A" * 16]])
    command = [sys.executable, "-X", "importtime", "-m", "srmquiz", "grade", "answer_keys/q"]
    done = subprocess.run([*command, "class.csv", "--out", "r"], capture_output=True, text=True)
    assert Path("r/feedback").is_dir()
    assert "srmquiz.grading.marking" in done.stderr
    assert [name for name in SUBJECTS if f"srmquiz.{name}" in done.stderr] == []
