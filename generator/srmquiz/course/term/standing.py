"""How one student stands over a term."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from srmquiz.course.outputs.habits import habits_of_student
from srmquiz.course.outputs.results_file import PartRecord, StudentRecord
from srmquiz.course.term.answers import by_topic, questions_in, settled_parts, share_of
from srmquiz.course.term.joining import Person
from srmquiz.course.term.persistence import Answers, Fate, fates_of
from srmquiz.course.term.trends import Showing, Trend, trend_of

PASS = Fraction(1, 2)
_MANY_ABSENCES, _FEWEST_ON_A_TOPIC = 2, 2


def showing_in(quiz: int, record: StudentRecord) -> Showing | None:
    """Only a final score is evidence of a trend."""
    parts = settled_parts(record) if record.status == "final" else []
    share = share_of(parts)
    return None if share is None else Showing(quiz, share, questions_in(parts))


@dataclass(frozen=True)
class Standing:
    person: Person
    usual: Mapping[int, Fraction]
    """The class's share in each quiz. Empty if the class is too small to compare with."""

    def status(self, quiz: int) -> str:
        record = self.person.records.get(quiz)
        return record.status if record else "unlisted"

    def score(self, quiz: int) -> Fraction | None:
        record = self.person.records.get(quiz)
        return Fraction(record.score) if record and record.score is not None else None

    def share_in(self, quiz: int) -> Fraction | None:
        """Of the score as it stands in the gradebook."""
        score = self.score(quiz)
        out_of = score is not None and Fraction(self.person.records[quiz].out_of)
        return score / out_of if score is not None and out_of else None

    @cached_property
    def finals(self) -> list[StudentRecord]:
        return [each for each in self.person.records.values() if each.status == "final"]

    @cached_property
    def total(self) -> Fraction | None:
        scores = [Fraction(each.score) for each in self.finals if each.score is not None]
        return sum(scores, Fraction(0)) if scores else None

    @cached_property
    def out_of(self) -> Fraction:
        return sum((Fraction(each.out_of) for each in self.finals), Fraction(0))

    @property
    def share(self) -> Fraction | None:
        return self.total / self.out_of if self.total is not None and self.out_of else None

    @property
    def absences(self) -> int:
        return sum(each.status == "absent" for each in self.person.records.values())

    @cached_property
    def trend(self) -> Trend:
        showings = [showing_in(*entry) for entry in self.person.records.items()]
        return trend_of([each for each in showings if each], self.usual)

    @property
    def _has_recovered(self) -> bool:
        return self.trend == "rising" and (share_of(settled_parts(self.finals[-1])) or 0) >= PASS

    @cached_property
    def concerns(self) -> list[str]:
        """Why the student counts as struggling, if they do."""
        signs = {
            "low": self.share is not None and self.share < PASS and not self._has_recovered,
            "falling": self.trend == "falling",
            "absences": self.absences >= _MANY_ABSENCES,
        }
        return [name for name, holds in signs.items() if holds]

    @cached_property
    def answers(self) -> Answers:
        return {quiz: settled_parts(record) for quiz, record in self.person.records.items()}

    @cached_property
    def fates(self) -> dict[str, Fate]:
        return fates_of(self.answers)

    @cached_property
    def open_mistakes(self) -> list[str]:
        """Those not seen to be dropped, the most frequent first."""
        habits = habits_of_student(self._parts)
        return [each.mistake for each in habits if self.fates[each.mistake] != "dropped"]

    @cached_property
    def weak_topics(self) -> list[tuple[str, Fraction]]:
        """The weakest first."""
        topics = by_topic(self._parts).items()
        shares = [(t, share_of(parts)) for t, parts in topics if len(parts) >= _FEWEST_ON_A_TOPIC]
        weak = [(topic, share) for topic, share in shares if share is not None and share < PASS]
        return sorted(weak, key=lambda each: each[1])

    @property
    def _parts(self) -> list[PartRecord]:
        return [part for parts in self.answers.values() for part in parts]
