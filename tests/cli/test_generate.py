"""What `generate` makes, and what it refuses."""

import os
import re
import subprocess
import sys
from concurrent import futures
from pathlib import Path

import pypdf
import pytest

import srmquiz
from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.parallel import in_processes
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.subjects import CATALOGUE
from support import one_of_each, pages_of, read_rows, refusal, run

KEY, PAPERS = Path("answer_keys/q/key.json"), Path("quizzes/q")
SMALL = ("generate", "--name", "q", "-n", 2)


def names(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


def test_the_default_quiz():
    run("generate", "--name", "q")
    quiz = read_key(KEY)
    assert [question.topic for question in quiz.versions[0].questions] == list(CATALOGUE.topics)[
        :10
    ]
    assert {part.style for part in quiz.versions[0].parts} == {"choice"}
    assert quiz.seed > 2**64
    assert names(PAPERS) == ["quiz.md", "quiz.pdf", "responses.csv"]
    assert names(KEY.parent) == [
        "answers.pdf",
        "figures",
        "key.json",
        "solutions.md",
        "solutions.pdf",
    ]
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
    assert all(f"Code {quiz.quiz} · Version A" in page for page in pages)
    questions = quiz.versions[0].questions
    last = 0
    for page in pages:
        # A sentence can end in an iteration's number at the start of a line.
        numbers = {n for n in map(int, re.findall(r"(?m)^(\d+)\. ", page)) if n > last}
        last = max(numbers, default=last)
        assert page.count("[1 mark]") == sum(len(questions[n - 1].parts) for n in numbers)
    assert "".join(pages).count("[1 mark]") == len(quiz.versions[0].parts)


def test_the_same_seed_gives_the_same_key_on_any_number_of_cores():
    blueprint = QuizRequest([QuestionRequest(count=10)])
    one, two = (QuizMaker(CATALOGUE, workers=n).make(blueprint, 5, 4) for n in (1, 2))
    assert one == two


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
            ("--topic", "restarts", "-n", 150, "--difficulty", "easy"),
            "too few different questions",
        ),
    ],
)
def test_bad_requests_write_nothing(arguments, cause):
    assert cause in refusal("generate", *arguments)
    assert not list(Path().iterdir())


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
    Path("key.json").write_text('{"format": 99}')
    assert "Upgrade" in refusal("export", "key.json")


def test_topics():
    listed = run("topics", "--json").json
    assert [topic["name"] for topic in listed] == list(CATALOGUE.topics)
    assert all(
        topic["summary"] and topic["name"] in run("topics").out
        for topic in listed[:1] + listed[-1:]
    )


def test_the_notebook_functions_write_and_grade():
    quiz = srmquiz.generate(2, "wcss", seed=1, out=".", formats=["md"])
    answers = {part.id: part.answer for part in quiz.versions[0].parts}
    assert srmquiz.grade(next(Path("answer_keys").iterdir()), answers).scripts[0].score == 2


def test_quizzes_that_differ_only_in_their_options_have_different_codes():
    assert (
        srmquiz.generate(2, "concepts", seed=2).quiz != srmquiz.generate(2, "concepts", seed=3).quiz
    )


def test_the_joined_pdf_is_the_same_each_time():
    for out in "12":
        run(*SMALL, "--seed", 1, "--versions", 2, "--format", "pdf", "--out", out)
    first, second = (out / PAPERS / "quiz.pdf" for out in "12")
    assert first.read_bytes() == second.read_bytes()
    assert pypdf.PdfReader(first, strict=True).metadata.creation_date is None


def test_a_pool_keeps_to_the_limit_of_windows(monkeypatch):
    sizes = []

    def pool(size, initializer):
        sizes.append(size)
        return futures.ThreadPoolExecutor(1)

    monkeypatch.setattr(futures, "ProcessPoolExecutor", pool)
    monkeypatch.setattr("sys.platform", "win32")
    assert list(in_processes(abs, range(200), 128)) == list(range(200))
    assert sizes == [61]
