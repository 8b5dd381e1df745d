"""Reads which option an answer names: by its letter, its text, or both."""

import re
from functools import lru_cache, partial

from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.spelling import tidy
from srmquiz.grading.lists import attempt
from srmquiz.grading.reading import Context, cleaned, readings
from srmquiz.quiz.model import LETTERS, Choice, Part
from srmquiz.quiz.values import close, restore
from srmquiz.render.markdown import plain

_LETTER = re.compile(
    r"(?:(?:option|choice) ?)?(?:\(([a-e])\)|\[([a-e])\]"
    r"|([a-e])(?:[.):,]|$| [-=] | (?!$)))[.:]? ?(.*)"
)
_SEVERAL = re.compile(r"\(?[a-e]\)?(?:(?:or|and|[ ,;/&|+])*\(?[a-e]\)?)+")


def chosen(part: Part, context: Context, given: str) -> Choice:
    if len(given) == 1 and given.upper() in LETTERS:
        return part.choices[LETTERS.index(given.upper())]
    if named := printed_as(part, given):
        return named
    text = cleaned(given)
    if _SEVERAL.fullmatch(text):
        raise Unreadable("it names more than one option")
    letter_first = re.sub(r"(.+) (\([a-e]\))$", r"\2 \1", text)
    lettered = _LETTER.fullmatch(text) or _LETTER.fullmatch(letter_first)
    if not lettered:
        if named := _with_value(part, context, given):
            return named
        raise Unreadable(f"it is none of the options {LETTERS[0]} to {LETTERS[-1]}")
    choice = part.choices[LETTERS.index("".join(filter(None, lettered.groups()[:3])).upper())]
    rest = lettered[4].strip("^ ")
    if rest and choice not in (printed_as(part, rest), _with_value(part, context, rest)):
        raise Unreadable(f"its letter is {choice.letter} but its text is not that option's")
    return choice


def printed_as(part: Part, given: str) -> Choice | None:
    """The option whose text this is, copied from any of our formats."""
    text = _skeleton(given[:2000])
    return next((choice for choice in part.choices if text in _printings(choice.text)), None)


def _with_value(part: Part, context: Context, given: str) -> Choice | None:
    meanings = attempt(partial(readings, part, context), given)
    matching = [
        choice
        for choice in part.choices
        if meanings and all(close(part, value, restore(part, choice.value)) for value in meanings)
    ]
    return matching[0] if len(matching) == 1 else None


@lru_cache(maxsize=8192)
def _printings(markdown: str) -> tuple[str, str]:
    return _skeleton(markdown), _skeleton(plain(markdown))


def _skeleton(text: str) -> str:
    # A space between digits is kept: 1 2.5 is not 12.5.
    return re.sub(r"(?<!\d) | (?!\d)|_|\.$", "", tidy(text))
