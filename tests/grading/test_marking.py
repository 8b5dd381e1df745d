from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from parts import (
    CENTERS,
    LINE,
    TWO,
    compound,
    count,
    number,
    of_kind,
    part_of,
    point,
    question_of,
    status,
    verdict,
)
from srmquiz.answers.kinds import AnswerSpec
from srmquiz.exact.printing import decimal
from srmquiz.quiz.model import Choice, WrongAnswer
from support import MARKER


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        *(
            (text, "correct")
            for text in (
                "b",
                "(B)",
                "B.",
                "B) 6.5",
                "6.50",
                "13/2",
                "option b",
                "Ｂ",
                "B: 6.50",
                "[b]",
            )
        ),
        *((text, "wrong") for text in ("a", "(C) 7.00", "7")),
        *(
            (text, "review")
            for text in ("A or B", "BD", "A;B", "B) 7.00", "F", "6.6", "B?", "not B")
        ),
        ("  ", "blank"),
    ],
)
def test_choices(text, wanted):
    values = zip("ABCDE", ("1", "13/2", "7", "8", "9"), strict=True)
    choices = [
        Choice(x, f"${decimal(Fraction(v), 2)}$", v, None if x == "B" else "slip")
        for x, v in values
    ]
    part = part_of(TWO, "13/2", style="choice", choices=tuple(choices))
    assert MARKER.part(question_of(part), part, text).status == wanted


@given(
    st.fractions(-500, 500, max_denominator=60),
    st.integers(1, 4),
    st.fractions(0, 3, max_denominator=500),
    st.sampled_from([-1, 1]),
)
def test_no_near_miss_earns_marks(key, places, half_units, side):
    typed = key + side * half_units / (2 * 10**places)
    wanted = "correct" if half_units <= 1 else "wrong"
    assert status(number("x", places), str(key), str(typed)) == wanted
    pair = AnswerSpec(kind="point", asks="c", places=places)
    assert status(pair, ["1", str(key)], f"(1; {typed})") == wanted


def test_several_mistakes_with_one_result_are_all_named():
    part = part_of(
        TWO, "2", mistaken=(WrongAnswer("a", "5/3", "One."), WrongAnswer("b", "5/3", "Two."))
    )
    mark = MARKER.part(question_of(part), part, "1.67")
    assert mark.mistakes == ("a", "b")
    assert mark.diagnosis.startswith("More than one mistake")


def trace(*answers):
    """Iteration 1 of 0, 2, 3, 10 from the centers 0 and 3, with a tolerance of 2.2 on the total."""
    last = compound(verdict("tolerance_met"), AnswerSpec(kind="observations", asks="switching"))
    thirds = (WrongAnswer("m", [["1/3"], ["16/3"]], "Thirds."),)
    parts = (
        part_of(AnswerSpec(kind="clusters", asks="labels"), [1, 2, 2, 2], "1a", iteration=1),
        part_of(CENTERS, [["0"], ["5"]], "1b", iteration=1, follows=("1a",), mistaken=thirds),
        part_of(number("total_movement"), "2", "1c", iteration=1, follows=("1a", "1b")),
        part_of(number("wcss"), "38", "1d", iteration=1, follows=("1a", "1b")),
        part_of(last, [True, [2]], "1e", iteration=1, follows=("1a", "1b", "1c")),
    )
    question = question_of(*parts, points=LINE, centers=[["0"], ["3"]], tol="11/5", measure="total")
    marks = MARKER.question(
        question, {part.id: text for part, text in zip(parts, answers, strict=False)}
    )
    return [mark.status for mark in marks][: len(answers)]


def test_one_slip_costs_once():
    assert trace("{x1,x2},{x3,x4}", "6.5; 1", "4.5", "26.5", "no; x3") == [
        "wrong",
        *["follow_through"] * 4,
    ]


def test_centers_left_blank_are_taken_from_the_students_clusters():
    assert trace("{x1,x2},{x3,x4}", "", "4.5", "26.5") == [
        "wrong",
        "blank",
        *["follow_through"] * 2,
    ]


