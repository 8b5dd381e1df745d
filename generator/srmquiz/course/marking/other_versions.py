"""Finds the version that a script fits far better than the one that it names."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil

from srmquiz.exact.surd import rounded
from srmquiz.grading.marking import Mark, Marker
from srmquiz.quiz.model import Part, Quiz, Version

_CANDIDATES = 3
_LEAST_GAIN, _LEAST_SHARE_GAINED = 3, Fraction(1, 3)
_TOKEN = re.compile(
    r"""
    (?P<number> \d{1,9} (?: \.\d{1,20} | /[1-9]\d{0,8} )? )  # 6, 6.5 or 13/2
    | [a-z]+                                                 # a letter or a word
    """,
    re.VERBOSE | re.ASCII,
)


class OtherVersions:
    def __init__(self, quiz: Quiz, marker: Marker) -> None:
        self.versions, self._marker = quiz.versions, marker
        # The more versions, the more chances of a lucky fit, and the more students to have one.
        count = len(self.versions)
        self._rare_enough = Fraction(1, max(count - 1, 1) * max(1_000, 50 * count))

    def better_fit(self, own: Version, marks: Sequence[Mark]) -> tuple[Version, Fraction] | None:
        """That version and the score on it, where luck cannot explain the fit."""
        answers = {mark.id: mark.given for mark in marks if mark.given}
        gain = max(Fraction(_LEAST_GAIN), _LEAST_SHARE_GAINED * len(answers))
        needed = _earning(marks) + gain
        if needed > len(answers) or len(self.versions) == 1:
            return None
        candidates = self._candidates(own, answers, ceil(needed / 2))
        marked = ((each, self._marks_reaching(needed, each, answers)) for each in candidates)
        version, there = max(marked, key=lambda fit: _earning(fit[1]), default=(own, []))
        if _earning(there) < needed:
            return None
        chances = [self._chance(part) for part in version.parts if part.id in answers]
        if _chance_of_at_least(_earning(there), chances) > self._rare_enough:
            return None
        return version, sum((mark.marks for mark in there), Fraction(0))

    def _marks_reaching(
        self, needed: Fraction, version: Version, answers: Mapping[str, str]
    ) -> list[Mark]:
        """Empty once too many answers have failed. Options are quick to mark, so come first."""
        marks: list[Mark] = []
        spare = len(answers) - ceil(needed)
        for question in sorted(version.questions, key=lambda each: each.parts[0].style == "typed"):
            more = self._marker.question(question, answers)
            spare -= sum(mark.id in answers for mark in more) - _earning(more)
            if spare < 0:
                return []
            marks += more
        return marks

    @cached_property
    def _keyed(self) -> dict[tuple[str, str], list[int]]:
        """For a part and the gist of an answer, the indexes of the versions with that key."""
        keyed = defaultdict(list)
        for index, version in enumerate(self.versions):
            for part in version.parts:
                keyed[part.id, _gist(part.answer)].append(index)
        return keyed

    def _candidates(self, own: Version, answers: Mapping[str, str], fewest: int) -> list[Version]:
        """The few whose keys look like most of the answers, and at least `fewest` of them.

        Marking every script on every version would be too slow.
        """
        if len(self.versions) <= _CANDIDATES + 1:
            return [version for version in self.versions if version is not own]
        shared: Counter[int] = Counter()
        for part, given in answers.items():
            shared.update(self._keyed[part, _gist(given)])
        enough = [(count, index) for index, count in shared.items() if count >= fewest]
        ranked = [self.versions[index] for _, index in sorted(enough, reverse=True)]
        return [version for version in ranked if version is not own][:_CANDIDATES]

    def _chance(self, part: Part) -> Fraction:
        """A cautious chance that an answer meant for another version is right on this part."""
        if part.style == "choice":
            least = Fraction(1, len(part.choices))
        else:
            least = Fraction(1, 20) if "." in part.answer else Fraction(1, 4)
        sharing = len(self._keyed[part.id, _gist(part.answer)]) - 1
        # The 20 keeps one coincidence among a few versions from looking like a rule.
        return max(least, Fraction(sharing, len(self.versions) + 20))


def _earning(marks: Sequence[Mark]) -> int:
    return sum(mark.status in ("correct", "follow_through") for mark in marks)


@lru_cache(maxsize=65536)
def _gist(answer: str) -> str:
    """Enough of an answer to pick the versions that are worth marking it on.

    >>> _gist("(13/2, 1)") == _gist("6.50; 1.00"), _gist("(B)") == _gist("b")
    (True, True)
    """
    return " ".join(
        str(rounded(Fraction(token["number"]), 2)) if token["number"] else token[0]
        for token in _TOKEN.finditer(answer[:200].lower())
    )


def _chance_of_at_least(count: int, chances: Sequence[Fraction]) -> Fraction:
    """
    >>> _chance_of_at_least(1, [Fraction(1, 2), Fraction(1, 2)])
    Fraction(3, 4)
    """
    exactly = [Fraction(1)]
    for chance in chances:
        missed, hit = [*exactly, Fraction(0)], [Fraction(0), *exactly]
        exactly = [a * (1 - chance) + b * chance for a, b in zip(missed, hit, strict=True)]
    return sum(exactly[count:], Fraction(0))
