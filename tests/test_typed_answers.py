from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from srmquiz.authoring.quantities import compound, count, number, point, verdict
from srmquiz.exact.printing import decimal
from srmquiz.grading.marking import mark_part, mark_question
from srmquiz.quiz.model import Choice, Mistaken, Part, Prompts, Question
from srmquiz.quiz.values import Quantity

LINE = [["0"], ["2"], ["3"], ["10"]]
PLANE = [["0", "0"], ["0", "1"], ["3", "0"], ["3", "1"]]
RULES = Quantity(kind="rules", asks="stopped_by")


def part_of(quantity, value, id="1", **more):
    fields = {"marks": 1, "style": "typed", "answer": "", "choices": (), "mistaken": ()} | more
    return Part(**structs.asdict(quantity), id=id, value=value, prompts=Prompts("", ""), **fields)


def question_of(*parts, **givens):
    blank = dict.fromkeys(("topic", "form", "outcome", "stem", "solution"), "")
    return Question(
        **blank,
        difficulty="easy",
        passes=1,
        givens=givens,
        conventions=(),
        parts=parts,
        hints=(),
        figures=(),
    )


def status(quantity, value, text, points=LINE):
    part = part_of(quantity, value)
    return mark_part(question_of(part, points=points), part, text).status


def of_kind(kind, places=None):
    return Quantity(kind=kind, asks=kind, places=places)


