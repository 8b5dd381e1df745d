"""Turns the options of `generate` into the questions that it asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from srmquiz.authoring.aiming import Aimer
from srmquiz.authoring.mistake_names import mistake_named
from srmquiz.authoring.planning import DEFAULT_COUNT, QuestionRequest, Styles
from srmquiz.authoring.quizfile import read_quiz_file
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.cli.console import note
from srmquiz.errors import UserError
from srmquiz.quiz.model import Difficulty, Student


@dataclass(frozen=True, kw_only=True)
class QuestionOptions:
    quiz_file: Path | None
    count: int | None
    topics: Sequence[str]
    dim: int | None
    difficulty: Difficulty | None
    style: Styles
    mistakes: Sequence[str]
    weak_from: Sequence[Path]
    weak: bool
    history: Path | None

    def request(self, maker: QuizMaker, owners: Sequence[Student]) -> QuizRequest:
        """`owners` are the students who get a version each."""
        is_aimed = bool(self.mistakes or self.weak_from)
        ways = (self.quiz_file, self.topics or is_aimed, self.weak)
        if sum(map(bool, ways)) > 1 or (self.quiz_file and self.count is not None):
            raise UserError(
                "Choose the questions one way: a quiz file, or --weak, "
                "or any of --topic, --mistake and --weak-from with -n."
            )
        count = DEFAULT_COUNT if self.count is None else self.count
        difficulty = self.difficulty or "medium"
        wanted = QuestionRequest(self.topics, count, difficulty, self.style, self.dim)
        if self.quiz_file:
            return read_quiz_file(self.quiz_file, wanted, maker.catalogue)
        if self.weak:
            from srmquiz.practice.follow_up import aimed_requests
            from srmquiz.practice.history import read_history

            answers = read_history(self.history)
            return QuizRequest(aimed_requests(answers, wanted, bool(self.difficulty)))
        return self._aimed(wanted, maker, owners) if is_aimed else QuizRequest([wanted])

    def _aimed(
        self, wanted: QuestionRequest, maker: QuizMaker, owners: Sequence[Student]
    ) -> QuizRequest:
        from srmquiz.course.term.remedial import read_past_answers, remedial_request

        named = list(dict.fromkeys(mistake_named(name, maker) for name in self.mistakes))
        if len(named) > wanted.count:
            raise UserError(f"{len(named)} mistakes need a question each. Raise -n.")
        past = read_past_answers(self.weak_from)
        topics = maker.catalogue.topics_named(self.topics)
        long = [topic.name for topic in topics if topic.is_long]
        if owners and self.weak_from and long and len(topics) < len(maker.catalogue.topics):
            raise UserError(
                f"Questions on {long[0]} have several parts, so papers that differ by student "
                "would not match. Drop that topic, or add --versions."
            )
        aimer = Aimer(maker, wanted, bool(self.difficulty), past.topics_by_mistake)
        request = remedial_request(past, named, owners, aimer)
        if self.weak_from and owners and not any(past.of(owners)):
            note("Warning: nobody on this roster is in those results. Is it the right class?")
        return request
