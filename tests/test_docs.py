"""The docs' commands and examples run."""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from srmquiz.cli.app import app
from srmquiz.quiz.keyfile import read_key
from srmquiz.render.templates import load_templates
from srmquiz.subjects import CATALOGUE
from support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# What each command prints once it has done its job.
RESULTS = {
    "generate": r"For you alone:\n  answer_keys.+key\.json",
    "replace": r"For you alone:\n  answer_keys",
    "export": r"For you alone:\n  answer_keys",
    "grade": r"(?m)^\W*001\b.*\b10\b",
    "practice": r"\d+ of \d+ correctly|Score: \d+ of \d+",
    "topics": r"total-for-max",
    "progress": r"Movement of the centers",
    "solve": r"WCSS",
    "landscape": r"(?i)fixed point",
    "hclust": r"Dendrogram",
    "audit": r"Every topic passes",
    "templates": r"Copied [1-9]\d* templates",
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    return [
        shlex.split(match[1])
        for line in lines
        if (match := re.search(r"(?:^|bin/)srmquiz (.*)", line))
    ]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_shown_run(page, monkeypatch):
    load_templates.cache_clear()
    monkeypatch.setattr("sys.stdin", io.StringIO("A\n" * 20))
    for folder in ("examples", "answer_keys/examples"):
        shutil.copytree(ROOT / folder, folder)
    for arguments in commands(page):
        outcome = run(*arguments)
        out = Path(arguments[arguments.index("--out") + 1]) if "--out" in arguments else None
        assert out is None or out.exists(), arguments
        if not (out and out.is_file()):
            assert re.search(RESULTS[arguments[0]], outcome.out), arguments
        for listed in re.findall(r"(?m)^  ((?:quizzes|answer_keys)\S+)$", outcome.out):
            assert Path(listed).stat().st_size > 0


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`!?\[[^`]*`", "", page.read_text(encoding="utf-8"))
    for address, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose):
        target = page.parent / address if address else page
        assert target.exists(), address
        assert not anchor or anchor in anchors(target), (address, anchor)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []


def test_every_topic_is_documented():
    text = (ROOT / "docs/questions.md").read_text(encoding="utf-8")
    assert [name for name in CATALOGUE.topics if f"| `{name}` |" not in text] == []


@pytest.mark.parametrize(
    "command", [[], *([each.callback.__name__] for each in app.registered_commands)], ids=str
)
def test_every_help_has_an_example(command):
    assert f"Example: srmquiz {''.join(command)}" in run(*command, "--help").out


def test_the_notebook_example():
    (code,) = blocks(ROOT / "docs/notebooks.md", "python")
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_quiz_file_example():
    (text,) = blocks(ROOT / "docs/quiz-files.md", "toml")
    Path("q.toml").write_text(text)
    assert "2 questions" in run("generate", "q.toml", "--format", "json").out


def test_a_new_topic_needs_one_module_and_its_template():
    page = ROOT / "docs/wording.md"
    for folder in ("generator", "templates"):
        shutil.copytree(ROOT / folder, folder)
    Path("generator/srmquiz/kmeans/topics/first_wcss.py").write_text(*blocks(page, "python"))
    Path("templates/questions/first-wcss.md.j2").write_text(*blocks(page, "jinja"))

    def in_the_copy(arguments):
        command = [sys.executable, "-m", "srmquiz", *arguments.split()]
        environment = os.environ | {"PYTHONPATH": "generator"}
        return subprocess.run(
            command, env=environment, input="A\n", capture_output=True, encoding="utf-8", check=True
        ).stdout

    in_the_copy(
        "generate --topic first-wcss -n 1 --name q --format pdf,md,html,selftest,moodle,qti"
    )
    assert "Every topic passes" in in_the_copy("audit --topic first-wcss -n 20")
    assert "of 1 correctly" in in_the_copy("practice --topic first-wcss -n 1")
    # Graded here, where the topic does not exist: a key needs no topic's code.
    Path("me.txt").write_text(f"1. {read_key(Path('answer_keys/q')).versions[0].parts[0].answer}")
    assert run("grade", "answer_keys/q", "me.txt", "--json").json["students"][0]["score"] == 1
