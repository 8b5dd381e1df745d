"""The score and the pace on the latest questions that were met fresh and answered unaided."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median_high

from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import rounded
from srmquiz.practice.records import SECONDS_A_QUESTION, PastAttempt

_RECENT = 20


@dataclass(frozen=True)
class Recent:
    attempts: list[PastAttempt]
    allowed: int = SECONDS_A_QUESTION

    @classmethod
    def of(cls, attempts: Sequence[PastAttempt]) -> "Recent":
        unaided, seen = [], set()
        for each in attempts:
            # A seed used twice brings a question back, just as reopening does.
            if each.scored and not (each.hinted or each.reopened or each.digest in seen):
                unaided.append(each)
            if each.digest:
                seen.add(each.digest)
        return cls(unaided[-_RECENT:])

    @property
    def right(self) -> Fraction:
        return sum((each.share for each in self.attempts), Fraction(0))

    @property
    def score(self) -> Fraction | None:
        return self.right / len(self.attempts) if self.attempts else None

    @property
    def times(self) -> list[int]:
        return [each.seconds for each in self.attempts if each.seconds is not None]

    @property
    def median_seconds(self) -> int | None:
        return median_high(self.times) if self.times else None

    def as_json(self) -> Stored:
        questions = [
            {
                "at": each.at.isoformat(),
                "topic": each.topic,
                "difficulty": each.difficulty,
                "exam": each.in_exam,
                "score": float(rounded(each.share, 4)),
                "seconds": each.seconds,
            }
            for each in self.attempts
        ]
        return {
            "count": len(questions),
            "score": None if self.score is None else float(rounded(self.score, 4)),
            "median_seconds": self.median_seconds,
            "allowed_seconds": self.allowed,
            "questions": questions,
        }
