"""answers.pdf."""

from pathlib import Path

import pytest
from msgspec import structs

from srmquiz.export.answer_table import as_pdf
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import Version, version_id
from srmquiz.render.templates import Templates
from support import one_of_each, pages_of, run

ANSWERS = Path("answer_keys/q/answers.pdf")


def rows_in(pages):
    """What stands beside each version's letters, over all of its tables."""
    rows = {}
    for line in "\n".join(pages).splitlines():
        name, _, rest = line.partition(" ")
        rows[name] = rows.get(name, "") + rest.replace(" ", "")
    return rows


def assert_holds_every_answer(pages, quiz):
    rows = rows_in(pages)
    for version in quiz.versions:
        assert rows[version.id] == "".join(p.answer for p in version.parts).replace(" ", "")


@pytest.mark.parametrize(
    ("style", "questions", "versions", "most_pages"),
    [("choice", 10, 1, 1), ("typed", 25, 4, 1), ("typed", 10, 30, 1), ("choice", 10, 300, 3)],
)
def test_every_answer_is_in_its_versions_row(style, questions, versions, most_pages):
    quiz = one_of_each(style)
    many = [
        structs.replace(each, id=version_id(n), questions=each.questions[:questions])
        for n, each in zip(range(versions), quiz.versions * versions, strict=False)
    ]
    quiz = structs.replace(quiz, versions=tuple(many))
    Path("answers.pdf").write_bytes(as_pdf(quiz, Templates()))
    pages = pages_of("answers.pdf")
    assert_holds_every_answer(pages, quiz)
    assert len(pages) <= most_pages


def test_answers_wider_than_the_page_stay_on_it():
    quiz = one_of_each("typed")
    question = quiz.versions[0].questions[0]
    part = structs.replace(question.parts[0], answer="(10.25, 11.75); " * 30 + "end")
    questions = (structs.replace(question, parts=(part,)),)
    versions = tuple(Version(version_id(n), None, questions) for n in range(40))
    Path("answers.pdf").write_bytes(as_pdf(structs.replace(quiz, versions=versions), Templates()))
    ends = [page.count("end") for page in pages_of("answers.pdf")]
    assert sum(ends) == 40
    assert max(ends) < 20


def test_a_table_set_in_pieces_is_whole(monkeypatch):
    monkeypatch.setattr("srmquiz.export.answer_table._ANSWERS_SET_AT_ONCE", 1)
    test_every_answer_is_in_its_versions_row("choice", 10, 300, 3)


@pytest.mark.parametrize("formats", [(), ("--format", "md")])
def test_it_needs_no_solutions_and_grows_with_the_quiz(formats):
    run("generate", "--name", "q", "-n", "2", "--versions", "2", "--no-solutions")
    run("generate", "--extend", ANSWERS.parent, "--versions", "1", *formats)
    quiz = read_key(ANSWERS.parent)
    assert len(quiz.versions) == 3
    assert_holds_every_answer(pages_of(ANSWERS), quiz)


def test_it_goes_with_the_quiz_that_it_answers():
    run("generate", "--name", "q", "-n", "1", "--no-solutions")
    assert ANSWERS.exists()
    run("generate", "--name", "q", "-n", "1", "--format", "md", "--force")
    assert not ANSWERS.exists()
