"""An entry of a quiz file decides its own questions and no others."""

from pathlib import Path

import pytest

from srmquiz.quiz.keyfile import read_key
from srmquiz.subjects import CATALOGUE
from support import refusal, run

ENTRIES = [
    'topic = "movement"\ncount = 2',
    'topic = "concepts"\nstyle = "mixed"',
    'topic = "movement"\ndifficulty = "easy"',
    'topic = "concepts"\ndifficulty = "hard"',
    'topic = "cap"',
]


def quiz_file(*entries):
    Path("q.toml").write_text("".join(f"[[questions]]\n{entry}\n" for entry in entries))
    return "q.toml"


def made(*entries):
    run("generate", quiz_file(*entries), "--seed=5", "--name=q", "--force", "--format=json")
    return read_key(Path("answer_keys/q")).versions[0].questions


def seen(*entries):
    return [(q.stem, [(p.prompts, p.choices) for p in q.parts]) for q in made(*entries)]


def test_removing_editing_or_moving_an_entry_leaves_the_others_alone():
    whole = seen(*ENTRIES)
    assert seen(*ENTRIES[1:]) == whole[2:]
    assert seen(*ENTRIES[2:]) == whole[3:]
    assert seen('topic = "trace"', *ENTRIES[1:])[1:] == whole[2:]
    assert seen(ENTRIES[-1], *ENTRIES[:-1]) == [whole[-1], *whole[:-1]]


def test_marks_style_room_and_count_leave_an_entrys_own_data_alone():
    longer = seen('topic = "movement"\ncount = 3\nmarks = 4\nstyle = "typed"\nspace = "2in"')
    assert longer[:2] == seen(ENTRIES[0])


def test_entries_that_are_alike_ask_different_questions():
    first, second = made(ENTRIES[-1], ENTRIES[-1])
    assert first.givens != second.givens


@pytest.mark.parametrize(
    "topic", [t for t in CATALOGUE.topics.values() if t.with_any_k], ids=lambda t: t.name
)
def test_form_and_k_can_be_pinned(topic):
    pins = [(form, k) for form in topic.with_any_k for k in (2, 3)]
    questions = made(*(f'topic = "{topic.name}"\nform = "{form}"\nk = {k}' for form, k in pins))

    def clusters(givens):
        moved = givens["log"][0]["movements"] if "log" in givens else givens.get("centers")
        return len(moved) if moved else max(givens["labels"])

    assert [(each.form, clusters(each.givens)) for each in questions] == pins


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('topic = "cap"\nform = "centre"', "Did you mean 'center'"),
        ('topic = "cap"\nk = 7', "Use 2 or 3"),
        ('topic = "basin"\nk = 3', "Use 2,"),
        ('topic = "concepts"\nk = 2', "Drop `k`"),
        ('topic = "which-rule"\nform = "plane"\ndim = 1', "no 1-D"),
        ('topic = "cap"\nspace = 6', '"6cm"'),
    ],
)
def test_a_pin_that_cannot_be_met_names_its_question(entry, cause):
    message = refusal("generate", quiz_file(ENTRIES[0], entry))
    assert cause in message
    assert "table 2 (question 3)" in message
