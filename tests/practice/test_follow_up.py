"""What practice logs of a mistake, and how it returns to one."""

import io
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from srmquiz.authoring.composing import compose
from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.practice.drill import Drill
from srmquiz.practice.follow_up import follow_up
from srmquiz.practice.history import History, read_history
from srmquiz.practice.records import PastAnswer
from srmquiz.practice.tutor import Tutor
from srmquiz.practice.weak_spots import PastMistake
from srmquiz.quiz.keyfile import read_key
from srmquiz.subjects import CATALOGUE
from support import as_typed, run

HISTORY = Path("h.sqlite")
MAKER = QuizMaker(CATALOGUE)


def invited(question):
    """What each wrong answer to it would log."""
    names = set()
    for part in question.parts:
        if part.style == "typed":
            names |= {wrong.mistake for wrong in part.mistaken}
        else:
            names |= {name for choice in part.choices for name in choice.mistakes}
    return names - {"slip"}


def followed(mistake, made_on, style):
    answer = PastAnswer(
        datetime.now(UTC), made_on.topic, made_on.form, made_on.difficulty, "", False, False, (), ()
    )
    wanted = QuestionRequest(difficulty="easy", style=style)
    found = follow_up(PastMistake(mistake, answer), wanted, False, Random(1))
    if found is None:
        return None
    topic, words = CATALOGUE.topics[found.slot.topic], MAKER.templates_of(found.slot.topic)
    return compose(topic, found.slot, 1, Random(found.seed), words, set())


@pytest.mark.parametrize("style", ["choice", "typed"])
@pytest.mark.parametrize("topic", CATALOGUE.topics)
def test_every_mistake_is_followed_by_a_question_that_invites_it(topic, style):
    asked = [
        Tutor([topic], seed, style, difficulty, None).next_question([])
        for seed, difficulty in enumerate(["easy", "medium", "hard"] * 2)
    ]
    made = {mistake: question for question in asked for mistake in invited(question)}
    assert made
    for mistake, question in sorted(made.items()):
        again = followed(mistake, question, style)
        if again is None and mistake not in CATALOGUE.topics[topic].lessons:
            # An option can show by coincidence a mistake that is only recognised when typed.
            again = followed(mistake, question, "mixed")
        assert again is not None and mistake in invited(again), mistake


class Equivocal:
    """Gives an answer that two mistakes explain, where there is one."""

    def __init__(self):
        self.round, self.likeliest = None, []

    def show(self, markdown):
        pass

    def answer(self, seconds_left):
        (part,) = self.round.attempts[-1].question.parts
        for wrong in part.mistaken:
            text = as_typed(part, wrong.value)
            alike = [each.mistake for each in part.mistaken if as_typed(part, each.value) == text]
            if len(set(alike)) > 1:
                self.likeliest.append((alike[0],))
                return text
        return "skip"


def test_an_ambiguous_answer_is_logged_as_its_likeliest_mistake_and_never_as_certain():
    student = Equivocal()
    with History(HISTORY) as history:
        tutor = Tutor(["movement"], 1, "typed", None, None)
        student.round = Drill(tutor.maker, history, student)
        student.round.sit(tutor.questions(12, history.answers), 12)
    assert [answer.mistakes for answer in read_history(HISTORY)] == student.likeliest != []
    mistakes = run("progress", "--history", HISTORY, "--json").json["mistakes"]
    assert {each["count"] for each in mistakes} == {0}
    assert sum(each["possible"] for each in mistakes) == len(student.likeliest)


def old_history(*rows):
    """Wrong answers, as the first release wrote them: (topic, form, mistakes)."""
    with History(HISTORY), closing(sqlite3.connect(HISTORY)) as database, database:
        database.executemany(
            "INSERT INTO answers VALUES "
            "(NULL, '2026-01-01T00:00:00+00:00', ?, ?, 'easy', 'A', 0, 0, ?, '', NULL)",
            rows,
        )


def standing():
    mistakes = run("progress", "--history", HISTORY, "--json").json["mistakes"]
    return {each["name"]: each for each in mistakes}


def test_old_rivals_are_possible_and_old_misjudged_statements_are_certain():
    old_history(
        ("movement", "max", "manhattan squared-move"),
        ("concepts", "three", "wcss-can-rise stable-means-optimal"),
    )
    assert {name: (each["count"], each["possible"]) for name, each in standing().items()} == {
        "manhattan": (0, 1),
        "squared-move": (0, 1),
        "wcss-can-rise": (1, 0),
        "stable-means-optimal": (1, 0),
    }


def test_two_mistakes_made_together_are_both_certain():
    both = ("manhattan", "total-for-max")
    with History(HISTORY) as history:
        now = datetime.now(UTC)
        history.add(PastAnswer(now, "movement", "max", "easy", "A", False, False, both, both))
    assert [standing()[name]["count"] for name in both] == [1, 1]


def test_dropped_mistakes_are_described_and_passed_over(monkeypatch):
    dropped = ["median-for-mean", "smallest-move", "midrange-for-mean"]
    old_history(
        *[("movement", "max", name) for name in dropped * 2],
        ("movement", "a-form-that-has-gone", "total-for-max"),
    )
    assert not any(standing()[name]["open"] for name in dropped)
    assert standing()["median-for-mean"]["description"] == "Updates a center to the median"
    run("generate", "--weak", "--history", HISTORY, "-n", 2, "--name", "q", "--format", "json")
    assert "total-for-max" in invited(read_key(Path("answer_keys/q")).versions[0].questions[0])
    monkeypatch.setattr("sys.stdin", io.StringIO("A\n"))
    run("practice", "-n", 1, "--history", HISTORY)
    assert "total-for-max" in read_history(HISTORY)[-1].tempted


def test_a_mistake_that_no_question_invites_lapses():
    old_history(("movement", "max", "factor-two"))
    right = PastAnswer(datetime.now(UTC), "movement", "max", "easy", "A", True, False, (), ())
    with History(HISTORY) as history:
        for _ in range(6):
            assert standing()["factor-two"]["open"]
            history.add(right)
    assert not standing()["factor-two"]["open"]
