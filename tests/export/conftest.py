"""The web pages that `export` makes, as addresses to open."""

from pathlib import Path

import pytest

from chromium import browser, page  # noqa: F401
from srmquiz.export.web import handout, selftest
from srmquiz.render.templates import Templates


def _address_of(name, html):
    Path(name).write_text(html, encoding="utf-8")
    return Path(name).resolve().as_uri()


@pytest.fixture
def handout_of():
    def address(quiz, student=None):
        return _address_of("quiz.html", handout(quiz, quiz.versions[0], student, Templates()))

    return address


@pytest.fixture
def selftest_of():
    def address(quiz):
        return _address_of("selftest.html", selftest(quiz, quiz.versions[0], Templates()))

    return address
