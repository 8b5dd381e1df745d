"""One class, saved in every ordinary way, gets the same marks."""

from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path
from random import Random

import openpyxl
import pytest

import srmquiz
from srmquiz.quiz.keyfile import encode_key
from srmquiz.subjects import load_marker
from support import refusal, run, write_rows

IDS = ["1", "2", "3"]


@cache
def quiz():
    return srmquiz.generate(3, "movement", seed=4, versions=2)


def answers(version, right):
    parts = quiz().version_named(version).parts
    return [part.answer if n < right else "AB"[part.answer == "A"] for n, part in enumerate(parts)]


def students():
    return [("00731", "Zoë Müller", "A", answers("A", 3)), ("842", "Bo Li", "B", answers("B", 1))]


def sheet():
    return [
        ["student", "name", "version", *IDS],
        *([id, name, v, *given] for id, name, v, given in students()),
    ]


@pytest.fixture(autouse=True)
def key(in_a_scratch_folder):
    Path("key.json").write_bytes(encode_key(quiz()))


def graded(path, *more):
    return run("grade", "key.json", path, "--json", *more).json


def scores(result):
    return {student["id"]: student["score"] for student in result["students"]}


def kinds(result):
    return [problem["kind"] for problem in result["problems"]]


def with_rows(*rows, base=None):
    return write_rows(Path("r.csv"), [*(base or sheet()), *rows])


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_separators_and_encodings(delimiter, encoding):
    result = graded(write_rows(Path("r.txt"), sheet(), delimiter, encoding))
    assert (scores(result), result["problems"]) == ({"00731": 3, "842": 1}, [])
    assert result["students"][0]["name"] == "Zoë Müller"


