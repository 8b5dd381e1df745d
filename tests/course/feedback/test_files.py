"""The joined PDF and the mail-merge list follow the sheets."""

from pathlib import Path

import pytest

from small_class import deciding, hand_in
from support import pages_of, read_rows, run, write_rows

JOINED, LIST = Path("out/feedback.pdf"), Path("out/mail-merge.csv")


def grade(*more):
    return run("grade", "key.json", "--out", "out", *more)


def assert_holds(*students):
    rows = read_rows(LIST)[1:]
    assert [row[0] for row in rows] == list(students)
    assert len(list(Path("out/feedback").iterdir())) == len(students)
    expected = []
    for row in rows:
        expected += [""] * (len(expected) % 2) + pages_of(Path("out", row[3]))
    assert pages_of(JOINED) == expected


@pytest.fixture(autouse=True)
def graded_once(in_a_scratch_folder):
    hand_in()
    roster = [["id", "name", "email"], ["bo", "Bo Ng", "bo@example.org"], ["ann", "Ann Lee", ""]]
    grade("r.csv", "--roster", write_rows(Path("class.csv"), [*roster, ["cy", "Cy Ode", ""]]))


def test_each_student_who_sat_is_listed_and_starts_a_fresh_leaf():
    assert_holds("bo", "ann")
    assert read_rows(LIST)[:2] == [
        ["student", "name", "email", "file", "score", "out_of", "status"],
        ["bo", "Bo Ng", "bo@example.org", "feedback/bo.pdf", "3", "3", "final"],
    ]


def test_both_follow_a_changed_mark():
    grade(*deciding(["ann", "", "2", "marks", "1"]))
    assert_holds("bo", "ann")
    assert "Score: 2 out of 3" in pages_of(JOINED)[2]


def test_without_feedback_they_stay_only_while_true():
    grade("--no-feedback")
    assert_holds("bo", "ann")
    grade("--no-feedback", *deciding(["ann", "", "2", "marks", "1"]))
    assert not JOINED.exists()
    assert not LIST.exists()
    grade()
    assert_holds("bo", "ann")


@pytest.mark.parametrize("more", [[], ["--no-feedback"]])
def test_a_forgotten_student_is_in_neither(more):
    grade("--forget", "ann", *more)
    assert_holds("bo")


def test_a_damaged_sheet_is_made_again():
    Path("out/feedback/bo.pdf").write_text("not a PDF")
    grade()
    assert_holds("bo", "ann")
