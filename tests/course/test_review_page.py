"""The override `answer`, and the page that enters it."""

import io
import shlex
from pathlib import Path

import pytest
from msgspec import structs
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import srmquiz
from small_class import deciding, grade, graded, hand_in, quiz, right, sheet, totals
from srmquiz.course.inputs.evidence import Submission, check_of_part
from srmquiz.course.outputs import results_file
from srmquiz.quiz.keyfile import encode_key
from srmquiz.quiz.model import Student
from support import read_rows, run, write_rows

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")
PAGE = Path("out/review.html")


def anns(outcome):
    return outcome.json["students"][0]["parts"][1]


def entering(value, action="answer"):
    return grade("--out", "out", *deciding(["ann", "", "2", action, value]))


def test_an_answer_is_marked_as_typed_remembered_and_tied():
    hand_in()
    graded("--out", "out")
    assert "the instructor entered" in anns(entering("a few"))["cause"]
    assert PAGE.exists()
    assert anns(entering("(blank)"))["status"] == "blank"
    assert anns(entering("0.5", "marks"))["marks"] == 0.5
    assert anns(entering(right()[1]))["status"] == "correct"
    assert anns(graded("--out", "out"))["status"] == "correct"
    assert not PAGE.exists()
    sheet("r.csv", ["ann", right()[0], "lots", "1/3"])
    assert anns(graded("--out", "out"))["status"] == "review"


def clipping(text):
    picture, data = Image.new("L", (480, 70), 235), io.BytesIO()
    ImageDraw.Draw(picture).text((20, 15), text, font_size=32)
    picture.save(data, "JPEG")
    return data.getvalue()


def test_two_scans_without_text_are_told_apart():
    scans = (
        Submission("s.pdf", Student("a"), "A", "", {}, clippings={"1": clipping(t)}) for t in "12"
    )
    assert len({check_of_part([each], "1") for each in scans}) == 2


def grade_with_saved_file(page):
    with page.expect_download() as saved:
        page.keyboard.press("Control+s")
    *command, file = shlex.split(page.inner_text("#command"))
    assert file == f"~/Downloads/{saved.value.suggested_filename}"
    saved.value.save_as("saved.csv")
    return run(*command[1:], "saved.csv", "--json")


def test_typed_answers_are_settled_by_keyboard(page):
    hand_in()
    markup = '</script><img src=x onerror="alert(1)">'
    sheet("r.csv", ["ann", markup, "lots", "some"], ["=bo", "few", "many", "most"])
    graded("--out", "out")
    page.goto(PAGE.resolve().as_uri())
    expect(page.locator("#given")).to_have_text(markup)
    page.keyboard.type(" -3\n#2\n")
    expect(page.locator("#refused")).to_be_visible()
    page.keyboard.press("Backspace")
    page.keyboard.type("0.5\n_ ")
    page.keyboard.press("ArrowUp")
    page.keyboard.type(right()[2] + "\n=")
    page.reload()
    expect(page.locator("#decided")).to_have_text("5")
    outcome = grade_with_saved_file(page)
    ann, bo = outcome.json["students"]
    assert totals(outcome)[0] == (2.5, 3, False)
    assert [part["status"] for part in ann["parts"]] == ["overridden", "overridden", "correct"]
    assert [(part["given"], part["status"]) for part in bo["parts"]] == [
        ("-3", "wrong"),
        ("", "blank"),
        ("=", "review"),
    ]
    assert not any(
        cell.startswith(("=", "-")) for row in read_rows(Path("saved.csv")) for cell in row
    )
    page.reload()
    expect(page.locator("#cause")).to_contain_text("the instructor entered")
    expect(page.locator("#decided")).to_have_text("0")


def test_a_version_is_chosen_and_a_letter_moves_on_at_once(page):
    two = srmquiz.generate(1, "wcss", seed=2, versions=2)
    Path("key.json").write_bytes(encode_key(two))
    first, second = (version.parts[0].answer for version in two.versions)
    rows = [["ann", "A", "A or B"], ["bo", "Z", second]]
    write_rows(Path("r.csv"), [["student", "version", "1"], *rows])
    graded("--out", "out")
    page.goto(PAGE.resolve().as_uri())
    page.keyboard.type("b\n" + first.lower())
    expect(page.locator("#finished")).to_be_visible()
    assert totals(grade_with_saved_file(page)) == [(1, 1, False)] * 2
    assert not PAGE.exists()


def test_a_scanned_box_is_shown_and_accepted_as_the_key(page):
    hand_in()
    graded("--out", "out")
    record = results_file.record_in(Path("out"), quiz())
    ann = record.evidence.submissions[0]
    ann.answers["2"] = ""
    box = {"doubts": {"2": "it is handwritten"}, "clippings": {"2": clipping(right()[1])}}
    scanned = structs.replace(record.evidence, submissions=(structs.replace(ann, **box),))
    stored = results_file.encode_record(structs.replace(record, evidence=scanned))
    Path("out/results.json").write_bytes(stored)
    grade("--out", "out")
    page.goto(PAGE.resolve().as_uri())
    expect(page.locator("#pictures img")).to_have_js_property("naturalWidth", 480)
    page.keyboard.press("Space")
    assert anns(grade_with_saved_file(page))["status"] == "correct"


def test_an_entered_answer_gets_the_diagnosis_and_follow_through_of_a_typed_one():
    traced = srmquiz.generate(1, "trace", seed=2, style="typed")
    Path("key.json").write_bytes(encode_key(traced))
    clusters, centers, *_ = traced.versions[0].parts
    wrong = clusters.mistaken[0]
    carried = next(each for each in centers.mistaken if each.diagnosis == wrong.diagnosis)
    slip = clusters.answer_kind.typed(clusters.answer_kind.restore(wrong.value))
    means = centers.answer_kind.typed(centers.answer_kind.restore(carried.value))
    rows = [["ann", "hard to say", means], ["bo", slip, means]]
    write_rows(Path("r.csv"), [["student", "1a", "1b", "1c", "1d", "1e"], *rows])
    ann, bo = graded(*deciding(["ann", "", "1a", "answer", slip])).json["students"]
    assert ann["parts"] == bo["parts"]
    assert ann["parts"][0]["diagnosis"]
    assert ann["parts"][1]["status"] == "follow_through"
