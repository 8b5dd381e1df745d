"""From what is read on pages to marks. The readings are given, so no picture is involved."""

import csv
import shutil
from base64 import b64encode
from functools import cache
from pathlib import Path

import pytest

import srmquiz
from small_class import deciding, grade, scores, sheet, totals
from srmquiz.quiz.keyfile import encode_key
from srmquiz.scanning.readings import FieldReading, PageReading
from srmquiz.sheets.codes import PageCode
from support import DATA, refusal, write_rows

OUT = ("--out", "out")
FAINT = FieldReading("", "faint", "ABCDE", b"faint")


@cache
def quiz():
    return srmquiz.generate(3, "wcss", seed=2)


def right():
    return {part.id: FieldReading(part.answer) for part in quiz().versions[0].parts}


def wrong():
    return {part: FieldReading("B" if r.value == "A" else "A") for part, r in right().items()}


def page(number, parts=None, of_sheet=1):
    student = FieldReading(number, clipping=b"name") if isinstance(number, str) else number
    code = PageCode(quiz().quiz, "A", 0, of_sheet)
    return {"code": code, "parts": parts or right(), "student": student}


@pytest.fixture
def scan(monkeypatch):
    Path("key.json").write_bytes(encode_key(quiz()))
    files = {}
    monkeypatch.setattr(
        "srmquiz.course.inputs.response_files.read_scans",
        lambda paths, *_: [each for path in paths for each in files[path.name]],
    )

    def scanned(name, *pages):
        Path(name).write_bytes(b"%PDF-1.4\n")
        files[name] = [PageReading(name, n, **each) for n, each in enumerate(pages, 1)]
        return name

    return scanned


def roster(*ids):
    return "--roster", write_rows(Path("class.csv"), [["student"], *([each] for each in ids)])


def decide(value):
    with Path("out/review.csv").open(encoding="utf-8-sig") as file:
        header, row = csv.reader(file)
    row[header.index("value")] = value
    return "--overrides", write_rows(Path("o.csv"), [header, row])


def test_scans_mix_with_sheets_and_every_other_page_is_accounted_for(scan):
    other = {"fault": "other-quiz", "code": PageCode("OTHER", "A", 0, 1)}
    faults = [
        {"fault": name} for name in ("blank", "blank", "misfit", "several-sheets", "no-sheet")
    ]
    typed = sheet("r.csv", ["ann", *(each.value for each in right().values())])
    outcome = grade(scan("s.pdf", page("7"), *faults, other, page("7")), typed)
    assert scores(outcome) == {"ann": 3, "7": 3}
    for words in ("pages 2-3: blank", "page 4: not", "page 5: not", "page 6: no answer", "OTHER"):
        assert words in outcome.err
    assert "more than once (s.pdf, page 1 and s.pdf, page 8)" in outcome.err
    assert "t.pdf, page 1" in refusal("grade", "key.json", scan("t.pdf", other))


def test_a_late_page_joins_its_sheet_though_the_file_name_is_reused(scan):
    first, *rest = right().items()
    outcome = grade(scan("s.pdf", page("7", dict(rest), 2)), *OUT)
    assert outcome.json["students"][0]["parts"][0]["status"] == "review"
    assert totals(grade(scan("s.pdf", page("7", dict([first]))), *OUT)) == [(3, 3, False)]
    assert totals(grade(*OUT)) == [(3, 3, False)]


def test_a_decision_holds_for_its_scan_and_a_clear_scan_settles_the_doubt(scan):
    outcome = grade(scan("s.pdf", page("7", right() | {"1": FAINT})), *OUT)
    assert "(s.pdf, page 1)" in outcome.json["students"][0]["parts"][0]["cause"]
    decision = decide("0")
    assert totals(grade("s.pdf", *OUT, *decision)) == [(2, 3, False)]
    blurred = FieldReading("", "faint", "ABCDE", b"another")
    assert totals(grade(scan("t.pdf", page("7", right() | {"1": blurred})), *OUT)) == [(2, 3, True)]
    assert totals(grade(scan("u.pdf", page("7")), *OUT)) == [(3, 3, False)]


@pytest.mark.parametrize("number", ["", "9", "5", FieldReading("", "double", "?")], ids=str)
def test_a_page_is_held_until_it_is_assigned(scan, number):
    outcome = grade(scan("s.pdf", page(number), page("8")), *roster("7", "S008", "a5", "b5"), *OUT)
    assert scores(outcome) == {"7": None, "S008": 3, "a5": None, "b5": None, "s.pdf, page 1": 3}
    assert "s.pdf" not in Path("out/canvas.csv").read_text(encoding="utf-8")
    assert "no one student" in refusal("grade", "key.json", *OUT, *decide("6"))
    grade(*OUT, *decide("7"))
    assert scores(grade("s.pdf", *OUT)) == {"7": 3, "S008": 3, "a5": None, "b5": None}


def test_two_sheets_with_one_number_are_both_held(scan):
    grade(scan("s.pdf", page("7")), *OUT)
    outcome = grade(scan("t.pdf", page("7", wrong())), *OUT)
    assert scores(outcome) == {"s.pdf, page 1": 3, "t.pdf, page 1": 0}
    outcome = grade(*OUT, *deciding(["t.pdf, page 1", "", "", "student", "8"]))
    assert scores(outcome) == {"7": 3, "8": 0}
    grade(*OUT, "--forget", "8")
    assert scores(grade("s.pdf", *OUT)) == {"7": 3}


def test_a_blank_sheet_is_reported(scan):
    blank = dict.fromkeys(right(), FieldReading(""))
    outcome = grade(scan("s.pdf", page("7", blank), page("", blank), page("8")))
    assert "blank (s.pdf, page 1)" in outcome.err
    assert "blank (s.pdf, page 2)" in outcome.err


def test_stored_scans_still_open():
    """It holds a clear page, one with a faint mark, one held and one that was assigned."""
    shutil.copytree(DATA / "scanned", "out")
    outcome = grade(*OUT, key="out/key.json")
    assert scores(outcome) == {"7": 3, "8": 2, "9": 0, "s.pdf, page 3": 3}
    assert b64encode(b"faint").decode() in Path("out/review.html").read_text(encoding="utf-8")
    outcome = grade(*OUT, *deciding(["s.pdf, page 3", "", "", "student", "6"]), key="out/key.json")
    assert scores(outcome) == {"7": 3, "8": 2, "9": 0, "6": 3}


@pytest.mark.parametrize(
    "undo", [["s.pdf, page 1", "", "", "undo"], ["7", "", "", "undo", "student"]]
)
def test_a_page_is_taken_back_from_a_student_with_the_decisions_on_it(scan, undo):
    label = "s.pdf, page 1"
    grade(scan("s.pdf", page("", right() | {"1": FAINT})), *roster("7", "8"), *OUT)
    rows = [label, "", "", "student", "7"], [label, "", "1", "marks", "0.5"]
    assert scores(grade(*OUT, *deciding(*rows))) == {"7": 2.5, "8": None}
    for _ in range(2):
        assert scores(grade(*OUT, *deciding(undo))) == {"7": None, "8": None, label: 2.5}
    assert scores(grade(*OUT, *deciding([label, "", "", "student", "8"]))) == {"7": None, "8": 2.5}
