"""What a class's marks say about the questions and the students' mistakes."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import mean, median

from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Results
from srmquiz.course.outputs.by_version import ByVersion
from srmquiz.course.outputs.habits import Habit, habits_of_class, likeliest
from srmquiz.exact.moments import correlation
from srmquiz.exact.surd import Exact
from srmquiz.grading.marking import Marker
from srmquiz.quiz.figures import Chart, Series
from srmquiz.quiz.model import Part

_BARS = 12


@dataclass(frozen=True)
class Item:
    id: str
    topics: list[str]
    """Several, where papers are aimed at each student."""
    answered: int
    difficulty: Fraction | None
    """The share of its marks that the class earned."""
    discrimination: Exact | None
    """Its correlation with the rest of the score."""
    commonest: Habit | None
    is_dropped: bool


@dataclass(frozen=True)
class TopicShare:
    topic: str
    questions: list[int]
    earned: Fraction
    """The share of its marks that the class earned."""


class Analysis:
    """Statistics use final scores only; counts of mistakes use every marked answer."""

    fewest_for_spread, fewest_for_discrimination = 5, 20

    def __init__(self, results: Results, marker: Marker) -> None:
        self.quiz, self._marker = results.quiz, marker
        self.marked = [script for script in results.scripts if script.is_on_known_version]
        self.final = [script for script in self.marked if not script.provisional]
        self.statuses = Counter(script.status for script in results.scripts)
        self.out_of = max((script.out_of for script in self.marked), default=Fraction(0))
        # As in a gradebook: a student who was excused a question has not lost its marks.
        self.scores = [
            s.score * self.out_of / s.out_of for s in self.final if s.score is not None and s.out_of
        ]

    @property
    def middle(self) -> tuple[Fraction, Fraction]:
        return mean(self.scores), median(self.scores)

    @cached_property
    def histogram(self) -> Chart | None:
        if len(self.scores) < self.fewest_for_spread:
            return None
        top = int(max(self.out_of, *self.scores))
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
        return [
            self._item(q.topic, part) for q in self.quiz.versions[0].questions for part in q.parts
        ]

    def _item(self, topic: str, part: Part) -> Item:
        sat = [(s, s.by_part[part.id].mark) for s in self.marked if part.id not in s.dropped]
        marks = [mark for _, mark in sat if mark.status != "review"]
        own = [mark.marks for script, mark in sat if not script.provisional]
        rest = [s.earned - mark.marks for s, mark in sat if not s.provisional]
        return Item(
            part.id,
            sorted({script.by_part[part.id].question.topic for script, _ in sat} or {topic}),
            len(marks),
            mean(mark.marks for mark in marks) / part.worth if marks else None,
            _correlation(own, rest) if len(own) >= self.fewest_for_discrimination else None,
            next(iter(habits_of_class([mark] for mark in marks)), None),
            is_dropped=bool(self.marked) and not sat,
        )

    @cached_property
    def topics(self) -> list[TopicShare]:
        """The weakest first."""
        earned: dict[str, Fraction] = defaultdict(Fraction)
        offered: dict[str, Fraction] = defaultdict(Fraction)
        numbers: dict[str, set[int]] = defaultdict(set)
        for script in self.marked:
            for question, part, mark in script.by_part.values():
                if part.id not in script.dropped and mark.status != "review":
                    earned[question.topic] += mark.marks
                    offered[question.topic] += part.worth
                    numbers[question.topic].add(int(part.id.removesuffix(part.letter)))
        shares = (TopicShare(t, sorted(numbers[t]), earned[t] / offered[t]) for t in numbers)
        return sorted(shares, key=lambda share: share.earned)

    @cached_property
    def habits(self) -> list[Habit]:
        return habits_of_class(script.marks for script in self.marked)

    @cached_property
    def unattributed(self) -> int:
        """The wrong answers that are counted under none of the habits."""
        listed = {habit.mistake for habit in self.habits}
        marks = (mark for script in self.marked for mark in script.marks)
        return sum(mark.status == "wrong" and listed.isdisjoint(likeliest(mark)) for mark in marks)

    @cached_property
    def by_version(self) -> ByVersion:
        return ByVersion(self.quiz, self.marked, self._marker)


def _correlation(xs: list[Fraction], ys: list[Fraction]) -> Exact | None:
    return correlation(xs, ys) if len(set(xs)) > 1 and len(set(ys)) > 1 else None
