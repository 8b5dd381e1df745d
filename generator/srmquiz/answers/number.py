"""A number to so many decimal places, or a count."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from srmquiz.answers.kind import Context, Kind, NearMiss, Reading
from srmquiz.exact.grammar import Unreadable, evaluate, parse
from srmquiz.exact.printing import decimal
from srmquiz.exact.storage import Stored, restore_exact
from srmquiz.exact.surd import Exact, in_units, rounded

_PLAIN = re.compile(
    r"""
    [-+]? (?: (?:\d+\.?\d* | \.\d+) (?:e[-+]?\d+)?      # a decimal,
            | (?:\d+[ ])? \d+ [ ]?/[ ]? \d+             # a fraction or a mixed number,
    ) [ ]?%?                                            # perhaps as a percentage
    """,
    re.VERBOSE,
)
_RESTATED = re.compile(
    r"""
    [ ][(\[]                                            # a bracket that stands apart,
    (?:[=~]|(?:about|approx|or|i\.e|exactly)\b\.?)?[ ]?
    (?P<again>(?:[^()]|\([^()]*\))*) [)\]]$             # and says the value again
    """,
    re.VERBOSE,
)
_PRECISION = re.compile(
    r"""
    ,?[ ]\(? (?:rounded[ ])? (?:to[ ])? (?:\d|two|three|four)[ ]?       # "(to 2
    (?:d\.?[ ]?p\b\.?|decimals?(?:[ ]places)?) \)?$                     # d.p.)"
    """,
    re.VERBOSE,
)
_SPELLINGS = {r" ?per ?cent\b": "%", r" ?x ?(?=10\^)": "*", r"(?<=\d)(?:st|nd|rd|th)\b": ""}
_OUT_OF = re.compile(r" (?:out )?of (?:the )?\d+\b")
_COUNTS = {
    word: str(value)
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty",
        "zeroth first second third fourth fifth sixth",
    )
    for value, word in enumerate(words.split())
}
_DECIMAL_COMMA = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+),\d+")
_THOUSANDS_COMMA = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_ROUNDING_REACH = 4
"""How many half-units of the last place rounding on the way can plausibly cost."""


@dataclass(frozen=True)
class Number(Kind[Exact]):
    name, layout = "number", "across"

    @property
    def allowance(self) -> Fraction:
        """How far from the key is still right: half a unit of the last place, or 0 for a count."""
        return Fraction(1, 2 * 10**self.places) if self.places else Fraction(0)

    def restore(self, stored: Stored) -> Exact:
        return restore_exact(stored)

    def typed(self, value: Exact) -> str:
        return decimal(value, self.places or 0)

    def numbers(self, value: Exact) -> Sequence[Exact]:
        return [value]

    def close(self, a: Exact, b: Exact, margin: int = 1) -> bool:
        if type(a) is Fraction and type(b) is Fraction:
            # In whole numbers, which is several times quicker.
            (a_top, a_bottom), (b_top, b_bottom) = a.as_integer_ratio(), b.as_integer_ratio()
            gap = abs(a_top * b_bottom - b_top * a_bottom)
            if not self.places:
                return gap == 0
            return bool(gap * 2 * 10**self.places <= margin * a_bottom * b_bottom)
        # Most pairs are far apart, and whole numbers show that quickly.
        if abs(in_units(a, self.places or 0) - in_units(b, self.places or 0)) > margin + 1:
            return False
        allowance = margin * self.allowance
        return bool(-allowance <= a - b <= allowance)

    def read(self, text: str, context: Context[Exact]) -> Sequence[Reading[Exact]]:
        if not _PLAIN.fullmatch(text):
            text = context.labels.bare(self._in_digits(text))
        # "3/6" for a count is more likely three of six than a half.
        is_doubtful = not self.places and "/" in text
        return [
            Reading(
                each.value,
                each.plain and not is_doubtful and not self._is_rescaled(each.value, context.key),
            )
            for each in numbers_in(text)
        ]

    def near_miss(self, value: Exact, key: Exact) -> NearMiss | None:
        return self.rounding_miss([(value, key)])

    def rounding_miss(self, pairs: Iterable[tuple[Exact, Exact]]) -> NearMiss | None:
        """How rounding explains every number that is off its key, if it does."""
        asked = self.places or 0
        off = [(value, key) for value, key in pairs if not self.close(value, key)]
        for places in range(asked):
            if all(value == rounded(key, places) != 0 for value, key in off):
                return NearMiss("too_few_places", asked, places)
        if all(self.close(value, key, _ROUNDING_REACH) for value, key in off):
            return NearMiss("rounded_early", asked)
        return None

    def _in_digits(self, text: str) -> str:
        text = _PRECISION.sub("", text)
        for spelling, usual in _SPELLINGS.items():
            text = re.sub(spelling, usual, text)
        if self.places:
            return re.sub(r"^zero\b", "0", text)
        return _OUT_OF.sub("", re.sub("[a-z]+", lambda word: _COUNTS.get(word[0], word[0]), text))

    def _is_rescaled(self, value: Exact, key: Exact) -> bool:
        """As 30.6 may be a percentage, and 6500 or 1.250 may be in other thousands."""
        return key != 0 and any(self.close(each, key) for each in _rescaled(value))


@lru_cache(maxsize=65536)
def _rescaled(value: Exact) -> tuple[Exact, ...]:
    return value / 100, value / 1000, value * 1000


@lru_cache(maxsize=65536)
def numbers_in(text: str) -> tuple[Reading[Exact], ...]:
    """Each side of an equation is a reading, and so is each sense of a comma.

    >>> [str(reading.value) for reading in numbers_in("1,250")]
    ['5/4', '1250']
    """
    equation, brackets = _RESTATED.subn(r"=\g<again>", text)
    sides = [side.strip() for side in re.split("=| or ", equation)]
    # Working may stand before a plain result, but a bracket after one may be a factor.
    is_plain = not brackets and all(map(_PLAIN.fullmatch, _without_commas(sides[-1])))
    spellings = [each for side in sides for each in _without_commas(side.removesuffix("..."))]
    values = dict.fromkeys(evaluate(parse(spelling)) for spelling in spellings)
    return tuple(Reading(value, is_plain) for value in values)


def _without_commas(text: str) -> list[str]:
    if "," not in text:
        return [text]
    numerals = re.findall(r"[\d.,]*,[\d.,]*", text)
    spellings = []
    if all(map(_DECIMAL_COMMA.fullmatch, numerals)):
        spellings.append(re.sub(r"\.(?=[\d.]*,)", "", text).replace(",", "."))
    if all(map(_THOUSANDS_COMMA.fullmatch, numerals)):
        spellings.append(text.replace(",", ""))
    if not spellings:
        raise Unreadable("it seems to hold more than one number")
    return spellings
