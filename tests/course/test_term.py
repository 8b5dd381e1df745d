"""`srmquiz course`, on results files written for each case."""

from fractions import Fraction
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from small_class import graded, hand_in
from srmquiz.course.inputs.evidence import Evidence
from srmquiz.course.outputs.results_file import PartRecord, Record, StudentRecord, encode_record
from srmquiz.course.term.trends import Showing, trend_of
from srmquiz.quiz.model import Student
from support import pages_of, read_rows, refusal, run, snapshot

ANN = Student("00731", "Ann Lee", "ann@x.edu")


def sat(who, answers="++", status="final", on_roster=False, **more):
    """An answer is right (+), wrong (-), blank ( ), the mistake (m), or no chance of it (o)."""
    parts = tuple(
        PartRecord(
            str(number),
            "A",
            "wcss",
            given=sign.strip(),
            status="correct" if sign in "+o" else "wrong",
            marks="1" if sign in "+o" else "0",
            out_of="1",
            mistakes=("max", "rare") if sign == "m" else (),
            cause="",
            ambiguous=sign == "m",
            could_show=() if sign == "o" else ("max",),
        )
        for number, sign in enumerate(answers, 1)
    )
    score = str(sum(int(part.marks) for part in parts)) if parts else None
    who = Student(who) if isinstance(who, str) else who
    return StudentRecord(
        who, on_roster, "A", status, score, str(len(parts) or 2), parts, "", **more
    )


def folders(*quizzes, code="Q{}"):
    for number, students in enumerate(quizzes, 1):
        words = {"max": "takes the largest for the total"}
        record = Record(1, code.format(number), str(number), 1, "T", words, students, Evidence())
        Path(f"r{number}").mkdir(exist_ok=True)
        Path(f"r{number}/results.json").write_bytes(encode_record(record))
        yield f"r{number}"


def course(*quizzes):
    return run("course", *folders(*quizzes), "--json").json


def quizzes_sat(term):
    return sorted(
        (each["id"], sum(score is not None for score in each["scores"].values()))
        for each in term["students"]
    )


@pytest.mark.parametrize(
    "elsewhere",
    [
        [Student("731"), Student("ANN@x.edu")],
        [Student("Lee, Ann", "Lee, Ann"), Student("ann@x.edu", "A. Lee", "ann@x.edu")],
        [Student("Ann Lee"), Student("00731_quiz2")],
        [Student("00731", "Ann Lee", "new@x.edu"), Student("new@x.edu")],
    ],
)
def test_any_identifier_joins_a_student_in_any_order(elsewhere):
    for order in permutations([ANN, *elsewhere]):
        term = course(*([sat(who)] for who in order))
        assert [count for _, count in quizzes_sat(term)] == [3]
        assert term["students"][0]["id"] == ANN.id


@pytest.mark.parametrize(
    "other",
    [
        Student("555", "Ann Lee"),
        Student("555", "Ann Lee", "ann@x.edu"),
        Student("lee@x.edu", "Ann Lee", "lee@x.edu"),
        Student("00731", "Bo Park"),
    ],
)
def test_two_students_are_not_merged_and_both_are_reported(other):
    term = course([sat(ANN)], [sat(other)])
    assert quizzes_sat(term) == sorted([(ANN.id, 1), (other.id, 1)])
    assert ["may be someone else" in each["message"] for each in term["problems"]] == [True] * 2


def test_a_name_that_two_students_have_joins_neither():
    term = course([sat(ANN)], [sat("Ann Lee")], [sat(Student("555", "Ann Lee"))])
    assert quizzes_sat(term) == [("00731", 1), ("555", 1), ("Ann Lee", 1)]


def test_leading_zeros_that_tell_two_students_apart_are_kept():
    both = [sat("07", "++"), sat("7", "--")]
    scores = [each["scores"] for each in course(both, both[::-1])["students"]]
    assert scores == [{"Q1": 2, "Q2": 2}, {"Q1": 0, "Q2": 0}]


def test_work_under_an_identifier_that_the_roster_lacked_replaces_the_absence():
    first = [sat("00731", "", "absent", on_roster=True), sat("ann@x.edu")]
    assert quizzes_sat(course(first, [sat(ANN)])) == [("00731", 2)]


def test_held_pages_are_nobodys():
    page = [sat("scan.pdf, page 1", status="provisional", held=True)]
    term = course(page, page)
    assert (term["students"], [each["kind"] for each in term["problems"]]) == ([], ["held"] * 2)


def test_only_a_final_zero_is_a_zero():
    kinds = [("--", "final"), ("", "absent"), ("", "excused"), ("+-", "provisional"), ("++",)]
    quizzes = [*([sat(ANN, *kind)] for kind in kinds), [], [sat(ANN, "", "absent")]]
    (ann,) = run("course", *folders(*quizzes), "--json", "--out", "term").json["students"]
    assert list(ann["scores"].values()) == [0, None, None, 1, 2, None, None]
    assert (ann["trend"], ann["struggling"]) == ("too-few", ["absences"])
    assert read_rows(Path("term/gradebook.csv"))[1][3:] == [
        *("0", "absent", "excused", "provisional (1)", "2", "unlisted", "absent"),
        *("2", "4", "50.0", "2", "too-few"),
    ]


