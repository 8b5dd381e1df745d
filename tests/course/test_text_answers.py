import pytest

from srmquiz.course.inputs.text_answers import TextAnswers

IDS = ["1", "2a", "2b", "3"]


def read(text):
    return TextAnswers(text.splitlines(), IDS)


@pytest.mark.parametrize(
    "text",
    [
        "2a. 5\n2b. 6",
        "#2a 5\nQuestion #2b: 6",
        "2. (a) 5\n(b) 6",
        "2) a) 5\nb) 6",
        "Q2: a. 5\nb. 6",
        "2.\n(a) 5\n(b)\n6",
    ],
)
def test_ways_to_letter_parts(text):
    found = read(text)
    assert (found.answers, found.doubts, found.stray) == ({"2a": "5", "2b": "6"}, {}, [])


@pytest.mark.parametrize("line", ["1. (C)", "1. C.", "1) C) 6.5", "1: (c) 6.5"])
def test_a_letter_after_a_question_without_parts_is_its_answer(line):
    assert read(line).answers == {"1": line[3:]}


@pytest.mark.parametrize("answer", ["c1 = (1, 2)\nc2 = (3, 4)", "{x1},\n{x2}", "(1, 2)\n(3, 4)"])
def test_an_answer_may_go_on_to_another_line(answer):
    found = read(f"2b. {answer}")
    assert (found.answers, found.doubts) == ({"2b": answer}, {})


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("1. 140\nactually 142.5", ["1"]),
        ("1. C\nscratch that", ["1"]),
        ("1. 4\n3.25\n3. B", ["1"]),
        ("1. 4\n3.6.5", ["1", "3"]),
        ("1. 4\n3 B", ["1", "3"]),
        ("1. C\n2. 5 and 6", ["2a"]),
        ("1. C\nThank you!", []),
        ("1. C\n9. D", []),
        ("Week 3\n1. C", []),
    ],
)
def test_a_stray_line_sends_to_review_only_a_part_that_it_may_answer(text, doubted):
    found = read(text)
    assert (list(found.doubts), len(found.stray)) == (doubted, 1)


@pytest.mark.parametrize("answer", ["3.5", "3,5", "3/2", "(3, 4)", "3", "3; 4", "3 1/3", "2, 3"])
def test_an_answer_under_its_number_is_not_taken_for_another_part(answer):
    assert read(f"(1)\n{answer}\n(3) B").answers == {"1": answer, "3": "B"}


def test_an_option_under_a_lettered_part_is_its_answer():
    assert read("2a.\n(B)\n2b.\n(a)").answers == {"2a": "(B)", "2b": "(a)"}
    assert read("2.\n(a)\n(b)\n6").answers == {"2a": "", "2b": "6"}


@pytest.mark.parametrize("text", ["1 C\n3 - B", "1,C\n3,B", "1. - C\n2b:\n3.B", "1. C\n2b. 6\n3 B"])
def test_ways_to_head_a_part(text):
    found = read(text)
    assert (found.answers["1"], found.answers["3"], found.doubts) == ("C", "B", {})


def test_a_dash_against_a_number_may_be_a_minus_sign():
    assert list(read("1-41.42\n3. -2").doubts) == ["1"]


def test_the_foot_of_the_paper_gives_the_code_and_the_version():
    assert read("Quiz N2N9F · Version B\n1. C").details == {"quiz": "N2N9F", "version": "B"}
    assert read("Code N2N9F · Version B\n1. C").details == {"quiz": "N2N9F", "version": "B"}
