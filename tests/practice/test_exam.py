import io
from pathlib import Path

import pytest

from srmquiz.practice.drill import Drill
from srmquiz.practice.exam import Exam
from srmquiz.practice.history import History, read_history
from srmquiz.practice.tutor import Tutor
from srmquiz.render.markdown import plain
from srmquiz.subjects import CATALOGUE
from support import run

HISTORY = Path("h.sqlite")


class Candidate:
    """Its script holds lines, seconds to think for, and exceptions to raise."""

    is_typed = True

    def __init__(self, script):
        self.script, self.now, self.shown = iter(script), 0, []

    def show(self, markdown):
        self.shown.append(plain(markdown))

    def answer(self, seconds_left):
        for step in self.script:
            if isinstance(step, str):
                return step
            if not isinstance(step, int):
                raise step
            self.now += step
        raise EOFError


def paper(count=3, topic="movement", style="choice"):
    return list(Tutor([topic], 1, style, None, None).questions(count, None))


def sit(questions, *script, kind=Exam):
    candidate, maker = Candidate(script), Tutor([], 1, "choice", None, None).maker
    with History(HISTORY) as history:
        kind(maker, history, candidate, lambda: candidate.now).sit(questions, len(questions))
    return "\n".join(candidate.shown)


def right(question):
    return question.parts[0].answer


def wrong(question):
    return next(choice.letter for choice in question.parts[0].choices if choice.mistake)


def progress():
    return run("progress", "--history", HISTORY, "--json").json


def results():
    return [(each["score"], each["seconds"]) for each in progress()["recent"]["questions"]]


@pytest.fixture
def piped(monkeypatch):
    def practise(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return run("practice", "--history", HISTORY, *arguments).out

    return practise


def test_only_the_last_answer_counts_and_each_visit_adds_time():
    one, two, three = questions = paper()
    script = [10, wrong(one), 20, "skip", 400, right(three), 99, "go 1", 5, right(one), 1]
    shown = sit(questions, *script, wrong(two), "back", "back", "list", "submit")
    assert results() == [(1, 15), (0, 21), (1, 400)]
    assert len(read_history(HISTORY)) == 3
    assert "Unanswered: 2." in shown
    assert f"Your answer so far: {wrong(one)}" in shown
    words = " ".join(run("progress", "--history", HISTORY).out.split())
    assert all(each in words for each in ("2 of 3 (67%)", "median time is 0:21", "6:40 +0:40"))


def test_handing_in_with_blanks_asks_first_and_they_are_wrong():
    questions = paper()
    shown = sit(questions, right(questions[0]), "submit", "A", "go 4", "submit")
    assert all(each in shown for each in ("Unanswered: 2, 3.", "from 1 to 3", "Score: 1 of 3"))
    assert results() == [(1, 0), (0, 0), (0, None)]


def test_an_answer_after_the_time_does_not_count():
    one, two, _ = questions = paper()
    assert "Time is up" in sit(questions, 80, right(one), 5000, right(two))
    assert results() == [(1, 80), (0, 1000), (0, None)]


@pytest.mark.parametrize("ending", [KeyboardInterrupt, EOFError, "quit"])
def test_stopping_early_keeps_the_answers_and_scores_no_blank(ending):
    questions = paper()
    assert "Score: 1 of 3" in sit(questions, 7, right(questions[0]), ending)
    assert (results(), progress()["missed"]) == ([(1, 7)], 1)


def test_a_crash_keeps_the_answers():
    questions = paper()
    with pytest.raises(SystemExit):
        sit(questions, wrong(questions[0]), "back", right(questions[0]), SystemExit)
    assert results() == [(1, 0)]


def test_a_right_and_a_wrong_answer_in_an_odd_form_look_alike():
    questions = paper(1, style="typed")
    odd = [f"{right(questions[0])} + sqrt({n})" for n in (0, 9)]
    shown = [sit(questions, each).replace(each, "").split("Score: ") for each in odd]
    assert shown[0][0] == shown[1][0]
    assert "not in the form asked for" in shown[0][0]
    assert [each[1][0] for each in shown] == ["1", "0"]


def test_a_part_of_a_long_question_can_be_changed():
    questions = paper(1, "trace")
    answers = [part.answer for part in questions[0].parts]
    assert "Score: 1 of 1" in sit(questions, answers[0], "s", *answers[2:], "go 1b", answers[1])


@pytest.mark.parametrize("surplus", [[], ["A", "back", "skip"]])
def test_a_script_gives_one_answer_a_line(piped, surplus):
    one, _, three = paper()
    lines = [right(one), "skip", right(three), *surplus]
    assert "Score: 2 of 3" in piped(lines, "--exam", "-n", 3, "--seed", 1, "--topic", "movement")


@pytest.mark.parametrize("timed", [[], ["--exam"]])
def test_missed_questions_come_back_the_same_and_change_no_progress(piped, timed):
    one, two, three = questions = paper()
    sit(questions, wrong(one), right(two), "skip", "submit")
    before = progress()
    with History(HISTORY) as history:
        assert [history.question(row) for row in history.missed(["movement"])] == [three, one]
    assert "no missed question" in piped([], "--missed", "--topic", "cap")
    piped([wrong(three), right(one)], "--missed", *timed)
    assert progress() == before | {"missed": 1}
    piped([right(three)], "--missed", *timed)
    assert progress() == before | {"missed": 0}


def test_the_score_leaves_out_hints_skips_and_questions_seen_before():
    one, two, three = questions = paper()
    sit(questions, "hint", right(one), "skip", 30, wrong(three), kind=Drill)
    sit(questions, right(one), right(two), right(three))
    assert results() == [(0, 30)]


def test_the_score_rests_on_the_last_twenty():
    questions = paper(22)
    sit(questions, *map(wrong, questions[:3]), *map(right, questions[3:]))
    assert progress()["recent"].items() >= {"count": 20, "score": 0.95}.items()


def test_the_wider_topics_are_mentioned_once(piped):
    assert piped(["A", "A"], "-n", 2).count("--topic srm") == 1
    assert "--topic srm" not in piped([], "--topic", "srm")


def test_practice_keeps_to_k_means_unless_asked():
    assert CATALOGUE.subjects_in(Tutor([], 1, "choice", None, None).topics) == ["kmeans"]
