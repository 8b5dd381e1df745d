"""From the real sheet.pdf, filled in and scanned, to a results folder."""

import json
from base64 import b64decode
from pathlib import Path

from PIL import Image

import srmquiz
from scanning.paper import Paper, photographed, worn
from small_class import deciding, grade, scores
from srmquiz.quiz.keyfile import read_key
from support import run, write_rows

KEY = Path("answer_keys/q")


def printed(*options):
    run(
        "generate",
        "-n",
        3,
        "--topic",
        "wcss",
        "--seed",
        2,
        "--name",
        "q",
        "--format",
        "sheet",
        *options,
    )
    return read_key(KEY)


def filled(version, page=0):
    paper = Paper(Path("quizzes/q/sheet.pdf"), KEY / "sheet.json", page)
    return paper.answer({part.id: part.answer for part in version.parts})


def test_scans_and_photos_are_graded_and_their_doubts_settled():
    (version,) = printed().versions
    first = version.parts[0]
    clean = filled(version).number("731").picture
    double = filled(version).number("42").fill("1", "B" if first.answer == "A" else "A").picture
    back = Image.new("L", clean.size, 255)
    clean.save("s.pdf", save_all=True, append_images=[back, double.rotate(180)], resolution=200)
    Path("photos").mkdir()
    worn(photographed(filled(version).picture, turn=100, tilt=12)).save("photos/1.jpg")
    Path("photos/2.jpg").write_bytes(b"no picture")
    roster = write_rows(Path("class.csv"), [["student"], ["00731"], ["s42"], ["9"]])

    outcome = grade("s.pdf", "photos", "--roster", roster, "--out", "out", key=KEY)
    assert scores(outcome) == {"00731": 3, "s42": 2, "9": None, "1.jpg, page 1": 3}
    assert "s.pdf, page 2: blank" in outcome.err
    assert "photos/2.jpg, page 1: not marked" in outcome.err
    assert "(s.pdf, page 3)" in outcome.json["students"][1]["parts"][0]["cause"]
    stored = json.loads(Path("out/results.json").read_bytes())["evidence"]["submissions"]
    (clipping,) = (each["clippings"]["1"] for each in stored if each["who"]["id"] == "s42")
    assert b64decode(clipping).startswith(b"\xff\xd8")

    rows = ["s42", "", "1", "answer", first.answer], ["1.jpg, page 1", "", "", "student", "9"]
    settled = grade("s.pdf", "photos", "--out", "out", *deciding(*rows), key=KEY)
    assert scores(settled) == {"00731": 3, "s42": 3, "9": 3}
    assert not Path("out/review.csv").exists()


def test_named_sheets_reach_their_students_in_any_order():
    quiz = printed("--roster", write_rows(Path("class.csv"), [["student"], ["ann"], ["bo"]]))
    for page, paper in enumerate(quiz.papers):
        filled(paper.version, page).picture.save(f"{page}.png")
    scripts = srmquiz.grade(KEY, ["1.png", "0.png"]).scripts
    assert [(each.student.id, each.final_score) for each in scripts] == [("ann", 3), ("bo", 3)]
