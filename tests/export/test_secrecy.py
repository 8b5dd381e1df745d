"""Nothing that students get gives away an answer."""

import json
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from srmquiz.quiz.keyfile import read_key
from support import ROOT, refusal, run, snapshot

KEY, PAPERS = Path("answer_keys/q/key.json"), Path("quizzes/q")
SMALL = ("generate", "--name", "q", "-n", 2)


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_students_files_do_not_depend_on_the_answers_or_the_seed(style):
    """The strongest sense of "reveals nothing": change all that is secret, and compare."""
    in_values = ("--dim", 2, "--difficulty", "hard")
    run(*SMALL, "--topic", "movement", *in_values, "--style", style, "--format", "pdf,md,html")
    key = json.loads(KEY.read_text())
    key["seed"] = 1
    for question in key["versions"][0]["questions"]:
        question.update(solution="Other.", hints=[], figures=[], outcome="other")
        (part,) = question["parts"]
        other = next(choice for choice in part["choices"] if choice["mistake"])
        for choice in part["choices"]:
            choice.update(mistake=None if choice is other else "slip", diagnosis="")
        typed = other["text"].strip("$")
        part.update(
            value=other["value"],
            mistaken=[],
            answer=other["letter"] if style == "choice" else typed,
        )
    Path("other/answer_keys/q").mkdir(parents=True)
    Path("other", KEY).write_text(json.dumps(key))
    run("export", Path("other", KEY), "--format", "pdf,md,html", "--out", "other")
    assert {p.name: data for p, data in snapshot(PAPERS).items()} == {
        p.name: data for p, data in snapshot("other" / PAPERS).items()
    }


def test_no_command_puts_answers_among_the_students_files():
    run(*SMALL, "--format", "md")
    before = snapshot(PAPERS)
    Path("me.txt").write_text("1. A")
    for command in (
        ("export", KEY, "--out", PAPERS),
        ("generate", "-n", 1, "--out", "quizzes"),
        ("grade", KEY, "me.txt", "--out", PAPERS / "results"),
        ("solve", "--points", "1,2", "--centers", "1", "--out", PAPERS / "quiz.md"),
    ):
        assert "for students" in refusal(*command)
    assert snapshot(PAPERS) == before


@pytest.mark.parametrize("paper", ["responses.csv", "quiz.pdf", "quiz.md", "quiz.html"])
def test_the_students_folder_is_known_after_the_keys_are_moved_away(paper):
    run(*SMALL, "--format", "pdf,md,html")
    for path in list(PAPERS.iterdir()):
        if path.name != paper:
            path.unlink()
    key = Path("answer_keys").rename("safe") / "q"
    Path("me.txt").write_text("1. A")
    for out in (PAPERS, "quizzes/new"):
        assert "for students" in refusal("export", key, "--out", out)
        assert "for students" in refusal("grade", key, "me.txt", "--out", out)
    assert list(snapshot(Path("quizzes"))) == [PAPERS / paper]


def test_a_key_among_the_papers_gets_no_solutions_beside_it():
    run(*SMALL, "--format", "md")
    assert "for students" in refusal("generate", "--extend", KEY.rename(PAPERS / "key.json"))


def test_a_project_may_live_in_an_unrelated_folder_called_quizzes(monkeypatch):
    Path("quizzes/algebra").mkdir(parents=True)
    Path("quizzes/algebra/quiz.md").write_text("Solve for x.")
    run(*SMALL, "--format", "md", "--out", "quizzes/srm")
    monkeypatch.chdir("quizzes/srm")
    Path("responses.csv").write_text(f"student,version,quiz,1,2\n7,A,{read_key(KEY).quiz},B,C\n")
    run("export", KEY, "--format", "md")
    run("grade", KEY, "responses.csv", "--out", "results")
    assert Path("results/scores.csv").exists()


def test_only_a_short_seed_gets_a_warning():
    command = ("generate", "-n", 1, "--format", "json")
    (warning,) = run(*command, "--seed", 2027).err.splitlines()
    assert "short seed" in warning
    example = read_key(ROOT / "answer_keys/examples")
    assert run(*command, "--seed", example.seed).err == run(*command).err == ""


def test_canvas_shows_students_no_answer_or_solution():
    run(*SMALL, "--format", "qti")
    with zipfile.ZipFile(KEY.with_name("qti.zip")) as package:
        (name,) = [name for name in package.namelist() if name.endswith("/assessment_meta.xml")]
        settings = ElementTree.fromstring(package.read(name))
    assert settings.findtext("{*}hide_results") == "always"
    assert settings.findtext("{*}show_correct_answers") == "false"