LAYOUTS = {
    "upper case": lambda rows: [[cell.upper() for cell in row] for row in rows],
    "lower case and padded": lambda rows: [[f" {cell.lower()} " for cell in row] for row in rows],
    "reversed columns": lambda rows: [row[::-1] for row in rows],
    "title and empty rows": lambda rows: [
        ["Quiz 3, autumn; section 2"],
        [],
        rows[0],
        [""] * 6,
        *rows[1:],
        [],
    ],
    "extra columns": lambda rows: [["", *row, "notes", "", ""] for row in rows],
    "header repeated": lambda rows: [*rows[:2], rows[0], rows[2]],
    "Google Forms": lambda _: [
        [
            "Timestamp",
            "Email Address",
            "Score",
            "Student ID",
            "Version",
            *(
                f"{title}{suffix}"
                for title in ("1. A run starts", "Question 2", "Q3")
                for suffix in ("", " [Score]", " [Feedback]")
            ),
        ],
        *(
            [
                "2026/01/02 9:00",
                f"{id}@example.org",
                "1 / 3",
                id,
                v,
                *(cell for a in given for cell in (a, "-- / 1", "")),
            ]
            for id, _, v, given in students()
        ),
    ],
    "Microsoft Forms": lambda _: [
        [
            "ID",
            "Start time",
            "Completion time",
            "Email",
            "Name",
            "Total points",
            "Student number",
            "Version",
            *(f"{prefix}Question {n}" for n in IDS for prefix in ("", "Points - ", "Feedback - ")),
        ],
        *(
            [
                str(n),
                "",
                "",
                "anonymous",
                "",
                "0",
                id,
                v,
                *(cell for a in given for cell in (a, "0", "")),
            ]
            for n, (id, _, v, given) in enumerate(students(), 1)
        ),
    ],
    "ZipGrade": lambda _: [
        [
            "QuizName",
            "QuizClass",
            "FirstName",
            "LastName",
            "StudentID",
            "CustomID",
            "Key Version",
            *(f"{kind}{n}" for n in IDS for kind in ("Stu", "PriKey", "Points", "Mark")),
        ],
        *(
            [
                "Quiz",
                "",
                *name.split(),
                id,
                "",
                "12"[v == "B"],
                *(cell for a in given for cell in (a, "E", "1", "C")),
            ]
            for id, name, v, given in students()
        ),
    ],
    "Gradescope": lambda _: [
        [
            "First Name",
            "Last Name",
            "Student ID",
            "Email",
            "Status",
            "Version",
            *(
                f"Question {n} {kind}"
                for n in IDS
                for kind in ("Score", "Student Response(s)", "Correct Response")
            ),
        ],
        *(
            [*name.split(), id, "", "Graded", v, *(cell for a in given for cell in ("1", a, "E"))]
            for id, name, v, given in students()
        ),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    result = graded(write_rows(Path("r.csv"), LAYOUTS[layout](sheet())))
    assert (scores(result), result["problems"]) == ({"00731": 3, "842": 1}, [])


def workbook(rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    page = book.create_sheet()
    for row in rows:
        page.append(row)
    book.save("r.xlsx")
    return "r.xlsx"


def test_a_workbook_that_lost_its_zeros_is_matched_and_reported():
    rows = [
        ["student", "version", 1, 2, 3],
        *([float(id), v, *given] for id, _, v, given in students()),
    ]
    assert scores(graded(workbook(rows))) == {"731": 3, "842": 1}
    result = graded(
        "r.xlsx", "--roster", write_rows(Path("class.csv"), [["id"], ["00731"], ["842"]])
    )
    assert (scores(result), kinds(result)) == ({"00731": 3, "842": 1}, ["matched"])


def test_two_students_are_never_merged():
    roster = write_rows(Path("class.csv"), [["id"], ["0842"], ["00842"], ["00731"]])
    result = graded(with_rows(), "--roster", roster)
    assert scores(result) == {"0842": None, "00842": None, "00731": 3, "842": 1}
    assert sorted(kinds(result)) == ["absent", "absent", "unknown-student"]


def test_a_date_cell_goes_to_review():
    (student,) = graded(workbook([["student", "version", *IDS], ["a", "A", datetime(2026, 3, 2)]]))[
        "students"
    ]
    assert [part["status"] for part in student["parts"]] == ["review", "blank", "blank"]


def test_error_cells_go_to_review():
    rows = [["student", "version", *IDS], ["a", "A", "#DIV/0!", "#NAME?", "#N/A"]]
    (student,) = graded(workbook(rows))["students"]
    assert [part["given"] for part in student["parts"]] == rows[1][2:]
    assert {part["status"] for part in student["parts"]} == {"review"}


def test_a_workbook_with_one_far_cell_is_refused():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD40000"] = "x"
    book.save("r.xlsx")
    assert "Too many cells" in refusal("grade", "key.json", "r.xlsx")


def test_a_folder_of_text_files():
    Path("in").mkdir()
    a, b = answers("A", 3), answers("B", 1)
    Path("in/one.txt").write_text(
        f"Student ID: 00731\r\nversion: a\r\n\r\n1. {a[0]}\r\nQ2: {a[1]}\r\n3){a[2].lower()}",
        encoding="utf-16",
    )
    Path("in/842.txt").write_text(f"Version = B\n1 {b[0]}\n2 ({b[1]})\n3.\n{b[2]}\n")
    Path("in/photo.png").write_bytes(bytes(range(256)))
    result = graded("in")
    assert (scores(result), kinds(result)) == ({"00731": 3, "842": 1}, ["unread"])
    assert scores(graded("in/one.txt")) == {"00731": 3}


@pytest.mark.parametrize("answer", ["√130/6", "≈1.90", "L²", "é"])
def test_a_lone_sign_in_utf_8_survives(answer):
    Path("a.txt").write_text(f"version: A\n1. {answer}", encoding="utf-8")
    assert graded("a.txt")["students"][0]["parts"][0]["given"] == answer


def test_a_second_submission_is_for_review_where_it_differs():
    result = graded(with_rows(["842", "Bo Li", "B", *answers("B", 2)]))
    assert [part["status"] for part in result["students"][1]["parts"]] == [
        "correct",
        "review",
        "wrong",
    ]
    assert (result["students"][1]["provisional"], kinds(result)) == (True, ["duplicate"])


@pytest.mark.parametrize("version", ["Z", ""])
def test_an_unknown_version_is_not_scored_zero(version):
    result = graded(with_rows(["9", "", version, *answers("A", 3)]))
    assert (scores(result), kinds(result)) == ({"00731": 3, "842": 1, "9": None}, ["version"])
    decision = write_rows(
        Path("o.csv"), [["student", "part", "action", "value"], ["9", "", "version", "A"]]
    )
    assert scores(graded("r.csv", "--overrides", decision))["9"] == 3


def test_a_row_with_no_answers_is_absent():
    result = graded(with_rows(["9", "Cy", "A", "", "", ""]))
    assert (scores(result)["9"], kinds(result)) == (None, ["absent"])


def test_a_row_that_is_too_long_goes_to_review_whole():
    student = graded(with_rows(["9", "Cy", "A", *answers("A", 3), "6.5"]))["students"][2]
    assert {part["status"] for part in student["parts"]} == {"review"}


def test_another_quizs_code_is_refused():
    rows = [
        [*row, code]
        for row, code in zip(sheet(), ["quiz", quiz().quiz.lower(), "A2A2A"], strict=True)
    ]
    result = graded(with_rows(base=rows))
    assert (scores(result), kinds(result)) == ({"00731": 3}, ["unread"])
    del rows[1]
    assert "'A2A2A'" in refusal("grade", "key.json", with_rows(base=rows), "--out", "results")
    assert not Path("results").exists()


def test_guessing_without_a_code_is_flagged():
    rows = [sheet()[0], *([str(n), "", "A", *answers("A", 0)] for n in range(5))]
    assert "no better than guessing" in run("grade", "key.json", with_rows(base=rows)).err
    assert (
        "guessing"
        not in run(
            "grade", "key.json", with_rows(*([str(n), "", "A", *answers("A", 3)] for n in range(5)))
        ).err
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,version,1,2\na,A,B,C\n", "no column for part 3"),
        ("student,1,2,3,Q3\na,A,B,C,D\n", "Two columns"),
        ('student,1,2,3\na,"A,B,C\nb,A,B,C\n', "quotation mark"),
        ("1,2,3\nA,B,C\n", "needs a `student` column"),
        ("", "Found no answers"),
    ],
)
def test_sheets_that_cannot_be_read(text, cause):
    Path("r.csv").write_text(text)
    assert cause in refusal("grade", "key.json", "r.csv")


def test_numbered_columns_are_never_guessed_to_be_lettered_parts():
    lettered = srmquiz.generate(2, ["trace", "cap"], seed=1)
    Path("key.json").write_bytes(encode_key(lettered))
    parts = lettered.versions[0].parts
    path = with_rows(
        base=[["student", *(f"Q{n}" for n in range(1, 7))], ["a", *(p.answer for p in parts)]]
    )
    assert "--column" in refusal("grade", "key.json", path)
    assert scores(graded(path, "--in-order")) == {"a": 6}
    pairs = [word for n, part in enumerate(parts, 1) for word in ("--column", f"Q{n}={part.id}")]
    assert scores(graded(path, *pairs)) == {"a": 6}
    Path("a.txt").write_text("Q1\n" + "".join(f"({p.letter}) {p.answer}\n" for p in parts[:5]))
    assert scores(graded("a.txt")) == {"a": 5}


def test_a_row_of_totals_is_no_student():
    write_rows(Path("r.csv"), [*sheet(), ["Average", "", "", "0.5", "1", "0"], ["-----"]])
    result = graded("r.csv")
    assert scores(result) == {"00731": 3, "842": 1}
    assert [problem["message"] for problem in result["problems"]] == [
        "'Average' in row 4 is no student, and was not marked."
    ]


def test_one_answer_follows_through_for_one_student_and_not_for_another():
    made = srmquiz.generate(1, "trace", seed=1, style="typed")
    marker, version = replace(load_marker(), descriptions=made.mistakes), made.versions[0]
    draw = Random(0)

    def answer(part):
        stored = draw.choice([part.value, *(wrong.value for wrong in part.mistaken[:2])])
        return part.answer_kind.typed(part.answer_kind.restore(stored))

    sheets = [{part.id: answer(part) for part in version.parts} for _ in range(40)]
    rows = [[n, *answers.values()] for n, answers in enumerate(sheets)]
    scripts = srmquiz.grade(made, write_rows(Path("r.csv"), [["id", *sheets[0]], *rows])).scripts
    statuses = {}
    for script, answers in zip(scripts, sheets, strict=True):
        assert script.marks == [m for q in version.questions for m in marker.question(q, answers)]
        for mark in script.marks:
            statuses.setdefault((mark.id, mark.given), set()).add(mark.status)
    assert {"follow_through", "wrong"} in statuses.values()
