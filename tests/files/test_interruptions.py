"""A job that is killed, or that runs out of disk, leaves what was there before."""

import errno
import io
import subprocess
import sys
import time
from pathlib import Path

import pytest

from srmquiz.quiz.keyfile import read_key
from support import attempt, refusal, run, snapshot, write_rows

KEY = Path("answer_keys/q/key.json")
REGENERATE = ("generate", "--name", "q", "-n", 3, "--versions", 6, "--seed", 2, "--force")
REGRADE = ("grade", KEY, "second.csv", "--out", "results")


@pytest.fixture(autouse=True)
def earlier_work(in_a_scratch_folder):
    run("generate", "--name", "q", "-n", 1, "--seed", 1)
    run("grade", KEY, write_rows(Path("first.csv"), [["student", 1], [0, "A"]]), "--out", "results")
    write_rows(Path("second.csv"), [["student", 1], *([n, "B"] for n in range(25))])


@pytest.mark.parametrize("command", [REGENERATE, REGRADE])
def test_killed_part_way(command):
    before = snapshot(Path())
    with subprocess.Popen([sys.executable, "-m", "srmquiz", *map(str, command)]) as process:
        while not any(Path().rglob("*.partial")):
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    left = snapshot(Path()).items()
    assert {path: data for path, data in left if path.suffix not in (".partial", ".lock")} == before
    run(*command)
    assert not [*Path().rglob("*.partial"), *Path().rglob("*.lock")]
    assert read_key(KEY)


@pytest.mark.parametrize("command", [REGENERATE, REGRADE])
def test_a_full_disk(command, monkeypatch):
    before, opened, room = snapshot(Path()), Path.open, iter(range(4))

    def filling(path, mode="r", *more, **options):
        if "w" in mode and next(room, None) is None:
            opened(path, mode).close()
            raise OSError(errno.ENOSPC, "No space left on device")
        return opened(path, mode, *more, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", filling)
        assert "No space left" in refusal(*command)
    assert snapshot(Path()) == before
    run(*command)
    assert snapshot(Path()) != before


def test_practice_with_its_input_closed_ends_as_with_an_empty_one(monkeypatch):
    outcomes = []
    for stream in (None, io.StringIO()):
        monkeypatch.setattr("sys.stdin", stream)
        outcomes.append(attempt("practice", "-n", 1, "--seed", 1))
    assert outcomes[0] == outcomes[1]
