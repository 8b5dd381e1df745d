"""A paper for each student, and more papers later."""

import re
from pathlib import Path

import pytest

from srmquiz.quiz.keyfile import read_key
from support import pages_of, refusal, run, snapshot, write_rows

KEY, PAPERS = Path("answer_keys/q/key.json"), Path("quizzes/q")
SMALL = ("generate", "--name", "q", "-n", 2)


def test_papers_for_a_roster_start_on_fresh_sheets():
    people = [["student", "name"], ["007", "Zoë Ng"], ["8", "\U00013080\U00013081"], ["9", "Cy"]]
    notes = run(
        "generate", "--name", "q", "-n", 6, "--roster", write_rows(Path("r.csv"), people)
    ).err
    pages = pages_of(PAPERS / "quiz.pdf")
    versions = [page and re.search(r"Version (\w)", page)[1] for page in pages]
    assert sorted(set(versions) - {""}) == ["A", "B", "C"]
    assert all(versions.index(version) % 2 == 0 for version in versions if version)
    assert "Zoë Ng" in pages[0]
    assert [version.student for version in read_key(KEY).versions] == ["007", "8", "9"]
    assert ("student 8" in notes) != ("\U00013080" in pages[versions.index("B")])


def test_extending_changes_no_paper_already_out():
    people = [["student"], ["1"], ["2"]]
    run(*SMALL, "--roster", write_rows(Path("r.csv"), people))
    before, old = snapshot(PAPERS), read_key(KEY)
    run(
        "generate",
        "--extend",
        KEY,
        "--roster",
        write_rows(Path("r.csv"), [people[0], ["0"], *people[1:]]),
    )
    new, after = read_key(KEY), snapshot(PAPERS)
    assert (new.quiz, new.versions[:2], new.versions[2].student) == (old.quiz, old.versions, "0")
    assert {path.name for path in after if after[path] != before.get(path)} == {
        "quiz-C.pdf",
        "quiz-C.md",
        "responses.csv",
    }
    assert "Nothing was changed" in run("generate", "--extend", KEY, "--roster", "r.csv").err
    run("generate", "--extend", KEY, "--versions", 2)
    assert (PAPERS / "quiz-D-to-E.pdf").exists()
    assert "--extend takes" in refusal("generate", "--extend", KEY, "--topic", "cap")


@pytest.mark.parametrize(
    ("first", "later", "students"),
    [
        ("name\nAnn Kim", "name,email\nAnn Kim,a@u.edu\nCy Lo,c@u.edu", ["Ann Kim", "c@u.edu"]),
        ("id\n0842", "id\n842\n0842", ["0842", "842"]),
        ("id,name\n1,Ann Kim", "id,name\n1,Ann Kim\n2,Ann Kim", ["1", "2"]),
    ],
)
def test_a_later_roster_neither_repeats_a_student_nor_merges_two(first, later, students):
    Path("first.csv").write_text(first)
    Path("later.csv").write_text(later)
    run(*SMALL, "--format", "json", "--roster", "first.csv")
    run("generate", "--extend", KEY, "--roster", "later.csv")
    assert [version.student for version in read_key(KEY).versions] == students


def test_two_students_who_could_own_one_paper_are_refused():
    run(*SMALL, "--format", "json", "--roster", write_rows(Path("r.csv"), [["name"], ["Ann Kim"]]))
    write_rows(Path("r.csv"), [["id", "name"], ["1", "Ann Kim"], ["2", "Ann Kim"]])
    assert "could both be" in refusal("generate", "--extend", KEY, "--roster", "r.csv")
