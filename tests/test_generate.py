import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import srmquiz
from srmquiz.making.planning import Request
from srmquiz.making.quizzes import Blueprint, Workshop, make_quiz
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.render.markdown import plain
from srmquiz.topics import catalogue
from support import ROOT, one_of_each, pages_of, read_rows, refusal, run, snapshot, write_rows

KEY, PAPERS = Path("answer_keys/q/key.json"), Path("quizzes/q")
SMALL = ("generate", "--name", "q", "-n", 2)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_default_quiz():
    run("generate", "--name", "q")
    quiz = read_key(KEY)
    assert [question.topic for question in quiz.versions[0].questions] == list(catalogue())[:10]
    assert {part.style for part in quiz.versions[0].parts} == {"choice"}
    assert quiz.seed > 2**64
    assert names(PAPERS) == ["quiz.md", "quiz.pdf", "responses.csv"]
    assert names(KEY.parent) == ["figures", "key.json", "solutions.md", "solutions.pdf"]
    assert read_rows(PAPERS / "responses.csv")[1][:3] == ["", "A", quiz.quiz]
    pictures = re.findall(r"\]\((.*?)\)", (KEY.parent / "solutions.md").read_text())
    assert len(pictures) == 8
    assert all((KEY.parent / picture).is_file() for picture in pictures)


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_every_topic_prints_with_no_question_split(style):
    Path("key.json").write_bytes(encode_key(quiz := one_of_each(style)))
    run("export", "key.json")
    (folder,) = Path("quizzes").iterdir()
    pages = pages_of(folder / "quiz-A.pdf")
    assert all(f"Quiz {quiz.quiz} · Version A" in page for page in pages)
    questions = quiz.versions[0].questions
    for page in pages:
        numbers = [int(n) for n in re.findall(r"(?m)^(\d+)\. ", page)]
        assert page.count("[1 mark]") == sum(len(questions[n - 1].parts) for n in numbers)
    assert "".join(pages).count("[1 mark]") == len(quiz.versions[0].parts)


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_students_files_do_not_depend_on_the_answers_or_the_seed(style):
    """The strongest sense of "reveals nothing": change all that is secret, and compare."""
    run(*SMALL, "--topic", "movement", "--style", style, "--format", "pdf,md,html")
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


def test_the_same_seed_gives_the_same_key_on_any_number_of_cores():
    blueprint = Blueprint([Request(count=10)])
    assert make_quiz(blueprint, 5, 4, Workshop(workers=1)) == make_quiz(
        blueprint, 5, 4, Workshop(workers=2)
    )


def test_the_same_seed_gives_the_same_key_in_another_process():
    command = [
        sys.executable,
        "-m",
        "srmquiz",
        "generate",
        "--topic",
        "all",
        "-n",
        "25",
        "--seed",
        "9",
        "--format",
        "json",
        "--name",
        "q",
    ]
    for hashing in "12":
        subprocess.run(
            [*command, "--out", hashing],
            env=os.environ | {"PYTHONHASHSEED": hashing},
            check=True,
            capture_output=True,
        )
    assert ("1" / KEY).read_bytes() == ("2" / KEY).read_bytes()


def test_json_writes_the_key_alone_and_names_are_never_reused():
    for _ in range(2):
        run("generate", "-n", 1, "--seed", 1, "--format", "json")
    assert [path.name for path in snapshot(Path())] == ["key.json", "key.json"]


def test_options_reach_the_questions():
    run(
        "generate",
        "--name",
        "q",
        "--topic",
        "wcss",
        "--topic",
        "cap",
        "-n",
        4,
        "--dim",
        2,
        "--style",
        "mixed",
        "--format",
        "json",
    )
    questions = read_key(KEY).versions[0].questions
    assert [question.topic for question in questions] == ["wcss", "cap"] * 2
    assert {len(question.givens["points"][0]) for question in questions} == {2}
    assert sorted(question.parts[0].style for question in questions) == [
        "choice",
        "choice",
        "typed",
        "typed",
    ]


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


def test_papers_for_a_roster_start_on_fresh_sheets():
    people = [["student", "name"], ["007", "Zoë Ng"], ["8", "\U00013080\U00013081"], ["9", "Cy"]]
    notes = run(
        "generate", "--name", "q", "-n", 6, "--roster", write_rows(Path("r.csv"), people)
    ).err
    pages = pages_of(PAPERS / "quiz.pdf")
    versions = [re.search(r"Version (\w)", page)[1] for page in pages]
    assert sorted(set(versions)) == ["A", "B", "C"]
    assert all(versions.index(version) % 2 == 0 for version in versions)
    assert "Zoë Ng" in pages[0]
    assert [version.student for version in read_key(KEY).versions] == ["007", "8", "9"]
    assert ("student 8" in notes) != ("\U00013080" in pages[versions.index("B")])


def test_extending_changes_no_paper_already_out():
    people = [["student"], ["1"], ["2"]]
    run(*SMALL, "--roster", write_rows(Path("r.csv"), people))
    before, old = snapshot(PAPERS), read_key(KEY)
    run(
        "generate",
        "--extend",
        KEY,
        "--roster",
        write_rows(Path("r.csv"), [people[0], ["0"], *people[1:]]),
    )
    new, after = read_key(KEY), snapshot(PAPERS)
    assert (new.quiz, new.versions[:2], new.versions[2].student) == (old.quiz, old.versions, "0")
    assert {path.name for path in after if after[path] != before.get(path)} == {
        "quiz-C.pdf",
        "quiz-C.md",
        "responses.csv",
    }
    assert "Nothing was changed" in run("generate", "--extend", KEY, "--roster", "r.csv").err
    run("generate", "--extend", KEY, "--versions", 2)
    assert (PAPERS / "quiz-D-to-E.pdf").exists()
    assert "--extend takes" in refusal("generate", "--extend", KEY, "--topic", "cap")