TWO, CENTERS = number("x"), of_kind("centers", 2)
WHETHER = compound(number("total_movement"), verdict("max_met"), verdict("total_met"))
SCALED = compound(count("scaled_stop"), number("scaled_wcss"))
STOPS = compound(count("max_stop"), count("total_stop"))
MEASURES = compound(number("total_movement"), number("squared_movement"))
TABLE = [
    (
        STOPS,
        ["2", "3"],
        "correct",
        ["iteration for the total rule: 3; iteration for the maximum rule: 2"],
    ),
    (STOPS, ["2", "3"], "wrong", ["total rule: iteration 2; max rule: iteration 3"]),
    (MEASURES, ["2", "5"], "correct", ["sq=5; tot=2", "total movement - 2; squared movement - 5"]),
    (MEASURES, ["2", "5"], "wrong", ["sq=2; tot=5"]),
    (MEASURES, ["2", "5"], "review", ["SM=2; TM=5", "SM=5; TM=2"]),
    (
        compound(count("stop_iteration"), point("final_center")),
        ["2", ["8"]],
        "correct",
        ["c1=8; iter=2"],
    ),
    (
        compound(TWO, verdict("is_optimal")),
        ["2", True],
        "correct",
        ["WCSS - 2; yes it is the global optimum"],
    ),
    (point("c"), ["1", "2"], "correct", ["(y=2, x=1)"]),
    (point("c"), ["1", "2"], "wrong", ["(y=1, x=2)"]),
    (
        TWO,
        "13/2",
        "correct",
        [
            "Answer - 6.5",
            "Answer:- 6.5",
            "Ans. 6.5",
            "WCSS - 6.5",
            "6.500...",
            "13/2 or 6.5",
            "6.5 to 2 decimal places",
            "650 percent",
            "8 - 1.5",
        ],
    ),
    (TWO, "13/2", "wrong", ["Answer: -6.5", "Answer:-6.5", "WCSS -6.5"]),
    (TWO, "13/2", "review", ["- 6.5", "6·5", "6.5 or more"]),
    (count("n"), "13", "correct", ["thirteen", "13 times"]),
    (CENTERS, [["4"], ["18"]], "correct", ["Center 1 - 4; Center 2 - 18"]),
    (CENTERS, [["4"], ["18"]], "review", ["4 / 18", "4.00 - 18.00"]),
    (of_kind("observations"), [], "correct", ["none", "no change"]),
    (of_kind("clusters"), [1, 1, 2, 2], "correct", ["Cluster 1: {x1, x2}. Cluster 2: {x3, x4}"]),
    (of_kind("formula"), "L**2 - 1", "correct", ["E[WCSS] = L² - 1", "L^2 - 1", "L L - 1"]),
    (
        TWO,
        "13/2",
        "correct",
        ["6.5 (13/2)", "13/2 (6.5)", "6,5 (650%)", "13/2 (≈ 6.5)", "6.5 (or 13/2)"],
    ),
    (TWO, "13/2", "correct", ["2(3.25)", "2 (3 + 1/4)", "(13)/(2)", "sqrt(169)/2 (6.5)"]),
    (TWO, "13/2", "review", ["3.25 (2)", "6.5 (7)", "6.5 (6.4)", "6.5(13/2)"]),
    (TWO, "4", "wrong", ["2 (2.0)", "3 (6/2)"]),
    (
        WHETHER,
        ["2", True, False],
        "correct",
        [
            "2; “yes”; “no”",
            "2; total rule: no; maximum rule: yes",
            "Total 2.00; maximum rule holds; total rule fails",
        ],
    ),
    (WHETHER, ["2", True, False], "wrong", ["2; total rule: yes; maximum rule: no"]),
    (WHETHER, ["2", True, False], "review", ["2; no rule holds; no"]),
    (SCALED, ["1", "2"], "correct", ["WCSS: 2; iteration: 1", "1 iteration, 2 square miles"]),
    (SCALED, ["1", "2"], "wrong", ["WCSS: 1; iteration: 2"]),
    (compound(count("bad_starts"), number("bad_wcss")), ["3", "20"], "correct", ["3 of 6; 20"]),
    (compound(count("bad_starts"), number("bad_wcss")), ["3", "20"], "review", ["3/6; 20"]),
    (of_kind("clusters"), [1, 2, 2, 2], "correct", ["{x1}, {x2-x4}", "x1 | x2 to x4"]),
    (of_kind("statements"), [], "correct", ["none", "all false"]),
    (
        TWO,
        "13/2",
        "correct",
        [
            "6.5",
            "6.50",
            "13/2",
            "26 / 4",
            "6 1/2",
            "6½",
            "6,5",
            "06.5",
            "x = 6.5",
            "6.5.",
            "13/2 = 6.5",
            r"\frac{13}{2}",
        ],
    ),
    (
        TWO,
        "13/2",
        "correct",
        [
            "$6.5$",
            "+6.5",
            "≈ 6.5",
            "about 6.5",
            "６．５",
            "WCSS: 6.5",
            "6.5 miles",
            " 6.5\u00a0",
            "=13/2",
            "(6.5)",
            '"6.5"',
            "6.505",
            "6.495",
            "Answer: 6.5",
        ],
    ),
    (TWO, "13/2", "wrong", ["6.51", "-6.5", "65", "6.4949", "61/2"]),
    (
        TWO,
        "13/2",
        "review",
        [
            "6.5 or 7",
            "6.5, 7",
            "not 6.5",
            "x < 6.5",
            "less than 6.5",
            "6.5 thousand",
            "13/2 = 7",
            "6 5",
            "x != 6.5",
        ],
    ),
    (TWO, "3", "wrong", ["6 1/2"]),
    (TWO, "1250", "review", ["1,250"]),
    (TWO, "5/4", "review", ["1,250"]),
    (TWO, "2501/2", "correct", ["1,250.5", "1.250,5"]),
    (TWO, "-3/2", "correct", ["−3/2", "–1.5", "－1.5", "'-1.5", "-1 1/2"]),
    (TWO, "1/8", "correct", ["0.13", "0.12", ".125", "0,125"]),
    (
        TWO,
        "sqrt(5)/2 + 1",
        "correct",
        ["2.12", "2.118", "1+√5/2", "(2+sqrt(5))/2", "√5/2 + 1 ≈ 2.12"],
    ),
    (TWO, "sqrt(5)/2 + 1", "wrong", ["2.11", "2.1"]),
    (TWO, "21027/10000", "correct", ["2.1"]),
    (number("p", 3), "1/20", "correct", ["0.05", "5%", "5e-2", "5 %"]),
    (
        count("n"),
        "3",
        "correct",
        ["3", "3.0", "three", "t = 3", "after iteration 3", "3rd", "3 runs"],
    ),
    (count("n"), "3", "wrong", ["3.2", "2.9999"]),
    (
        of_kind("formula"),
        "1/(2*L**2 + 2)",
        "correct",
        ["0.5/(L^2+1)", "1/(2*l**2 + 2)", "p = 1/(2(L²+1))", r"\frac{1}{2L^{2}+2}"],
    ),
    (of_kind("formula"), "1/(2*L**2 + 2)", "wrong", ["1/(L^2+1)", "1/20", "1/(1+L+sqrt(L^2+1))"]),
    (
        of_kind("formula"),
        "1/(2*L**2 + 2)",
        "review",
        ["1/2L^2+2", "1/(L-L)", "((L+1)^30)^30", "1/(2x^2+2)"],
    ),
    (
        point("c"),
        ["1", "13/2"],
        "correct",
        [
            "(1, 6.5)",
            "1, 13/2",
            "(1; 6,5)",
            "[1 6.5]",
            "c = (1,6.5)",
            "x=1, y=6.5",
            "(1, 13/2) = (1.00, 6.50)",
        ],
    ),
    (point("c"), ["1", "13/2"], "wrong", ["(6.5, 1)"]),
    (point("c"), ["1", "13/2"], "review", ["(1,6,5)", "(1, 6.5, 0)", "1"]),
    (
        CENTERS,
        [["1"], ["100"]],
        "correct",
        ["1,100", "1 and 100", "100; 1", "c1 = 1, c2 = 100", "c2=100; c1=1", "{1, 100}"],
    ),
    (CENTERS, [["1"], ["13/2"]], "wrong", ["6.5", "1, 6.5, 10", "c1 = 6.5, c2 = 1", "1, 1"]),
    (
        CENTERS,
        [["0", "1/2"], ["3", "1/2"]],
        "correct",
        ["(0, 0.5); (3, 0.5)", "(3,.5),(0,.5)", "[(0,1/2), (3,1/2)]", "(0;0,5) (3;0,5)"],
    ),
    (CENTERS, [["0", "1/2"], ["3", "1/2"]], "wrong", ["(0.5, 0); (0.5, 3)"]),
    (
        of_kind("clusters"),
        [1, 1, 2, 2],
        "correct",
        [
            "{10,3},{2,0}",
            "0 2 | 3 10",
            "{x1,x2},{x3,x4}",
            "1,1,2,2",
            "2 2 1 1",
            "{1,2} and {3,4}",
            "Cluster 1: x₁, x₂; Cluster 2: x_3, x_4",
            "{{0,2},{3,10}}",
            "(x1 x2) (x3 x4)",
        ],
    ),
    (
        of_kind("clusters"),
        [1, 1, 2, 2],
        "wrong",
        ["{0},{2,3,10}", "{x1,x3},{x2,x4}", "{0,2},{3},{10}"],
    ),
    (
        of_kind("clusters"),
        [1, 1, 2, 2],
        "review",
        ["{0,2},{3}", "{0,2,3},{3,10}", "{x1,x2},{x3,x5}"],
    ),
    (
        of_kind("observations"),
        [4],
        "correct",
        ["x4", "X4 only", "10", "4", "observation 4", "{x4}"],
    ),
    (of_kind("observations"), [4], "wrong", ["none", "x3, x4"]),
    (of_kind("observations"), [3], "review", ["not x3"]),
    (
        RULES,
        ["movement", "cap"],
        "correct",
        [
            "tolerance and iteration limit",
            "Cap; movement",
            "the movement rule and the cap",
            "max iterations + tol",
        ],
    ),
    (
        RULES,
        ["movement", "cap"],
        "wrong",
        ["assignments, movement, cap", "all three", "cap", "none"],
    ),
    (RULES, ["movement", "cap"], "review", ["movement or cap", "movement, not cap"]),
    (
        of_kind("statements"),
        ["I", "III"],
        "correct",
        ["I and III", "iii, i", "1, 3", "I & III only"],
    ),
    (of_kind("statements"), ["I", "III"], "wrong", ["I", "II", "all", "none"]),
    (
        compound(count("stop_iteration"), RULES),
        ["3", ["movement", "cap"]],
        "correct",
        ["3; movement, cap", "3, movement and cap", "t=3 cap tolerance", "3; cap; movement"],
    ),
    (
        compound(TWO, verdict("would_change")),
        ["53/2", False],
        "correct",
        ["26.5; no", "26,5, No", "53/2, stable"],
    ),
    (
        compound(TWO, verdict("would_change")),
        ["53/2", False],
        "wrong",
        ["26.5; yes", "26.5; not stable", "26; no"],
    ),
    (
        compound(count("max_stop"), count("total_stop")),
        ["2", "3"],
        "correct",
        ["2; 3", "2,3", "max: 2, total: 3"],
    ),
    (
        compound(count("max_stop"), count("total_stop")),
        ["2", "3"],
        "review",
        ["max: 2, max: 3", "2"],
    ),
    (
        TWO,
        "3/2",
        "review",
        ["7^7^7^7", "1e999999999", "len('ab')", "1/0", "(" * 200, "9" * 400, "__import__('os')"],
    ),
]


