"""The handout in Chromium: what it saves, and whose answers it shows."""

from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.quiz.keyfile import encode_key
from srmquiz.quiz.model import Student
from srmquiz.subjects import CATALOGUE
from support import one_of_each, quiz_in_style, run

ANN = {"name": "Ann Lee", "student": "00731", "part-1": "B"}
BLANK = {"name": "", "student": ""}


@cache
def short_quiz():
    quiz = QuizMaker(CATALOGUE, workers=1).make(QuizRequest([QuestionRequest(["wcss"], 4)]), 11, 1)
    return quiz_in_style(quiz, "choice")


def shown(page):
    return page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")


def sign(page, name="Ann Lee", id="00731"):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Student ID").fill(id)


def choose(page, letter, part="1"):
    page.locator(f"[name=part-{part}][value={letter}]").check()


def press(page, button):
    page.get_by_role("button", name=button).press("Enter")


def saved(page):
    with page.expect_download() as download:
        press(page, "Save my answers")
    return Path(download.value.path()).read_text(encoding="utf-8")


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


@pytest.fixture
def ann(page, handout_of):
    """Her tab, with one answer."""
    page.goto(handout_of(short_quiz()))
    sign(page)
    choose(page, "B")
    return page


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_the_handout_is_filled_in_reloaded_saved_and_graded(page, style):
    quiz = one_of_each(style)
    parts = quiz.versions[1].parts
    Path("key.json").write_bytes(encode_key(quiz))
    run("export", "key.json", "--format", "html")
    page.goto(next(Path().rglob("quiz-B.html")).resolve().as_uri())
    sign(page, name="")
    for part in parts[1:]:
        if style == "choice":
            choose(page, part.answer, part.id)
        else:
            page.locator(f"[name=part-{part.id}]").fill(part.answer)
    page.reload()
    with page.expect_download() as download:
        press(page, "Save")
    download.value.save_as(Path("in", download.value.suggested_filename))
    result = run("grade", "key.json", "in", "--json").json
    (student,) = result["students"]
    assert (student["id"], student["version"], student["score"]) == ("00731", "B", len(parts) - 1)
    assert (student["parts"][0]["status"], result["problems"]) == ("blank", [])


@pytest.mark.parametrize("has_saved", [False, True])
@pytest.mark.parametrize("way", ["new tab", "same tab", "same address", "back"])
def test_the_next_student_gets_a_blank_page(ann, has_saved, way):
    address, page = ann.url, ann
    if has_saved:
        saved(ann)
    if way == "new tab":
        page = another_tab(ann)
    elif way == "same address":
        page.goto(address)
    else:
        page.goto("about:blank")
        page.go_back() if way == "back" else page.goto(address)
    assert shown(page) == BLANK
    page.reload()
    assert shown(page) == BLANK
    sign(page, "Bo Chan", "00732")
    expect(page.locator("#other-work")).to_be_hidden()
    assert "\n1. \n" in saved(page)


def test_a_page_that_the_browser_kept_alive_comes_back_blank(ann):
    ann.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert shown(ann) == BLANK


def test_the_owner_may_reload_before_and_after_saving(ann):
    ann.reload()
    assert shown(ann) == ANN
    saved(ann)
    ann.reload()
    assert shown(ann) == ANN


def test_a_closed_tabs_answers_come_back_for_their_owner_alone(ann):
    page = another_tab(ann)
    ann.close()
    sign(page, id="00732")
    expect(page.locator("#other-work")).to_be_hidden()
    sign(page, name="ann  lee")
    press(page, "Bring those back")
    assert shown(page) == ANN


def test_saved_answers_do_not_stay_in_the_browser(ann):
    assert "part-1" in ann.evaluate("JSON.stringify(localStorage)")
    saved(ann)
    press(ann, "Clear this page")
    ann.reload()
    assert shown(ann) == BLANK
    assert "part-1" not in ann.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_unsaved_answers_are_not_cleared_unasked(ann):
    ann.once("dialog", lambda dialog: dialog.dismiss())
    press(ann, "Clear this page")
    assert shown(ann) == ANN


def test_a_roster_paper_keeps_its_printed_name(ann, handout_of):
    handout_of(short_quiz(), Student(id="00732", name="Bo Chan"))
    ann.reload()
    assert shown(ann) == {"name": "Bo Chan", "student": "00732"}
    expect(ann.get_by_label("Name", exact=True)).not_to_be_editable()
    choose(ann, "C")
    ann.reload()
    assert "student: 00732\nname: Bo Chan\n1. C\n" in saved(ann)


@pytest.mark.parametrize("newer_is_saved", [False, True])
def test_an_older_tab_does_not_save_stale_answers(ann, newer_is_saved):
    newer, downloads = another_tab(ann), []
    sign(newer)
    press(newer, "Bring those back")
    choose(newer, "C")
    if newer_is_saved:
        saved(newer)
    expect(ann.locator("#other-saved" if newer_is_saved else "#other-unsaved")).to_be_visible()
    ann.on("download", lambda download: downloads.append(download))
    choose(ann, "A", part="2")
    press(ann, "Save my answers")
    expect(ann.locator("#other-work")).to_be_focused()
    expect(ann.locator("#other-work")).to_be_in_viewport()
    press(ann, "Go on without them" if newer_is_saved else "Bring those back")
    assert ("1. B\n2. A\n" if newer_is_saved else "1. C\n2. \n") in saved(ann)
    assert len(downloads) == 1


def test_an_option_is_unselected_by_mouse_or_keyboard(ann):
    ann.get_by_role("button", name="Unselect").click()
    assert "part-1" not in shown(ann)
    choose(ann, "C")
    ann.keyboard.press("Tab")
    ann.keyboard.press("Space")
    ann.reload()
    assert "\n1. \n" in saved(ann)


def test_saved_as_goes_when_an_answer_changes(ann):
    saved(ann)
    expect(ann.locator("#saved")).to_contain_text("Not answered: 2, 3, 4.")
    choose(ann, "C")
    expect(ann.locator("#saved")).to_be_empty()


def test_the_request_for_a_name_is_beside_the_field(page, handout_of):
    page.goto(handout_of(short_quiz()))
    press(page, "Save my answers")
    expect(page.get_by_text("Enter your name")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Name", exact=True)).to_be_in_viewport(ratio=1)
    page.keyboard.type("A")
    expect(page.get_by_text("Enter your name")).to_be_hidden()


@pytest.mark.parametrize(
    "blocking",
    [
        "Object.defineProperty(window, 'sessionStorage', {get() { throw Error('denied') }})",
        "Object.defineProperty(window, 'localStorage', {get() { throw Error('denied') }})",
        "Storage.prototype.setItem = () => { throw Error('full') }",
    ],
)
def test_blocked_storage_is_said_and_the_page_still_saves(page, handout_of, blocking):
    page.add_init_script(blocking)
    page.goto(handout_of(short_quiz()))
    sign(page)
    choose(page, "B", part="4")
    expect(page.get_by_text("not keeping your answers")).to_be_in_viewport()
    assert "4. B\n" in saved(page)


def test_leaving_asks_first_where_answers_could_not_be_brought_back(page, handout_of):
    page.goto(handout_of(short_quiz()))
    choose(page, "B")
    is_free_to_leave = "dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert not page.evaluate(is_free_to_leave)
    sign(page)
    assert page.evaluate(is_free_to_leave)
