"""A batch replaces only what we wrote, all or nothing, with one writer at a time."""

import errno
import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from srmquiz.errors import UserError
from srmquiz.files.writing import Batch
from support import snapshot

HOME = Path("home")


def write(removing=(), home=HOME, **files):
    with Batch(home=home) as batch:
        for name, text in files.items():
            batch.write(home / name, text)
        for name in removing:
            batch.remove(home / name)
    return batch.notes


def texts(home=HOME):
    files = snapshot(home).items()
    return {
        path.relative_to(home).as_posix(): data.decode()
        for path, data in files
        if path.name != ".srmquiz-files.json"
    }


def test_our_own_files_are_replaced_and_removed_without_a_word():
    write(a="1", b="1", c="1")
    assert write(a="2", removing=["a", "b", "never there"]) == []
    assert texts() == {"a": "2", "c": "1"}
    with Batch(home=HOME) as batch:
        assert batch.earlier == [HOME / "a", HOME / "c"]


@pytest.mark.parametrize("name", ["edited", "theirs"])
@pytest.mark.parametrize("removed", [False, True])
def test_any_other_file_is_kept_each_time(name, removed):
    write(edited="ours")
    for text, kept in (("first", name), ("second", f"{name}-2")):
        (HOME / name).write_text(text)
        (note,) = write(removing=[name]) if removed else write(**{name: "new"})
        assert str(HOME / "replaced" / kept) in note
    assert texts().get(name) == (None if removed else "new")
    assert (texts()[f"replaced/{name}"], texts()[f"replaced/{name}-2"]) == ("first", "second")


def test_a_file_that_already_holds_what_we_write_becomes_ours():
    HOME.mkdir()
    (HOME / "a").write_text("1")
    assert write(a="1") == write(a="2") == []


def test_the_ledger_moves_with_its_folder():
    write(a="1")
    assert write(home=Path(shutil.move(HOME, "moved")), a="2") == []


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"\xff": 1}'])
def test_a_damaged_ledger_loses_nothing(damage):
    write(a="1")
    (HOME / ".srmquiz-files.json").write_bytes(damage)
    write(a="2")
    assert texts() == {"a": "2", "replaced/a": "1"}


@pytest.mark.parametrize("held", ["a", "edited", "new", ".srmquiz-files.json"])
def test_a_failed_rename_changes_nothing(held, monkeypatch):
    write(a="1", edited="1", gone="1")
    (HOME / "edited").write_text("mine")
    before, replace = snapshot(HOME), os.replace

    def unless_held(source, target):
        if Path(target) == HOME / held:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", unless_held)
    with pytest.raises(UserError, match=f"{held}.*close it"):
        write(a="2", edited="2", new="2", removing=["gone"])
    assert snapshot(HOME) == before
    assert not (HOME / "replaced").exists()


def test_a_failed_first_batch_leaves_no_folder():
    with pytest.raises(KeyboardInterrupt), Batch(home=HOME / "inner") as batch:
        batch.write(HOME / "inner/a", "1")
        raise KeyboardInterrupt
    assert not HOME.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
def test_permissions_stay_with_a_file_and_its_kept_copy():
    write(a="1")
    (HOME / "a").write_text("mine")
    (HOME / "a").chmod(0o600)
    write(a="2")
    assert {stat.S_IMODE(path.stat().st_mode) for path in HOME.rglob("a")} == {0o600}


def test_writers_take_turns():
    def add_one(_):
        with Batch(home=HOME) as batch:
            batch.write(HOME / "count", str(int((HOME / "count").read_text()) + 1))

    write(count="0")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add_one, range(60)))
    assert texts() == {"count": "60"}


def test_a_writer_does_not_wait_for_ever(monkeypatch):
    monkeypatch.setattr("srmquiz.files.writing._SECONDS_TO_WAIT", 0)
    with Batch(home=HOME), pytest.raises(UserError, match="Another srmquiz command"):
        write(a="1")
