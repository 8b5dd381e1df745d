"""One try at one question, while it is being answered."""

import hashlib
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fractions import Fraction

from msgspec import json

from srmquiz.grading.marking import Mark
from srmquiz.practice.records import PastAnswer, PastAttempt
from srmquiz.quiz.model import SLIP, Part, Question


@dataclass
class Attempt:
    question: Question
    in_exam: bool = False
    reopened: bool = False
    marks: dict[str, Mark] = field(default_factory=dict)
    """By the id of each part that has an answer."""
    hints: int = 0
    seconds: float | None = None
    """None until it is shown."""
    handed_in: bool = False
    """Whether it is in an exam that was sat to the end, where a blank is wrong."""
    row: int | None = None
    """Its place in the history, once it has one."""

    @property
    def share(self) -> Fraction:
        """Of the question's marks, earned so far."""
        return sum(mark.marks for mark in self.marks.values()) / self.question.worth

    def spend(self, seconds: float) -> None:
        self.seconds = (self.seconds or 0) + seconds

    def as_past(self) -> PastAttempt:
        question = self.question
        # Without the parts' ids, which only say where in a round it came.
        seen = [
            (part.prompt, part.value, [choice.text for choice in part.choices])
            for part in question.parts
        ]
        return PastAttempt(
            datetime.now(UTC),
            question.topic,
            question.difficulty,
            self.in_exam,
            self.reopened,
            hinted=self.hints > 0,
            scored=self.handed_in or bool(self.marks),
            share=self.share,
            seconds=None if self.seconds is None else round(self.seconds),
            digest=hashlib.sha256(json.encode((question.stem, seen))).hexdigest(),
        )

    def past_answer(self, part: Part) -> PastAnswer:
        question, mark = self.question, self.marks[part.id]
        offered = {name for choice in part.choices for name in choice.mistakes}
        tempted = sorted((offered if part.style == "choice" else part.mistakes) - {SLIP})
        return PastAnswer(
            datetime.now(UTC),
            question.topic,
            question.form,
            question.difficulty,
            mark.given,
            correct=mark.marks > 0,
            hinted=self.hints > 0 or self.reopened,
            mistakes=mark.mistakes,
            tempted=tuple(tempted),
            ambiguous=mark.ambiguous,
        )
