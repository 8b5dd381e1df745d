"""How practice is going."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction

from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import rounded
from srmquiz.practice.history import History
from srmquiz.practice.recent import Recent
from srmquiz.practice.records import PastAnswer
from srmquiz.practice.tutor import schedule
from srmquiz.practice.weak_spots import (
    PastMistake,
    accuracy,
    by_topic,
    past_mistakes,
    weakest_topics,
)
from srmquiz.subjects import CATALOGUE

FEWEST_FOR_A_TREND = 6
_COMPARED, _CLEAR_CHANGE = 10, Fraction(1, 5)


@dataclass(frozen=True)
class Standing:
    topic: str
    answered: int
    accuracy: Fraction
    trend: str | None
    due: datetime


@dataclass(frozen=True)
class Progress:
    answered: int
    topics: list[Standing]
    mistakes: list[PastMistake]
    next_topics: list[str]
    recent: Recent
    missed: int

    @classmethod
    def of(cls, history: History) -> "Progress":
        answers = history.answers()
        cards, now = schedule(answers), datetime.now(UTC)
        standings = [
            Standing(topic, len(own), accuracy(own), _trend(own), cards[topic].due)
            for topic, own in by_topic(answers).items()
        ]
        mistakes = past_mistakes(answers)
        wanted = [
            *(past.last_made.topic for past in mistakes if past.is_open),
            *weakest_topics(answers),
            *(topic for topic in CATALOGUE.topics if topic in cards and cards[topic].due <= now),
            *(topic for topic in CATALOGUE.topics if topic not in cards),
        ]
        standings.sort(key=lambda standing: standing.accuracy)
        next_topics = list(dict.fromkeys(wanted))[:3]
        recent, missed = Recent.of(history.attempts()), history.missed(CATALOGUE.topics)
        return cls(len(answers), standings, mistakes, next_topics, recent, len(missed))

    def as_json(self) -> Stored:
        topics = [
            vars(each) | {"accuracy": float(rounded(each.accuracy, 4)), "due": each.due.isoformat()}
            for each in self.topics
        ]
        mistakes = [
            {
                "name": past.mistake,
                "count": past.times,
                "possible": past.possible,
                "open": past.is_open,
                "description": past.description,
            }
            for past in self.mistakes
        ]
        return {
            "answered": self.answered,
            "topics": topics,
            "mistakes": mistakes,
            "next": self.next_topics,
            "recent": self.recent.as_json(),
            "missed": self.missed,
        }


def _trend(answers: Sequence[PastAnswer]) -> str | None:
    """The latest answers against as many before them."""
    if len(answers) < FEWEST_FOR_A_TREND:
        return None
    half = min(len(answers) // 2, _COMPARED)
    change = accuracy(answers[-half:]) - accuracy(answers[-2 * half : -half])
    if abs(change) < _CLEAR_CHANGE:
        return "steady"
    return "rising" if change > 0 else "falling"
