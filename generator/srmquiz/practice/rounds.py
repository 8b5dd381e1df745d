"""One round of practice: asks, listens, marks, records and explains."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fractions import Fraction
from time import monotonic
from typing import Protocol

from srmquiz.grading.marking import Mark
from srmquiz.practice.history import History, PastAnswer
from srmquiz.practice.tutor import Tutor
from srmquiz.quiz.definitions import paragraphs
from srmquiz.quiz.model import SLIP, Part, Question
from srmquiz.subjects import load_marker

SECONDS_A_QUESTION = 6 * 60
_HINT, _SKIP, _QUIT = ("hint", "h", "?"), ("skip", "s"), ("quit", "q", "exit")


class Dialogue(Protocol):
    def show(self, markdown: str) -> None: ...

    def answer(self, seconds_left: float | None) -> str:
        """One line. Raises EOFError at the end of the input."""


class _Ended(Exception):
    pass


@dataclass
class Attempt:
    question: Question
    marks: dict[str, Mark] = field(default_factory=dict)
    hints: int = 0

    @property
    def share(self) -> Fraction:
        """Of the question's marks, earned so far."""
        return sum(mark.marks for mark in self.marks.values()) / self.question.worth


class PracticeRound:
    def __init__(
        self,
        tutor: Tutor,
        history: History,
        dialogue: Dialogue,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self.tutor, self.history, self.dialogue, self.clock = tutor, history, dialogue, clock
        self.marker = load_marker(tutor.maker.own_templates)
        self.attempts: list[Attempt] = []
        self.deadline: float | None = None
        self._conventions: set[str] = set()

    def drill(self, count: int) -> None:
        self._say("welcome")
        with suppress(_Ended, EOFError, KeyboardInterrupt):
            for attempt in self._questions(count):
                for part in attempt.question.parts:
                    if mark := self._ask(attempt, part):
                        self._say("verdict", part, mark)
                if attempt.share < 1:
                    self._say("solution", attempt.question)
        marks = [mark for attempt in self.attempts for mark in attempt.marks.values()]
        self._say("farewell", sum(mark.marks > 0 for mark in marks), len(marks))

    def exam(self, count: int) -> None:
        """As in the real exam, time saved on one question is there for the next."""
        self._say("exam_welcome", count, count * SECONDS_A_QUESTION // 60)
        self.deadline = self.clock() + count * SECONDS_A_QUESTION
        with suppress(_Ended, EOFError, KeyboardInterrupt):
            for attempt in self._questions(count):
                for part in attempt.question.parts:
                    self._ask(attempt, part)
        self._say("exam_result", self.attempts, sum(each.share for each in self.attempts), count)

    def _questions(self, count: int) -> Iterator[Attempt]:
        for number in range(1, count + 1):
            question = self.tutor.next_question(None if self.deadline else self.history.answers())
            conventions = self.tutor.maker.conventions([question], but=self._conventions)
            self._conventions.update(conventions)
            self.attempts.append(Attempt(question))
            self._say(
                "question",
                question,
                number,
                count,
                paragraphs(conventions.values()),
                self.deadline is None,
            )
            yield self.attempts[-1]

    def _ask(self, attempt: Attempt, part: Part) -> Mark | None:
        """None if the student skips it."""
        self._say("part", part)
        describe = self.tutor.maker.templates_of(attempt.question.topic).description
        marker = replace(self.marker, descriptions={name: describe(name) for name in part.mistakes})
        while True:
            line = self._line()
            if line.lower() in _SKIP:
                return None
            if line.lower() in _HINT:
                self._hint(attempt)
                continue
            mark = marker.part(attempt.question, part, line, list(attempt.marks.values()))
            if mark.status not in ("review", "blank"):
                self._record(attempt, part, mark)
                return mark
            self._say("unreadable", mark)

    def _line(self) -> str:
        line = self.dialogue.answer(self.deadline and self.deadline - self.clock()).strip()
        if self.deadline and self.clock() > self.deadline:
            self._say("time_up")
            raise _Ended
        if line.lower() in _QUIT:
            raise _Ended
        return line

    def _hint(self, attempt: Attempt) -> None:
        left = () if self.deadline else attempt.question.hints[attempt.hints :]
        self._say("hint", left, self.deadline is not None)
        if left:
            attempt.hints += 1

    def _record(self, attempt: Attempt, part: Part, mark: Mark) -> None:
        attempt.marks[part.id] = mark
        offered = {name for choice in part.choices for name in choice.mistakes}
        tempted = sorted((offered if part.style == "choice" else part.mistakes) - {SLIP})
        question = attempt.question
        self.history.add(
            PastAnswer(
                datetime.now(UTC),
                question.topic,
                question.form,
                question.difficulty,
                mark.given,
                correct=mark.marks > 0,
                hinted=attempt.hints > 0,
                mistakes=mark.mistakes,
                tempted=tuple(tempted),
                ambiguous=mark.ambiguous,
            )
        )

    def _say(self, macro: str, *facts: object) -> None:
        self.dialogue.show(self.marker.templates.say("documents/practice.md.j2", macro, *facts))
