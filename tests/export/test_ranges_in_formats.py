"""Ranges reach every format, and never stand in for a typed part's answer."""

from pathlib import Path

import pytest
from msgspec import structs

import srmquiz
from platform_readers import read_moodle, read_qti, shown, unlabelled
from srmquiz.course.outputs.analysis import Analysis
from srmquiz.course.outputs.results_file import read_record
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.render.markdown import plain
from support import DATA, MARKER, pages_of, quiz_in_style, run, write_rows

QUIZ = read_key(DATA / "format-2")
RANGED = QUIZ.versions[0].parts[0]
EXACT = RANGED.answer_kind.typed(RANGED.key)


def exported(style, formats):
    Path("key.json").write_bytes(encode_key(quiz_in_style(QUIZ, style)))
    run("export", "key.json", "--format", formats)


def found(name):
    return next(Path().rglob(name))


def test_a_paper_sets_each_range_on_a_line_of_its_own():
    exported("choice", "pdf")
    lines = [line for line in pages_of(found("quiz.pdf"))[0].splitlines() if "At least" in line]
    assert len(lines) >= 5
    assert {line.count("At least") for line in lines} == {1}


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_the_exact_value_is_shown_and_a_range_only_as_an_option(style):
    exported(style, "md,selftest,moodle,qti")
    texts = [found(name).read_text(encoding="utf-8") for name in ("solutions.md", "selftest.html")]
    for name, read in (("moodle.xml", read_moodle), ("qti.zip", read_qti)):
        _, pools = read(found(name).read_bytes())
        texts.append(shown(pools[0][0].solution))
    for text in texts:
        assert (f"(it is {EXACT})" in text, "but less than" in text) == (style == "choice",) * 2
        assert EXACT in text


@pytest.mark.parametrize("style", ["choice", "typed"])
def test_a_feedback_sheet_gives_the_exact_value(style):
    exported(style, "md")
    wrong = next(choice for choice in RANGED.choices if choice.mistake)
    given = plain(wrong.text) if style == "choice" else "98765"
    ids = [part.id for part in QUIZ.versions[0].parts]
    write_rows(Path("r.csv"), [["student", *ids], ["Ann", given, *[""] * (len(ids) - 1)]])
    graded = run("grade", "key.json", "r.csv", "--out", "results", "--json").json
    assert graded["students"][0]["parts"][0]["status"] == "wrong"
    sheet = " ".join(" ".join(pages_of(next(Path("results/feedback").glob("*.pdf")))).split())
    assert (f"(it is {EXACT})" if style == "choice" else f"The key is: {EXACT}") in sheet


def test_ambiguity_is_reported_and_stored_and_counts_no_student():
    exported("choice", "md")
    parts = QUIZ.versions[0].parts
    letters = [
        next((c.letter for c in p.choices if c.rivals), p.right_choice.letter) for p in parts
    ]
    write_rows(Path("r.csv"), [["student", *(part.id for part in parts)], ["Ann", *letters]])
    graded = run("grade", "key.json", "r.csv", "--out", "results", "--json").json
    marks = graded["students"][0]["parts"]
    assert {(mark["status"], mark["ambiguous"]) for mark in marks} == {
        ("correct", False),
        ("wrong", True),
    }
    stored = read_record(Path("results/results.json")).students[0].parts
    assert [part.ambiguous for part in stored] == [mark["ambiguous"] for mark in marks]
    habits = Analysis(srmquiz.grade("key.json", "r.csv"), MARKER).habits
    assert habits == []


@pytest.mark.parametrize(("name", "read"), [("moodle.xml", read_moodle), ("qti.zip", read_qti)])
def test_ranges_fill_the_fields_of_a_question_of_several_parts(name, read):
    (version,) = QUIZ.versions
    parts = tuple(structs.replace(RANGED, id=f"1{letter}") for letter in "ab")
    question = structs.replace(version.questions[0], parts=parts)
    versions = (structs.replace(version, questions=(question,)),)
    quiz = structs.replace(QUIZ, plan=QUIZ.plan[:1], versions=versions)
    Path("key.json").write_bytes(encode_key(quiz))
    run("export", "key.json", "--format", "moodle,qti")
    _, [[item]] = read(found(name).read_bytes())
    assert len(item.fields) == 2
    for field in item.fields:
        marks = [
            MARKER.part(question, parts[0], shown(unlabelled(text))) for text, _, _ in field.options
        ]
        assert [mark.diagnosis for mark in marks] == [c.diagnosis for c in RANGED.choices]
        assert [mark.status == "correct" for mark in marks] == [r for _, r, _ in field.options]
