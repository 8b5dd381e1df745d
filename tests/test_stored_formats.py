"""The files that format 1 stored still open."""

import io
import shutil
from pathlib import Path

import msgspec

from srmquiz.practice.history import read_history
from srmquiz.quiz.keyfile import encode_key, read_key
from support import DATA, run

FORMAT_1 = DATA / "format-1"


def test_a_key_of_format_1_opens_whole():
    quiz = read_key(FORMAT_1 / "key.json")
    stored = msgspec.json.decode((FORMAT_1 / "key.json").read_bytes())
    assert msgspec.json.decode(encode_key(quiz)) == stored
    run("export", FORMAT_1 / "key.json", "--format", "pdf,md,html,selftest,moodle,qti")
    students = run("grade", FORMAT_1 / "key.json", FORMAT_1 / "responses.csv", "--json").json[
        "students"
    ]
    assert [(student["score"], student["out_of"]) for student in students] == [(12.5, 12.5)]
    run("generate", "--extend", next(Path("answer_keys").iterdir()), "--format", "json")


def test_a_quiz_file_of_format_1_opens():
    run("generate", FORMAT_1 / "quiz.toml", "--name", "q", "--format", "json")
    made, stored = read_key(Path("answer_keys/q")), read_key(FORMAT_1 / "key.json")
    assert (made.title, made.instructions, made.paper) == (
        stored.title,
        stored.instructions,
        stored.paper,
    )
    assert [(s.topic, s.marks, s.style) for s in made.plan] == [
        (s.topic, s.marks, s.style) for s in stored.plan
    ]


def test_a_history_of_format_1_opens_whole(monkeypatch):
    path = Path(shutil.copy(FORMAT_1 / "history.sqlite", "."))
    before = read_history(path)
    assert [answer.given for answer in before] == list("ABCD")
    monkeypatch.setattr("sys.stdin", io.StringIO("E\n"))
    run("practice", "-n", 1, "--history", path)
    assert read_history(path)[:-1] == before
