"""Every value that a typed number could mean."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import product

from srmquiz.exact.grammar import Unreadable, evaluate, parse
from srmquiz.exact.surd import Exact
from srmquiz.grading.lists import attempt, depths

_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
DATE = re.compile(
    rf"\d{{1,4}}[-. /]+{_MONTH}(?:[-., /]+\d{{2,4}})?|{_MONTH}[-. /]+\d{{1,4}}(?:[-, /]+\d{{2,4}})?"
    r"|(?:\d{1,2}([-/.])\d{1,2}\1(?:\d\d)?\d\d|\d{4}([-/.])\d{1,2}\2\d{1,2})(?:[ t]\d+:[\d:]+)?"
    r"|\d+:\d\d(?::\d\d)?(?: ?[ap]m)?"
)
_NAME = r"[^\W\d][\w ']*(?:\([\w ]*\)|\[[\w ]*\])?"
_LABEL = re.compile(
    rf"(?!sqrt|root|.*\b(?:not|than|or|at (?:least|most))\b)({_NAME})"
    r" ?(?::- |[=:]|\bis\b|(?<= )(?<!\bl )- ) ?"
)
_BEFORE = re.compile(
    r"(?:(?:about|approx(?:imately|\.)?|after|at|in|the|it|stops?|iterations?|iter|wcss|total|rule"
    r"|max(?:imum)?|squared|movement|cent(?:er|re|roid)|size|proportion|of)\b ?|[~=] ?)+"
)
_AFTER = re.compile(
    r"(?:(?<=\d)(?:st|nd|rd|th))?(?: ?\b(?:(?:square |sq )?(?:units?|miles?|mi|km)"
    r"|days?|years?|iterations?|restarts?|runs?|times"
    r"|pairs?|observations?|points?|clusters?)"
    r"| ?\(?(?:to )?(?:\d|two|three) ?(?:d\.?p\.?|decimals?(?: places)?)\)?|\.\.\.)?$"
)
_BRACKETED_EQUAL = re.compile(r"\((?:[=~]|about\b|approx\b\.?|or\b) ?(.*)\)$")
_ALIKE_TO_ONE_IN = 20
_WORDS = {
    word: Fraction(value)
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty",
        "zeroth first second third fourth fifth sixth",
    )
    for value, word in enumerate(words.split())
}


def without_label(text: str) -> tuple[str, str]:
    """(label, the rest).

    >>> without_label("c_2 = (1, 3)"), without_label("13/2 = 6.5")
    (('c_2 ', '(1, 3)'), ('', '13/2 = 6.5'))
    """
    label = _LABEL.match(text)
    name, rest = (label[1], text[label.end() :]) if label else ("", text)
    filler = _BEFORE.match(rest)
    return name, rest[filler.end() :] if filler else rest


@lru_cache(maxsize=65536)
def numbers_in(text: str) -> tuple[Exact, ...]:
    """Each side of an equation is a reading, and so is each sense of a comma.

    >>> [str(value) for value in numbers_in("x = 1,250")]
    ['5/4', '1250']
    """
    readings: list[Exact] = []
    for side in re.split("=| or ", _BRACKETED_EQUAL.sub(r"= \1", without_label(text.strip())[1])):
        bare = re.sub(" ?per ?cent$", "%", _AFTER.sub("", side.strip(), count=1))
        if bare.startswith("- "):
            # A dash that stands apart may be a bullet.
            readings += _values(bare[2:])
        readings += [_WORDS[bare]] if bare in _WORDS else _restated(bare) or _values(bare)
    return tuple(dict.fromkeys(readings))


def _values(text: str) -> list[Exact]:
    return [evaluate(parse(spelling)) for spelling in _without_commas(text)]


def _restated(text: str) -> list[Exact]:
    """The readings of "0.157 (15.7%)", where a bracket may say the value again or multiply it."""
    if not text.endswith(")"):
        return []
    opening = max((i for i, depth in enumerate(depths(text)) if depth == 0), default=0)
    head, bracket = text[:opening], text[opening:]
    if not (head and bracket.startswith("(")):
        return []
    firsts, seconds = attempt(_values, head.strip()), attempt(_values, bracket)
    pairs = list(product(firsts, seconds))
    is_spaced = head.endswith(" ")
    alike = any(abs(a - b) * _ALIKE_TO_ONE_IN <= abs(a) for a, b in pairs)
    if alike and is_spaced:
        return [*firsts, *seconds]
    if pairs and (alike or (is_spaced and not re.search(r"\(\(|[\d)] ?[-+]", bracket))):
        return [*firsts, *seconds, *attempt(_values, text)]
    return []


def _without_commas(text: str) -> list[str]:
    if "," not in text:
        return [text]
    numerals = re.findall(r"[\d.,]*,[\d.,]*", text)
    spellings = []
    if all(re.fullmatch(r"(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+", numeral) for numeral in numerals):
        spellings.append(re.sub(r"\.(?=[\d.]*,)", "", text).replace(",", "."))
    if all(re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", numeral) for numeral in numerals):
        spellings.append(text.replace(",", ""))
    if not spellings:
        raise Unreadable("it seems to hold more than one number")
    return spellings
