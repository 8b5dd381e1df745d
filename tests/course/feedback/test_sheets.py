"""What a feedback sheet says, and what it keeps back."""

import io
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pypdf
import pytest

import srmquiz
from small_class import deciding, hand_in, quiz, right, sheet
from srmquiz.course.inputs.evidence import Submission
from srmquiz.course.outputs.feedback.contents import gets_a_sheet
from srmquiz.course.outputs.feedback.sheets import sheet_for
from srmquiz.grading.marking import Mark
from srmquiz.quiz.model import Student
from srmquiz.render.markdown import plain
from srmquiz.render.pdf import pdf, pdf_of_files
from srmquiz.render.sections import Sectioner
from srmquiz.subjects import load_marker
from support import pages_of, run, write_rows

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def script_of(*answers, who="ann"):
    return srmquiz.grade(quiz(), sheet("r.csv", [who, *answers])).scripts[0]


def words(script, made=None):
    return plain(sheet_for(made or quiz(), script, load_marker().templates).markdown)


def test_only_what_went_wrong_is_worked():
    text = words(script_of(right()[0], "about a dozen", "1/3"))
    worked = [plain(question.solution) in text for question in quiz().versions[0].questions]
    assert worked == [False, False, True]
    assert "Score: 1 out of 3 (provisional) You lost marks on 3. Not yet marked: 2." in text
    assert (right()[1] in text, f"The key is: {right()[2]}" in text) == (False, True)


def test_full_marks_take_one_page_and_one_mistake_two_at_most():
    hand_in()
    run("grade", "key.json", "r.csv", "--out", "out")
    (page,) = pages_of("out/feedback/bo.pdf")
    assert "Every answer earned full marks" in page
    assert "Question" not in page
    assert len(pages_of("out/feedback/ann.pdf")) <= 2


def test_a_part_for_review_holds_back_its_whole_question():
    made = srmquiz.generate(1, "trace", seed=1, style="typed")
    (question,) = made.versions[0].questions
    rows = [["student", *(p.id for p in question.parts)], ["ann", "who knows ?", "", "", "", ""]]
    text = words(srmquiz.grade(made, write_rows(Path("r.csv"), rows)).scripts[0], made)
    assert "You lost marks on 1b, 1c, 1d, 1e. Not yet marked: 1a." in text
    assert "held back" in text
    assert "The key is" not in text
    assert plain(question.solution) not in text


@pytest.mark.parametrize("status", ["review", "overridden"])
def test_a_stand_in_for_an_answer_and_its_file_stay_off_the_sheet(status):
    script, token, cause = script_of(*right()), "(see scan k2cf7e970)", "faint (s.pdf, page 2)"
    scan = Submission("s.pdf", Student("ann"), "A", "", {"1": token}, doubts={"1": cause})
    marks = [Mark("1", token, status, cause=cause), *script.marks[1:]]
    text = words(replace(script, marks=marks, submissions=(scan,), comments={"1": "See me"}))
    assert "See me" in text
    assert "k2cf7e970" not in text
    assert "s.pdf" not in text


def test_a_file_is_nobodys_name():
    assert "r.csv" not in words(script_of(*right(), who=""))
    assert not gets_a_sheet(replace(script_of(*right()), held="no student number"))


def test_comments_and_an_adjustment_are_shown():
    comments = {"": "Late. " * 80 + "*Sorry*", "2": "Neat $work$"}
    text = words(replace(script_of(*right()), adjustment=Fraction(-1, 2), comments=comments))
    assert "Score: 2.5 out of 3 Your answers earned 3, and your instructor took off 0.5." in text
    assert all(text.count(comment) == 1 for comment in comments.values())
    assert "Solution" not in text


def test_an_excusal_is_shown_in_place_of_a_score():
    script = replace(script_of(*right()), excused=True, marks=[], version=None)
    assert gets_a_sheet(script)
    assert "You are excused" in words(script)
    assert "Score" not in words(script)
    assert "comment: Get well" in words(replace(script, comments={"": "Get well"}))


def test_a_dropped_question_is_not_a_mistake():
    hand_in()
    run("grade", "key.json", "r.csv", "--out", "out", *deciding(["", "", "3", "drop", ""]))
    (page,) = pages_of("out/feedback/ann.pdf")
    assert "Not counted for or against you: 3." in " ".join(page.split())


def test_shared_sections_print_as_one_source_would_and_are_tagged():
    templates = load_marker().templates
    for answers in (["1/3", "", "1/3"], ["", right()[1], "1/7"]):
        document = sheet_for(quiz(), script_of(*answers), templates)
        source = Sectioner(templates)(document)
        shared, whole = (
            pypdf.PdfReader(io.BytesIO(each))
            for each in (pdf_of_files(source.main, source.files), pdf(document.as_typst(templates)))
        )
        assert [p.extract_text() for p in shared.pages] == [p.extract_text() for p in whole.pages]
        assert "/StructTreeRoot" in shared.root_object