@pytest.mark.parametrize(
    ("quantity", "key", "text", "wanted"),
    [
        pytest.param(q, key, text, wanted, id=f"{q.kind}-{text[:30]}")
        for q, key, wanted, texts in TABLE
        for text in texts
    ],
)
def test_spellings(quantity, key, text, wanted):
    assert status(quantity, key, text) == wanted


def test_clusters_in_the_plane_by_their_coordinates():
    assert (
        status(of_kind("clusters"), [1, 1, 2, 2], "{(0,0), (0, 1)}, {(3,1),(3,0)}", PLANE)
        == "correct"
    )


@pytest.mark.parametrize(
    "text", ["2-Mar", "Mar-02", "2026-03-02", "3/2/2026", "02.03.2026", "2026-03-02 00:00:00"]
)
def test_a_date_is_blamed_on_the_spreadsheet(text):
    part = part_of(TWO, "3/2")
    mark = mark_part(question_of(part), part, text)
    assert mark.status == "review"
    assert "spreadsheet" in mark.cause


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
    assert mark_part(question_of(part), part, text).status == wanted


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
    pair = Quantity(kind="point", asks="c", places=places)
    assert status(pair, ["1", str(key)], f"(1; {typed})") == wanted


def test_several_mistakes_with_one_result_are_all_named():
    part = part_of(TWO, "2", mistaken=(Mistaken("a", "5/3", "One."), Mistaken("b", "5/3", "Two.")))
    mark = mark_part(question_of(part), part, "1.67")
    assert mark.mistakes == ("a", "b")
    assert mark.diagnosis.startswith("More than one mistake")


