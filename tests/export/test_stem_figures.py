"""A figure that a question needs is wherever its stem is."""

import re
import zipfile
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pytest

from srmquiz.practice.tutor import Tutor
from srmquiz.quiz.keyfile import read_key
from support import pages_of, refusal, run, write_rows

KEY, PAPERS = Path("answer_keys/q/key.json"), Path("quizzes/q")
CHART = r"figure-[0-9a-f]{12}"


@pytest.fixture
def question():
    run(
        *("generate", "--name", "q", "--seed", 1, "--topic", "dendrogram", "-n", 1),
        *("--format", "pdf,md,html,selftest,moodle,qti"),
    )
    return read_key(KEY).versions[0].questions[0]


def test_papers_and_solutions_show_it(question):
    ((address, figure),) = question.figures_shown.items()
    for folder, name in ((PAPERS, "quiz"), (KEY.parent, "solutions")):
        assert f"]({address})" in (folder / f"{name}.md").read_text()
        assert (folder / address).read_text().startswith("<svg")
        assert "<svg" in (folder / f"{name}.html").read_text()
        assert figure.y_title in " ".join(pages_of(folder / f"{name}.pdf"))
    assert (KEY.parent / "selftest.html").read_text().count("<figure") == 1 + len(question.figures)
    assert "<figcaption" not in (PAPERS / "quiz.html").read_text()
    assert [path.name for path in PAPERS.rglob("*.svg")] == [address]


def test_the_banks_carry_it(question):
    text = ElementTree.parse(KEY.parent / "moodle.xml").find(".//questiontext")
    name = re.search(rf"@@PLUGINFILE@@/({CHART}\.svg)", text.findtext("text"))[1]
    assert b64decode(text.find(f"file[@name='{name}']").text).startswith(b"<svg")
    with zipfile.ZipFile(KEY.parent / "qti.zip") as package:
        items = "".join(
            package.read(n).decode()
            for n in package.namelist()
            if "/srmquiz_" in n and n.endswith(".xml")
        )
        name = re.search(rf"FILEBASE%24/(images/{CHART}\.png)", items)[1]
        assert package.read(name).startswith(b"\x89PNG")
        assert name in package.read("imsmanifest.xml").decode()


def test_a_feedback_sheet_shows_it(question):
    wrong = next(choice.letter for choice in question.parts[0].choices if choice.mistake)
    run(
        "grade",
        KEY,
        write_rows(Path("class.csv"), [["student", "1"], ["Ann", wrong]]),
        "--out",
        "r",
    )
    (figure,) = question.figures_shown.values()
    sheet = " ".join(pages_of(next(Path("r/feedback").rglob("*.pdf"))))
    assert sheet.count(figure.y_title) > len(question.figures)


def test_a_terminal_has_text_in_its_place():
    question = Tutor(["dendrogram"], 1, "choice", None, None).next_question(None)
    (shown,) = question.stem_figures
    assert shown.as_text in question.stem
    assert "![" not in question.stem


def test_replacing_the_question_takes_its_figure_away(question):
    run("replace", KEY, 1, "--topic", "movement")
    assert not [*PAPERS.glob("*.svg"), *KEY.parent.glob("*.svg")]
    assert read_key(KEY).title == "K-means clustering quiz"


def test_a_layout_that_would_drop_it_is_refused(question):
    run("templates", "mine")
    layout = Path("mine/documents/paper.typ.j2")
    layout.write_text(layout.read_text().replace(", **figures", ""))
    assert "leaves out the figures" in refusal("export", KEY, "--templates", "mine")
