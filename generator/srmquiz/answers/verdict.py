"""Yes or no, said in a word or in a phrase."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import convert

from srmquiz.answers.kind import Context, Kind, Reading
from srmquiz.answers.labels import NEGATIONS, KnownLabels, words_in
from srmquiz.answers.lists import unwrapped
from srmquiz.errors import excerpt
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.storage import Stored

_WORDS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
_WORD = "|".join(_WORDS)
_NUMBER = re.compile(r"(?<!iteration )\b\d")
_WORD_LAST = re.compile(rf"(?P<label>.*?[^ ,;])(?: ?[-:=?>]+ ?| )(?P<word>{_WORD})")
_WORD_FIRST = re.compile(
    rf"(?P<word>{_WORD})(?: ?[-,;:.] ?| (?=\(|it\b|the|no|some|x\d))(?P<why>.+)"
)


@dataclass(frozen=True)
class Verdict(Kind[bool]):
    name = "verdict"

    def restore(self, stored: Stored) -> bool:
        return convert(stored, bool)

    def typed(self, value: bool) -> str:
        return "yes" if value else "no"

    def read(self, text: str, context: Context[bool]) -> Sequence[Reading[bool]]:
        text, labels = unwrapped(text.strip()).replace("n't", " not"), context.labels
        if text in _WORDS:
            meanings = {_WORDS[text]}
        elif found := _WORD_FIRST.fullmatch(text):
            meanings = {_WORDS[found["word"]], _meaning(found["why"], labels, beside_word=True)}
        elif found := _WORD_LAST.fullmatch(text):
            # "Stable: yes" answers the opposite question to "change: yes".
            meanings = {_WORDS[found["word"]] == _meaning(found["label"], labels, beside_word=True)}
        else:
            meanings = {_meaning(text, labels)}
        return [Reading(meaning, plain=True) for meaning in meanings]


def _meaning(phrase: str, labels: KnownLabels, beside_word: bool = False) -> bool:
    """Whether a phrase says yes. Beside a "yes" or a "no" it need not say so itself."""
    rest, against = re.subn(rf"\b(?:{labels.vocabulary.opposites})\b", " ", phrase)
    rest, in_favour = re.subn(rf"\b(?:{labels.vocabulary.names})\b", " ", rest)
    words = words_in(rest)
    negations = sum(word in NEGATIONS for word in words)
    others = " ".join(word for word in words if word not in NEGATIONS)
    # "No stable" may have lost a comma, or mean "not stable".
    is_doubtful = negations > 1 or (against and phrase.startswith("no ")) or _NUMBER.search(phrase)
    cues = bool(against) + bool(in_favour) or beside_word or negations
    if cues != 1 or is_doubtful or not labels.knows(others):
        raise Unreadable(f"{excerpt(phrase)} is not clearly yes or no")
    return bool(against) == bool(negations)
