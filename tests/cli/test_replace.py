import shutil
from pathlib import Path

import pytest

from srmquiz.quiz.keyfile import read_key
from support import DATA, refusal, run, snapshot

KEY = Path("answer_keys/q/key.json")


@pytest.fixture
def before():
    run(
        "generate",
        "-n3",
        "--seed=1",
        "--topic=cap,movement,wcss",
        "--versions=2",
        "--name=q",
        "--format=md",
    )
    return read_key(KEY)


def changed(before):
    return [
        (old.id, number)
        for old, new in zip(before.versions, read_key(KEY).versions, strict=True)
        for number, (a, b) in enumerate(zip(old.questions, new.questions, strict=True), 1)
        if a != b
    ]


def test_one_question_changes_in_every_version_under_a_new_code(before):
    run("replace", KEY, 2)
    after = read_key(KEY)
    assert changed(before) == [("A", 2), ("B", 2)]
    assert read_key(KEY.with_name(f"key-{before.quiz}.json")) == before
    paper = Path("quizzes/q/quiz-B.md").read_text("utf-8")
    assert after.versions[1].questions[1].stem in paper
    for text in (paper, Path("quizzes/q/responses.csv").read_text("utf-8")):
        assert (after.quiz in text, before.quiz in text) == (True, False)
    assert not list(Path().rglob("*.pdf"))


def test_one_version_can_take_another_topic_and_its_definitions(before):
    run("replace", KEY.parent, 3, "--version", "b", "--topic", "seeding")
    after = read_key(KEY)
    assert changed(before) == [("B", 3)]
    question = after.versions[1].questions[2]
    assert question.topic == "seeding"
    assert set(question.conventions) <= set(after.conventions)
    assert question.parts[0].mistakes <= set(after.mistakes)


def test_replacing_twice_gives_a_third_question(before):
    stems = {before.versions[0].questions[0].stem}
    for _ in range(2):
        run("replace", KEY, 1)
        stems.add(read_key(KEY).versions[0].questions[0].stem)
    assert len(stems) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("4", "from 1 to 3"),
        ("1 --version C", "from A to B"),
        ("1 --topic capp", "Did you mean"),
        ("1 --topic trace --version A", "other parts"),
    ],
)
def test_a_refusal_changes_nothing(before, arguments, cause):
    files = snapshot(Path())
    assert cause in refusal("replace", KEY, *arguments.split())
    assert snapshot(Path()) == files


def test_any_question_of_a_format_1_key_can_be_replaced():
    KEY.parent.mkdir(parents=True)
    shutil.copy(DATA / "format-1/key.json", KEY)
    for number in range(1, len(read_key(KEY).plan) + 1):
        before = read_key(KEY)
        run("replace", KEY, number)
        assert changed(before) == [(version.id, number) for version in before.versions]
        assert read_key(KEY).versions[0].worth == before.versions[0].worth
