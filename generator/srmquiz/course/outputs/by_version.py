"""A class's scores and choices, version by version."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import mean, variance

from srmquiz.course.marking.results import MarkedPart, Script
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.grading.marking import Marker
from srmquiz.quiz.model import Quiz


@dataclass(frozen=True)
class VersionMean:
    version: str
    students: int
    mean: Fraction
    error: Exact | None
    """The standard error of the mean."""


@dataclass(frozen=True)
class OptionCounts:
    part: str
    version: str
    key: str
    chosen: dict[str, int]
    """For each letter that the part has."""
    unchosen: int
    """Blank, or waiting for review."""


class ByVersion:
    """Of a few versions, all are shown. Of many, only those with enough students to compare."""

    few_versions, fewest_students = 12, 5

    def __init__(self, quiz: Quiz, marked: Sequence[Script], marker: Marker) -> None:
        self._quiz, self._marker = quiz, marker
        self._answers: dict[tuple[str, str], list[MarkedPart]] = defaultdict(list)
        self._totals: dict[str, list[Fraction]] = defaultdict(list)
        self.mixed = 0
        """The final scores that are not on one whole version."""
        self.answers_of_no_version = 0
        sat: set[str] = set()
        for script in marked:
            versions = {part: script.version_of(part) for part in script.by_part}
            sat.update(filter(None, versions.values()))
            for part, answer in script.by_part.items():
                if answer.part.style != "choice" or not script.was_shown(part):
                    continue
                if versions[part]:
                    self._answers[part, versions[part]].append(answer)
                else:
                    self.answers_of_no_version += 1
            if script.provisional:
                continue
            only, *others = set(versions.values())
            if others:
                self.mixed += 1
            else:
                self._totals[only].append(script.earned)
        self._fewest = 1 if len(sat) <= self.few_versions else self.fewest_students

    @cached_property
    def means(self) -> list[VersionMean]:
        totals = ((each.id, self._totals.get(each.id, [])) for each in self._quiz.versions)
        return [
            VersionMean(version, len(own), mean(own), self._error(own))
            for version, own in totals
            if len(own) >= self._fewest
        ]

    def _error(self, totals: list[Fraction]) -> Exact | None:
        return sqrt(variance(totals) / len(totals)) if len(totals) >= self.fewest_students else None

    @property
    def scores_left_out(self) -> list[int]:
        """How many final scores each version has that `means` lacks."""
        return [len(own) for own in self._totals.values() if len(own) < self._fewest]

    @cached_property
    def options(self) -> list[OptionCounts]:
        shown = {key for key, answers in self._answers.items() if len(answers) >= self._fewest}
        return [
            self._counts(part.id, version.id)
            for part in self._quiz.versions[0].parts
            for version in self._quiz.versions
            if (part.id, version.id) in shown
        ]

    @property
    def answers_left_out(self) -> int:
        return sum(len(own) for own in self._answers.values() if len(own) < self._fewest)

    @property
    def letters(self) -> list[str]:
        return sorted({letter for row in self.options for letter in row.chosen})

    def _counts(self, part_id: str, version: str) -> OptionCounts:
        answers = self._answers[part_id, version]
        part, counts = answers[0].part, Counter(map(self._letter, answers))
        chosen = {letter: counts[letter] for letter in part.letters}
        return OptionCounts(part_id, version, part.answer, chosen, counts[""])

    def _letter(self, marked: MarkedPart) -> str:
        question, part, mark = marked
        if mark.status != "review":
            with suppress(Unreadable):
                return str(self._marker.meanings(question, part, mark.given)[0])
        return ""
