"""How practice is going."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction

from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import rounded
from srmquiz.practice.history import Answer
from srmquiz.practice.tutor import schedule
from srmquiz.practice.weak_spots import Trap, accuracy, by_topic, traps_in, weakest_topics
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
    traps: list[tuple[Trap, str]]
    """Each with its description."""
    next_topics: list[str]

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "Progress":
        cards, now = schedule(answers), datetime.now(UTC)
        standings = [
            Standing(topic, len(own), accuracy(own), _trend(own), cards[topic].due)
            for topic, own in by_topic(answers).items()
        ]
        traps = [trap for trap in traps_in(answers) if trap.last_made.topic in CATALOGUE.topics]
        wanted = [
            *(trap.last_made.topic for trap in traps if trap.is_open),
            *weakest_topics(answers),
            *(topic for topic in CATALOGUE.topics if topic in cards and cards[topic].due <= now),
            *(topic for topic in CATALOGUE.topics if topic not in cards),
        ]
        return cls(
            len(answers),
            sorted(standings, key=lambda standing: standing.accuracy),
            [
                (t, QuizMaker(CATALOGUE).templates_of(t.last_made.topic).description(t.mistake))
                for t in traps
            ],
            list(dict.fromkeys(wanted))[:3],
        )

    def as_json(self) -> Stored:
        topics = [
            vars(each) | {"accuracy": float(rounded(each.accuracy, 4)), "due": each.due.isoformat()}
            for each in self.topics
        ]
        mistakes = [
            {"name": trap.mistake, "count": trap.times, "open": trap.is_open, "description": words}
            for trap, words in self.traps
        ]
        return {
            "answered": self.answered,
            "topics": topics,
            "mistakes": mistakes,
            "next": self.next_topics,
        }


def _trend(answers: Sequence[Answer]) -> str | None:
    """The latest answers against as many before them."""
    if len(answers) < FEWEST_FOR_A_TREND:
        return None
    half = min(len(answers) // 2, _COMPARED)
    change = accuracy(answers[-half:]) - accuracy(answers[-2 * half : -half])
    return "steady" if abs(change) < _CLEAR_CHANGE else "rising" if change > 0 else "falling"
