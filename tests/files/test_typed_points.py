import pytest

from srmquiz.files.points import read_points
from support import line, refusal, run


def solved(*arguments):
    return run("solve", *arguments, "--json").json


@pytest.mark.parametrize(
    "text",
    [
        "(1,4) (5,1)",
        "(1, 4), (5, 1)",
        "[[1,4],[5,1]]",
        "[(1,4), (5,1)]",
        "[1,4] [5,1]",
        "P1(1,4), P2=(5,1)",
        "A(1, 4) and B(5, 1)",
        "x₁ = (1,4); x_2: (5,1)",
        "{A(1,4), B(5,1)}",
        "(1; 4,0)(5;1)",
    ],
)
def test_ways_to_type_points(text):
    assert solved("--points", text, "--labels", "1 2")["start"]["centers"] == [
        ["1", "4"],
        ["5", "1"],
    ]


@pytest.mark.parametrize(
    "text", ["x1=0, x2=2, x3 = 7", "x = 0, 2, 7", "a=0 b=2 c=7", "x = [0,2,7]"]
)
def test_named_numbers(text):
    assert read_points(text) == line(0, 2, 7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x=(1,2), y=(3,4)", "points or axes"),
        ("P2(1,2) P1(3,4)", "in order"),
        ("sqrt(4), 3", "stray"),
    ],
)
def test_names_that_may_change_the_meaning(text, cause):
    assert cause in refusal("solve", "--points", text, "--labels", "1,2")