def trace(*answers):
    """Iteration 1 of 0, 2, 3, 10 from the centers 0 and 3, with a tolerance of 2.2 on the total."""
    last = compound(verdict("tolerance_met"), Quantity(kind="observations", asks="switching"))
    thirds = (Mistaken("m", [["1/3"], ["16/3"]], "Thirds."),)
    parts = (
        part_of(Quantity(kind="clusters", asks="labels"), [1, 2, 2, 2], "1a", iteration=1),
        part_of(CENTERS, [["0"], ["5"]], "1b", iteration=1, follows=("1a",), mistaken=thirds),
        part_of(number("total_movement"), "2", "1c", iteration=1, follows=("1a", "1b")),
        part_of(number("wcss"), "38", "1d", iteration=1, follows=("1a", "1b")),
        part_of(last, [True, [2]], "1e", iteration=1, follows=("1a", "1b", "1c")),
    )
    question = question_of(*parts, points=LINE, centers=[["0"], ["3"]], tol="11/5", measure="total")
    marks = mark_question(
        question, {part.id: text for part, text in zip(parts, answers, strict=False)}
    )
    return [mark.status for mark in marks][: len(answers)]


def test_one_slip_costs_once():
    assert trace("{0,2},{3,10}", "6.5; 1", "4.5", "26.5", "no; x3") == [
        "wrong",
        *["follow_through"] * 4,
    ]


def test_centers_left_blank_are_taken_from_the_students_clusters():
    assert trace("{0,2},{3,10}", "", "4.5", "26.5") == ["wrong", "blank", *["follow_through"] * 2]


def test_a_bare_number_that_is_both_a_value_and_a_position_is_for_review():
    assert status(of_kind("observations"), [2], "2", [["2"], ["5"], ["9"]]) == "review"


def test_the_wrong_center_by_name_is_not_taken_for_the_right_one():
    part = part_of(point("final_center"), ["5"])
    marks = [mark_part(question_of(part, cluster=2), part, text) for text in ("c1 = 5", "c2 = 5")]
    assert [mark.status for mark in marks] == ["review", "correct"]


def test_a_second_slip_costs_again():
    assert trace("{0,2},{3,10}", "1; 7", "5", "99") == ["wrong", "wrong", "follow_through", "wrong"]


@pytest.mark.parametrize("movement", ["2.66", "2.67"])
def test_a_mistake_is_carried_both_as_typed_and_exactly(movement):
    assert trace("{0},{2,3,10}", "0.33; 5.33", movement) == ["correct", "wrong", "follow_through"]


def test_trivial_work_earns_nothing():
    assert trace("{0},{2,3,10}", "0; 3", "0") == ["correct", "wrong", "wrong"]


def test_the_key_is_right_whatever_came_before():
    assert trace("{0,2},{3,10}", "0; 5", "2") == ["wrong", "correct", "correct"]


def test_right_centers_under_the_wrong_numbers_are_told_so():
    part = part_of(CENTERS, [["1"], ["13/2"]])
    mark = mark_part(question_of(part), part, "c1 = 6.5, c2 = 1")
    assert (mark.status, "wrong numbers" in mark.diagnosis) == ("wrong", True)


def test_calling_a_statement_true_does_not_answer_which_is_false():
    part = part_of(of_kind("statements"), ["II"])
    question = question_of(part, sought=False)
    marks = [mark_part(question, part, text) for text in ("II is false", "II is true")]
    assert [mark.status for mark in marks] == ["correct", "review"]


def test_a_part_that_may_follow_from_a_review_is_not_yet_wrong():
    first = part_of(of_kind("clusters"), [1, 1, 2, 2], "1a")
    second = part_of(TWO, "1", "1b", follows=("1a",))
    question = question_of(first, second, points=LINE)
    for given_b, wanted in (("7", "review"), ("1", "correct")):
        marks = mark_question(question, {"1a": "x1 vs the rest", "1b": given_b})
        assert [mark.status for mark in marks] == ["review", wanted]
