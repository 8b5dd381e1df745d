"""Answers that were written for another version, or another quiz."""

from pathlib import Path
from random import Random

import pytest

import srmquiz
from small_class import grade, graded, scores, totals
from srmquiz.course.outputs.analysis import Analysis
from srmquiz.quiz.keyfile import encode_key
from srmquiz.subjects import load_marker
from support import read_rows, refusal, snapshot, write_rows


def key_of(version):
    return [part.answer for part in version.parts]


def hand_in_rows(made, rows):
    Path("key.json").write_bytes(encode_key(made))
    header = ["student", "version", *(part.id for part in made.versions[0].parts)]
    return write_rows(Path("r.csv"), [header, *rows])


@pytest.mark.parametrize(("versions", "style"), [(3, "choice"), (8, "choice"), (8, "typed")])
def test_a_script_that_fits_another_version_is_held_until_settled(versions, style):
    made = srmquiz.generate(10, ["wcss", "movement"], seed=1, versions=versions, style=style)
    answers = key_of(made.versions[1])
    hand_in_rows(made, [["ann", "C", *answers[:-1]], ["bo", "B", *answers]])
    outcome = graded("--out", "out")
    assert [provisional for *_, provisional in totals(outcome)] == [True, False]
    assert "these answers score 9 on B" in outcome.err
    assert Analysis(srmquiz.grade(made, "r.csv"), load_marker()).habits == []
    header, row, *_ = read_rows(Path("out/review.csv"))
    assert row[:5] == ["ann", "", "", "version", ""]
    for version, score in (("C", totals(outcome)[0][0]), ("B", 9)):
        path = write_rows(Path("o.csv"), [header, [*row[:4], version, *row[5:]]])
        settled = grade("--out", "out", "--overrides", path)
        assert (scores(settled)["ann"], settled.json["problems"]) == (score, [])
    assert totals(graded("--out", "out"))[0] == (9, 10, False)


def test_guessers_are_not_held():
    made, draw = srmquiz.generate(10, "wcss", seed=1, versions=8), Random(0)
    rows = [[n, draw.choice("ABCDEFGH"), *draw.choices("ABCDE", k=10)] for n in range(300)]
    scripts = srmquiz.grade(made, hand_in_rows(made, rows)).scripts
    assert [script.provisional for script in scripts] == [False] * 300


def test_a_class_that_agrees_is_not_thirty_pieces_of_evidence():
    made = srmquiz.generate(10, "wcss", seed=1)

    def warnings(matching):
        key = key_of(made.versions[0])
        answers = key[:matching] + ["AB"[letter == "A"] for letter in key[matching:]]
        rows = [[n, "A", *answers] for n in range(30)]
        return srmquiz.grade(made, hand_in_rows(made, rows)).warnings

    assert "no better than guessing" in warnings(4)[0]
    assert warnings(7) == []


@pytest.mark.parametrize("students", [1, 30])
def test_another_quizs_sheet_does_not_replace_stored_answers(students):
    made = srmquiz.generate(10, "wcss", seed=1)
    key = key_of(made.versions[0])
    wrong = ["AB"[letter == "A"] for letter in key]
    hand_in_rows(made, [[n, "A", *key] for n in range(30)])
    graded("--out", "out")
    before = snapshot(Path("out"))
    hand_in_rows(made, [[n, "A", *wrong] for n in range(students)])
    assert "would replace" in refusal("grade", "key.json", "r.csv", "--out", "out")
    assert snapshot(Path("out")) == before
    header, *rows = read_rows(Path("r.csv"))
    write_rows(Path("r.csv"), [[*header, "quiz"], *([*row, made.quiz] for row in rows)])
    assert scores(graded("--out", "out"))["0"] == 0


def test_a_weak_script_can_still_be_corrected():
    made = srmquiz.generate(10, "wcss", seed=1)
    key = key_of(made.versions[0])
    wrong = ["AB"[letter == "A"] for letter in key]
    for right in (0, 1):
        hand_in_rows(made, [["ann", "A", *key[:right], *wrong[right:]]])
        assert scores(graded("--out", "out")) == {"ann": right}
