"""Every page on a phone: nothing is out of sight, and the pictures step."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from srmquiz.export.papers import solutions
from srmquiz.render.templates import Templates
from support import every_form, run

OUT_OF_SIGHT = """async () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)));
  const overflows = (box) => box.scrollWidth > box.clientWidth + 1;
  const boxes = [...document.querySelectorAll(".table, th, td"), document.documentElement];
  const numbers = [...document.querySelectorAll("mn:not([hidden] *)")];
  const undrawn = numbers.filter((each) => !each.checkVisibility());
  const faults = [...boxes.filter(overflows), ...undrawn];
  return faults.map((each) => `${each.tagName}: ${each.textContent.slice(0, 80)}`);
}"""
CELLS = """() => [...document.querySelectorAll(".table")].map((box) =>
  [...box.querySelectorAll("td:not(:first-child)")].map((cell) => {
    const heading = cell.closest("table").rows[0].cells[cell.cellIndex];
    return [cell.parentNode.cells[0], heading, cell].map((each) => each.textContent).join("|");
  }).sort())"""


def assert_whole_on_phones(page, address):
    """Each cell stays in sight, with the row and column headings that it has on a wide screen."""
    page.set_viewport_size({"width": 1200, "height": 700})
    page.goto(address)
    cells = page.evaluate(CELLS)
    for width in (390, 360, 320):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate(OUT_OF_SIGHT) == [], width
        assert page.evaluate(CELLS) == cells
    assert page.locator("table").count() > len(cells), "No table was wide enough to test this."


def test_no_question_or_solution_hides_a_column(page, selftest_of):
    assert_whole_on_phones(page, selftest_of(every_form()))


def test_no_handout_hides_a_column(page, handout_of):
    assert_whole_on_phones(page, handout_of(every_form()))


def test_no_solutions_page_hides_a_column(page):
    quiz, templates = every_form(), Templates()
    document = solutions(quiz, quiz.versions[0], templates, on_the_web=True)
    Path("solutions.html").write_text(document.as_html(templates), encoding="utf-8")
    assert_whole_on_phones(page, Path("solutions.html").resolve().as_uri())


PLANE = "(0,0) (2,1) (3,3) (10,9) (11,12) (20,1) (21,4)"
AGE_AND_INCOME = "(23,31250) (35,58400) (41,1250000) (52,87300) (64,45150) (29,720000)"
SIX_DIMENSIONS = " ".join(str(tuple(1000.25 * i + j for j in range(6))) for i in range(4))


@pytest.mark.parametrize(
    "command",
    [
        ("solve", "--points", PLANE, "--labels", "1,2,3,4,1,2,3"),
        ("solve", "--points", SIX_DIMENSIONS, "--labels", "1,2,2,2"),
        ("solve", "--points", AGE_AND_INCOME, "--labels", "1,2,3,1,2,3", "--tol", "0.01"),
        ("landscape", "--points", PLANE, "-k", "3"),
    ],
)
def test_no_study_hides_a_column(page, command):
    run(*command, "--out", "study.html")
    assert_whole_on_phones(page, Path("study.html").resolve().as_uri())


def test_a_long_name_gives_way_to_a_long_number(page):
    rows = [f"Mutual Compensation Company {n},{n**3}234567.89,{n}765432.10" for n in (1, 3, 2)]
    Path("premiums.csv").write_text("\n".join(["Name,Premium,Claims", *rows]))
    run("solve", "--data", "premiums.csv", "--labels", "1,2,2", "--out", "run.html")
    assert_whole_on_phones(page, Path("run.html").resolve().as_uri())


@pytest.mark.parametrize("points", ["0, 2, 3, 10", "(0,0) (2,1) (3,3) (10,9)"])
def test_the_picture_steps_through_a_run(page, points):
    run("solve", "--points", points, "--labels", "1,2,2,2", "--out", "run.html")
    page.goto(Path("run.html").resolve().as_uri())
    frame = page.locator(".frame:visible")
    expect(frame).to_contain_text("Start (step 1")
    page.get_by_role("button", name="Next step").press("Enter")
    expect(frame).to_contain_text("Iteration 1 (step 2")
    expect(frame.get_by_role("img")).to_have_accessible_name(
        "The clusters and their centers, iteration by iteration."
    )
    assert page.locator("math").count() > 5
