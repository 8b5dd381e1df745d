"""Plans papers that aim at the mistakes in earlier results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from srmquiz.authoring.aiming import Aimer
from srmquiz.authoring.mistake_names import NamedMistake, named_mistakes
from srmquiz.authoring.quizzes import QuizRequest
from srmquiz.course.inputs.register import Register
from srmquiz.course.outputs.habits import Habit, habits_of_class, habits_of_student, likeliest
from srmquiz.course.outputs.results_file import NAME, PartRecord, read_record
from srmquiz.course.term.answers import settled_parts
from srmquiz.course.term.joining import people_in
from srmquiz.errors import UserError
from srmquiz.quiz.model import Student

MOST_MISTAKES = 3
"""From results, on one paper. Each then comes up often enough to show whether it has gone."""


@dataclass
class PastAnswers:
    """Each student's, over several quizzes."""

    by_student: dict[Student, list[PartRecord]]

    def of(self, roster: Sequence[Student]) -> list[list[PartRecord]]:
        known = Register(list(self.by_student)).knows(roster)
        return [self.by_student[student] if student else [] for student in known]

    @property
    def topics_by_mistake(self) -> dict[str, set[str]]:
        topics: dict[str, set[str]] = {}
        for part in (part for parts in self.by_student.values() for part in parts):
            for mistake in likeliest(part):
                topics.setdefault(mistake, set()).add(part.topic)
        return topics


def read_past_answers(paths: Sequence[Path]) -> PastAnswers:
    quizzes = []
    for path in dict.fromkeys((each / NAME if each.is_dir() else each) for each in paths):
        if not path.exists():
            raise UserError(f"There is no {path}. Give --weak-from a folder from `grade --out`.")
        quizzes.append(read_record(path))
    answers = {
        person.student: [part for each in person.records.values() for part in settled_parts(each)]
        for person in people_in(quizzes)
    }
    return PastAnswers({student: parts for student, parts in answers.items() if parts})


def remedial_request(
    past: PastAnswers, asked_for: Sequence[NamedMistake], roster: Sequence[Student], aimer: Aimer
) -> QuizRequest:
    """Those on `roster` who have mistakes of their own get questions of their own."""
    known = named_mistakes(aimer.maker)

    def aims(habits: Iterable[Habit]) -> list[NamedMistake]:
        current = (known[habit.mistake] for habit in habits if habit.mistake in known)
        possible = (each for each in current if each not in asked_for and aimer.can_invite(each))
        return list(islice(possible, min(MOST_MISTAKES, aimer.wanted.count)))

    of_class = [*asked_for, *aims(habits_of_class(past.by_student.values()))]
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
