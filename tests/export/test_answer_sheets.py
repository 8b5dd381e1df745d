import json
from itertools import combinations
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import Image, ImageChops

from srmquiz.export.answer_sheets import as_json, sheets_of
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import Student
from srmquiz.render.pdf import pdf
from srmquiz.render.templates import Templates
from support import DATA, run

LAYOUT_1 = DATA / "layout-1"
SCALE = 2
MM = SCALE * 72 / 25.4


def pictures(source):
    return [p.render(SCALE, grayscale=True).to_pil() for p in pypdfium2.PdfDocument(source)]


def texts(path):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def codes_on(picture):
    return sorted(found.text for found in zxingcpp.read_barcodes(picture))


def described(name="q"):
    return json.loads(Path(f"answer_keys/{name}/sheet.json").read_bytes())["pages"]


def darkest(picture, x, y, reach):
    return picture.crop(
        [SCALE * n for n in (x - reach, y - reach, x + reach, y + reach)]
    ).getextrema()[0]


def assert_printed_as_described(picture, page):
    for bubble in page["bubbles"]:
        x, y, r = bubble["x"], bubble["y"], bubble["r"]
        assert darkest(picture, x, y, 0.55 * r) == 255
        assert all(darkest(picture, x + dx, y + dy, 1) < 150 for dx, dy in [(r, 0), (0, -r)])
    for box in page["boxes"]:
        assert darkest(picture, box["x"], box["y"], 1) < 150
        assert darkest(picture, box["x"] + box["width"], box["y"] + box["height"], 1) < 150
    for a, b in combinations(page["bubbles"], 2):
        assert max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) > 2 * a["r"]


def generate(*options):
    run("generate", "--name", "q", "--topic", "wcss", "-n", "1", "--no-solutions", *options)


def roster(*ids):
    Path("class.csv").write_text("id,name\n" + "".join(f"{n},Kim {n}\n" for n in ids))
    return "class.csv"


def test_layout_1_stays_as_it_was_printed():
    run("export", LAYOUT_1 / "key.json", "--format", "sheet")
    (folder,) = Path("quizzes").iterdir()
    assert described(folder.name) == json.loads((LAYOUT_1 / "sheet.json").read_bytes())["pages"]
    printed = pictures(folder / "sheet.pdf")
    for number, (now, page) in enumerate(zip(printed, described(folder.name), strict=True), 1):
        then = Image.open(LAYOUT_1 / f"sheet-{number}.png").convert("L")
        assert_printed_as_described(then, page)
        assert_printed_as_described(now, page)
        assert len(codes_on(then)) == 4
        assert codes_on(now) == codes_on(then)


@pytest.mark.parametrize("size", ["letter", "a4"])
def test_200_parts_of_every_width_are_printed_where_described(size):
    quiz = read_key(LAYOUT_1)
    question = quiz.versions[0].questions[0]
    first = question.parts[0]
    options = [replace(first.choices[0], letter=letter) for letter in "ABCDEFGH"]
    parts = [
        replace(
            first, id=f"{n}a", choices=options[: 2 + n % 7], style="choice" if n % 9 else "typed"
        )
        for n in range(1, 201)
    ]
    version = replace(quiz.versions[0], student=None, questions=(replace(question, parts=parts),))
    (sheet,) = sheets_of(replace(quiz, paper=size, versions=(version,), roster=(), deal={}))
    pages = json.loads(as_json([sheet]))["pages"]
    for picture, page in zip(pictures(pdf(sheet.as_typst(Templates()))), pages, strict=True):
        assert_printed_as_described(picture, page)
        assert codes_on(picture) == [f"SRM1/{quiz.quiz}/A/0/{page['page']}/{c}" for c in range(4)]
    shown = {each.get("part") for page in pages for each in page["bubbles"] + page["boxes"]}
    assert shown == {None, *(part.id for part in parts)}


@pytest.mark.parametrize("long", ["W" * 300, "#Wide *words* " * 40], ids=["unbroken", "words"])
def test_long_titles_and_names_stay_clear_of_codes_and_bubbles(long):
    sheet = sheets_of(read_key(LAYOUT_1))[0]
    wordy = type(sheet)(
        replace(sheet.quiz, title=long, course=long),
        replace(sheet.paper, student=Student(long, long)),
        sheet.place,
    )
    usual, crowded = (pictures(pdf(each.as_typst(Templates())))[0] for each in (sheet, wordy))
    changed = ImageChops.difference(usual, crowded)
    assert changed.getbbox()[3] < 50 * MM
    left, _, right, _ = changed.crop((0, 0, changed.width, 34 * MM)).getbbox()
    assert 34 * MM < left < right < changed.width - 34 * MM


@pytest.mark.parametrize("dealt", [(), ("--versions", "2")])
def test_each_paper_is_followed_by_its_own_sheet_on_a_leaf_of_its_own(dealt):
    generate("--format", "pdf,sheet", "--roster", roster("01", "02", "03"), *dealt)
    whole = texts("quizzes/q/quiz.pdf")
    assert [page["student"] for page in described()] == ["01", "02", "03"]
    for n, page in enumerate(described()):
        paper, back, sheet, *last = whole[4 * n : 4 * n + 4]
        assert "answer sheet that follows" in paper
        assert "Answer sheet" in sheet
        for text in (paper, sheet):
            assert f"Kim {page['student']}" in text
            assert f"Version {page['version']}" in text
        assert not any([back, *last])
    own_files = sorted(Path("quizzes/q").glob("quiz-*.pdf"))
    assert [texts(path)[-1] for path in own_files] == texts("quizzes/q/sheet.pdf")


def test_a_paper_without_a_sheet_mentions_none():
    generate("--format", "pdf")
    assert "answer sheet" not in "".join(texts("quizzes/q/quiz.pdf")).lower()


@pytest.mark.parametrize("dealt", [(), ("--versions", "2")])
def test_extending_keeps_the_sheets_that_are_out(dealt):
    generate("--format", "pdf,sheet", "--roster", roster("02", "03"), *dealt)
    before = list(map(codes_on, pictures("quizzes/q/sheet.pdf")))
    run("generate", "--extend", "answer_keys/q", "--roster", roster("01", "02", "03"))
    *kept, late = map(codes_on, pictures("quizzes/q/sheet.pdf"))
    assert kept == before
    assert [page["student"] for page in described()] == ["02", "03", "01"]
    (added,) = Path("quizzes/q").glob("sheet-*.pdf")
    assert list(map(codes_on, pictures(added))) == [late]


def test_no_sheet_outlives_its_quiz():
    generate("--format", "sheet")
    run("generate", "--extend", "answer_keys/q", "--versions", "2")
    run("replace", "answer_keys/q", "1")
    (path,) = Path("quizzes/q").glob("*.pdf")
    assert all(read_key(Path("answer_keys/q")).quiz in text for text in texts(path))
    generate("--format", "md", "--force")
    assert not list(Path().rglob("sheet*"))
