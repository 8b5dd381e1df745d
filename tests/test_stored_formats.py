"""The files that each format stored still open."""

import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.practice.history import read_history
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.quiz.model import Slot
from srmquiz.subjects import CATALOGUE
from support import DATA, MARKER, refusal, run

FORMAT_1 = DATA / "format-1"
FORMAT_2 = DATA / "format-2"


def same_fields(value, like):
    """Without the fields that later formats added."""
    if isinstance(like, dict):
        return {name: same_fields(value[name], each) for name, each in like.items()}
    if isinstance(like, list):
        return [same_fields(*pair) for pair in zip(value, like, strict=True)]
    return value


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=lambda folder: folder.name)
def test_a_key_opens_whole_and_prints_in_every_format(folder):
    stored = msgspec.json.decode((folder / "key.json").read_bytes())
    assert same_fields(msgspec.json.decode(encode_key(read_key(folder))), stored) == stored
    run("export", folder / "key.json", "--format", "pdf,sheet,md,html,selftest,moodle,qti")
    paper = next(Path("quizzes").rglob("*.md")).read_text(encoding="utf-8")
    assert all(part.prompt in paper for part in read_key(folder).versions[0].parts)


@pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=lambda folder: folder.name)
def test_a_key_can_be_extended(folder):
    run("export", folder / "key.json", "--format", "md")
    copy = next(Path("answer_keys").iterdir())
    run("generate", "--extend", copy, "--format", "md")
    before, after = read_key(folder), read_key(copy)
    assert (after.quiz, after.versions[:-1]) == (before.quiz, before.versions)


@pytest.mark.parametrize(
    ("topic", "form", "dim", "size", "k"),
    [
        ("assign-update", "centers", 1, 5, 2),
        ("basin", "nudged", 1, 4, 2),
        ("fixed-point", "which", 1, 7, 2),
        ("fixed-point", "which", 2, 5, 2),
        ("restarts", "fewest", 1, 0, 0),
        ("dendrogram", "closest", 1, 8, 0),
    ],
)
def test_a_plan_with_fewer_points_than_a_form_now_needs_can_be_drawn(topic, form, dim, size, k):
    shape = {"dim": dim, "size": size, "k": k}
    slot = Slot(topic=topic, form=form, difficulty="easy", style="choice", **shape)
    (question,) = QuizMaker(CATALOGUE).questions([slot], 1, "B")
    assert (question.form, len(question.parts[0].choices)) == (form, 5)


def test_a_key_of_format_1_marks_as_its_release_did():
    """marks.json has that release's mark for every option and every mistake's value."""
    graded = run("grade", FORMAT_1 / "key.json", FORMAT_1 / "responses.csv", "--json").json
    assert [(each["score"], each["out_of"]) for each in graded["students"]] == [(12.5, 12.5)]
    (version,) = read_key(FORMAT_1).versions
    asked = {part.id: (question, part) for question in version.questions for part in question.parts}
    for _, part, given, *wanted in msgspec.json.decode((FORMAT_1 / "marks.json").read_bytes()):
        mark = MARKER.part(*asked[part], given)
        assert [mark.status, str(mark.marks), list(mark.mistakes), mark.diagnosis] == wanted


@pytest.mark.parametrize(
    "damage",
    [None, [], ["1"], [1, 2], ["1", "x"], ["1/0", "2"], [None, None], ["9999", "1"], "1 to 2"],
    ids=str,
)
@pytest.mark.parametrize("place", [0, 2, 4])
def test_a_damaged_range_is_refused(place, damage):
    key = msgspec.json.decode((FORMAT_2 / "key.json").read_bytes())
    key["versions"][0]["questions"][0]["parts"][0]["choices"][place]["range"] = damage
    Path("key.json").write_bytes(msgspec.json.encode(key))
    message = refusal("export", "key.json", "--format", "md")
    assert "key.json is damaged" in message
    assert "range" in message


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
    recent = run("progress", "--history", path, "--json").json["recent"]["questions"]
    assert [(each["score"], each["seconds"]) for each in recent[:-1]] == [
        (answer.correct, None) for answer in before if not answer.hinted
    ]


def test_reading_a_history_of_format_1_leaves_it_in_that_format():
    path = Path(shutil.copy(FORMAT_1 / "history.sqlite", "."))
    assert run("progress", "--history", path, "--json").json["recent"]["count"] == 4
    assert path.read_bytes() == (FORMAT_1 / "history.sqlite").read_bytes()


def test_an_upgrade_that_fails_at_its_last_step_changes_nothing():
    path = Path(shutil.copy(FORMAT_1 / "history.sqlite", "."))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE answers SET at = 'last week' WHERE id = 4")
    before = path.read_bytes()
    assert "left as it is" in refusal("practice", "--history", path)
    assert path.read_bytes() == before


def test_a_history_of_format_2_opens_whole(monkeypatch):
    path = Path(shutil.copy(FORMAT_2 / "history.sqlite", "."))
    summary = run("progress", "--history", path, "--json").json
    assert (summary["answered"], summary["recent"]["count"], summary["missed"]) == (6, 7, 3)
    monkeypatch.setattr("sys.stdin", io.StringIO("skip\n" * 3))
    assert run("practice", "--missed", "--history", path).out.count("Solution") == 3
