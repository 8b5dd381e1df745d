"""Named papers on a few versions."""

import csv
import json
import re
from pathlib import Path

import pytest

from srmquiz import limits
from srmquiz.quiz.keyfile import read_key
from support import pages_of, refusal, run, snapshot, write_rows

KEY, PAPERS = Path("answer_keys/q/key.json"), Path("quizzes/q")
CLASS = [["007", "Zoë Ng"], ["8", "Bo Li"], ["9", "Cy"], ["10", "Di"]]
STEMS = ["quiz-for-007_Zoë_Ng", "quiz-for-8_Bo_Li", "quiz-for-9_Cy", "quiz-for-10_Di"]


def roster(people):
    return "--roster", write_rows(Path("r.csv"), [["student", "name"], *people])


def generate(people=CLASS, versions=3, formats="md", *more):
    small = ("--name", "q", "-n", 2, "--topic", "wcss", "--seed", 1, "--format", formats)
    return run("generate", *small, *roster(people), "--versions", versions, *more)


def deal():
    return [(p.student and p.student.id, p.version.id) for p in read_key(KEY).papers]


def names(folder=PAPERS):
    return {path.name for path in folder.glob("[!.]*.*")}


def blank_sheet():
    return list(csv.reader((PAPERS / "responses.csv").read_text("utf-8-sig").splitlines()))


def test_each_student_has_a_named_paper_in_every_format():
    generate(formats="pdf,md,html")
    assert deal() == [("007", "A"), ("8", "B"), ("9", "C"), ("10", "A")]
    own = {stem + suffix for stem in STEMS for suffix in (".pdf", ".md", ".html")}
    assert names() == {*own, "quiz.pdf", "responses.csv"}
    for stem, (_, name), version in zip(STEMS, CLASS, "ABCA", strict=True):
        texts = [(PAPERS / f"{stem}.{suffix}").read_text("utf-8") for suffix in ("md", "html")]
        for text in (*texts, pages_of(PAPERS / f"{stem}.pdf")[0]):
            assert name in text
            assert f"Version {version}" in text
    solutions = {path.stem for path in KEY.parent.glob("solutions*")}
    assert solutions == {"solutions-A", "solutions-B", "solutions-C"}
    assert [row[:3] for row in blank_sheet()[1:]] == [
        [*person, version] for person, version in zip(CLASS, "ABCA", strict=True)
    ]


@pytest.mark.parametrize("count", [1, 3])
def test_papers_on_one_version_start_on_fresh_sheets(count):
    generate(CLASS[:count], 1, "pdf", "-n", 1)
    pages = pages_of(PAPERS / "quiz.pdf")
    starts = [
        next(n for n, page in enumerate(pages) if re.search(rf"Name:\s*{name}", page))
        for _, name in CLASS[:count]
    ]
    assert starts == [0, 2, 4][:count]


def test_file_names_are_safe_and_distinct():
    people = [["A", ""], ["../x", ""], ["x", ""], ["X?", ""], ["1", "𠀀" * 150], ["//", ""]]
    generate(people, 2)
    stems = ["A", "x", "x-2", "X-3", "1_" + "𠀀" * 48, "_"]
    assert names() == {*(f"quiz-for-{stem}.md" for stem in stems), "responses.csv"}


def test_grading_takes_the_version_from_the_key_and_holds_a_contradiction():
    generate()
    a, b, _ = ([part.answer for part in version.parts] for version in read_key(KEY).versions)
    ids = blank_sheet()[0][4:]
    write_rows(Path("bare.csv"), [["student", *ids], ["8", *b], ["10", *a]])
    write_rows(Path("other.csv"), [["student", "version", *ids], ["9", "A", *a]])
    report = json.loads(run("grade", KEY, "bare.csv", "other.csv", "--json").out)
    students = {each["id"]: each for each in report["students"]}
    for id_, version in (("8", "B"), ("10", "A")):
        assert (students[id_]["version"], students[id_]["score"]) == (version, len(ids))
    assert [each["student"] for each in report["problems"] if each["kind"] == "version"] == ["9"]


def test_late_students_go_on_with_the_deal_and_change_no_paper():
    generate(formats="pdf")
    run("generate", "--extend", KEY, "--versions", 1)
    before, old = snapshot(PAPERS), read_key(KEY)
    run("generate", "--extend", KEY, *roster([["1", "Al"], *CLASS, ["2", "Ed"], ["3", "Flo"]]))
    new, after = read_key(KEY), snapshot(PAPERS)
    assert (new.quiz, new.versions) == (old.quiz, old.versions)
    assert deal()[3:] == [("10", "A"), ("1", "B"), ("2", "C"), ("3", "A"), (None, "D")]
    assert {path.name for path in after if after[path] != before.get(path)} == {
        *(f"quiz-for-{who}.pdf" for who in ("1_Al", "2_Ed", "3_Flo")),
        "quiz-late-5-to-7.pdf",
        "responses.csv",
    }
    assert "either" in refusal("generate", "--extend", KEY, *roster(CLASS), "--versions", 3)
    (PAPERS / "quiz-for-monday.pdf").write_text("the instructor's")
    generate([["5", "Gil"]], 1, "md", "--force")
    assert names() == {"quiz-for-5_Gil.md", "quiz-for-monday.pdf", "responses.csv"}


def test_a_version_that_nobody_has_goes_to_the_next_late_student():
    assert "gets version C" in generate(CLASS[:2]).err
    run("generate", "--extend", KEY, *roster(CLASS[:3]))
    assert deal() == [("007", "A"), ("8", "B"), ("9", "C")]


def test_export_follows_a_longer_deal_and_knows_papers_without_their_key():
    generate(CLASS[:3])
    run("export", KEY, "--format", "md", "--out", "copy")
    run("generate", "--extend", KEY, *roster(CLASS))
    run("export", KEY, "--format", "md", "--out", "copy")
    assert names("copy" / PAPERS) == names()
    for path in ("copy" / KEY.parent).rglob("*.*"):
        path.unlink()
    assert "quiz-for-" in refusal("export", KEY, "--out", "copy")


def test_the_code_covers_the_deal():
    generate(CLASS[:2], 2, "json")
    shared = read_key(KEY)
    small = ("--name", "each", "-n", 2, "--topic", "wcss", "--seed", 1, "--format", "json")
    run("generate", *small, *roster(CLASS[:2]))
    each = read_key(Path("answer_keys/each"))
    assert [v.questions for v in each.versions] == [v.questions for v in shared.versions]
    assert each.quiz != shared.quiz


@pytest.mark.parametrize(
    "damaged", [{"A": ["007"]}, {"A": ["007", "8"], "B": ["8"]}, {"A": ["007"], "Z": ["8"]}]
)
def test_a_damaged_deal_is_refused(damaged):
    generate(CLASS[:2], 2, "json")
    KEY.write_text(json.dumps(json.loads(KEY.read_bytes()) | {"deal": damaged}))
    assert "its deal" in refusal("export", KEY)


def test_too_large_a_class_is_refused():
    people = [[f"s{n}", ""] for n in range(limits.PAPERS + 1)]
    assert "Too many papers" in refusal("generate", *roster(people), "--versions", 2)


def test_replacing_a_question_keeps_the_deal_and_prints_every_paper_again():
    generate()
    old, dealt, files = read_key(KEY).quiz, deal(), names()
    run("replace", KEY, 1, "--version", "B")
    new = read_key(KEY).quiz
    assert (deal(), names()) == (dealt, files)
    assert new != old
    assert all(f"Code {new}" in path.read_text("utf-8") for path in PAPERS.glob("*.md"))
