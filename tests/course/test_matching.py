"""Any identifier finds its student, and nothing finds the wrong one."""

import pytest

from srmquiz.course.inputs.register import Register, merged
from srmquiz.quiz.model import Student

ORA = Student("07700001", "Vance, Ora", "ov@x.edu", "5003", login="ovance", other_ids=("int-7",))
TEO = Student("99123", "Teo Marsh", "home@x.edu", "5004", login="marsh")
ZOE = Student("2027", "Zoë Marsh", "home@x.edu")
ONE = Student("1", "Bo Li")
CLASS = Register([ORA, TEO, ZOE, ONE])


@pytest.mark.parametrize("given", ["07700001", "#07700001", "OVance", "ov@x.edu", "5003", "int-7"])
def test_any_identifier(given):
    assert CLASS.find(Student(given)) == (ORA, "")


@pytest.mark.parametrize(
    ("stem", "owner"),
    [
        ("last_5003_99123_hw1", ORA),
        ("vanceora_LATE_5003_99123_hw_1", ORA),
        ("stranger_6000_99123_hw1", None),
        ("stranger_2027_4444_hw1", None),
        ("marshzoe_6000_4444_2027", ZOE),
        ("Ora Vance_99123_assignsubmission_file_hw", ORA),
        ("Al Other_99123_assignsubmission_file_hw", None),
        ("hw_1_07700001", ORA),
        ("quiz 1 - ovance (1)", ORA),
        ("ov@x.edu_2027", ORA),
        ("li_1", ONE),
        ("hw_1", None),
        ("quiz-2027", None),
        ("john_marsh", None),
        ("07700001_and_99123", None),
        ("ora_vance_99123", None),
        ("x07700001", None),
    ],
)
def test_file_names(stem, owner):
    assert CLASS.find(Student(stem))[0] == owner


@pytest.mark.parametrize(
    "who",
    [
        Student("home@x.edu"),
        Student("99123", email="ov@x.edu"),
        Student("5003", "Al Other"),
        Student("404", "Teo Marsh"),
    ],
)
def test_shared_or_conflicting_details_match_nobody(who):
    assert CLASS.find(who) == (None, "")


def test_a_new_students_number_is_not_anothers_canvas_id():
    assert CLASS.knows([Student("5003", "Al Other")]) == [None]


def test_a_key_from_before_logins_were_kept_knows_its_students():
    stored = [Student("5101", "Vance, Ora"), Student("#teo.marsh", "Teo MARSH")]
    listed = [
        Student("ovance", "Vance, Ora", canvas_id="5101", login="ovance"),
        Student("07700002", "Teo MARSH", login="teo.marsh"),
    ]
    assert Register(stored).knows(listed) == stored
    ora, teo = map(merged, stored, listed)
    assert (ora.id, ora.number, ora.login) == ("5101", "", "ovance")
    assert Register([ora, teo]).find(Student("07700002")) == (teo, "")
