"""Chromium, for the tests of the web pages."""

import os
import shutil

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
