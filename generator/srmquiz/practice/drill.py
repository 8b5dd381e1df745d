"""Untimed practice: asks, listens, marks, records and explains."""

from collections.abc import Iterable
from contextlib import suppress

from srmquiz.grading.marking import Mark
from srmquiz.practice.attempt import Attempt
from srmquiz.practice.records import PastAnswer
from srmquiz.practice.sitting import HINT, QUIT, SKIP, Sitting
from srmquiz.quiz.model import Part, Question


class Drill(Sitting):
    def sit(self, questions: Iterable[Question], count: int, reopened: bool = False) -> None:
        self.say("welcome")
        with suppress(EOFError, KeyboardInterrupt):
            for number, question in enumerate(questions, 1):
                self.attempts.append(attempt := Attempt(question, reopened=reopened))
                self._show(attempt, number, count)
                self._work(attempt)
        marks = [mark for attempt in self.attempts for mark in attempt.marks.values()]
        self.say("farewell", sum(mark.marks > 0 for mark in marks), len(marks))
        self._offer_missed()

    def _work(self, attempt: Attempt) -> None:
        answers: list[PastAnswer] = []
        for part in attempt.question.parts:
            asked_at = self.clock()
            mark = self._ask(attempt, part)
            attempt.spend(self.clock() - asked_at)
            if mark:
                attempt.marks[part.id] = mark
                answers.append(attempt.past_answer(part))
            self.history.save(attempt, answers)
            if mark:
                self.say("verdict", part, mark)
        if attempt.share < 1:
            self.say("solution", attempt.question)

    def _ask(self, attempt: Attempt, part: Part) -> Mark | None:
        """None if the student skips it."""
        self.say("part", part)
        marker = self._marker_of(attempt.question)
        while True:
            line = self.dialogue.answer(None).strip()
            if line.lower() in QUIT:
                raise EOFError
            if line.lower() in SKIP:
                return None
            if line.lower() in HINT:
                left = attempt.question.hints[attempt.hints :]
                self.say("hint", left, False)
                attempt.hints += bool(left)
                continue
            mark = marker.part(attempt.question, part, line, list(attempt.marks.values()))
            if mark.status not in ("review", "blank"):
                return mark
            self.say("unreadable", mark)