def out_of_ten(*scores):
    return [Showing(quiz, Fraction(score, 10), 10) for quiz, score in enumerate(scores, 1)]


@pytest.mark.parametrize(
    ("scores", "trend"),
    [
        ((3, 6, 9), "rising"),
        ((10, 8, 5), "falling"),
        ((5, 6, 7), "unclear"),
        ((10, 10, 10), "unclear"),
        ((0, 10), "too-few"),
    ],
)
def test_a_trend_needs_evidence(scores, trend):
    assert trend_of(out_of_ten(*scores)) == trend


def test_a_hard_quiz_makes_nobody_fall_and_nobody_rise():
    usual = {each.quiz: each.share for each in out_of_ten(9, 6, 2)}
    assert (
        trend_of(out_of_ten(10, 7, 3), usual) == trend_of(out_of_ten(6, 6, 6), usual) == "unclear"
    )


def test_luck_seldom_makes_a_trend():
    random = Random(1)
    terms = [[sum(random.random() < 0.7 for _ in range(10)) for _ in "123"] for _ in range(2000)]
    assert sum(trend_of(out_of_ten(*each)) != "unclear" for each in terms) < 0.05 * len(terms)


@pytest.mark.parametrize(
    ("answers", "fates"),
    [
        (["mm", "m+", "oo"], {"max": "kept"}),
        (["mm", "mm", "++"], {"max": "dropped"}),
        (["mm", "oo", "  "], {"max": "untested"}),
        (["m+", "oo", "m+"], {"max": "untested"}),
        (["m+", "++", "++"], {}),
    ],
)
def test_a_mistake_is_judged_on_later_chances_to_make_it(answers, fates):
    (ann,) = course(*([sat(ANN, each)] for each in answers))["students"]
    assert ann["mistakes"] == fates


def test_marks_on_a_doubted_version_show_no_mistake():
    term = course([sat(ANN, "mmm", "provisional", doubted_version=True)])
    assert (term["mistakes"], term["topics"]) == ([], [])


def test_two_quizzes_with_one_code_keep_their_own_scores():
    names = folders([sat(ANN, "+-")], [sat(ANN)], code="Q")
    assert run("course", *names, "--json").json["students"][0]["scores"] == {"Q": 1, "Q-2": 2}


def test_what_is_not_a_term_is_refused():
    (one,) = folders([sat(ANN)])
    Path("empty").mkdir()
    assert "both hold quiz Q1" in refusal("course", one, f"{one}/results.json")
    assert "empty holds no results.json" in refusal("course", one, "empty")
    assert "There is no r9" in refusal("course", "r9")
    assert "Too many results folders" in refusal("course", *[one] * 101)
    Path("answer_keys").mkdir()
    assert "for students" in refusal("course", one, "--out", "quizzes/term")
    assert not Path("quizzes").exists()


def test_files_keep_users_text_as_text_and_lose_nothing():
    name = "=1+1 | *$x$* #box <b>"
    (one,) = folders([sat(Student("1", name), "mmm")])
    run("course", one, "--out", "term")
    assert read_rows(Path("term/gradebook.csv"))[1][1] == f"'{name}"
    report = " ".join(" ".join(pages_of(Path("term/course.pdf"))).split())
    assert name in report
    assert "Takes the largest for the total" in report
    Path("term/gradebook.csv").write_text("edited")
    run("course", one, "--out", "term")
    assert Path("term/replaced/gradebook.csv").read_text() == "edited"


def test_a_results_folder_can_take_the_terms_files():
    hand_in()
    graded("--out", "out")
    before = {path: data for path, data in snapshot(Path("out")).items() if path.name[0] != "."}
    outcome = run("course", "out", "--out", "out")
    assert "Quiz 1 has 1 provisional score," in outcome.err
    assert before.items() < snapshot(Path("out")).items()


@pytest.mark.parametrize(
    ("kept", "dropped", "verdict"),
    [(3, 6, "persists"), (3, 7, "fades"), (2, 3, "fades"), (4, 0, "too-few")],
)
def test_a_mistake_persists_in_a_class_only_on_enough_students(kept, dropped, verdict):
    later = [sat(str(n), each) for n, each in enumerate(["mm"] * kept + ["++"] * dropped, 1)]
    (mistake,) = course([sat(each.student, "mm") for each in later], later)["mistakes"]
    assert (mistake["kept"], mistake["verdict"]) == (kept, verdict)


def test_a_student_who_has_recovered_is_not_struggling():
    (ann,) = course(*([sat(ANN, each * 3)] for each in ("---", "+--", "+++")))["students"]
    assert (ann["total"], ann["out_of"], ann["trend"], ann["struggling"]) == (12, 27, "rising", [])