def test_a_bare_number_that_is_both_a_value_and_a_position_is_for_review():
    assert status(of_kind("observations"), [2], "2", [["2"], ["5"], ["9"]]) == "review"


def test_the_wrong_center_by_name_is_not_taken_for_the_right_one():
    part = part_of(point("final_center"), ["5"])
    marks = [MARKER.part(question_of(part, cluster=2), part, text) for text in ("c1 = 5", "c2 = 5")]
    assert [mark.status for mark in marks] == ["review", "correct"]


def test_a_second_slip_costs_again():
    assert trace("{x1,x2},{x3,x4}", "1; 7", "5", "99") == [
        "wrong",
        "wrong",
        "follow_through",
        "wrong",
    ]


@pytest.mark.parametrize("movement", ["2.66", "2.67"])
def test_a_mistake_is_carried_both_as_typed_and_exactly(movement):
    assert trace("{x1},{x2,x3,x4}", "0.33; 5.33", movement) == [
        "correct",
        "wrong",
        "follow_through",
    ]


def test_trivial_work_earns_nothing():
    assert trace("{x1},{x2,x3,x4}", "0; 3", "0") == ["correct", "wrong", "wrong"]


def test_the_key_is_right_whatever_came_before():
    assert trace("{x1,x2},{x3,x4}", "0; 5", "2") == ["wrong", "correct", "correct"]


def test_right_centers_under_the_wrong_numbers_are_told_so():
    part = part_of(CENTERS, [["1"], ["13/2"]])
    mark = MARKER.part(question_of(part), part, "c1 = 6.5, c2 = 1")
    assert (mark.status, "wrong numbers" in mark.diagnosis) == ("wrong", True)


def test_calling_a_statement_true_does_not_answer_which_is_false():
    part = part_of(of_kind("statements"), ["II"])
    question = question_of(part, sought=False)
    marks = [MARKER.part(question, part, text) for text in ("II is false", "II is true")]
    assert [mark.status for mark in marks] == ["correct", "review"]


def test_a_part_that_may_follow_from_a_review_is_not_yet_wrong():
    first = part_of(of_kind("clusters"), [1, 1, 2, 2], "1a")
    second = part_of(TWO, "1", "1b", follows=("1a",))
    question = question_of(first, second, points=LINE)
    for given_b, wanted in (("7", "review"), ("1", "correct")):
        marks = MARKER.question(question, {"1a": "x1 vs the rest", "1b": given_b})
        assert [mark.status for mark in marks] == ["review", wanted]


@pytest.mark.parametrize(
    ("quantity", "key", "text", "said"),
    [
        (TWO, "26/3", "8.7", "right to one decimal place, but two decimal places were asked for"),
        (TWO, "26/3", "9", "right to the nearest whole number"),
        (TWO, "26/3", "8.66", "rounding along the way"),
        (CENTERS, [["1"], ["26/3"]], "8.7; 1", "right to one decimal place"),
        (compound(TWO, verdict("would_change")), ["26/3", True], "8.68; yes", "along the way"),
    ],
)
def test_a_fault_of_rounding_is_named(quantity, key, text, said):
    part = part_of(quantity, key)
    mark = MARKER.part(question_of(part), part, text)
    assert mark.status == "wrong"
    assert said in mark.diagnosis


@pytest.mark.parametrize("text", ["8.7; no", "8.5; yes"])
def test_rounding_is_not_blamed_where_more_is_wrong(text):
    part = part_of(compound(TWO, verdict("would_change")), ["26/3", True])
    mark = MARKER.part(question_of(part), part, text)
    assert (mark.status, mark.diagnosis) == ("wrong", "")


def test_a_label_is_understood_as_the_paper_words_it():
    alone = part_of(number("total_movement"), "2", prompt="Find the **overall drift** in step 2.")
    assert MARKER.part(question_of(alone), alone, "overall drift = 2").status == "correct"
    fields = [
        structs.replace(count(asks), label=label)
        for asks, label in (("max_stop", "the strict halt"), ("total_stop", "the lenient halt"))
    ]
    both = part_of(compound(*fields), ["2", "3"])
    assert MARKER.part(question_of(both), both, "lenient: 3; strict: 2").status == "correct"
