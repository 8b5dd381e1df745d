"""Reads what a student wrote for one part: a typed value, or which option they name."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias, cast

from srmquiz.answers.cleaning import cleaned
from srmquiz.answers.kind import Context, Reading
from srmquiz.answers.kinds import AnswerSpec
from srmquiz.answers.labels import KnownLabels, Vocabulary
from srmquiz.answers.lists import attempt
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.spelling import tidy
from srmquiz.exact.surd import Exact
from srmquiz.quiz.model import Choice, Part, Question
from srmquiz.quiz.quantity import Quantity
from srmquiz.render.markdown import plain

QuantityFinder: TypeAlias = Callable[[AnswerSpec], Quantity[object] | None]

_LETTER_FIRST = re.compile(
    r"""
    (?:(?:option|choice)[ ]?)?
    (?: [(\[](?P<bracketed>[a-h])[)\]]                  # "(b)",
      | (?P<bare>[a-h]) (?:[.):,] | [ ][-=][ ] | \b)    # or "b." and the like,
    ) [.:]?[ ]? (?P<text>.*)                            # then perhaps the option's text
    """,
    re.VERBOSE,
)
_LETTER_LAST = re.compile(r"(?P<text>.+) (?P<letter>\([a-h]\))$")
_SEVERAL_LETTERS = re.compile(r"\(?[a-h]\)?(?:(?:or|and|[ ,;/&|+])*\(?[a-h]\)?)+")


@dataclass(frozen=True)
class AnswerReader:
    question: Question
    part: Part
    quantity: QuantityFinder

    def typed(self, given: str) -> Sequence[Reading[object]]:
        """Everything that a typed answer could mean. An option's text, pasted, is plain."""
        try:
            readings = self._readings(given)
        except Unreadable:
            if pasted := self._pasted(given):
                return pasted
            raise
        return readings if all(r.plain for r in readings) else self._pasted(given) or readings

    def pasted_range(self, given: str) -> Choice | None:
        """A typed part comes back as a range from a platform that made it multiple choice."""
        return self._printed_as(given) if self.part.choices and self.part.choices[0].range else None

    def chosen(self, given: str) -> Choice:
        """The option that an answer names: by letter, text or value, or by two of those."""
        choices = {choice.letter: choice for choice in self.part.choices}
        if given.upper() in choices:
            return choices[given.upper()]
        if named := self._printed_as(given):
            return named
        text = cleaned(given)
        named_letters = set(re.sub("or|and|[^a-h]", "", text).upper())
        if _SEVERAL_LETTERS.fullmatch(text) and named_letters <= set(choices):
            raise Unreadable("it names more than one option")
        letter_moved = _LETTER_LAST.sub(r"\g<letter> \g<text>", text)
        lettered = _LETTER_FIRST.fullmatch(text) or _LETTER_FIRST.fullmatch(letter_moved)
        letter = (lettered["bracketed"] or lettered["bare"]).upper() if lettered else ""
        if not lettered or letter not in choices:
            if named := self._with_value(given):
                return named
            raise Unreadable(f"it is none of the options {min(choices)} to {max(choices)}")
        choice = choices[letter]
        rest = lettered["text"].strip("^ ")
        if rest and choice not in (self._printed_as(rest), self._with_value(rest)):
            raise Unreadable(f"its letter is {choice.letter} but its text is not that option's")
        return choice

    def _readings(self, given: str) -> Sequence[Reading[object]]:
        part = self.part
        spec = AnswerSpec(kind=part.kind, asks=part.asks, fields=part.fields)
        labels = _labels(self.quantity, spec, "" if part.fields else part.prompts.choice)
        return part.answer_kind.read(
            cleaned(given), Context(part.key, labels, self.question.givens)
        )

    def _pasted(self, given: str) -> list[Reading[object]]:
        option = self._printed_as(given)
        if option is None or option.value is None:
            return []
        return [Reading(self.part.answer_kind.restore(option.value), plain=True)]

    def _with_value(self, given: str) -> Choice | None:
        readings = attempt(self._readings, given)
        matching = [
            choice
            for choice in self.part.choices
            if readings and all(self._names(each.value, choice) for each in readings)
        ]
        if len(matching) != 1:
            return None
        return matching[0] if matching[0].mistake is None or readings[0].plain else None

    def _names(self, value: object, choice: Choice) -> bool:
        if choice.range:
            return choice.holds(cast(Exact, value))
        return self.part.is_value(value, choice.value)

    def _printed_as(self, given: str) -> Choice | None:
        """The option whose text this is, copied from any of our formats."""
        text = _skeleton(given[:2000])
        alike = [each for each in self.part.choices if text in _printings(each.text)]
        if len(alike) > 1:
            # An instructor's options may differ only in case, as $X$ and $x$ do.
            alike = [each for each in alike if given in (each.text, plain(each.text))]
        return alike[0] if alike else None


@lru_cache(maxsize=4096)
def _labels(find: QuantityFinder, spec: AnswerSpec, prompt: str) -> KnownLabels:
    def vocabulary() -> Vocabulary:
        quantity = find(spec)
        return quantity.vocabulary if quantity else Vocabulary()

    if spec.fields:
        return KnownLabels(fields=tuple(_labels(find, each, "") for each in spec.fields))
    return KnownLabels(vocabulary, spec.label, prompt)


@lru_cache(maxsize=8192)
def _printings(markdown: str) -> tuple[str, str]:
    return _skeleton(markdown), _skeleton(plain(markdown))


def _skeleton(text: str) -> str:
    # A space between digits is kept: 1 2.5 is not 12.5.
    return re.sub(r"(?<!\d) | (?!\d)|_|\.$", "", tidy(text))
