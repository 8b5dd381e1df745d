"""Quizzes described in TOML."""

from pathlib import Path

import pytest

from srmquiz.quiz.keyfile import read_key
from srmquiz.render.markdown import plain
from support import ROOT, refusal, run

KEY, PAPERS = Path("answer_keys/q/key.json"), Path("quizzes/q")
SMALL = ("generate", "--name", "q", "-n", 2)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.stem
)
def test_the_example_quiz_files(path):
    run("generate", path, "--name", "q", "--format", "md")
    assert read_key(KEY).title in plain((PAPERS / "quiz.md").read_text())


def test_marks_in_a_quiz_file_stay_exact():
    text = 'paper = "A4"\n[[questions]]\ntopic = "trace"\nmarks = 2\n'
    text += '[[questions]]\ntopic = "cap"\ncount = 3\nmarks = 0.1\n'
    Path("q.toml").write_text(text, encoding="utf-16")
    run("generate", "q.toml", "--name", "q", "--format", "json")
    quiz = read_key(KEY)
    assert ([part.marks for part in quiz.versions[0].parts], quiz.paper) == (
        ["2/5"] * 5 + ["1/10"] * 3,
        "a4",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('titel = "x"', "Did you mean 'title'"),
        ('[[questions]]\ntopic = "cap"\nmark = 2', "Did you mean 'marks'"),
        ('[[questions]]\ntopic = "cap"\ncount = "2"', "whole number"),
        ('[[questions]]\ntopic = "cap"\nmarks = 0', "above 0"),
        ('[[questions]]\ntopic = "cap"\ntitle = "x"', "top of the file"),
        ("title = “x”", "straight quotes"),
        ('title = "x"', "no questions"),
    ],
)
def test_bad_quiz_files(text, cause):
    Path("q.toml").write_text(text, encoding="utf-8")
    assert cause in refusal("generate", "q.toml")
