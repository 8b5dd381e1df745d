"""Reviews and overrides."""

from pathlib import Path

import pytest

import srmquiz
from small_class import deciding, grade, graded, hand_in, quiz, right, sheet, totals
from srmquiz.quiz.keyfile import encode_key
from support import read_rows, refusal, write_rows


@pytest.fixture(autouse=True)
def two_students(in_a_scratch_folder):
    hand_in()


def test_a_review_is_settled_and_its_edits_survive():
    review = Path("out/review.csv")
    assert totals(graded("--out", "out")) == [(1, 3, True), (3, 3, False)]
    assert [row[-1] for row in read_rows(Path("out/moodle.csv"))[1:]] == ["100"]
    header, row = read_rows(review)
    assert row[:7] == ["ann", "A", "2", "marks", "", "1", "about a dozen"]
    assert totals(graded("--overrides", review))[0] == (1, 3, True)
    edited = write_rows(review, [header, [*row[:4], "0,5", *row[5:]]], delimiter=";").read_bytes()
    assert "decisions that were not used" in graded("--out", "out").err
    assert totals(graded("--out", "out", "--overrides", review))[0] == (1.5, 3, False)
    assert review.read_bytes() == edited
    assert read_rows(Path("out/scores.csv"))[1] == [
        "ann",
        "",
        "A",
        "1.5",
        "3",
        "final",
        "1",
        "0.5",
        "0",
    ]


def test_accepting_an_answer_and_dropping_a_question():
    outcome = graded(*deciding(["", "", "3", "accept", "0.333"], ["", "", "Q2", "drop", ""]))
    assert totals(outcome) == [(2, 2, False), (2, 2, False)]
    assert [part["status"] for part in outcome.json["students"][0]["parts"]] == [
        "correct",
        "overridden",
        "overridden",
    ]


def test_an_accepted_answer_that_nobody_gave_is_reported():
    rows = ["", "", "3", "accept", "0.333"], ["", "", "3", "accept", "33 3"]
    warnings = graded(*deciding(*rows)).json["warnings"]
    assert len(warnings) == 1
    assert "row 3: nobody answered '33 3' to part 3" in warnings[0]


def test_thirds_of_a_mark_add_up_exactly():
    assert totals(graded(*deciding(*(["ann", "", part, "marks", "1/3"] for part in "123"))))[0] == (
        1,
        3,
        False,
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["ann", "", "2", "marks", "2"]], "from 0 to 1"),
        ([["cy", "", "2", "marks", "1"]], "'cy'"),
        ([["", "", "9", "drop", ""]], "no part '9'"),
        ([["", "B", "1", "accept", "1"]], "no version 'B'"),
        ([["", "", "1", "acept", "1"]], "Did you mean 'accept'"),
        ([["ann", "", "2", "marks", "1"], ["ann", "", "2", "marks", "0"]], "other marks"),
    ],
)
def test_bad_overrides(rows, cause):
    assert cause in refusal("grade", "key.json", "r.csv", *deciding(*rows))


def test_marks_for_an_absent_student_are_not_dropped_in_silence():
    roster = write_rows(Path("class.csv"), [["id"], ["ann"], ["bo"], ["cy"]])
    outcome = graded("--roster", roster, *deciding(["cy", "", "1", "marks", "1"]))
    assert outcome.json["warnings"] == ["o.csv, row 2 was not used: 'cy' is absent."]


OUT = ("--out", "out")


def settle(value, path=Path("out/review.csv")):
    header, *rows = read_rows(path)
    return "--overrides", write_rows(path, [header, *([*r[:4], value, *r[5:]] for r in rows)])


def test_a_decision_is_remembered_and_can_be_changed_or_undone():
    graded(*OUT)
    assert totals(grade(*OUT, *settle("1")))[0] == (2, 3, False)
    assert totals(graded(*OUT))[0] == (2, 3, False)
    changed = grade(*OUT, *deciding(["ann", "", "2", "marks", "0"], ["", "", "3", "drop", ""]))
    assert totals(changed)[0] == (1, 2, False)
    assert "'ann' from 2 to 1" in changed.err
    assert "--overrides" not in changed.err
    undone = grade(*OUT, *deciding(["ann", "", "2", "undo", ""], ["", "", "3", "undo", ""]))
    assert totals(undone)[0] == (1, 3, True)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_decision_holds_only_for_the_answer_that_it_was_made_on(by_hand):
    graded(*OUT)
    decision = deciding(["ann", "", "2", "marks", "1"]) if by_hand else settle("1")
    assert totals(graded(*OUT, *decision))[0] == (2, 3, False)
    sheet("r.csv", ["ann", right()[0], "dunno", "1/3"])
    unprompted = graded(*OUT)
    assert totals(unprompted)[0] == (1, 3, True)
    assert "holds decisions" not in unprompted.err
    again = graded(*OUT, *decision)
    assert totals(again)[0] == (1, 3, True)
    assert "made on another answer" in again.json["warnings"][0]


@pytest.mark.parametrize("columns", [11, 9], ids=["with its code", "with only the key"])
def test_a_decision_holds_only_for_its_own_quiz(columns):
    graded(*OUT)
    _, path = settle("1")
    write_rows(path, [row[:columns] for row in read_rows(path)])
    assert totals(graded("--overrides", path))[0] == (2, 3, False)
    Path("other.json").write_bytes(encode_key(quiz(5)))
    outcome = grade("r.csv", "--overrides", path, key="other.json")
    assert outcome.json["students"][0]["parts"][1]["status"] == "review"
    assert "not used" in outcome.json["warnings"][-1]


def test_a_decision_survives_a_spreadsheet_rewriting_the_answer():
    graded(*OUT)
    _, path = settle("1")
    path.write_text(path.read_text().replace("about a dozen", "12-Jan"))
    assert totals(graded("--overrides", path))[0] == (2, 3, False)


def test_a_late_students_review_joins_the_list_unless_it_has_been_edited():
    graded(*OUT)
    grade(sheet("late.csv", ["cy", "dunno"]), *OUT)
    assert [row[0] for row in read_rows(Path("out/review.csv"))[1:]] == ["ann", "cy"]
    edited = settle("0")[1].read_bytes()
    assert "review-2.csv" in grade(sheet("late.csv", ["di", "dunno"]), *OUT).err
    assert Path("out/review.csv").read_bytes() == edited


def test_settling_a_part_lets_the_next_be_marked():
    made = srmquiz.generate(1, "trace", seed=1, style="typed")
    Path("key.json").write_bytes(encode_key(made))
    parts = made.versions[0].parts
    later = next(part for part in parts if part.follows and part.kind == "number")
    answers = {part.id: part.answer for part in parts}
    answers |= {later.follows[-1]: "see my working", later.id: "987.65"}
    write_rows(Path("r.csv"), [["student", *answers], ["ann", *answers.values()]])

    def status(*more):
        return graded(*more).json["students"][0]["parts"][parts.index(later)]["status"]

    assert status() == "review"
    assert status(*deciding(["ann", "", later.follows[-1], "marks", "1"])) == "wrong"
