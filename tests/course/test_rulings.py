"""Adjustments, excusals, marks for a whole question, and comments."""

import json
from pathlib import Path

import openpyxl
import pytest

import srmquiz
from small_class import OVERRIDES, grade, hand_in, right, scores, sheet, totals
from srmquiz.quiz.keyfile import encode_key
from support import pages_of, read_rows, refusal, write_rows

OUT = ("--out", "out")


@pytest.fixture(autouse=True)
def a_class(in_a_scratch_folder):
    """Of 3 marks, Ann has 2 and Bo 3. Cy is absent."""
    hand_in()
    sheet("r.csv", ["ann", *right()[:2], "1/3"], ["bo", *right()])
    grade("r.csv", *OUT, "--roster", write_rows(Path("c.csv"), [["id"], ["ann"], ["bo"], ["cy"]]))


def overrides(*lines):
    rows = [line.split("|") for line in lines]
    return "--overrides", write_rows(Path("o.csv"), [[*OVERRIDES, "comment"], *rows])


def rule(*lines):
    return grade(*OUT, *overrides(*lines))


def each(outcome, field):
    return [student[field] for student in outcome.json["students"]]


@pytest.mark.parametrize(
    ("value", "score"),
    [
        *[(text, 1) for text in ("-1", "−1", "'-1", "- 1", "(1.00)", "=-1", "-1 mark")],
        *[(text, 1.7) for text in ("-10%", "-10.00%", "–10,0 %", "(10%)")],
        *[(text, 2.5) for text in ("+0.5", "0,5", ".5", "1/2")],
        ("-3", 0),
        ("+100%", 3),
    ],
)
def test_an_adjustment_is_read_as_spreadsheets_save_it(value, score):
    assert scores(rule(f"ann|||adjust|{value}")) == {"ann": score, "bo": 3, "cy": None}


@pytest.mark.parametrize(("shown", "score"), [("0%", 1.7), ("0.0%", 1.7), ("0.00", 1.9)])
def test_a_workbook_keeps_its_percent_sign_in_the_format(shown, score):
    book = openpyxl.Workbook()
    book.active.append(OVERRIDES)
    book.active.append(["ann", None, None, "adjust", -0.1])
    book.active["E2"].number_format = shown
    book.save("o.xlsx")
    assert scores(grade(*OUT, "--overrides", "o.xlsx"))["ann"] == score


def test_an_adjustment_counts_once_and_can_be_replaced_or_undone():
    lines = "|||adjust|+1", "ann|||adjust|-50%|Late"
    rule(*lines)
    stored = Path("out/results.json").read_bytes()
    outcome = rule(*lines)
    assert (each(outcome, "adjustment"), outcome.json["warnings"]) == ([-0.5, 0, 0], [])
    assert Path("out/results.json").read_bytes() == stored
    assert json.loads(stored)["students"][0]["adjustment"] == "-1/2"
    header, ann, *_ = read_rows(Path("out/scores.csv"))
    assert header[6:] == ["1", "2", "3", "adjustment", "comment"]
    assert ann[3:] == ["1.5", "3", "final", "1", "1", "0", "-0.5", "Late"]
    assert scores(grade(*OUT))["ann"] == 1.5
    outcome = rule("ann|||adjust|-2")
    assert (scores(outcome)["ann"], each(outcome, "comments")[0]) == (1, {})
    assert "replaces the adjustment" in outcome.err
    assert scores(rule("|||undo"))["ann"] == 0
    assert scores(rule("ann|||undo"))["ann"] == 2
    assert "takes nothing back" in rule("bo|||undo").err


