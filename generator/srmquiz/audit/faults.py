"""What can be wrong with one question."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import cast

from srmquiz.authoring.catalogue import Catalogue
from srmquiz.authoring.work import BANDS
from srmquiz.exact.storage import restore_exact
from srmquiz.exact.surd import Exact
from srmquiz.quiz.model import LETTERS, Part, Question, restyled
from srmquiz.render.markdown import plain
from srmquiz.subjects import load_marker

_CLEAR_OF_ENDS = Fraction(1, 10)
"""Of a range's width."""


def faults(question: Question, catalogue: Catalogue) -> dict[str, list[str]]:
    """Under the name of each check."""
    parts = question.parts
    return {
        "keys": [fault for part in parts for fault in _in_key(question, part, catalogue)],
        "options": [fault for part in parts for fault in _in_options(question, part)],
        "work": list(_in_work(question, catalogue)),
    }


def has_ranges(part: Part) -> bool:
    return any(choice.range for choice in part.choices)


def _in_key(question: Question, part: Part, catalogue: Catalogue) -> Iterator[str]:
    quantity = catalogue.quantity(part, question.topic)
    if quantity is None:
        yield f"the topic does not list {part.asks!r} among its quantities"
    elif not part.answer_kind.close(quantity.recompute(question, part), part.key, margin=0):
        yield "a key does not follow from its givens"


def _in_options(question: Question, part: Part) -> Iterator[str]:
    kind, typed = part.answer_kind, restyled(part, "typed")
    if len({plain(choice.text) for choice in part.choices}) < len(LETTERS):
        yield "two options are printed alike"
    others = [kind.restore(c.value) for c in part.choices if c.mistake and c.value is not None]
    if any(kind.close(value, part.key, margin=2) for value in others):
        yield "a wrong option is within the key's rounding allowance"
    if load_marker().part(question, typed, typed.answer).status != "correct":
        yield "the printed key does not earn the marks when typed"
    if has_ranges(part):
        yield from _in_ranges(part)


def _in_ranges(part: Part) -> Iterator[str]:
    ranges = [
        [None if end is None else restore_exact(end) for end in choice.range or (None, None)]
        for choice in part.choices
    ]
    for (_, end), (start, _) in pairwise(ranges):
        if end is None or start is None or start < end:
            yield "two ranges overlap or are out of order"
    key, right = cast(Exact, part.key), part.right_choice
    if [choice for choice in part.choices if choice.holds(key)] != [right]:
        yield "the right option is not the one range that holds the key"
        return
    mistaken = (cast(Exact, part.answer_kind.restore(wrong.value)) for wrong in part.mistaken)
    if any(map(right.holds, mistaken)):
        yield "a named mistake gives a value in the key's range"
    width = min(
        (high - low for low, high in ranges if low is not None and high is not None), default=0
    )
    ends = [end for end in ranges[part.choices.index(right)] if end is not None]
    if any(end - width * _CLEAR_OF_ENDS < key < end + width * _CLEAR_OF_ENDS for end in ends):
        yield "the key is too near an end of its range"


def _in_work(question: Question, catalogue: Catalogue) -> Iterator[str]:
    yield from catalogue.subject_of(question.topic).too_much_work(question)
    band = BANDS[question.difficulty]
    if question.work_seconds not in band:
        amount = "little" if question.work_seconds < band.start else "much"
        yield f"the form {question.form!r} can be too {amount} work for {question.difficulty}"
