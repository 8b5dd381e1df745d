"""The self-test's script and `grade` read numbers separately, and must not disagree."""

import dataclasses
import re
from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from srmquiz.exact.grammar import read_exact
from srmquiz.exact.printing import decimal
from support import MARKER, every_form, quiz_in_style

VERDICTS = """([id, texts]) => texts.map((text) => {
  const verdicts = verdictsOn(document.querySelector(`[data-part="${id}"]`), text);
  return verdicts.map((verdict) => verdict.textContent).join(" ");
})"""
BUILT = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(2, 3): "⅔", Fraction(3, 4): "¾"}
ODD = (
    *("1,250", "12,500.5", "1,2,3", ",2", ",64", "2-Mar", "1/0", "3 5/4", "3²", "1e999999999"),
    *("3..", ".", "-", "- 3", "--3", "3 4", "3/4/5", "1.5/2", "sqrt(-1)", "√", "2√", "1/2√2"),
    *("-0", "2.0", "4/2", "02", "2.", "2.5", "200%", "2e0", "sqrt(4)", "√0", "−½", "9" * 25),
)


def says(verdict, diagnosis):
    """Its words in order. The page sets the maths between them in its own way."""
    words = re.findall("[A-Za-z]+", re.sub(r"\$.*?\$", " ", diagnosis, flags=re.S))
    return re.search(".*?".join(words), verdict, re.S)


def plain_spellings(value, places):
    """These are marked, whether they are right or wrong."""
    if not places:
        return [str(value), f" {value} "] if value == int(value) >= 0 else []
    text = decimal(value, places + 2)
    spellings = [text, decimal(value, 16), text.replace(".", ","), text + "."]
    spellings += ["+" + text, text.lstrip("0")] if value > 0 else [text.replace("-", "−")]
    if isinstance(value, Fraction) and value > 0 and 1 < value.denominator < 10**12:
        units, rest = divmod(value, 1)
        spellings += [str(value), str(value).replace("/", " / "), f"{units} {rest}"]
        spellings += [f"{units}{BUILT[rest]}"] if rest in BUILT else []
    return spellings


def other_spellings(value, places):
    """These are marked at least when they are right."""
    text = decimal(value, places + 2) if places else str(value)
    spellings = [f"x = {text}", f"≈ {text}", f"={text}"]
    if places:
        spellings += [f"{decimal(value * 100, places)}e-2"]
        spellings += [f"{decimal(value * 100, places)}%"] if 0 < value < 1 else []
    if not isinstance(value, Fraction):
        spellings += [str(value), str(value).replace("sqrt", "√"), f"({value * 2})/2"]
    return spellings


def mutated(text, random):
    at = random.randrange(len(text) + 1)
    return text[:at] + random.choice(" ,./-+%e()√0") + text[at + random.randrange(2) :]


def status_of(verdict):
    return {"Correct": "correct", "Wrong": "wrong"}.get(verdict.split(".")[0], "review")


def test_the_page_never_contradicts_grade_and_marks_the_ordinary_spellings(page, selftest_of):
    quiz, random = quiz_in_style(every_form(), "typed"), Random(1)
    page.goto(selftest_of(quiz))
    numbers = [
        (question, part)
        for question in quiz.versions[0].questions
        for part in question.parts
        if part.kind == "number" and not part.follows
    ]
    assert page.locator("fieldset input[type=text]").count() == len(numbers) > 20
    faults, marker = [], dataclasses.replace(MARKER, descriptions=quiz.mistakes)
    for question, part in numbers:
        key, places = read_exact(part.value), part.places
        margin = Fraction(1, 2 * 10**places) if places else 0
        wrong = [key + 1, -key - 1, *(read_exact(each.value) for each in part.mistaken[:2])]
        right = plain_spellings(key, places) + other_spellings(key, places)
        plain = [text for value in wrong for text in plain_spellings(value, places)]
        edges = [key + side * margin + Fraction(n, 10**8) for side in (-1, 1) for n in (-1, 0, 1)]
        texts = [*right, *plain, *ODD, *other_spellings(key + 1, places)]
        texts += [decimal(value, 8) for value in edges]
        texts += [decimal(key * 100, 1), decimal(key, 1), decimal(key, 3).replace(".", ",")]
        texts += [mutated(text, random) for text in right]
        for text, verdict in zip(texts, page.evaluate(VERDICTS, [part.id, texts]), strict=True):
            mark, status = marker.part(question, part, text), status_of(verdict)
            may_ask_again = status == "review" and text not in right + plain
            if status != mark.status and not may_ask_again:
                faults.append((part.asks, part.value, text, status, mark.status))
            if text in right and status != "correct":
                faults.append((part.asks, part.value, text, status))
            if status == "wrong" and mark.mistakes and not says(verdict, mark.diagnosis):
                faults.append((part.asks, part.value, text, verdict, mark.mistakes))
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        ("26/3", "8.7", "asks for 2 decimal places"),
        ("26/3", "8.66", "Round only at the end"),
        ("26/3", "8.6", "None of the usual mistakes"),
        ("153/500", "30.6", "Not marked yet"),
        ("5/4", "1,250", "reads two ways"),
        ("1250", "1,250", "reads two ways"),
        ("7", "1,250", "Wrong"),
        ("sqrt(5)/2 + 1", "(2+√5)/2", "Correct"),
        ("sqrt(5)/2 + 1", "1+√6/2", "Not marked yet"),
    ],
)
def test_the_page_says_why(page, selftest_of, key, text, words):
    quiz = quiz_in_style(every_form(), "typed")
    question = next(each for each in quiz.versions[0].questions if each.topic == "wcss")
    part = replace(question.parts[0], value=key, places=2, mistaken=())
    version = replace(quiz.versions[0], questions=(replace(question, parts=(part,)),))
    page.goto(selftest_of(replace(quiz, versions=(version,))))
    assert words in page.evaluate(VERDICTS, [part.id, [text]])[0]
