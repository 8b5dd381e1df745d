"""A results folder belongs to one quiz and only grows."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import msgspec
import pytest

from small_class import deciding, grade, graded, hand_in, quiz, right, scores, sheet, totals
from srmquiz.course.outputs.results_file import encode_record, read_record
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.render.templates import BUILT_IN
from support import DATA, pages_of, read_rows, refusal, run, snapshot, write_rows


@pytest.fixture(autouse=True)
def two_students(in_a_scratch_folder):
    hand_in()


def test_an_input_file_is_never_written_over():
    before = Path("r.csv").rename("scores.csv").read_bytes()
    assert "input files" in refusal(
        "grade", "key.json", "scores.csv", "--out", ".", "--no-feedback"
    )
    assert Path("scores.csv").read_bytes() == before


OUT = ("--out", "out")


def messages(outcome):
    return [problem["message"] for problem in outcome.json["problems"]]


def test_a_late_student_is_added_and_the_roster_is_kept():
    roster = write_rows(Path("class.csv"), [["id"], ["ann"], ["bo"], ["cy"], ["di"]])
    graded(*OUT, "--roster", roster)
    Path("r.csv").unlink()
    late = grade(sheet("late.csv", ["cy", *right()[:2]]), *OUT)
    assert scores(late) == {"ann": 1, "bo": 3, "cy": 2, "di": None}
    assert [row[3] for row in read_rows(Path("out/scores.csv"))[1:]] == ["1", "3", "2", ""]


def test_grading_the_same_again_changes_no_file():
    decision = deciding(["ann", "", "3", "marks", "1"])
    graded(*OUT, *decision)
    before = Path("out/results.json").read_bytes()
    assert messages(graded(*OUT, *decision)) == []
    assert Path("out/results.json").read_bytes() == before


def test_a_corrected_sheet_updates_its_students_and_a_blank_row_erases_nothing():
    graded(*OUT)
    outcome = grade(sheet("r.csv", ["ann", *right()], ["bo"]), *OUT)
    assert (scores(outcome), messages(outcome)) == ({"ann": 3, "bo": 3}, [])
    assert not Path("out/review.csv").exists()
    hand_in()
    assert scores(graded(*OUT)) == {"ann": 1, "bo": 3}


def test_answers_from_another_file_are_reported_and_outlast_regrading_the_first():
    graded(*OUT)
    for path in (sheet("fix.csv", ["ann", *right()]), "r.csv"):
        outcome = grade(path, *OUT)
        assert scores(outcome) == {"ann": 3, "bo": 3}
        assert messages(outcome) == [
            "'ann' is marked on fix.csv, row 2, which replaced different answers from r.csv, row 2."
        ]
    assert "about a dozen" in Path("out/results.json").read_text()


def test_a_later_file_with_one_answer_does_not_blank_the_rest():
    graded(*OUT)
    Path("bo.txt").write_text(f"3. {right()[2]}")
    parts = grade("bo.txt", *OUT).json["students"][1]["parts"]
    assert [part["status"] for part in parts] == ["review", "review", "correct"]


def test_a_corrected_id_leaves_no_ghost_and_no_feedback_for_one():
    roster = write_rows(Path("class.csv"), [["id"], ["ann"], ["bob"]])
    run("grade", "key.json", "r.csv", *OUT, "--roster", roster)
    Path("r.csv").write_text(Path("r.csv").read_text().replace("bo,", "bob,"))
    assert scores(run("grade", "key.json", "r.csv", *OUT, "--json")) == {"ann": 1, "bob": 3}
    assert sorted(path.name for path in Path("out").glob("*/*.pdf")) == ["ann.pdf", "bob.pdf"]


def test_a_student_is_removed_only_when_asked():
    graded(*OUT, *deciding(["ann", "", "2", "marks", "1"]))
    assert "no one student 'an'" in refusal("grade", "key.json", *OUT, "--forget", "an")
    assert scores(grade(*OUT, "--forget", "ann")) == {"bo": 3}
    assert totals(graded(*OUT))[1] == (1, 3, True)


def test_no_outdated_feedback_is_left_to_hand_out():
    run("grade", "key.json", "r.csv", *OUT)
    grade(*OUT, *deciding(["ann", "", "2", "marks", "1"]))
    assert [path.name for path in Path("out/feedback").iterdir()] == ["bo.pdf"]
    run("grade", "key.json", *OUT)
    assert "Score: 2 out of 3" in pages_of("out/feedback/ann.pdf")[0]


@pytest.mark.parametrize("same_code", [False, True])
def test_another_quiz_is_refused(same_code):
    graded(*OUT)
    other = msgspec.structs.replace(quiz(5), quiz=quiz().quiz) if same_code else quiz(5)
    Path("other.json").write_bytes(encode_key(other))
    before = snapshot(Path("out"))
    assert "another quiz" in refusal("grade", "other.json", "r.csv", *OUT)
    assert snapshot(Path("out")) == before


def test_an_extended_key_is_the_same_quiz():
    run("generate", "-n", 1, "--name", "q", "--format", "json")
    shutil.copy("answer_keys/q/key.json", "short.json")
    first = read_key(Path("short.json")).versions[0].parts
    ids = [part.id for part in first]
    write_rows(Path("r.csv"), [["student", *ids], ["ann", *(part.answer for part in first)]])
    grade("r.csv", *OUT, key="answer_keys/q")
    run("generate", "--extend", "answer_keys/q")
    second = read_key(Path("answer_keys/q")).versions[1].parts
    Path("bo.txt").write_text("version: B\n" + "\n".join(f"{p.id}. {p.answer}" for p in second))
    outcome = grade("r.csv", "bo.txt", *OUT, key="answer_keys/q")
    assert scores(outcome) == {"ann": len(ids), "bo": len(ids)}
    assert "extended" in refusal("grade", "short.json", *OUT)


def test_the_users_own_scores_are_kept():
    Path("scores.csv").write_text("my,own\nscores,here\n")
    assert "replaced" in graded("--out", ".").err
    assert Path("replaced/scores.csv").read_text() == "my,own\nscores,here\n"


def test_a_folder_without_results_json_loses_no_score():
    decision = deciding(["ann", "", "2", "marks", "1"])
    graded(*OUT, *decision)
    for path in (Path("out/results.json"), *Path("out").glob(".*")):
        path.unlink()
    before = snapshot(Path("out"))
    late = sheet("late.csv", ["cy", *right()])
    Path("other.json").write_bytes(encode_key(quiz(5)))
    assert "'ann' would lose" in refusal("grade", "key.json", late, *OUT)
    assert "its own --out" in refusal("grade", "other.json", "r.csv", *OUT, *decision)
    assert snapshot(Path("out")) == before
    assert "'ann' from 2 to provisional" in graded(late, *OUT).err
    assert Path("out/replaced/scores.csv").read_bytes() == before[Path("out/scores.csv")]
    assert scores(grade(*OUT, *decision)) == {"ann": 2, "bo": 3, "cy": 3}


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"format": 2}', "Upgrade")])
def test_results_that_cannot_be_read_are_not_written_over(text, cause):
    graded(*OUT)
    Path("out/results.json").write_text(text)
    assert cause in refusal("grade", "key.json", "r.csv", *OUT)
    assert Path("out/results.json").read_text() == text


def test_results_of_format_1_open_whole_and_mark_the_same():
    stored = DATA / "format-1/results.json"
    assert json.loads(encode_record(read_record(stored))) == json.loads(stored.read_bytes())
    Path("out").mkdir()
    shutil.copy(stored, "out")
    grade(*OUT, key=DATA / "format-1/key.json")
    before, after = (read_record(path).students for path in (stored, Path("out/results.json")))
    assert [(s.student, s.status, s.score) for s in after] == [
        (s.student, s.status, s.score) for s in before
    ]


@pytest.mark.parametrize("with_roster", [True, False])
def test_a_row_with_one_students_id_and_anothers_email_is_neither(with_roster):
    header, ann, bo = ["id", "email", "1", "2", "3"], ["ann", "a@x.edu"], ["bo", "b@x.edu"]
    roster = ("--roster", write_rows(Path("class.csv"), [header[:2], ann, bo]))
    rows = [[*ann, right()[0]], [*bo, *right()[:2]], ["ann", "b@x.edu", *right()]]
    write_rows(Path("r.csv"), [header, *rows])
    outcome = graded(*OUT, *(roster if with_roster else ()))
    assert scores(outcome) == scores(grade(*OUT)) == {"ann": 1, "bo": 2, "ann / b@x.edu": 3}
    assert [problem["kind"] for problem in outcome.json["problems"]] == ["unknown-student"]
    assert [row[:2] for row in read_rows(Path("out/moodle.csv"))[1:]] == [ann, bo]
    assert scores(grade(*OUT, "--forget", "ann / b@x.edu")) == {"ann": 1, "bo": 2}


def test_a_diagnosis_and_a_cause_can_be_reworded():
    Path("own/documents").mkdir(parents=True)
    for name, old, new in (
        ("marking.md.j2", "This is off only", "Nearly: it is off only"),
        ("documents/class.txt.j2", "the question was dropped", "struck out"),
    ):
        Path("own", name).write_text(
            (BUILT_IN / name).read_text("utf-8").replace(old, new), "utf-8"
        )
    sheet("r.csv", ["ann", *(f"{float(Fraction(each)) + 0.01:.2f}" for each in right())])
    outcome = graded("--templates", "own", *deciding(["", "", "3", "drop", ""]))
    *kept, dropped = outcome.json["students"][0]["parts"]
    assert any(part["diagnosis"].startswith("Nearly") for part in kept)
    assert dropped["cause"] == "struck out"
