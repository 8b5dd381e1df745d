"""`grade` takes many files, and no stray one stops a class."""

from pathlib import Path

import openpyxl
import pytest

import srmquiz
from small_class import HEADER, grade, graded, hand_in, quiz, right, scores, sheet
from srmquiz.quiz.keyfile import encode_key
from support import DATA, read_rows, refusal


@pytest.fixture(autouse=True)
def two_students(in_a_scratch_folder):
    hand_in()


def test_sheets_text_files_and_folders_are_graded_together():
    Path("in").mkdir()
    sheet("in/section-2.csv", ["cy", *right()])
    Path("in/di.txt").write_text(f"1. {right()[0]}")
    Path("ed.txt").write_text(f"2. {right()[1]}")
    outcome = graded("in", "ed.txt", "in/di.txt")
    assert scores(outcome) == {"ann": 1, "bo": 3, "di": 1, "cy": 3, "ed": 1}
    assert outcome.json["problems"] == []
    assert {part["version"] for part in outcome.json["students"][0]["parts"]} == {"A"}
    assert len(srmquiz.grade(quiz(), ["r.csv", Path("in")]).scripts) == 4


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("other.txt", b"quiz: A2A2A\n1. 5", "are for quiz 'A2A2A'"),
        ("other.csv", b"student,quiz,1,2,3\nzed,A2A2A,1,2,3", "are for quiz 'A2A2A'"),
        ("short.csv", b"student,1,2\nzed,1,2", "no column for part 3"),
        ("notes.txt", b"Remember the milk", "Found no answers"),
        ("broken.xlsx", b"PK\x03\x04 not a workbook", "broken.xlsx"),
        ("scores.csv", b"student,score,out_of,status,1,2,3\nzed,3,3,final,1,1,1", "not answers"),
    ],
)
def test_a_stray_file_is_reported_and_alone_is_refused(name, content, cause):
    Path(name).write_bytes(content)
    outcome = graded(name)
    assert scores(outcome) == {"ann": 1, "bo": 3}
    (problem,) = outcome.json["problems"]
    assert name in problem["message"] and cause in problem["message"]
    assert cause in refusal("grade", "key.json", name, "--out", "out")
    assert not Path("out").exists()


def test_moodles_grades_report_is_not_taken_for_answers():
    Path("key.json").write_bytes(encode_key(srmquiz.generate(2, "wcss", seed=2, style="typed")))
    message = refusal("grade", "key.json", DATA / "responses-moodle-grades.csv")
    assert "holds scores, not answers" in message


def test_a_workbooks_error_cell_is_for_review():
    book = openpyxl.Workbook()
    book.active.append(HEADER)
    book.active.append(["cy", "#DIV/0!"])
    book.save("r.xlsx")
    (student,) = grade("r.xlsx").json["students"]
    assert (student["provisional"], student["parts"][0]["status"]) == (True, "review")


def test_nameless_rows_of_two_sheets_are_not_one_student():
    outcome = grade(sheet("a.csv", ["", *right()]), sheet("b.csv", ["", "1"]), "--out", "out")
    assert scores(outcome) == {"a.csv, row 2": 3, "b.csv, row 2": 0}
    assert read_rows(Path("out/moodle.csv"))[1:] == []


def test_something_must_be_given_to_mark():
    assert "Name the responses" in refusal("grade", "key.json", "--out", "out")
