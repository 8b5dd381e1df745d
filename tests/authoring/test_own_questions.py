import shutil
import subprocess
import sys
import zipfile
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from srmquiz.authoring.entries import Entry
from srmquiz.authoring.own_questions import read_question
from srmquiz.errors import UserError
from srmquiz.grading.marking import Marker
from srmquiz.quiz.keyfile import read_key
from srmquiz.render.markdown import plain
from srmquiz.render.templates import load_templates

DATA = Path(__file__).parents[1] / "data" / "own-questions"
CHOICE = {"text": "Which?", "options": ["one", "two", "three"], "answer": "B"}
TYPED = {"text": "How much?", "answer": "13/2"}


def read(table):
    return read_question(Entry(table, DATA), Fraction(1))


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("From $5 to $10, with $x$.", "From $5 to $10, with x."),
        (r"\$5-\$10 and $\$3$", "$5-$10 and $3"),
        ("<script>x</script>", "<script>x</script>"),
        (r"\(\hat\beta \ne \frac12\)", "β̂ ≠ 1/2"),
        (r"$\log x \in \mathbb{R}$, $\binom{n}{2}$", "log x ∈ ℝ, C(n, 2)"),
        (r"$\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}$", "[1, 2; 3, 4]"),
        (r"$\|-x\|^2$", "‖−x‖²"),
    ],
)
def test_text_prints_as_it_was_meant(source, printed):
    stem = read(CHOICE | {"text": source}).stem
    assert plain(stem) == printed
    assert "<" not in stem


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (CHOICE | {"text": "$\frac{1}{2}$"}, r"`text`.*\\frac.*single quotes"),
        (CHOICE | {"text": "$a \ne b$"}, r"`text`.*\\ne.*single quotes"),
        (CHOICE | {"options": ["a", "$2 \times 3$"]}, r"option B.*\\times"),
        (CHOICE | {"solution": r"$\foo$"}, r"`solution`.*\\foo"),
        (CHOICE | {"text": "$5-$10"}, "money"),
        (CHOICE | {"text": "$ x $"}, "no partner"),
        (CHOICE | {"text": r"\textbf{x}"}, "outside any formula"),
        (CHOICE | {"text": "- a\n  - b"}, "another list"),
        (CHOICE | {"answer": "D"}, "A to C, not 'D'"),
        (CHOICE | {"options": ["a", "b", " a"]}, "A and C are the same"),
        (CHOICE | {"options": list("abcdefghi")}, "2 to 8"),
        (CHOICE | {"feedback": ["x"]}, "list 3 texts"),
        (CHOICE | {"picture": "none.png"}, "`picture`.*Cannot read"),
        (CHOICE | {"options": ["![](elbow.svg)", "b"]}, "option A.*picture"),
        (TYPED | {"answer": "B"}, "add `options`"),
        (TYPED | {"places": 0}, "whole number"),
        (TYPED | {"answer": "0.001", "places": 2}, "Raise `places`"),
    ],
)
def test_a_fault_names_its_place(table, message):
    with pytest.raises(UserError, match=message):
        read(table)


@pytest.mark.parametrize(
    ("table", "given", "status"),
    [
        (CHOICE, "(b) two", "correct"),
        (CHOICE, "three", "wrong"),
        (CHOICE, "E", "review"),
        (CHOICE | {"options": list("stuvwxyz"), "answer": "H"}, "h)", "correct"),
        (CHOICE | {"options": ["$X$", "$x$"]}, "x", "correct"),
        (CHOICE | {"options": ["$X$", "$x$"]}, "X", "wrong"),
        (TYPED, "6.5", "correct"),
        (TYPED, "7.25", "wrong"),
    ],
)
def test_marking(table, given, status):
    question = read(table)
    marker = Marker(lambda spec: None, load_templates())
    mark = marker.part(question, question.parts[0], given)
    assert (mark.status, mark.mistakes) == (status, ())


def test_the_key_alone_prints_exports_and_grades(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "srmquiz", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    shutil.copytree(DATA, tmp_path / "source")
    run("generate", "source/quiz.toml", "--name", "own", "--format", "json")
    shutil.rmtree(tmp_path / "source")
    keys, papers = tmp_path / "answer_keys" / "own", tmp_path / "quizzes" / "own"
    run("export", str(keys / "key.json"), "--format", "pdf,md,html,selftest,moodle,qti")
    worked, asked = read_key(keys).pictures
    assert [path.name for path in papers.glob("*.png")] == [asked]
    assert not any(b"SECRET" in path.read_bytes() for path in papers.iterdir() if path.is_file())
    assert (papers / "quiz.html").read_text().count("data:image/png") == 1
    assert sum(len(page.images) for page in PdfReader(papers / "quiz.pdf").pages) == 1
    bank = ElementTree.parse(keys / "moodle.xml")
    assert [file.get("name") for file in bank.iterfind(".//questiontext/file")] == [asked]
    assert [file.get("name") for file in bank.iterfind(".//generalfeedback/file")] == [worked]
    assert f"images/{asked}" in zipfile.ZipFile(keys / "qti.zip").namelist()

    (tmp_path / "class.csv").write_text("student,1,2,3\nAnn,G,13/2,A\nBo,A,9,False\n")
    printed = run("grade", str(keys / "key.json"), "class.csv", "--out", "results")
    sheets = [PdfReader(path) for path in (tmp_path / "results").rglob("*.pdf")]
    text = printed + " ".join(page.extract_text() for sheet in sheets for page in sheet.pages)
    assert "SECRET too big" in text
    assert "None of the usual mistakes" not in text
