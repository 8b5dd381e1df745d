"""Writing a quiz loses no key, no filled-in sheet and no file of the instructor's."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from srmquiz.files.names import distinct_stems
from srmquiz.quiz.keyfile import read_key
from support import refusal, run, snapshot

KEY, PAPERS = Path("answer_keys/q/key.json"), Path("quizzes/q")
SMALL = ("generate", "--name", "q", "-n", 2)


def names(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


def test_json_writes_the_key_alone_and_names_are_never_reused():
    for _ in range(2):
        run("generate", "-n", 1, "--seed", 1, "--format", "json")
    assert [path.name for path in Path().rglob("[!.]*.*")] == ["key.json", "key.json"]


def test_a_key_and_a_filled_sheet_are_never_lost():
    run(*SMALL, "--seed", 1, "--format", "md", "--versions", 2)
    with (PAPERS / "responses.csv").open("a") as sheet:
        sheet.write("ann,A,,C,D\n")
    before, old = snapshot(Path()), read_key(KEY)
    assert "--force" in refusal(*SMALL, "--seed", 2)
    run(*SMALL, "--seed", 1, "--format", "md", "--versions", 2)
    run("export", KEY, "--format", "md")
    assert snapshot(Path()) == before
    run(*SMALL, "--seed", 2, "--format", "md", "--force")
    assert KEY.with_name(f"key-{old.quiz}.json").read_bytes() == before[KEY]
    assert (PAPERS / "responses.csv").read_bytes() == before[PAPERS / "responses.csv"]
    assert names(PAPERS) == ["quiz.md", f"responses-{read_key(KEY).quiz}.csv", "responses.csv"]


def test_a_folder_that_cannot_be_written_leaves_nothing_half_done():
    Path("quizzes").write_text("a file in the way")
    assert "quizzes" in refusal(*SMALL)
    assert names(Path()) == ["quizzes"]


def test_a_copy_follows_its_quiz_as_it_grows_but_never_shrinks():
    run(*SMALL, "--format", "json")
    run("export", KEY, "--format", "md", "--out", "early")
    run("export", KEY, "--format", "md", "--out", "copy")
    run("generate", "--extend", KEY)
    run("export", KEY, "--format", "md", "--out", "copy")
    assert read_key("copy" / KEY) == read_key(KEY)
    assert "different quiz" in refusal("export", "early" / KEY, "--out", "copy")


def at_once(*commands):
    """The exit codes of commands run as processes of their own."""
    processes = [
        subprocess.Popen([sys.executable, "-m", "srmquiz", *map(str, command)])
        for command in commands
    ]
    return sorted(process.wait() for process in processes)


def assert_papers_match(key):
    """Printed afresh from the key, they are the same files."""
    run("export", key, "--format", "md", "--out", "afresh")
    papers = Path("quizzes", key.parent.name)
    afresh = {papers / path.name: data for path, data in snapshot("afresh" / papers).items()}
    assert snapshot(papers) == afresh


def test_export_keeps_an_edited_paper():
    run(*SMALL, "--format", "md")
    printed = (PAPERS / "quiz.md").read_bytes()
    (PAPERS / "quiz.md").write_text("My wording")
    kept = KEY.parent / "replaced/quiz.md"
    assert str(kept) in run("export", KEY, "--format", "md").err
    assert (kept.read_text(), (PAPERS / "quiz.md").read_bytes()) == ("My wording", printed)
    assert sorted(PAPERS.iterdir()) == [PAPERS / "quiz.md", PAPERS / "responses.csv"]


@pytest.mark.parametrize("has_ledger", [True, False])
def test_force_takes_away_the_old_quiz_and_nothing_else(has_ledger):
    run(*SMALL, "--versions", 2)
    if not has_ledger:
        (KEY.parent / ".srmquiz-files.json").unlink()
    theirs = ["quiz-C.pdf", "quiz-OLD.pdf"]
    for name in [*theirs, "quiz-B.md"]:
        (PAPERS / name).write_text("mine")
    run(*SMALL, "--force")
    assert names(PAPERS) == [*theirs, "quiz.md", "quiz.pdf", "responses.csv"]
    assert (KEY.parent / "replaced/quiz-B.md").read_text() == "mine"
    assert (names(KEY.parent / "replaced") == ["quiz-B.md"]) == has_ledger


def test_a_folder_with_no_ledger_is_exported_and_extended_without_a_word():
    run(*SMALL, "--versions", 2)
    for command in (("export", KEY), ("generate", "--extend", KEY, "--format", "md")):
        (KEY.parent / ".srmquiz-files.json").unlink()
        assert run(*command).err == ""


def test_papers_whose_key_has_gone_are_not_replaced_unasked():
    run(*SMALL, "--format", "md")
    Path("answer_keys").rename("moved")
    assert "different quiz" in refusal(*SMALL)


def test_of_two_runs_on_one_name_one_wins_whole():
    command = (*SMALL, "--format", "md", "--versions", 8)
    assert at_once(command, command) == [0, 2]
    assert_papers_match(KEY)


def test_two_runs_with_no_name_get_a_folder_each():
    command = ("generate", "-n", 2, "--seed", 1, "--format", "md", "--versions", 8)
    assert at_once(command, command) == [0, 0]
    first, second = Path("answer_keys").glob("*/key.json")
    assert_papers_match(first)
    assert_papers_match(second)


def test_two_extensions_at_once_both_count():
    run(*SMALL, "--format", "md", "--versions", 2)
    command = ("generate", "--extend", KEY, "--versions", 4)
    assert at_once(command, command) == [0, 0]
    assert len(read_key(KEY).versions) == 10
    assert_papers_match(KEY)


def test_a_paper_held_open_leaves_the_old_quiz_whole(monkeypatch):
    run(*SMALL)
    before, replace = snapshot(Path()), os.replace

    def unless_held(source, target):
        if Path(target) == PAPERS / "responses.csv":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", unless_held)
    assert "close it" in refusal(*SMALL, "--force")
    assert snapshot(Path()) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_a_private_key_stays_private():
    run(*SMALL, "--format", "json")
    KEY.chmod(0o600)
    run("generate", "--extend", KEY)
    run(*SMALL, "--format", "json", "--force")
    assert [path.stat().st_mode & 0o777 for path in KEY.parent.glob("key*")] == [0o600] * 2


def test_an_old_key_is_not_extended_over_its_successors_solutions():
    run(*SMALL, "--format", "md")
    run(*SMALL, "--format", "md", "--force")
    (old,) = KEY.parent.glob("key-*.json")
    assert "srmquiz export" in refusal("generate", "--extend", old)


def test_pictures_beside_a_report_replace_only_their_own():
    command = ("solve", "--points", "0,2,9", "--out", "run.md", "--centers")
    run(*command, "0,2")
    (picture,) = Path().glob("run-*.svg")
    run(*command, "0,9")
    assert not Path("replaced").exists()
    picture.write_text("mine")
    assert "replaced" in run(*command, "0,2").err
    assert Path("replaced", picture).read_text() == "mine"


@pytest.mark.parametrize(
    ("typed", "folder"), [("Pru\u0308fung", "Pr\u00fcfung"), ("परीक्षा", "परीक्षा")]
)
def test_a_name_may_be_in_any_script(typed, folder):
    run("generate", "-n", 1, "--format", "json", "--name", typed)
    assert names(Path("answer_keys")) == [folder]
    assert distinct_stems([typed, "कमल", "कमला"]) == [folder, "कमल", "कमला"]
