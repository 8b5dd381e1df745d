"""Which mistakes a student or a class makes, judged from all their answers together.

One wrong answer can often come of several mistakes, and then proves none. The same likeliest
mistake on several answers does.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from srmquiz.grading.diagnosing import of_option
from srmquiz.quiz.model import Part

FEWEST_FOR_A_STUDENT, FEWEST_FOR_A_CLASS = 2, 3
"""Answers with the same likeliest mistake that establish it, where none is certain."""


class Diagnosed(Protocol):
    """A `Mark` or a `PartRecord`."""

    @property
    def mistakes(self) -> tuple[str, ...]: ...
    @property
    def ambiguous(self) -> bool: ...


@dataclass(frozen=True)
class Habit:
    mistake: str
    students: int
    """Those with an answer that it is likeliest for."""
    answers: int
    """Those that it is likeliest for."""
    certain: int
    """Those of them that nothing else explains."""


def likeliest(answer: Diagnosed) -> tuple[str, ...]:
    """More than one only where the answer takes them all together."""
    return answer.mistakes[:1] if answer.ambiguous else answer.mistakes


def could_show(part: Part) -> tuple[str, ...]:
    """The mistakes that would be likeliest for some answer to the part."""
    if part.style == "choice":
        names = {name for choice in part.choices for name in likeliest(of_option(part, choice))}
    elif part.answer_kind.is_judged_in_pieces:
        names = {wrong.mistake for wrong in part.mistaken}
    else:
        first = {repr(wrong.value): wrong.mistake for wrong in reversed(part.mistaken)}
        names = set(first.values())
    return tuple(sorted(names))


def habits_of_student(answers: Iterable[Diagnosed]) -> list[Habit]:
    """Those established, the most frequent first."""
    return _ranked([answers], FEWEST_FOR_A_STUDENT)


def habits_of_class(scripts: Iterable[Iterable[Diagnosed]]) -> list[Habit]:
    """From each student's answers. Those established, the most widespread first."""
    return _ranked(scripts, FEWEST_FOR_A_CLASS)


def _ranked(scripts: Iterable[Iterable[Diagnosed]], fewest: int) -> list[Habit]:
    students: Counter[str] = Counter()
    answers: Counter[str] = Counter()
    certain: Counter[str] = Counter()
    for script in scripts:
        shown = [(name, answer.ambiguous) for answer in script for name in likeliest(answer)]
        students.update({name for name, _ in shown})
        answers.update(name for name, _ in shown)
        certain.update(name for name, ambiguous in shown if not ambiguous)
    habits = [
        Habit(name, students[name], count, certain[name])
        for name, count in answers.items()
        if certain[name] or count >= fewest
    ]
    return sorted(habits, key=lambda h: (-h.students, -h.answers, -h.certain, h.mistake))
