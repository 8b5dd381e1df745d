import io
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.cli.console import show
from srmquiz.practice.drill import Drill
from srmquiz.practice.history import History, read_history, usual_path
from srmquiz.practice.tutor import Tutor
from srmquiz.quiz.keyfile import read_key
from srmquiz.render.markdown import plain
from srmquiz.subjects import CATALOGUE
from support import refusal, run

HISTORY = Path("h.sqlite")
PRACTISE = [
    sys.executable,
    "-m",
    "srmquiz",
    "practice",
    "--history",
    str(HISTORY),
    "--topic",
    "concepts",
]


class Simulated:
    """Makes one mistake whenever an option allows it, and is otherwise right."""

    def __init__(self, mistake):
        self.mistake, self.shown, self.met, self.round = mistake, [], 0, None

    def show(self, markdown):
        self.shown.append(plain(markdown))

    def answer(self, seconds_left):
        (part,) = self.round.attempts[-1].question.parts
        self.met += any("total-for-max" in choice.mistakes for choice in part.choices)
        return next((c.letter for c in part.choices if self.mistake in c.mistakes), part.answer)


def sit(student, questions, path=HISTORY, topics=()):
    with History(path) as history:
        tutor = Tutor(list(topics), 1, "choice", None, None)
        student.round = Drill(tutor.maker, history, student)
        student.round.sit(tutor.questions(questions, history.answers), questions)
    return student


@pytest.fixture
def typing(monkeypatch):
    def practise(text, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        return run("practice", "--seed", 1, *arguments).out

    return practise


def test_a_question_aimed_at_a_mistake_always_offers_it():
    request = QuestionRequest(["movement"], 20, tempting="total-for-max", form="max")
    for question in QuizMaker(CATALOGUE).questions(plan([request], 1, CATALOGUE), 1, "A"):
        assert any("total-for-max" in choice.mistakes for choice in question.parts[0].choices)


def test_a_habit_is_met_more_often_and_is_named():
    topics = ["movement", "run-log", "wcss", "cap", "stability", "seeding"]
    with_habit = sit(Simulated("total-for-max"), 30, topics=topics)
    without = sit(Simulated(None), 30, Path("other"), topics)
    assert with_habit.met >= 2 * without.met > 0
    summary = run("progress", "--history", HISTORY, "--json").json
    assert (summary["answered"], summary["mistakes"][0]["name"]) == (30, "total-for-max")
    assert "Uses the total movement" in run("progress", "--history", HISTORY).out
    run("generate", "--weak", "--history", HISTORY, "-n", 4, "--name", "q", "--format", "json")
    first = read_key(Path("answer_keys/q")).versions[0].parts[0]
    assert any("total-for-max" in choice.mistakes for choice in first.choices)


def test_a_mistake_is_cleared_by_avoiding_it():
    sit(Simulated("total-for-max"), 8, topics=["movement"])
    sit(Simulated(None), 6, topics=["movement"])
    summary = run("progress", "--history", HISTORY, "--json").json
    assert (summary["mistakes"][0]["open"], summary["topics"][0]["trend"]) == (False, "rising")


def test_difficulty_rises_with_success():
    levels = [attempt.question.difficulty for attempt in sit(Simulated(None), 8).round.attempts]
    assert levels == ["easy"] * 3 + ["medium"] * 3 + ["hard"] * 2


def test_an_overdue_topic_comes_before_a_new_one():
    sit(Simulated(None), 1, topics=["cap"])
    assert (
        sit(Simulated(None), 1, topics=["cap", "wcss"]).round.attempts[0].question.topic == "wcss"
    )
    with closing(sqlite3.connect(HISTORY)) as database, database:
        database.execute("UPDATE answers SET at = '2020-01-01T00:00:00+00:00'")
    assert (
        sit(Simulated(None), 1, topics=["scale", "cap"]).round.attempts[0].question.topic == "cap"
    )


def test_hints_skips_and_unreadable_answers_cost_nothing(typing):
    text = typing("?\n\nwhat\nskip\n99999\nquit\n7\n", "--topic", "movement", "--style", "typed")
    assert all(
        words in text for words in ("Hint.", "cannot be read", "Wrong.", "Solution", "0 of 1")
    )
    assert [(answer.given, answer.correct) for answer in read_history(usual_path())] == [
        ("99999", False)
    ]


def test_every_topic_reads_at_80_columns_without_latex(typing):
    text = typing("skip\n" * 40, "--topic", "all", "-n", 25, "--difficulty", "hard")
    assert text.count("Solution") == 25
    assert max(map(len, text.splitlines())) <= 80
    assert not set(text) & set("\\$…")


def test_an_exam_gives_nothing_away_until_the_end(typing):
    during, after = typing("hint\nA\nB\n", "--exam", "-n", 2).split("Score:", 1)
    assert "Time left: 12:00" in during
    assert not any(words in during for words in ("Correct", "Wrong", "Solution", "Hint."))
    assert after.count("Solution") == 2


def test_ctrl_c_keeps_the_answers_so_far():
    class Impatient(Simulated):
        def answer(self, seconds_left):
            if len(self.round.attempts) > 2:
                raise KeyboardInterrupt
            return super().answer(seconds_left)

    assert "2 of 2" in sit(Impatient(None), 5).shown[-1]
    assert len(read_history(HISTORY)) == 2


def test_a_killed_run_keeps_its_answers():
    with subprocess.Popen(
        PRACTISE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        process.stdin.write("A\nA\n")
        process.stdin.flush()
        next(line for line in process.stdout if "Question 3" in line)
        process.kill()
    assert len(read_history(HISTORY)) == 2


def test_two_runs_at_once_lose_nothing():
    Path("answers").write_text("A\n" * 10)
    with Path("answers").open() as one, Path("answers").open() as two:
        both = [
            subprocess.Popen(PRACTISE, stdin=each, stdout=subprocess.DEVNULL) for each in (one, two)
        ]
        assert [process.wait() for process in both] == [0, 0]
    assert len(read_history(HISTORY)) == 20


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 3")


@pytest.mark.parametrize(
    "damage",
    [
        lambda p: p.write_bytes(b"my notes"),
        lambda p: p.write_bytes(b"x"),
        lambda p: p.write_bytes(p.read_bytes()[:4500]),
        foreign,
        newer,
    ],
)
def test_a_damaged_history_is_reported_and_left_alone(damage):
    sit(Simulated(None), 2)
    damage(HISTORY)
    before = HISTORY.read_bytes()
    for command in ("practice", "progress"):
        assert "h.sqlite" in refusal(command, "--history", HISTORY)
    assert HISTORY.read_bytes() == before


def test_no_history_yet():
    assert (
        run("progress", "--json").json.items()
        >= {"answered": 0, "topics": [], "mistakes": []}.items()
    )
    assert "no weak spot" in refusal("generate", "--weak")
    assert not list(Path().iterdir())


def test_a_short_formula_is_not_split_across_lines(capsys):
    show("word " * 14 + "$c_2 = (7, 3)$ follows")
    assert capsys.readouterr().out.splitlines()[1] == "c₂ = (7, 3) follows"
