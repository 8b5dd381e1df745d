from pathlib import Path

import pytest

from srmquiz.course.inputs.roster import read_roster
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import Student
from support import DATA, refusal, run, write_rows

CASES = DATA / "cases"


def roster(text):
    Path("class.csv").write_text(text, encoding="utf-8")
    return read_roster(Path("class.csv"))


def test_canvas_without_student_numbers():
    students = read_roster(CASES / "roster-canvas-no-sis-id.csv")
    assert [(s.name, s.number, s.login, s.canvas_id) for s in students] == [
        ("Vance, Ora", "", "ovance", "5101"),
        ("Marsh, Teo", "", "tmarsh", "5102"),
    ]


def test_canvas_with_only_its_own_ids():
    (ora,) = roster(
        'Student,ID,Section\n Points Possible,,\n"Vance, Ora",51,A\n"Student, Test",9,A'
    )
    assert (ora.name, ora.canvas_id, ora.number) == ("Vance, Ora", "51", "")


def test_the_key_keeps_every_identifier():
    path = CASES / "roster-brightspace.csv"
    run("generate", "-n", "1", "--name", "q", "--roster", path, "--format", "json")
    assert read_key(Path("answer_keys/q")).roster[0] == Student(
        "07700001", "Ora VANCE", "ora.vance@example.edu", login="ora.vance"
    )
    answers = write_rows(Path("r.csv"), [["student", "1"], ["07700001", "A"], ["teo.marsh", "B"]])
    result = run("grade", "answer_keys/q", answers, "--json").json
    assert [student["id"] for student in result["students"]] == ["07700001", "07700002"]
    assert not {"absent", "unknown-student"} & {each["kind"] for each in result["problems"]}


def test_moodles_averages_are_no_students():
    text = "Surname,First name,Email address\nVance,Ora,ov@x.edu\nGroup average\nOverall average,,"
    assert [student.name for student in roster(text)] == ["Ora Vance"]


def test_german_headings():
    assert [(s.name, s.email) for s in read_roster(CASES / "roster-german.csv")] == [
        ("Ora Vance", "ov@example.edu"),
        ("Teo Marsh", "tm@example.edu"),
    ]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Name;Vorname;Matrikelnummer\nVance;Ora;7001\n", ("7001", "Ora Vance", "")),
        ("Nom,Prénom,Courriel\nVance,Ora,o@x.fr\n", ("o@x.fr", "Ora Vance", "o@x.fr")),
        ("Имя;Фамилия;Почта\nИван;Ли;i@x.ru\nАнна;Ким;a@x.ru", ("i@x.ru", "Иван Ли", "i@x.ru")),
        ("学号,姓名,班级\n2027001,王伟,一班\n2027002,李娜,一班", ("2027001", "王伟", "")),
        ("o@x.edu\nt@x.edu\n", ("o@x.edu", "", "o@x.edu")),
        ("Name,Parent email\nOra Vance,p@x.edu\n", ("Ora Vance", "Ora Vance", "")),
    ],
)
def test_other_headings_or_none(text, first):
    student = roster(text)[0]
    assert (student.id, student.name, student.email) == first


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["id"], ["a"], ["A"]], "twice"),
        ([["id", "name"], ["1", "Lee", "Ann"]], "quotes"),
        ([["mark"], ["1"]], "no column of students"),
    ],
)
def test_bad_rosters(rows, cause):
    assert cause in refusal("generate", "--roster", write_rows(Path("class.csv"), rows))
