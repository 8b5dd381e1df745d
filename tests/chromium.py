"""Chromium, for the tests of the web pages."""

import os
import shutil
from itertools import combinations

import pytest
from playwright.sync_api import sync_playwright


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
    """A phone's tab. Any network request or console error, in any tab, fails the test."""
    context, faults = browser.new_context(viewport={"width": 360, "height": 700}), []
    local = ("file:", "blob:", "data:")
    context.on("request", lambda asked: asked.url.startswith(local) or faults.append(asked.url))
    context.on("console", lambda message: message.type == "error" and faults.append(message.text))
    context.on("weberror", lambda fault: faults.append(fault.error))
    yield context.new_page()
    context.close()
    assert faults == []


BOXES = """() => [...document.querySelectorAll("svg, svg text")].map(each => {
  const box = each.getBoundingClientRect();
  return [box.left, box.top, box.right, box.bottom, each.textContent];
})"""


def assert_text_is_inside_and_apart(page, picture):
    """Returns the picture's texts."""
    page.set_content(picture)
    sheet, *texts = page.evaluate(BOXES)
    for left, top, right, bottom, text in texts:
        assert sheet[0] <= left < right <= sheet[2], text
        assert sheet[1] <= top < bottom <= sheet[3], text
    for a, b in combinations(texts, 2):
        # A line's box is a little taller than its letters, and is rounded to pixels.
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] - 1 <= b[1] or b[3] - 1 <= a[1], (a, b)
    return [text for *_, text in texts]
