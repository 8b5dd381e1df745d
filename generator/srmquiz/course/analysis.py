"""What a class's marks say about the questions and the students' mistakes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import mean, median

from srmquiz.course.phrases import phrase
from srmquiz.course.results import MarkedPart, Results, Script
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.grading.marking import Marker
from srmquiz.quiz.figures import Chart, Series
from srmquiz.quiz.model import Part

_BARS = 12


@dataclass(frozen=True)
class Item:
    id: str
    topic: str
    answered: int
    difficulty: Fraction | None
    """The share of its marks that the class earned."""
    discrimination: Exact | None
    """Its correlation with the rest of the score."""
    mistakes: list[tuple[str, int]]


@dataclass(frozen=True)
class Habit:
    mistake: str
    students: int
    """Those who certainly made it."""
    answers: int
    sole: int
    """The answers that no other mistake explains."""


class Analysis:
    """Statistics use final scores only; counts of mistakes use every marked answer."""

    fewest_for_spread, fewest_for_discrimination = 5, 20

    def __init__(self, results: Results, marker: Marker) -> None:
        self.quiz, self._marker = results.quiz, marker
        self.marked = [script for script in results.scripts if script.is_on_known_version]
        self.final = [script for script in self.marked if not script.provisional]
        self.scores = _scores(self.final)
        self.out_of = max((script.out_of for script in self.marked), default=Fraction(0))

    @property
    def middle(self) -> tuple[Fraction, Fraction]:
        return mean(self.scores), median(self.scores)

    @cached_property
    def histogram(self) -> Chart | None:
        if len(self.scores) < self.fewest_for_spread:
            return None
        top = int(self.out_of)
        width = top // _BARS + 1
        counts = Counter(int(score) // width for score in self.scores)
        starts = range(0, top + 1, width)
        names = [
            f"{low}–{min(low + width - 1, top)}" if width > 1 and low < top else str(low)
            for low in starts
        ]
        caption, across, up = (
            phrase(self._marker.templates, name)
            for name in ("histogram_caption", "score_axis", "students_axis")
        )
        bars = Series(up, [str(counts[low // width]) for low in starts])
        return Chart(caption, across, up, names, [bars], bars=True)

    @cached_property
    def items(self) -> list[Item]:
        questions = self.quiz.versions[0].questions
        return [self._item(q.topic, part) for q in questions for part in q.parts]

    def _item(self, topic: str, part: Part) -> Item:
        sat = [(s, s.by_part[part.id].mark) for s in self.marked if part.id not in s.dropped]
        marks = [mark for _, mark in sat if mark.status != "review"]
        own = [mark.marks for script, mark in sat if not script.provisional]
        rest = [s.final_score - mark.marks for s, mark in sat if s.final_score is not None]
        return Item(
            part.id,
            topic,
            len(marks),
            mean(mark.marks for mark in marks) / part.worth if marks else None,
            _correlation(own, rest) if len(own) >= self.fewest_for_discrimination else None,
            Counter(name for mark in marks for name in mark.certain_mistakes).most_common(2),
        )

    @cached_property
    def habits(self) -> list[Habit]:
        students: Counter[str] = Counter()
        answers: Counter[str] = Counter()
        sole: Counter[str] = Counter()
        for script in self.marked:
            certain = [name for mark in script.marks for name in mark.certain_mistakes]
            students.update(set(certain))
            sole.update(certain)
            answers.update(name for mark in script.marks for name in mark.mistakes)
        habits = [Habit(name, students[name], answers[name], sole[name]) for name in answers]
        return sorted(habits, key=lambda habit: (-habit.sole, -habit.answers, habit.mistake))

    @cached_property
    def by_version(self) -> dict[str, list[Script]]:
        """The versions that enough students sat for their figures to mean something."""
        groups: dict[str, list[Script]] = defaultdict(list)
        for script in self.marked:
            groups[script.version_id].append(script)
        alone = len(self.quiz.versions) == 1
        return {
            version.id: groups[version.id]
            for version in self.quiz.versions
            if len(groups[version.id]) >= (1 if alone else self.fewest_for_spread)
        }

    @cached_property
    def comparison(self) -> list[tuple[str, int, Fraction, Exact]]:
        """(version, students, mean score, its standard error)."""
        rows = []
        for version, scripts in self.by_version.items():
            scores = _scores([script for script in scripts if not script.provisional])
            if (count := len(scores)) >= self.fewest_for_spread:
                error = sqrt(_scatter(scores, scores) / (count * (count - 1)))
                rows.append((version, count, mean(scores), error))
        return rows

    @cached_property
    def letters(self) -> str:
        """Those of the part with the most options."""
        parts = self.quiz.versions[0].parts
        return max((part.letters for part in parts if part.style == "choice"), key=len, default="")

    def options(self, version_id: str) -> list[tuple[str, str, list[int | None]]]:
        """(part, key, the count for each letter and then for none) on one version.

        A letter that the part lacks has no count.
        """
        scripts = self.by_version[version_id]
        rows = []
        for _, part, _ in scripts[0].by_part.values():
            if part.style == "choice":
                chosen = Counter(self._letter(script.by_part[part.id]) for script in scripts)
                counts = [chosen[each] if each in part.letters else None for each in self.letters]
                rows.append((part.id, part.answer, [*counts, chosen[""]]))
        return rows

    def _letter(self, marked: MarkedPart) -> str:
        question, part, mark = marked
        if mark.status != "review":
            with suppress(Unreadable):
                return str(self._marker.meanings(question, part, mark.given)[0])
        return ""


def _scores(scripts: Sequence[Script]) -> list[Fraction]:
    return [script.score for script in scripts if script.score is not None]


def _scatter(xs: list[Fraction], ys: list[Fraction]) -> Fraction:
    products = sum((x * y for x, y in zip(xs, ys, strict=True)), Fraction(0))
    return products - mean(xs) * sum(ys)


def _correlation(xs: list[Fraction], ys: list[Fraction]) -> Exact | None:
    spread = _scatter(xs, xs) * _scatter(ys, ys)
    return _scatter(xs, ys) / sqrt(spread) if spread else None
