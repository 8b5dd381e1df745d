import pytest

from parts import (
    CENTERS,
    PLANE,
    RULES,
    STOP_AND_RULES,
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
from support import MARKER

WHETHER = compound(number("total_movement"), verdict("max_met"), verdict("total_met"))
SCALED = compound(count("scaled_stop"), number("scaled_wcss"))
STOPS = compound(count("max_stop"), count("total_stop"))
MEASURES = compound(number("total_movement"), number("squared_movement"))
CENTER_AND_CHANGE = compound(point("final_center"), verdict("would_change"))
MOVED = [["20/3", "20/3"], False]
MISS = number("miss", 3)
TABLE = [
    # A label that may reverse the meaning is understood, or else is for review.
    (
        CENTER_AND_CHANGE,
        MOVED,
        "correct",
        ["(6.67, 6.67); stable: yes", "(6.67, 6.67); change: no"],
    ),
    (
        CENTER_AND_CHANGE,
        MOVED,
        "wrong",
        ["(6.67, 6.67); stable: no", "(6.67, 6.67); yes, x3 would"],
    ),
    (
        CENTER_AND_CHANGE,
        MOVED,
        "review",
        [
            f"(6.67, 6.67); {words}"
            for words in ("fixed: no", "no stable", "yes, stable", "not sure")
        ],
    ),
    (MISS, "153/500", "correct", ["P(miss) = 0.306", "p = 30.6%", "3.06 x 10^-1", ",306"]),
    (MISS, "153/500", "wrong", ["P(miss) = 0.694", "69.4%"]),
    (
        MISS,
        "153/500",
        "review",
        ["P(optimal) = 0.306", "P(optimal) = 0.694", "P(not miss) = 0.306"],
    ),
    (MISS, "153/500", "review", ["30.6", "P(~miss) = 0.306"]),
    (number("target_length"), "7", "review", ["L^2 = 7", "L² = 49"]),
    (number("total_movement"), "2", "review", ["maximum movement = 2", "squared: 2"]),
    # Forms that are not plain are never wrong.
    (TWO, "16/25", "correct", [",64"]),
    (TWO, "2", "wrong", [",2"]),
    (TWO, "41/12", "correct", ["3.42 [41/12]"]),
    (TWO, "41/12", "review", ["3.41(6)", "3-5/12"]),
    (TWO, "11/3", "review", ["3(2/3)", "3.66..."]),
    (TWO, "13/2", "review", ["6500", "#DIV/0!", "#NAME?"]),
    (CENTERS, [["35/4"], ["49/4"]], "review", ["8.75/12.25", "1. 8.75 2. 12.25"]),
    (STOP_AND_RULES, ["3", ["movement"]], "review", ["3; tolerance limit"]),
    (STOP_AND_RULES, ["3", ["movement", "cap"]], "review", ["3; tolerance limit"]),
    (of_kind("formula"), "L**2/3 + 8/3", "review", ["0.333L^2 + 2.667"]),
    (of_kind("formula"), "1/(L**2 + 1)", "review", ["1/L^2+1"]),
    (compound(count("bad_starts"), number("bad_wcss")), ["3", "20"], "review", ["20; 3"]),
    # Ordinary right answers need no review.
    (TWO, "13/2", "correct", ["[1] 6.500000", "6.5, I think", "WCSS is 6.5 after iteration 1"]),
    (number("wcss_fall"), "801/20", "correct", ["falls by 40.05", "ΔWCSS = 40.05"]),
    (WHETHER, ["187/100", True, True], "correct", ["1.87; both hold", "1.87, both yes"]),
    (WHETHER, ["187/100", False, False], "correct", ["1.87; neither holds", "1.87; neither"]),
    (of_kind("statements"), ["II", "III"], "correct", ["I false, II true, III true"]),
    (of_kind("statements"), ["II", "III"], "correct", ["true: II, III; false: I"]),
    (of_kind("statements"), ["II", "III"], "review", ["I is false", "II, III true, I"]),
    (of_kind("statements"), ["I"], "correct", ["I only; II and III are false", "I - true"]),
    (of_kind("statements"), ["I", "II", "III"], "review", ["I-III", "I to III"]),
    (of_kind("observations"), [2, 4], "correct", ["x2 and x4 move to cluster 2"]),
    (of_kind("observations"), [2, 4], "review", ["x2 and x4 stay", "all but x2 and x4"]),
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
    (point("final_center"), ["1", "2"], "review", ["(y=2, x=1)", "(y=1, x=2)"]),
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
    (TWO, "13/2", "wrong", ["Answer: -6.5", "WCSS -6.5"]),
    (TWO, "13/2", "review", ["- 6.5", "6·5", "6.5 or more", "Answer:-6.5"]),
    (count("fewest_restarts"), "13", "correct", ["thirteen", "13 times"]),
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
    (TWO, "13/2", "correct", ["2(3.25)", "(13)/(2)", "sqrt(169)/2 (6.5)"]),
    (TWO, "13/2", "review", ["3.25 (2)", "6.5 (7)", "6.5 (6.4)", "6.5(13/2)"]),
    (TWO, "4", "review", ["2 (2.0)", "3 (6/2)"]),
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
        count("stop_iteration"),
        "3",
        "correct",
        ["3", "3.0", "three", "t = 3", "after iteration 3", "3rd", "3 iterations"],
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
        point("final_center"),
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
    (point("final_center"), ["1", "13/2"], "wrong", ["(6.5, 1)"]),
    (point("final_center"), ["1", "13/2"], "review", ["(1,6,5)", "(1, 6.5, 0)", "1"]),
    (
        CENTERS,
        [["1"], ["100"]],
        "correct",
        ["1,100", "1 and 100", "100; 1", "c1 = 1, c2 = 100", "c2=100; c1=1", "{1, 100}"],
    ),
    (CENTERS, [["1"], ["13/2"]], "wrong", ["c1 = 6.5, c2 = 1", "1, 1"]),
    (CENTERS, [["1"], ["13/2"]], "review", ["6.5", "1, 6.5, 10"]),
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
        ["{x1},{x2,x3,x4}", "{x1,x3},{x2,x4}", "{x1,x2},{x3},{x4}"],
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
        ["3; movement, cap", "3, movement and cap", "t=3 cap movement", "3; cap; movement"],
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
    mark = MARKER.part(question_of(part), part, text)
    assert mark.status == "review"
    assert "spreadsheet" in mark.cause
