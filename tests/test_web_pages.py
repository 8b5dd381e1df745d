"""Both pages, driven in Chromium."""

import os
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from srmquiz.exact.printing import decimal
from srmquiz.grading.marking import mark_part
from srmquiz.quiz.keyfile import encode_key
from srmquiz.quiz.values import allowance, restore
from support import one_of_each, run

PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def browser():
    found = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if found is None:
        if os.environ.get("SRMQUIZ_NEEDS_BROWSER"):
            pytest.fail("Chromium is not installed.")
        pytest.skip("The web pages are not tested, because Chromium is not installed.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def page(browser):
    """Fails the test on any network request or console error."""
    context, faults = browser.new_context(viewport=PHONE), []
    page = context.new_page()
    page.on(
        "request", lambda r: r.url.startswith(("file:", "blob:", "data:")) or faults.append(r.url)
    )
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", faults.append)
    yield page
    context.close()
    assert faults == []


def opened(page, style, format, name):
    quiz = one_of_each(style)
    Path("key.json").write_bytes(encode_key(quiz))
    run("export", "key.json", "--format", format)
    page.goto(next(Path().rglob(name)).resolve().as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    return quiz.versions[1]


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_the_handout_is_filled_in_reloaded_saved_and_graded(page, style):
    version = opened(page, style, "html", "quiz-B.html")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#saved")).to_contain_text("Enter your name")
    page.get_by_label("Student ID").fill("00731")
    for part in version.parts[1:]:
        if style == "choice":
            page.locator(f"[name=part-{part.id}][value={part.answer}]").check()
        else:
            page.locator(f"[name=part-{part.id}]").fill(part.answer)
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").press("Enter")
    download.value.save_as(Path("in", download.value.suggested_filename))
    result = run("grade", "key.json", "in", "--json").json
    (student,) = result["students"]
    assert (student["id"], student["version"], student["score"]) == (
        "00731",
        "B",
        len(version.parts) - 1,
    )
    assert (student["parts"][0]["status"], result["problems"]) == ("blank", [])


def test_the_selftest_works_from_the_keyboard_and_remembers(page):
    part = opened(page, "choice", "selftest", "selftest-B.html").parts[0]
    verdict = page.locator("[data-part='1'] .verdict > p:visible")
    for _ in range(4):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    for choice in part.choices:
        page.keyboard.press("Enter")
        expect(verdict).to_contain_text("Correct" if choice.mistake is None else "Wrong")
        if choice.mistake not in (None, "slip"):
            expect(verdict).to_contain_text(choice.mistake)
        if choice is not part.choices[-1]:
            page.keyboard.press("ArrowDown")
            expect(verdict).to_have_count(0)
    page.reload()
    expect(verdict).to_have_attribute("data-letter", "E")
    page.get_by_role("button", name="Clear").click()
    page.reload()
    expect(verdict).to_have_count(0)


def test_the_selftest_marks_numbers_as_grade_does(page):
    version = opened(page, "typed", "selftest", "selftest-B.html")
    numbers = [
        (q, p) for q in version.questions for p in q.parts if p.kind == "number" and not p.follows
    ]
    assert page.locator("fieldset input[type=text]").count() == len(numbers) > 5
    for question, part in numbers:
        key, margin = restore(part, part.value), allowance(part)
        values = [
            key + side * margin + Fraction(step, 10**8) for side in (-1, 1) for step in (-1, 0, 1)
        ]
        values += [restore(part, wrong.value) for wrong in part.mistaken[:2]]
        for text in (*(decimal(value, 8) for value in values), "13/2"):
            shown = page.evaluate(
                "([id, text]) => verdictsOn(document.querySelector(`[data-part='${id}']`), text)"
                ".map(p => p.textContent)",
                [part.id, text],
            )
            mark = mark_part(question, part, text)
            assert shown[0].startswith("Correct" if mark.status == "correct" else "Wrong"), text
            assert all(name in " ".join(shown) for name in mark.mistakes)
    field = page.locator("fieldset input[type=text]").first
    field.fill("6,5")
    field.press("Enter")
    expect(page.locator(".unread:visible")).to_have_count(1)
    field.fill(numbers[0][1].answer)
    field.press("Enter")
    expect(page.locator("#score")).to_contain_text("1 of")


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
