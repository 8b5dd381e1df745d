"""Gradebook files import rightly on each platform's defaults."""

from pathlib import Path

import pytest

from small_class import deciding, grade, graded, hand_in, quiz, right, sheet
from srmquiz.quiz.keyfile import encode_key, read_key
from support import read_rows, run, write_rows


@pytest.fixture(autouse=True)
def two_students(in_a_scratch_folder):
    hand_in()


def test_gradebooks_from_a_canvas_roster():
    roster = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 1 (77)"],
        ["    Points Possible", "", "", "", "", "10"],
        ["Lee, Ann", "5501", "00731", "ann@example.org", "S1", ""],
        ["Li, Bo", "5502", "00842", "bo@example.org", "S1", ""],
        ["Student, Test", "5599", "", "abc123", "S1", ""],
    ]
    run(
        "generate",
        "-n",
        1,
        "--name",
        "q",
        "--format",
        "json",
        "--title",
        "Final Score quiz",
        "--roster",
        write_rows(Path("class.csv"), roster),
    )
    answer = read_key(Path("answer_keys/q")).versions[0].parts[0].answer
    write_rows(
        Path("r.csv"),
        [
            ["Email Address", "version", "1"],
            ["ANN@example.org", "", answer],
            ["x@example.org", "A", answer],
        ],
    )
    run("grade", "answer_keys/q", "r.csv", "--out", "out")
    assert read_rows(Path("out/canvas.csv")) == [
        [*roster[0][:5], f"Fin. Score quiz [{read_key(Path('answer_keys/q')).quiz}]"],
        ["Points Possible", "", "", "", "", "1"],
        [*roster[2][:5], "1"],
    ]
    assert [row[0] for row in read_rows(Path("out/moodle.csv"))[1:]] == ["00731"]


def test_two_quizzes_with_one_title_have_their_own_headings():
    Path("other.json").write_bytes(encode_key(quiz(5)))
    graded("--out", "a")
    grade("r.csv", "--out", "b", key="other.json")
    for name in ("canvas.csv", "moodle.csv"):
        assert read_rows(Path("a", name))[0][-1] != read_rows(Path("b", name))[0][-1]


def test_moodle_gets_percentages_and_only_final_scores():
    rows = ["ann", "dunno"], ["bo", *right()], ["cy"], ["di@example.org", *right()[:2]]
    outcome = grade(sheet("r.csv", *rows), "--out", "out")
    assert read_rows(Path("out/moodle.csv"))[1:] == [
        ["bo", "", "100"],
        ["", "di@example.org", "66.6667"],
    ]
    assert "no one column identifies every student" in outcome.err
    assert [row[-1] for row in read_rows(Path("out/canvas.csv"))[1:]] == ["3", "3", "2"]


def test_canvass_own_id_is_never_a_sis_id():
    roster = [["Student", "ID", "SIS User ID", "Section"], ["Li, Bo", "5502", "", "S1"]]
    path = write_rows(Path("class.csv"), roster)
    grade(sheet("r.csv", ["5502", *right()]), "--roster", path, "--out", "out")
    assert read_rows(Path("out/canvas.csv"))[2] == ["Li, Bo", "5502", "", "", "S1", "3"]


def test_scaling_for_a_question_dropped_for_some_is_said():
    sheet("r.csv", ["ann", right()[0]], ["bo", *right()])
    outcome = graded("--out", "out", *deciding(["ann", "", "3", "drop", ""]))
    assert "'ann' has 1 of 2 in scores.csv, and 1.5 of 3 there" in outcome.err
    assert read_rows(Path("out/canvas.csv"))[2][-1] == "1.5"
