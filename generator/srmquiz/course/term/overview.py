"""A class over a term."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import mean

from srmquiz.course.term.answers import by_topic, questions_in, share_of
from srmquiz.course.term.joining import people_in
from srmquiz.course.term.persistence import Persistence, persistence_in
from srmquiz.course.term.sittings import Sitting
from srmquiz.course.term.standing import Standing, showing_in
from srmquiz.course.term.trends import Showing, Trend, trend_of

_FEWEST_TO_COMPARE_WITH = 10


@dataclass(frozen=True)
class TopicHistory:
    topic: str
    shares: dict[int, Fraction]
    """By the number of each quiz that asked about it."""
    trend: Trend


class Term:
    def __init__(self, sittings: Sequence[Sitting]) -> None:
        self.sittings = sittings
        people = people_in([each.record for each in sittings])
        shares: dict[int, list[Fraction]] = {}
        for person in people:
            for quiz, record in person.records.items():
                if showing := showing_in(quiz, record):
                    shares.setdefault(quiz, []).append(showing.share)
        self.means = {quiz: mean(each) for quiz, each in shares.items()}
        self.is_large = all(len(each) >= _FEWEST_TO_COMPARE_WITH for each in shares.values())
        self.students = [Standing(each, self.means if self.is_large else {}) for each in people]
        self.descriptions = {
            name: words for each in sittings for name, words in each.record.mistakes.items()
        }

    def statuses(self, sitting: Sitting) -> Counter[str]:
        return Counter(student.status(sitting.number) for student in self.students)

    def out_of(self, sitting: Sitting) -> Fraction:
        """The most that anyone could score, since a part may be dropped from one version."""
        records = sitting.record.students
        sat = [record for record in records if record.parts] or records
        return max((Fraction(record.out_of) for record in sat), default=Fraction(0))

    @cached_property
    def struggling(self) -> list[Standing]:
        """The lowest first."""
        return sorted((s for s in self.students if s.concerns), key=lambda s: s.share or 0)

    @cached_property
    def topics(self) -> list[TopicHistory]:
        showings: dict[str, list[Showing]] = {}
        for quiz in (sitting.number for sitting in self.sittings):
            scripts = [by_topic(student.answers.get(quiz, ())) for student in self.students]
            for topic in dict.fromkeys(topic for script in scripts for topic in script):
                asked = [script[topic] for script in scripts if topic in script]
                share = share_of(part for parts in asked for part in parts)
                assert share is not None
                showing = Showing(quiz, share, sum(map(questions_in, asked)))
                showings.setdefault(topic, []).append(showing)
        return [
            TopicHistory(topic, {s.quiz: s.share for s in each}, trend_of(each, fewest=2))
            for topic, each in showings.items()
        ]

    @cached_property
    def mistakes(self) -> list[Persistence]:
        return persistence_in([s.answers for s in self.students], [s.fates for s in self.students])
