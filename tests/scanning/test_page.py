"""A picture of a sheet is read rightly, or the doubt is said."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageOps

from scanning.paper import (
    Printed,
    black_and_white,
    curled,
    degraded,
    glared,
    photographed,
    shadowed,
    torn,
    worn,
)
from srmquiz.scanning.page import read_page

ANSWERS = {str(n): "ABCDE"[n * n % 7 % 5] for n in range(1, 19)}


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    options = "--topic", "movement", "-n", 20, "--versions", 2
    return Printed(tmp_path_factory.mktemp("choice"), *options)


@pytest.fixture
def paper(quiz):
    return quiz.paper().answer(ANSWERS).number("00731")


def read(quiz, picture):
    return read_page(picture, quiz.key, "scan.png", 1)


def values(reading):
    return {part: field.value for part, field in reading.parts.items() if field.value}


def doubts(reading):
    return {part: field.doubt for part, field in reading.parts.items() if field.doubt}


SPOILERS = {
    "clean": lambda p: p,
    "upside down": lambda p: p.rotate(180),
    "askew": lambda p: worn(photographed(p, 137, 25)),
    "shadow": lambda p: shadowed(p, 0.6),
    "coarse": lambda p: worn(p, blur=0.4, shrink=0.5),
    "on other paper": lambda p: ImageOps.pad(p, (1654, 2339), color=255),
    "curl": lambda p: curled(p, 5),
    "torn": lambda p: photographed(torn(p, 2), 20, 15),
    **{f"mixture {n}": lambda p, n=n: degraded(p, Random(n)) for n in range(3)},
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_spoiled_page_is_read(quiz, paper, spoil):
    reading = read(quiz, spoil(paper.picture))
    assert (reading.fault, values(reading), doubts(reading)) == (None, ANSWERS, {})
    assert (reading.code.version, reading.student.value) == ("A", "00731")


def test_an_even_light_pencil_is_read(quiz):
    assert values(read(quiz, worn(quiz.paper().answer(ANSWERS, 205).picture))) == ANSWERS


@pytest.mark.parametrize(
    ("mark", "doubt", "seen"),
    [
        (lambda p: p.fill("19", "A").fill("19", "D"), "double", "AD"),
        (lambda p: p.fill("19", "A").fill("19", "B", 225), "double", "AB"),
        (lambda p: p.fill("19", "B", 205), "faint", "B"),
        (lambda p: p.tick("19", "C"), "faint", "C"),
        (lambda p: p.cross("19", "C"), "faint", "C"),
        (lambda p: p.fill("19", "C").cross("19", "C"), "faint", "C"),
        (lambda p: p.fill("19", "C").stroke("19", "C", (-1.6, 0), (1.6, 0)), "faint", "C"),
    ],
)
def test_an_unclear_mark_is_for_review(quiz, paper, mark, doubt, seen):
    reading = read(quiz, worn(mark(paper).picture))
    assert (values(reading), doubts(reading)) == (ANSWERS, {"19": doubt})
    assert reading.parts["19"].seen == seen
    assert Image.open(BytesIO(reading.parts["19"].clipping)).format == "JPEG"


@pytest.mark.parametrize("cover", [None, 20, 130, 255])
def test_a_hidden_mark_is_not_a_blank(quiz, paper, cover):
    x, y, r = paper.fill("19", "E").rows["19"]["E"]
    if cover:
        ImageDraw.Draw(paper.picture).ellipse((x - 2 * r, y - 2 * r, x + 9 * r, y + 2 * r), cover)
    reading = read(quiz, worn(paper.picture if cover else glared(paper.picture, x, y, 1.5 * r)))
    assert doubts(reading)["19"] == "obscured"
    assert values(reading).items() <= ANSWERS.items()


def test_black_and_white_may_have_lost_pencil(quiz, paper):
    reading = read(quiz, black_and_white(paper.fill("19", "A", 170).picture))
    assert (values(reading), doubts(reading)) == (ANSWERS, {"19": "maybe-lost", "20": "maybe-lost"})


@pytest.mark.parametrize("other", [0, 1])
@pytest.mark.parametrize("across", [400, 1700])
def test_two_sheets_in_one_picture_are_refused(quiz, paper, other, across):
    desk = Image.new("L", (1700 + across, 2300), 90)
    desk.paste(quiz.paper(other).picture)
    desk.paste(paper.picture, (across, 100))
    assert read(quiz, desk).fault == "several-sheets"


@pytest.mark.parametrize("millimetres", [-30, -15, -8, 8, 12, 20, 30])
def test_a_strong_curl_with_a_corner_missing_is_never_misread(quiz, paper, millimetres):
    reading = read(quiz, torn(curled(paper.picture, millimetres), 3))
    sure = {part: field.value for part, field in reading.parts.items() if not field.doubt}
    assert reading.fault == "misfit" or reading.student.value in ("", "00731")
    assert sure.items() <= {"19": "", "20": "", **ANSWERS}.items()


@pytest.mark.parametrize(
    ("mark", "doubt", "seen"),
    [
        (lambda p: p.fill(2, "8"), "double", "0?731"),
        (lambda p: p.fill(6, "4", 215), "faint", "00731?"),
        (lambda p: p.fill(7, "4"), "gap", "00731?4"),
    ],
)
def test_a_doubtful_number_is_not_guessed(quiz, paper, mark, doubt, seen):
    student = read(quiz, mark(paper).picture).student
    assert (student.value, student.doubt, student.seen) == ("", doubt, seen)


def test_what_is_not_this_quiz_s_sheet_is_named(quiz, paper):
    back = ImageOps.mirror(paper.picture).point(lambda grey: 225 + grey * 30 // 255)
    assert read(quiz, worn(back)).fault == "blank"
    assert read(quiz, paper.picture.crop((0, 300, 1700, 1800))).fault == "no-sheet"
    assert read(quiz, Image.new("L", (1, 1))).fault == "no-sheet"
    assert read_page(paper.picture, replace(quiz.key, quiz="X"), "a", 1).fault == "other-quiz"


def test_a_box_is_empty_only_if_nothing_is_written(tmp_path):
    quiz = Printed(tmp_path, "--topic", "wcss", "-n", 4, "--style", "typed")
    paper = quiz.paper()
    first, second, *_ = quiz.key.page(read(quiz, paper.picture).code).rows
    paper.write(first.box, "12.5").write(second.box, "1", grey=190)
    reading = read(quiz, worn(photographed(paper.picture, 10, 10)))
    assert doubts(reading) == {first.part: "handwritten", second.part: "handwritten"}
