"""Reads what a student wrote for one part: a typed value, or which option they name."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from srmquiz.answers.cleaning import cleaned
from srmquiz.answers.kind import Context, Reading
from srmquiz.answers.kinds import AnswerSpec
from srmquiz.answers.labels import KnownLabels, Vocabulary
from srmquiz.answers.lists import attempt
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.spelling import tidy
from srmquiz.grading.vocabulary import VOCABULARIES
from srmquiz.quiz.model import LETTERS, Choice, Part, Question
from srmquiz.render.markdown import plain

_LETTER_FIRST = re.compile(
    r"""
    (?:(?:option|choice)[ ]?)?
    (?: [(\[](?P<bracketed>[a-e])[)\]]                  # "(b)",
      | (?P<bare>[a-e]) (?:[.):,] | [ ][-=][ ] | \b)    # or "b." and the like,
    ) [.:]?[ ]? (?P<text>.*)                            # then perhaps the option's text
    """,
    re.VERBOSE,
)
_LETTER_LAST = re.compile(r"(?P<text>.+) (?P<letter>\([a-e]\))$")
_SEVERAL_LETTERS = re.compile(r"\(?[a-e]\)?(?:(?:or|and|[ ,;/&|+])*\(?[a-e]\)?)+")


def typed_readings(question: Question, part: Part, given: str) -> Sequence[Reading[object]]:
    """Everything that a typed answer could mean. An option's text, pasted, is plain."""
    try:
        readings = _readings(question, part, given)
    except Unreadable:
        if pasted := _pasted(part, given):
            return pasted
        raise
    return readings if all(each.plain for each in readings) else _pasted(part, given) or readings


def chosen(question: Question, part: Part, given: str) -> Choice:
    """The option that an answer names: by its letter, its text or its value, or by two of those."""
    if len(given) == 1 and given.upper() in LETTERS:
        return part.choices[LETTERS.index(given.upper())]
    if named := _printed_as(part, given):
        return named
    text = cleaned(given)
    if _SEVERAL_LETTERS.fullmatch(text):
        raise Unreadable("it names more than one option")
    letter_moved = _LETTER_LAST.sub(r"\g<letter> \g<text>", text)
    lettered = _LETTER_FIRST.fullmatch(text) or _LETTER_FIRST.fullmatch(letter_moved)
    if not lettered:
        if named := _with_value(question, part, given):
            return named
        raise Unreadable(f"it is none of the options {LETTERS[0]} to {LETTERS[-1]}")
    choice = part.choices[LETTERS.index((lettered["bracketed"] or lettered["bare"]).upper())]
    rest = lettered["text"].strip("^ ")
    if rest and choice not in (_printed_as(part, rest), _with_value(question, part, rest)):
        raise Unreadable(f"its letter is {choice.letter} but its text is not that option's")
    return choice


def _readings(question: Question, part: Part, given: str) -> Sequence[Reading[object]]:
    labels = _labels(part.asks, "" if part.fields else part.prompts.choice, part.fields)
    return part.answer_kind.read(cleaned(given), Context(part.key, labels, question.givens))


@lru_cache(maxsize=4096)
def _labels(asks: str, prompt: str, fields: tuple[AnswerSpec, ...]) -> KnownLabels:
    def vocabulary(name: str) -> Vocabulary:
        return VOCABULARIES.get(name, Vocabulary())

    of_fields = tuple(KnownLabels(vocabulary(field.asks), field.label) for field in fields)
    return KnownLabels(vocabulary(asks), prompt=prompt, fields=of_fields)


def _pasted(part: Part, given: str) -> list[Reading[object]]:
    option = _printed_as(part, given)
    if option is None or option.value is None:
        return []
    return [Reading(part.answer_kind.restore(option.value), plain=True)]


def _with_value(question: Question, part: Part, given: str) -> Choice | None:
    readings = attempt(partial(_readings, question, part), given)
    matching = [
        choice
        for choice in part.choices
        if readings and all(part.is_value(each.value, choice.value) for each in readings)
    ]
    if len(matching) != 1:
        return None
    return matching[0] if matching[0].mistake is None or readings[0].plain else None


def _printed_as(part: Part, given: str) -> Choice | None:
    """The option whose text this is, copied from any of our formats."""
    text = _skeleton(given[:2000])
    return next((choice for choice in part.choices if text in _printings(choice.text)), None)


@lru_cache(maxsize=8192)
def _printings(markdown: str) -> tuple[str, str]:
    return _skeleton(markdown), _skeleton(plain(markdown))


def _skeleton(text: str) -> str:
    # A space between digits is kept: 1 2.5 is not 12.5.
    return re.sub(r"(?<!\d) | (?!\d)|_|\.$", "", tidy(text))