def test_the_excused_have_no_score_whether_or_not_they_were_absent():
    outcome = rule("ann|||excuse", "ann||3|marks|0.5", "cy|||excuse||Get well")
    assert scores(outcome) == {"ann": None, "bo": 3, "cy": None}
    assert (each(outcome, "excused"), outcome.json["problems"]) == ([True, False, True], [])
    assert [row[5] for row in read_rows(Path("out/scores.csv"))[1::2]] == ["excused"] * 2
    assert [row[-1] for row in read_rows(Path("out/canvas.csv"))[1:]] == ["3", "EX", "3", "EX"]
    assert [row[-1] for row in read_rows(Path("out/moodle.csv"))[1:]] == ["-", "100", "-"]
    outcome = rule("ann|||undo", "cy|||undo")
    assert scores(outcome)["ann"] == 2.5
    assert "'cy' from excused to absent" in outcome.err


def test_excusing_a_part_lowers_the_maximum_that_a_percentage_is_of():
    outcome = rule("ann||3|excuse", "ann|||adjust|-25%")
    assert totals(outcome)[:2] == [(1.5, 2, False), (3, 3, False)]
    assert read_rows(Path("out/canvas.csv"))[2][-1] == "2.25"
    assert "lowest 2.25" in " ".join(" ".join(pages_of(Path("out/report.pdf"))).split())
    assert totals(rule("ann||3|undo"))[0] == (1.25, 3, False)


def test_a_comment_reaches_those_whom_its_row_concerns():
    rule("|||||Well done", "||3|accept|0.333|Near enough", "bo||2|marks||Neat", "bo|||comment|Hi")
    assert each(grade(*OUT), "comments") == [
        {"": "Well done", "3": "Near enough"},
        {"": "Well done\nHi", "2": "Neat"},
        {},
    ]
    outcome = rule("bo||2|||=Tidy", "bo|||adjust|-1|Late", "bo|||undo|comment")
    assert each(outcome, "comments")[1] == {"": "Well done\nLate", "2": "=Tidy"}
    assert each(rule("bo|||undo|-1|Late"), "comments")[1][""] == "Well done"


def test_marks_for_a_whole_question_are_shared_and_tied_to_its_answers():
    quiz = srmquiz.generate(1, "trace", seed=2, style="typed")
    Path("key.json").write_bytes(encode_key(quiz))
    parts = quiz.versions[0].parts
    assert len(parts) > 1

    def sat(last, *more):
        answers = [*(part.answer for part in parts[:-1]), last]
        rows = [["student", *(part.id for part in parts)], ["ann", *answers]]
        return grade(write_rows(Path("w.csv"), rows), "--out", "whole", *more)

    decision = overrides("ann||1|marks|1|For the method")
    outcome = sat("no idea", *decision)
    assert (scores(outcome), each(outcome, "provisional")) == ({"ann": 1}, [False])
    assert each(outcome, "comments") == [{"1": "For the method"}]
    outcome = sat(parts[-1].answer, *decision)
    assert (scores(outcome)["ann"], each(outcome, "comments")) == (quiz.versions[0].worth, [{}])
    assert "other answers to question 1" in outcome.err
    assert each(sat("no idea", *overrides("ann||1|undo")), "provisional") == [True]
    assert "question 1 takes" in refusal("grade", "key.json", "w.csv", *overrides("||1|marks|99"))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["ann|||adjust|-10"], "more than the whole quiz"),
        (["ann|||adjust|late"], "such as -2"),
        (["ann||2|adjust|-1"], "whole score"),
        (["ann|||adjust|-1", "ann|||adjust|+1"], "another adjustment"),
        (["|||excuse"], "needs a student"),
        (["di|||excuse"], "--roster"),
        (["ann|||excuse|no"], "takes no value"),
        (["ann||9|||Hm"], "no part"),
        (["ann|||||" + "x" * 2001], "limit"),
    ],
)
def test_a_row_that_cannot_be_meant_is_refused(lines, words):
    assert words in refusal("grade", "key.json", *OUT, *overrides(*lines))


def test_a_misnamed_student_column_does_not_adjust_the_class():
    path = write_rows(
        Path("o.csv"), [["who", "part", "action", "value"], ["ann", "", "adjust", "-1"]]
    )
    assert "`student` column" in refusal("grade", "key.json", *OUT, "--overrides", path)
