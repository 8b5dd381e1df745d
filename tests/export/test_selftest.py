"""The self-test in Chromium: its verdicts, its score and its memory."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect

from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.subjects import CATALOGUE
from support import quiz_in_style


@cache
def short_quiz(style):
    quiz = QuizMaker(CATALOGUE, workers=1).make(QuizRequest([QuestionRequest(["wcss"], 3)]), 11, 1)
    return quiz_in_style(quiz, style)


def answer(page, part, text):
    page.locator(f"[name=part-{part}]").fill(text)
    page.keyboard.press("Enter")
    return page.locator(f"[data-part='{part}'] .verdict > p:visible")


@pytest.fixture
def keys(page, selftest_of):
    """The answers to the typed self-test that is open."""
    page.goto(selftest_of(short_quiz("typed")))
    return [part.answer for part in short_quiz("typed").versions[0].parts]


def test_it_works_from_the_keyboard_and_survives_a_reload(page, selftest_of):
    page.goto(selftest_of(short_quiz("choice")))
    verdict = page.locator("[data-part='1'] [data-letter]:visible")
    page.get_by_text("Hints").first.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    for choice in short_quiz("choice").versions[0].parts[0].choices:
        expect(verdict).to_have_count(0)
        page.keyboard.press("Enter")
        expect(verdict).to_contain_text("Correct" if choice.mistake is None else "Wrong")
        if choice.mistake not in (None, "slip"):
            expect(verdict).not_to_contain_text(f"({choice.mistake}")
            expect(verdict).to_contain_text(re.search("[A-Za-z ]+", choice.diagnosis)[0])
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.reload()
    expect(verdict).to_have_attribute("data-letter", "A")


def test_only_the_first_marked_answer_counts(page, keys):
    expect(answer(page, 1, "no idea")).to_contain_text("Not marked yet")
    expect(answer(page, 1, keys[0])).to_have_text("Correct.")
    expect(answer(page, 2, "98765")).to_contain_text("Wrong")
    page.reload()
    expect(answer(page, 2, keys[1])).to_contain_text(["Correct.", "not in the score"])
    expect(page.locator("#score")).to_have_text("Right first time: 1 of 3. To do: 1.")


def test_the_score_is_always_in_sight(page, keys):
    for place in (page.locator("h1"), page.locator("h2").nth(1), page.locator(".solution").last):
        place.scroll_into_view_if_needed()
        expect(page.locator("#score")).to_be_in_viewport(ratio=1)


def test_the_score_does_not_cover_a_verdict(page, keys):
    page.locator("[name=part-2]").evaluate("field => field.scrollIntoView({block: 'end'})")
    verdict = answer(page, 2, "98765").bounding_box()
    assert verdict["y"] + verdict["height"] <= page.locator(".score").bounding_box()["y"]


def test_starting_again_asks_first_and_closes_the_solutions(page, keys):
    answer(page, 1, keys[0])
    page.locator(".solution summary").first.click()
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Start again").click()
    expect(page.locator("#score")).to_contain_text("1 of 3")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start again").click()
    expect(page.locator(".solution[open], .verdict > p:visible")).to_have_count(0)
    page.reload()
    expect(page.locator("#score")).to_contain_text("0 of 3. To do: 3")
    expect(page.locator("[name=part-1]")).to_be_empty()


def test_a_new_tab_is_blank_until_its_owner_gives_their_name(page, keys):
    page.get_by_label("Your name").fill("Ann")
    answer(page, 1, keys[0])
    later = page.context.new_page()
    later.goto(page.url)
    page.close()
    expect(later.locator("[name=part-1]")).to_be_empty()
    expect(later.locator("#score")).to_contain_text("0 of 3")
    later.get_by_label("Your name").fill("Ann")
    later.get_by_role("button", name="Bring those back").click()
    expect(later.locator("#score")).to_contain_text("1 of 3")
