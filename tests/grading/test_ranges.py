"""Parts whose options are ranges, and wrong answers that several mistakes explain."""

from dataclasses import replace

import pytest
from msgspec import structs

from parts import TWO, of_kind, part_of, question_of
from srmquiz.quiz.model import Choice, WrongAnswer
from support import MARKER

RANGES = tuple(
    Choice(
        letter,
        f"At least ${low}$, but less than ${low + 5}$",
        None,
        {"B": None, "D": "factor-two"}.get(letter, "slip"),
        range=(str(low), str(low + 5)),
    )
    for letter, low in zip("ABCDE", range(5, 30, 5), strict=True)
)


def marked(part, text):
    question = structs.replace(question_of(part), work_seconds=300)
    return replace(MARKER, descriptions={"b": "Squares it"}).part(question, part, text)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        *((text, "correct") for text in ("B", "10", "14.99", "25/2", "WCSS = 12", "(B) 12.5")),
        *((text, "wrong") for text in ("9.99", "15", "5", "29.9")),
        *((text, "review") for text in ("4.9", "30", "(B) 15", "12 or 17")),
    ],
)
def test_a_number_names_the_range_that_holds_it(text, wanted):
    assert marked(part_of(TWO, "12", style="choice", choices=RANGES), text).status == wanted


@pytest.mark.parametrize("style", ["choice", "typed"])
@pytest.mark.parametrize(
    "printing",
    [
        "At least ${}$, but less than ${}$",
        r"At least \({}\), but less than \({}\)",
        "at least {}, but less than {}.",
        "At least\n{}\n, but less than\n{}",
    ],
)
def test_a_pasted_range_names_its_option(style, printing):
    part = part_of(TWO, "12", style=style, choices=RANGES)
    assert marked(part, printing.format(10, 15)).status == "correct"
    assert marked(part, printing.format(20, 25)).mistakes == ("factor-two",)
    assert marked(part, printing.format(11, 13)).status == "review"


def test_a_typed_number_must_be_the_key_and_not_just_in_its_range():
    assert marked(part_of(TWO, "12", choices=RANGES), "13").status == "wrong"


@pytest.mark.parametrize(
    ("spec", "fields", "mistakes", "ambiguous"),
    [
        (TWO, {}, ("a",), False),
        (TWO, {"rivals": ("b",)}, ("a",), True),
        (TWO, {"also": ("b",), "combined": True}, ("a", "b"), False),
        (TWO, {"also": ("b",)}, ("a", "b"), True),
        (of_kind("statements"), {"also": ("b",)}, ("a", "b"), False),
    ],
)
def test_an_option_is_ambiguous_if_it_has_rivals(spec, fields, mistakes, ambiguous):
    part = part_of(spec, None, style="choice", choices=(Choice("A", "", None, "a", **fields),))
    mark = marked(part, "A")
    assert (mark.mistakes, mark.ambiguous) == (mistakes, ambiguous)


def test_a_typed_answer_gets_the_likeliest_diagnosis_in_full():
    wrongs = (WrongAnswer("a", "5/3", "One."), WrongAnswer("b", "1.668", "Two."))
    mark = marked(part_of(TWO, "2", mistaken=wrongs), "1.67")
    assert (mark.mistakes, mark.ambiguous) == (("a", "b"), True)
    assert mark.diagnosis == "*Most likely:* One. The same answer comes if one squares it."


def test_one_mistake_made_in_two_places_is_not_ambiguous():
    wrongs = (WrongAnswer("a", "5/3", "One."), WrongAnswer("a", "5/3", "Two."))
    mark = marked(part_of(TWO, "2", mistaken=wrongs), "1.67")
    assert (mark.mistakes, mark.ambiguous) == (("a",), False)
