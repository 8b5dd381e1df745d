"""Puts prose into the instructor's words, by the lists in templates/words.toml."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from itertools import product

from msgspec import Struct, toml

from srmquiz.quiz.model import Words


class _Family(Struct):
    stems: str
    us: str
    uk: str

    def pairs(self) -> Iterator[tuple[str, str]]:
        endings = zip(self.us.split(), self.uk.split(), strict=True)
        for stem, (us, uk) in product(self.stems.split(), endings):
            yield stem + us.strip("-"), stem + uk.strip("-")


class _Spelling(Struct):
    pairs: list[tuple[str, str]]
    families: list[_Family]
    us_only: dict[str, str]

    def changes(self, spelling: str) -> dict[str, str]:
        """A word that is right already is listed too, so that no shorter entry claims it."""
        pairs = [pair for family in self.families for pair in family.pairs()]
        for us, uk in self.pairs:
            pairs += zip(_spelt_out(us), _spelt_out(uk), strict=True)
        changes = {word: pair[spelling == "uk"] for pair in pairs for word in pair}
        return changes | (self.us_only if spelling == "us" else {})


class _Lists(Struct):
    terms: list[str]
    termless: list[str]
    kept: list[str]
    points: dict[str, str]
    spelling: _Spelling


def _spelt_out(phrase: str) -> list[str]:
    """
    >>> _spelt_out("call|data center")
    ['call center', 'data center']
    """
    return list(map(" ".join, product(*(word.split("|") for word in phrase.split()))))


def _cased_like(old: str, new: str) -> str:
    if old.isupper():
        return new.upper()
    return new.capitalize() if old[0].isupper() else new


class Lexicon:
    def __init__(self, lists: _Lists, words: Words, with_term: bool) -> None:
        self._spellings = lists.spelling.changes(words.spelling)
        spelt = "centre" if words.spelling == "uk" else "center"
        terms = (
            dict.fromkeys(lists.terms, words.term)
            if with_term
            else {"center": spelt, "centre": spelt}
        )
        self._changes = {
            **{old + s: new + s for old, new in terms.items() for s in ("", "s")},
            **(lists.points if words.scored_in == "points" else {}),
            **self._spellings,
            **{phrase: phrase for each in lists.kept for phrase in _spelt_out(each)},
        }
        self._units = {"mark": words.scored_in.removesuffix("s")}
        phrases = "|".join(map(re.escape, sorted(self._changes, key=len, reverse=True)))
        phrases = phrases.replace(r"\ ", r"\s+")
        # Not in a name, a path, an option such as --centers, or a command of LaTeX or Typst.
        self._pattern = re.compile(rf"(?<![\w\\/#])(?<!--)(?:{phrases})(?!\w|\.\w)", re.IGNORECASE)

    def prose(self, text: str) -> str:
        return self._pattern.sub(self._changed, text)

    def noun(self, word: str) -> str:
        """One that is being counted, and so is no verb."""
        return self._units.get(word) or self.prose(word)

    def respelt(self, word: str) -> str:
        return self._spellings.get(word, word)

    def _changed(self, found: re.Match[str]) -> str:
        """Word by word, so that capitals and the ends of lines stay where they were."""
        new = iter(self._changes[" ".join(found[0].casefold().split())].split())
        return re.sub(r"\S+", lambda old: _cased_like(old[0], next(new)), found[0])


def lexicon_for(template: str, lists_file: bytes, words: Words) -> Lexicon:
    is_termless = any(fnmatchcase(template, each) for each in _lists(lists_file).termless)
    return _lexicon(lists_file, words, not is_termless)


@cache
def _lists(lists_file: bytes) -> _Lists:
    return toml.decode(lists_file, type=_Lists)


@cache
def _lexicon(lists_file: bytes, words: Words, with_term: bool) -> Lexicon:
    return Lexicon(_lists(lists_file), words, with_term)
