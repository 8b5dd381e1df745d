"""What a paper says and how it is laid out."""

import re
import zipfile
from pathlib import Path

import pytest
from msgspec import structs

from srmquiz.export.papers import solutions
from srmquiz.quiz.keyfile import encode_key, read_key
from srmquiz.render.markdown import plain
from srmquiz.render.templates import Templates
from support import DATA, every_form, pages_of, quiz_in_style, run

PAPERS, KEYS = Path("quizzes/q"), Path("answer_keys/q")
FOR_A_PARSER = r"semicolon|braces|without labels|by the names|by name|in the form|in this order"


def generate(top="", entry='topic = "wcss"', *options, formats="pdf,md,html"):
    Path("q.toml").write_text(f'title = "Midterm"\n{top}\n[[questions]]\n{entry}', "utf-8")
    run(
        "generate", "q.toml", "--name", "q", "--seed", "1", "--format", formats, "--force", *options
    )
    return read_key(KEYS)


def text_of(path):
    if path.suffix == ".zip":
        package = zipfile.ZipFile(path)
        return " ".join(package.read(n).decode() for n in package.namelist() if n.endswith("xml"))
    text = " ".join(pages_of(path)) if path.suffix == ".pdf" else path.read_text("utf-8")
    return " ".join((plain(text) if path.suffix == ".md" else text).split())


def test_the_course_and_date_are_text_on_every_paper_and_solution():
    generate('course = "*STAT* #4540 <b>"\ndate = "3 March"')
    for path in [*PAPERS.glob("quiz.*"), *KEYS.glob("solutions.*"), KEYS / "answers.pdf"]:
        tag = "&lt;b&gt;" if path.suffix == ".html" else "<b>"
        assert f"*STAT* #4540 {tag} · 3 March" in text_of(path), path
    assert not re.search("(?i)quiz", text_of(PAPERS / "quiz.pdf") + text_of(PAPERS / "quiz.md"))


def test_a_closed_book_has_no_definitions_and_another_code():
    codes = set()
    for is_open in (True, False):
        top = f"conventions = {str(is_open).lower()}"
        codes.add(generate(top, formats="pdf,md,html,moodle,qti").quiz)
        for path in [*PAPERS.glob("quiz.*"), KEYS / "moodle.xml", KEYS / "qti.zip"]:
            assert ("(WCSS) is the sum" in text_of(path)) == is_open, path
        assert ("the paper defines" in text_of(KEYS / "solutions.pdf")) == is_open
    assert len(codes) == 2


def test_the_front_says_nothing_of_numbers_where_none_is_asked_for():
    generate(entry='topic = "concepts"', formats="md")
    assert not re.search("(?i)round|written", text_of(PAPERS / "quiz.md").partition("Question")[0])
    generate(entry='topic = "movement"\nstyle = "typed"', formats="md")
    front = text_of(PAPERS / "quiz.md").partition("Question")[0]
    assert "half a unit" in front
    assert "options" not in front


def test_a_prompt_by_hand_keeps_the_places_and_drops_the_rules_for_typing():
    for part in quiz_in_style(every_form(), "typed").versions[0].parts:
        assert not re.search(FOR_A_PARSER, " ".join(part.prompt_by_hand.split()))
        places = [
            set(re.findall(r"\w+\sdecimal\splaces", p)) for p in (part.prompt, part.prompt_by_hand)
        ]
        assert places[0] == places[1]


def test_each_field_has_a_line_on_paper_and_the_handout_says_how_to_type():
    quiz = generate(entry='topic = "trace"\nstyle = "typed"')
    paper = text_of(PAPERS / "quiz.pdf")
    assert not re.search(FOR_A_PARSER, paper)
    first, second = quiz.versions[0].parts[-1].fields
    assert f"{first.label}: {second.label}:".lower() in paper.lower()
    assert "semicolon" in text_of(PAPERS / "quiz.html")


def test_format_1_keeps_its_prompts_and_one_line_for_a_part():
    run("export", DATA / "format-1/key.json", "--format", "pdf", "--no-solutions")
    parts = read_key(DATA / "format-1").versions[0].parts
    paper = text_of(min(Path("quizzes").glob("*/quiz*.pdf")))
    assert "semicolon" in paper
    assert paper.count("Answer:") == sum(part.style == "typed" for part in parts)


@pytest.mark.parametrize(("space", "pages"), [("0cm", 1), ("6cm", 1), ("28cm", 2), ("50cm", 3)])
def test_room_for_working_runs_on_over_pages(space, pages):
    generate("conventions = false", f'topic = "wcss"\nspace = "{space}"', formats="pdf")
    labelled = ["Working for question 1" in page for page in pages_of(PAPERS / "quiz.pdf")]
    assert labelled == [space != "0cm"] * pages


def test_a_question_taller_than_the_page_runs_on():
    generate("", 'text = """' + "A line.\n\n" * 60 + '"""\nanswer = "1"', formats="pdf")
    lines = [page.count("A line.") for page in pages_of(PAPERS / "quiz.pdf")]
    assert sum(lines) == 60
    assert max(lines) < 60


def test_the_closing_line_never_has_a_page_to_itself():
    quiz, lengths = generate("conventions = false", formats="json"), set()
    for space in range(100, 170, 3):
        plan = (structs.replace(quiz.plan[0], space=space),)
        Path("key.json").write_bytes(encode_key(structs.replace(quiz, plan=plan)))
        run("export", "key.json", "--format", "pdf", "--no-solutions", "--out", str(space))
        pages = pages_of(next(Path(str(space)).glob("quizzes/*/quiz.pdf")))
        assert "End of paper" in pages[-1]
        assert "Working for" in pages[-1]
        lengths.add(len(pages))
    assert lengths == {1, 2}, "The room never reached the foot of the page."


def test_only_the_joined_file_has_blank_pages():
    generate("", 'topic = "wcss"', "--versions", "3", formats="pdf")
    assert len(pages_of(PAPERS / "quiz-B.pdf")) == 1
    assert list(map(bool, pages_of(PAPERS / "quiz.pdf"))) == [True, False, True, False, True]


def test_the_solutions_page_stands_alone_and_is_not_for_the_students_folder():
    quiz = generate("conventions = false", formats="html")
    assert sorted(path.name for path in PAPERS.iterdir()) == ["quiz.html", "responses.csv"]
    assert "(WCSS) is the sum" in text_of(KEYS / "solutions.html")
    assert "Definitions" not in solutions(quiz, quiz.versions[0], Templates()).markdown
    generate("", 'topic = "wcss"', "--no-solutions", formats="html")
    assert not (KEYS / "solutions.html").exists()
