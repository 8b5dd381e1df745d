"""`solve` on an instructor's own data."""

import re
from pathlib import Path
from random import Random

import pytest

from support import run, write_rows

ARRESTS = [
    ("State", "Murder", "Assault", "UrbanPop", "Rape"),
    ("Alabama", 13.2, 236, 58, 21.2),
    ("Alaska", 10, 263, 48, 44.5),
    ("Arizona", 8.1, 294, 80, 31),
    ("Arkansas", 8.8, 190, 50, 19.5),
    ("California", 9, 276, 91, 40.6),
    ("Colorado", 7.9, 204, 78, 38.7),
]


def worked(*arguments):
    run("solve", *arguments, "--out", "run.md")
    return Path("run.md").read_text(encoding="utf-8")


def on_rows(rows, *arguments):
    write_rows(Path("data.csv"), rows)
    return worked("--data", "data.csv", *arguments)


def test_real_data_get_decimals_and_keep_their_names():
    text = on_rows(ARRESTS, "--labels", "1,2,1,2,1,2")
    assert "frac" not in text
    assert "| Center | Murder | Assault | UrbanPop | Rape | Size | Movement |" in text
    assert "| $x_1$ Alabama | $1507.57$ | $477.80$ | 2 (was 1) |" in text
    assert "3 observations: Alaska, Arizona, California." in text
    exact = run("solve", "--data", "data.csv", "--labels", "1,2,1,2,1,2", "--json").json
    assert exact["start"]["centers"][0][1] == "806/3"


def test_textbook_data_keep_their_fractions():
    text = worked("--points", "0, 2, 3, 10", "--centers", "1.2, 3")
    assert "$c_1 = 1.2$" in text
    assert r"\frac{0 + 2 + 3}{3} = \frac{5}{3} \approx 1.67" in text


@pytest.mark.parametrize(("points", "mean"), [("0, 2, 3, 10", "5/3"), ("0, 2, 3, 100", "1.67")])
def test_the_stepper_writes_centers_as_the_working_does(points, mean):
    run("solve", "--points", points, "--centers", "1.2, 3", "--out", "run.html")
    page = Path("run.html").read_text(encoding="utf-8")
    assert "Center 1 is at 1.2." in page
    assert f"Center 1 is at {mean}, with 3" in page


def test_a_near_tie_is_told_apart():
    text = worked("--points", "0, 100, 200", "--centers", "1/3000, 200")
    assert "| $x_2$ | $99.9997$ | $100$ | 1 |" in text


@pytest.mark.parametrize(("tol", "side"), [("33.333", "above"), ("33.3334", "below")])
def test_a_measure_is_told_from_its_tolerance(tol, side):
    text = worked("--points", "0, 1, 99", "--centers", "0", "--tol", tol)
    shown = re.search(rf"movement is \$([\d.]+)\$, which is {side}", text)[1]
    assert float(shown) > float(tol) if side == "above" else float(shown) < float(tol)


def test_a_long_run_says_what_it_leaves_out():
    rng = Random(1)
    claims = [(int(rng.lognormvariate(9, 1)),) for _ in range(300)]
    start = ("--centers", "1, 200, 400, 600, 800, 1000, 1200")
    text = on_rows([("Claim",), *claims], *start)
    steps = run("solve", "--data", "data.csv", *start, "--json").json["iterations"]
    last = len(steps)
    numbers = [int(n) for n in re.findall(r"\*\*Iteration (\d+)\.", text)]
    assert numbers == [1, 2, 3, last - 2, last - 1, last]
    assert f"Iterations 4 to {last - 3} are left out" in text
    assert f"Iterations 16 to {last - 15} are left out of this table" in text
    moved = sum(a != b for a, b in zip(steps[0]["labels"], steps[1]["labels"], strict=True))
    assert f"This moves {moved} observations" in text


def test_a_wide_table_continues_below_with_every_column():
    names = [f"Measurement_{letter}" for letter in "abcdefghij"]
    rows = [[1000.25 * i + j * j for j in range(10)] for i in range(4)]
    text = on_rows([names, *rows], "--labels", "1,1,2,2").replace("\\", "")
    headings = re.findall(r"(?m)^\| Observation \| (M.*) \|$", text)
    assert len(headings) > 1
    assert " | ".join(headings).split(" | ") == [*names, "Initial cluster"]


def test_names_stay_text():
    rows = [("Name", "a|b", "$c$"), ("*x* | y", 1.5, 2), ("<b>", 3, 4), ("z", 9, 9)]
    write_rows(Path("data.csv"), rows)
    text = run("solve", "--data", "data.csv", "--labels", "1,1,2").out
    assert "x₁ *x* | y" in text
    assert "2 observations: *x* | y, <b>." in text
