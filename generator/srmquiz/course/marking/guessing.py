"""Notices responses without a quiz code that do no better than another quiz's would."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from srmquiz.course.inputs.register import folded
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Script
from srmquiz.render.templates import Templates

_CHANCE = Fraction(1, 5)
_FEWEST_ANSWERS, _FEWEST_IN_A_GROUP = 8, 3
_SQUARED_DEVIATIONS = 7
_CLEARLY_THIS_QUIZ = Fraction(3, 5)


def guessing_warnings(by_file: Mapping[str, list[Script]], templates: Templates) -> list[str]:
    scripts = [script for group in by_file.values() for script in group]
    if like_guessing(scripts):
        return [phrase(templates, "guessing", group="class")]
    groups = {("sheet", file): group for file, group in by_file.items()}
    for script in scripts:
        groups.setdefault(("version", script.version_id), []).append(script)
    return [
        phrase(templates, "guessing", group=kind, called=name)
        for (kind, name), group in groups.items()
        if len(group) >= _FEWEST_IN_A_GROUP and like_guessing(group)
    ]


def like_guessing(scripts: Sequence[Script]) -> bool:
    """Whether a key drawn at random might well have marked as many answers right.

    Students who agree are right or wrong together, so a part's variance comes from the sizes of
    the groups that gave each answer.
    """
    answers: dict[tuple[str, str], Counter[str | None]] = defaultdict(Counter)
    for script in scripts:
        for mark in script.marks:
            if mark.given and mark.status in ("correct", "wrong", "review"):
                answer = None if mark.status == "correct" else folded(mark.given)
                answers[script.version_id, mark.id][answer] += 1
    tried = sum(counts.total() for counts in answers.values())
    right = sum(counts[None] for counts in answers.values())
    if tried < _FEWEST_ANSWERS or right >= _CLEARLY_THIS_QUIZ * tried:
        return False
    excess = right - _CHANCE * tried
    return excess <= 0 or excess**2 <= _SQUARED_DEVIATIONS * sum(map(_variance, answers.values()))


def _variance(counts: Counter[str | None]) -> Fraction:
    together = _CHANCE * sum(size**2 for size in counts.values()) - (_CHANCE * counts.total()) ** 2
    independent = counts.total() * _CHANCE * (1 - _CHANCE)
    return max(together, independent)
