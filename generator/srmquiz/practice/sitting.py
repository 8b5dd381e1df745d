"""What a drill and an exam share: the student, the wording, the marker and the history."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Protocol

from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.grading.marking import Marker
from srmquiz.practice.attempt import Attempt
from srmquiz.practice.history import History
from srmquiz.quiz.definitions import paragraphs
from srmquiz.quiz.model import Question
from srmquiz.subjects import load_marker

HINT, SKIP, QUIT = ("hint", "h", "?"), ("skip", "s"), ("quit", "q", "exit")


class Dialogue(Protocol):
    @property
    def is_typed(self) -> bool:
        """Whether a person gives the lines, and not a script."""

    def show(self, markdown: str) -> None: ...

    def answer(self, seconds_left: float | None) -> str:
        """One line. Raises EOFError at the end of the input."""


class Sitting:
    def __init__(
        self,
        maker: QuizMaker,
        history: History,
        dialogue: Dialogue,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self.maker, self.history, self.dialogue, self.clock = maker, history, dialogue, clock
        self.marker = load_marker(maker.own_templates)
        self.attempts: list[Attempt] = []
        self._defined: set[str] = set()

    def say(self, macro: str, *facts: object) -> None:
        self.dialogue.show(self.marker.templates.say("documents/practice.md.j2", macro, *facts))

    def _show(self, attempt: Attempt, number: int, count: int) -> None:
        """Terms are defined once, and again for a student who comes back to the question."""
        known = self._defined if attempt.seconds is None else ()
        conventions = self.maker.conventions([attempt.question], but=known)
        self._defined.update(conventions)
        attempt.spend(0)
        definitions = paragraphs(conventions.values())
        self.say("question", attempt.question, number, count, definitions, not attempt.in_exam)

    def _marker_of(self, question: Question) -> Marker:
        describe = self.maker.templates_of(question.topic).description
        names = {name for part in question.parts for name in part.mistakes}
        return replace(self.marker, descriptions={name: describe(name) for name in names})

    def _offer_missed(self) -> None:
        if missed := sum(each.row is not None and each.share < 1 for each in self.attempts):
            self.say("offer_missed", missed, self.history.is_usual)
