"""Plans papers that aim at the mistakes in earlier results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from srmquiz.authoring.aiming import Aimer
from srmquiz.authoring.mistake_names import NamedMistake, named_mistakes
from srmquiz.authoring.quizzes import QuizRequest
from srmquiz.course.habits import Habit, habits_of_class, habits_of_student, likeliest
from srmquiz.course.register import Register, joined
from srmquiz.course.results_file import NAME, PartRecord, Record, read_record
from srmquiz.errors import UserError
from srmquiz.quiz.model import Student

MOST_MISTAKES = 3
"""From results, on one paper. Each then comes up often enough to show whether it has gone."""


@dataclass
class PastAnswers:
    """Each student's, over several quizzes."""

    students: list[Student] = field(default_factory=list)
    by_id: dict[str, list[PartRecord]] = field(default_factory=dict)

    def add(self, record: Record) -> None:
        # Marks against the wrong version show no real mistake, and a held page is nobody's.
        sat = [s for s in record.students if s.parts and not (s.doubted_version or s.held)]
        listed = [each.student for each in sat]
        for script, known in zip(sat, Register(self.students).knows(listed), strict=True):
            # A dropped part is out of nothing.
            counted = (part for part in script.parts if part.out_of != "0")
            self.by_id.setdefault((known or script.student).id, []).extend(counted)
        self.students = joined(self.students, listed)

    def of(self, roster: Sequence[Student]) -> list[list[PartRecord]]:
        return [self.by_id[s.id] if s else [] for s in Register(self.students).knows(roster)]

    @property
    def topics_by_mistake(self) -> dict[str, set[str]]:
        topics: dict[str, set[str]] = {}
        for part in (part for parts in self.by_id.values() for part in parts):
            for mistake in likeliest(part):
                topics.setdefault(mistake, set()).add(part.topic)
        return topics


def read_past_answers(paths: Sequence[Path]) -> PastAnswers:
    past = PastAnswers()
    for path in dict.fromkeys((each / NAME if each.is_dir() else each) for each in paths):
        if not path.exists():
            raise UserError(f"There is no {path}. Give --weak-from a folder from `grade --out`.")
        past.add(read_record(path))
    return past


def remedial_request(
    past: PastAnswers, asked_for: Sequence[NamedMistake], roster: Sequence[Student], aimer: Aimer
) -> QuizRequest:
    """Those on `roster` who have mistakes of their own get questions of their own."""
    known = named_mistakes(aimer.maker)

    def aims(habits: Iterable[Habit]) -> list[NamedMistake]:
        current = (known[habit.mistake] for habit in habits if habit.mistake in known)
        possible = (each for each in current if each not in asked_for and aimer.can_invite(each))
        return list(islice(possible, min(MOST_MISTAKES, aimer.wanted.count)))

    of_class = [*asked_for, *aims(habits_of_class(past.by_id.values()))]
    own = {
        student.id: aims(habits_of_student(answers))
        for student, answers in zip(roster, past.of(roster), strict=True)
    }
    # A mistake can be established for one student and not for the class.
    of_class = of_class or next(filter(None, own.values()), [])
    if not of_class:
        raise UserError(
            "These results show no mistake that the questions asked for can invite. "
            "Leave out any --topic, or name one with --mistake."
        )
    personal = {id_: aimer.requests([*asked_for, *aim]) for id_, aim in own.items() if aim}
    return QuizRequest(aimer.requests(of_class), personal=personal)
