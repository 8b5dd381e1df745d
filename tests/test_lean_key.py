from pathlib import Path

import pytest

from srmquiz import UserError
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.lean_key import read_lean_key
from support import run

KEY = Path("answer_keys/q/key.json")


@pytest.fixture
def whole():
    options = "-n 2 --style mixed --seed 1 --name q --format json --versions 3"
    run("generate", *options.split(), "--title", 'é {"versions":[{')
    return read_key(KEY)


def test_it_keeps_what_marks_each_version_and_drops_the_working(whole):
    lean = read_lean_key(KEY.parent)
    assert (lean.title, lean.plan, lean.mistakes) == (whole.title, whole.plan, whole.mistakes)
    for ours, theirs in zip(lean.versions, whole.versions, strict=True):
        assert [(q.stem, q.solution) for q in ours.questions] == [
            (q.stem, "") for q in theirs.questions
        ]
        for part, full in zip(ours.parts, theirs.parts, strict=True):
            assert part == full if part.style == "typed" else part.choices == full.choices


def test_it_opens_a_key_that_an_editor_saved_in_another_encoding(whole):
    KEY.write_text(KEY.read_text("utf-8"), "utf-16")
    assert read_lean_key(KEY) == whole


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"format": 2', '"format": 9', "has format 9"),
        ('"id": "B"', '"id": "Z"', "not A, B, C"),
        ('"id": "B"', '"id": 2', r"versions\[1\].id"),
        ('\n "versions"', '\n "papers"', "missing required field"),
    ],
)
def test_it_names_the_damage(whole, old, new, said):
    KEY.write_text(KEY.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UserError, match=said):
        read_lean_key(KEY)