@pytest.mark.parametrize(
    ("first", "later", "students"),
    [
        ("name\nAnn Kim", "name,email\nAnn Kim,a@u.edu\nCy Lo,c@u.edu", ["Ann Kim", "c@u.edu"]),
        ("id\n0842", "id\n842\n0842", ["0842", "842"]),
        ("id,name\n1,Ann Kim", "id,name\n1,Ann Kim\n2,Ann Kim", ["1", "2"]),
    ],
)
def test_a_later_roster_neither_repeats_a_student_nor_merges_two(first, later, students):
    Path("first.csv").write_text(first)
    Path("later.csv").write_text(later)
    run(*SMALL, "--format", "json", "--roster", "first.csv")
    run("generate", "--extend", KEY, "--roster", "later.csv")
    assert [version.student for version in read_key(KEY).versions] == students


def test_two_students_who_could_own_one_paper_are_refused():
    run(*SMALL, "--format", "json", "--roster", write_rows(Path("r.csv"), [["name"], ["Ann Kim"]]))
    write_rows(Path("r.csv"), [["id", "name"], ["1", "Ann Kim"], ["2", "Ann Kim"]])
    assert "could both be" in refusal("generate", "--extend", KEY, "--roster", "r.csv")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "examples").glob("*.toml")), ids=lambda path: path.stem
)
def test_the_example_quiz_files(path):
    run("generate", path, "--name", "q", "--format", "md")
    assert read_key(KEY).title in plain((PAPERS / "quiz.md").read_text())


def test_marks_in_a_quiz_file_stay_exact():
    text = 'paper = "A4"\n[[questions]]\ntopic = "trace"\nmarks = 2\n'
    text += '[[questions]]\ntopic = "cap"\ncount = 3\nmarks = 0.1\n'
    Path("q.toml").write_text(text, encoding="utf-16")
    run("generate", "q.toml", "--name", "q", "--format", "json")
    quiz = read_key(KEY)
    assert ([part.marks for part in quiz.versions[0].parts], quiz.paper) == (
        ["2/5"] * 5 + ["1/10"] * 3,
        "a4",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('titel = "x"', "Did you mean 'title'"),
        ('[[questions]]\ntopic = "cap"\nmark = 2', "Did you mean 'marks'"),
        ('[[questions]]\ntopic = "cap"\ncount = "2"', "whole number"),
        ('[[questions]]\ntopic = "cap"\nmarks = 0', "above 0"),
        ('[[questions]]\ntopic = "cap"\ntitle = "x"', "top of the file"),
        ("title = “x”", "straight quotes"),
        ('title = "x"', "no questions"),
    ],
)
def test_bad_quiz_files(text, cause):
    Path("q.toml").write_text(text, encoding="utf-8")
    assert cause in refusal("generate", "q.toml")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--topic", "movment"), "Did you mean 'movement'"),
        (("-n", 0), "1 or more"),
        (("-n", 10**9), "The limit is"),
        (("--versions", 10**9), "The limit is"),
        (("--format", "pfd"), "Did you mean 'pdf'"),
        (("--name", "../x"), "cannot name a folder"),
        (("--topic", "rectangle", "--dim", 1), "no 1-D questions"),
        (
            ("--topic", "rectangle", "-n", 120, "--difficulty", "easy"),
            "too few different questions",
        ),
    ],
)
def test_bad_requests_write_nothing(arguments, cause):
    assert cause in refusal("generate", *arguments)
    assert not list(Path().iterdir())


def test_a_folder_that_cannot_be_written_leaves_nothing_half_done():
    Path("quizzes").write_text("a file in the way")
    assert "quizzes" in refusal(*SMALL)
    assert names(Path()) == ["quizzes"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: "[]",
        lambda text: text.replace('"stem"', '"stum"'),
        lambda text: re.sub(
            r'"answer": "(\w)"', lambda m: f'"answer": "{"B" if m[1] == "A" else "A"}"', text
        ),
        lambda text: text.replace('"id": "A"', '"id": "../A"'),
    ],
)
def test_a_damaged_key_is_named(damage):
    run(*SMALL, "--format", "json")
    KEY.write_text(damage(KEY.read_text()))
    assert "key.json is damaged" in refusal("export", KEY)


def test_a_newer_key_asks_for_an_upgrade():
    Path("key.json").write_text('{"format": 2}')
    assert "Upgrade" in refusal("export", "key.json")


def test_topics():
    listed = run("topics", "--json").json
    assert len(listed) == 25
    assert all(
        topic["summary"] and topic["name"] in run("topics").out
        for topic in listed[:1] + listed[-1:]
    )


def test_the_notebook_functions_write_and_grade():
    quiz = srmquiz.generate(2, "wcss", seed=1, out=".", formats=["md"])
    answers = {part.id: part.answer for part in quiz.versions[0].parts}
    assert srmquiz.grade(next(Path("answer_keys").iterdir()), answers).scripts[0].score == 2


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


def test_a_copy_follows_its_quiz_as_it_grows_but_never_shrinks():
    run(*SMALL, "--format", "json")
    run("export", KEY, "--format", "md", "--out", "early")
    run("export", KEY, "--format", "md", "--out", "copy")
    run("generate", "--extend", KEY)
    run("export", KEY, "--format", "md", "--out", "copy")
    assert read_key("copy" / KEY) == read_key(KEY)
    assert "different quiz" in refusal("export", "early" / KEY, "--out", "copy")
