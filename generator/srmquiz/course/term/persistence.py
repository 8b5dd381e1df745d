"""Which mistakes students go on making after a quiz has shown them up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from srmquiz.course.outputs.habits import habits_of_class, habits_of_student, likeliest
from srmquiz.course.outputs.results_file import PartRecord

Answers: TypeAlias = Mapping[int, Sequence[PartRecord]]
"""One student's, by quiz and in the term's order."""
Fate: TypeAlias = Literal["kept", "dropped", "untested"]

FEWEST_RETESTED, _FEWEST_KEEPING = 5, 3


@dataclass(frozen=True)
class Persistence:
    mistake: str
    students: int
    """Those with an answer that it is likeliest for."""
    by_quiz: Counter[int]
    """The same count in each quiz."""
    retested: int
    """Those shown to have made it who answered, in a later quiz, a part that could show it."""
    kept: int

    @property
    def verdict(self) -> Literal["persists", "fades", "too-few"]:
        if self.retested < FEWEST_RETESTED:
            return "too-few"
        # Well above the fifth that guessing gives. Half would let one-off slips hide a real habit.
        persists = self.kept >= _FEWEST_KEEPING and 3 * self.kept >= self.retested
        return "persists" if persists else "fades"


def fates_of(answers: Answers) -> dict[str, Fate]:
    """What became of each of a student's mistakes.

    It is established from the quizzes so far and judged on a later one, so that no answer is
    evidence for both.
    """
    first: dict[str, int] = {}
    so_far: list[PartRecord] = []
    for quiz, parts in answers.items():
        so_far += parts
        for habit in habits_of_student(so_far):
            first.setdefault(habit.mistake, quiz)
    return {
        mistake: _fate(mistake, [parts for quiz, parts in answers.items() if quiz > since])
        for mistake, since in first.items()
    }


def _fate(mistake: str, later: Sequence[Sequence[PartRecord]]) -> Fate:
    """The last quiz that gave a chance decides. It is kept if made on half the chances there."""
    for parts in reversed(later):
        made = [mistake in likeliest(part) for part in parts if _is_a_chance(part, mistake)]
        if made:
            return "kept" if 2 * sum(made) >= len(made) else "dropped"
    return "untested"


def _is_a_chance(part: PartRecord, mistake: str) -> bool:
    return bool(part.given) and mistake in (*part.could_show, *likeliest(part))


def persistence_in(
    everyone: Sequence[Answers], fates: Sequence[Mapping[str, Fate]]
) -> list[Persistence]:
    """The most widespread first."""
    tally = Counter(pair for each in fates for pair in each.items())
    seen: dict[str, Counter[int]] = {}
    for answers in everyone:
        for quiz, parts in answers.items():
            for mistake in {name for part in parts for name in likeliest(part)}:
                seen.setdefault(mistake, Counter())[quiz] += 1
    scripts = ([part for parts in each.values() for part in parts] for each in everyone)
    return [
        Persistence(
            habit.mistake,
            habit.students,
            seen[habit.mistake],
            retested=tally[habit.mistake, "kept"] + tally[habit.mistake, "dropped"],
            kept=tally[habit.mistake, "kept"],
        )
        for habit in habits_of_class(scripts)
    ]
