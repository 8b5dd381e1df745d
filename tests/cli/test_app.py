import re
import subprocess
import sys

from support import run


def test_help_groups_the_commands_by_who_uses_them():
    groups = re.findall(r"(?m)^For (.*):\n((?:  .*\n)+)", run("--help").out)
    assert {user: re.findall(r"(?m)^  (\w+)", rows) for user, rows in groups} == {
        "an instructor setting a quiz": ["generate", "replace", "export", "topics"],
        "an instructor marking": ["grade", "course"],
        "a student": ["practice", "progress"],
        "a lecture, or anyone with data": ["solve", "landscape", "hclust"],
        "an author of wording or topics": ["templates", "audit"],
    }


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "srmquiz", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not {"rich", "numpy", "sympy", "jinja2", "typst"} & loaded
