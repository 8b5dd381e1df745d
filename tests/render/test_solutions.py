"""Solutions are short, begin with the answer, and leave out nothing that a key stores."""

import re
from pathlib import Path

import pytest

import srmquiz
from srmquiz.export.papers import solutions
from srmquiz.export.platforms import BankItem
from srmquiz.grading.diagnosing import Diagnoser
from srmquiz.quiz.keyfile import read_key
from srmquiz.render.markdown import parse, text_of
from srmquiz.render.page_layout import Beside, arranged
from srmquiz.subjects import CATALOGUE
from support import DATA, one_of_each, pages_of, run

TEMPLATES = CATALOGUE.templates(None)
SMALL = {"p.svg": '<svg width="160pt" height="60pt">'}


def markdown_of(quiz):
    return solutions(quiz, quiz.versions[0], TEMPLATES).markdown


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("style", ["choice", "typed"])
@pytest.mark.parametrize("topics", [(), ("--topic", "all")])
def test_ten_questions_take_at_most_eight_pages(topics, style, seed):
    run("generate", *topics, "--style", style, "--seed", seed, "--name", "q", "--format", "pdf")
    pages = pages_of(Path("answer_keys/q/solutions.pdf"))
    assert "Question 10" in "".join(pages)
    assert len(pages) <= 8


def test_the_answer_comes_before_the_working():
    quiz = one_of_each("choice")
    sections = markdown_of(quiz).split("\n## ")[1:]
    for section, question in zip(sections, quiz.versions[0].questions, strict=True):
        assert section.rindex("**Answer") < section.index(question.solution)
        for part in question.parts:
            if part.right_choice.range:
                assert f"(it is {part.answer_kind.typed(part.key)})" in section


def test_typed_solutions_cite_no_option():
    cited = re.findall(r"\([A-E]\)|\boptions?\b|At least \$", markdown_of(one_of_each("typed")))
    assert not cited


def test_solutions_of_format_1_print_whole():
    quiz = read_key(DATA / "format-1/key.json")
    document = solutions(quiz, quiz.versions[0], TEMPLATES)
    stored = list(document.figures)
    for question in quiz.versions[0].questions:
        stored += [question.stem, question.solution]
        for part in question.parts:
            if part.style == "choice" and part.kind != "statements":
                stored += [choice.diagnosis for choice in part.choices]
    assert [text for text in stored if text not in document.markdown] == []
    for address, picture in document.pictures(TEMPLATES).items():
        frames = getattr(document.figures[address], "frames", [])
        assert all(frame.title in picture for frame in frames)


def test_a_picture_stands_beside_the_working_and_as_much_else_as_it_is_tall():
    markdown = "Stem.\n\n> Answer.\n\nWorking.\n\n![p](p.svg)\n\n" + "- Wrong.\n" * 4
    stem, answer, pair, rest = arranged(parse(markdown).children, SMALL)
    assert [text_of(block).split() for block in (stem, answer, *pair.blocks, rest)] == [
        ["Stem."],
        ["Answer."],
        ["Working."],
        ["Wrong."] * 3,
        ["Wrong."],
    ]


def test_a_wide_table_keeps_the_whole_page():
    markdown = f"| {'wide ' * 20} |\n|--|\n| 1 |\n\nSo.\n\n![p](p.svg)"
    table, pair = arranged(parse(markdown).children, SMALL)
    assert (table.kind, type(pair), len(pair.blocks)) == ("Table", Beside, 1)


@pytest.mark.parametrize("dim", [1, 2])
def test_a_paper_of_25_has_no_story_twice(dim):
    questions = srmquiz.generate(25, "assign-update", dim=dim, seed=1).versions[0].questions
    openings = (question.stem.splitlines()[0] for question in questions)
    assert len({re.sub(r"\b(four|five|six|seven|eight)\b", "", each) for each in openings}) == 25


def test_canvas_can_edit_a_solution_in_the_plane():
    quiz = srmquiz.generate(2, "early-stop", dim=2, seed=1)
    for question in quiz.versions[0].questions:
        item = BankItem(quiz.quiz, 1, "A", [], question, Diagnoser(TEMPLATES, quiz.mistakes))
        assert len(item.solution(["picture.png"], with_diagnoses=True)) <= 5120
