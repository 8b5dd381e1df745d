"""The instructor's decisions: marks for a review, another accepted answer, a dropped question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from srmquiz.answers.number import numbers_in
from srmquiz.classes.columns import part_named
from srmquiz.classes.register import folded
from srmquiz.classes.results import Script
from srmquiz.errors import UserError, excerpt, unknown
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.spelling import tidy
from srmquiz.files.tables import read_table
from srmquiz.grading.marking import Mark, meanings
from srmquiz.quiz.model import Part, Question, Quiz, Version
from srmquiz.quiz.values import close

COLUMNS = ("student", "version", "part", "action", "value")
ACTIONS = ("marks", "accept", "drop", "version")


@dataclass(frozen=True)
class Override:
    place: str
    student: str
    version: str
    part: str
    action: str
    value: str

    def refuse(self, why: str) -> UserError:
        return UserError(f"{self.place}: {why}")


def read_overrides(path: Path) -> list[Override]:
    """A row whose value is still empty is a review not yet decided."""
    table = read_table(path, lambda header: len({folded(cell) for cell in header} & {*COLUMNS}))
    header = [folded(cell) for cell in table.header] if table else []
    if table is None or not {"part", "action"} <= set(header):
        raise UserError(f"{path} needs the columns {', '.join(COLUMNS)}.")
    overrides = []
    for row in table.rows:
        student, version, part, action, value = (
            row[header.index(name)] if name in header else "" for name in COLUMNS
        )
        place, action = f"{path}, row {row.number}", folded(action)
        if len(row.cells) > len(header):
            raise UserError(f"{place} has more cells than the header. Put quotes round a comma.")
        if action not in ACTIONS and (action or value):
            raise UserError(f"{place}: {unknown('action', action, ACTIONS)}")
        if value or action == "drop":
            overrides.append(
                Override(place, student, version, part_named(part) or part, action, value)
            )
    return overrides


@dataclass
class Decisions:
    """Overrides checked against the key, and sorted by whom they concern."""

    quiz: Quiz
    by_student: dict[str, list[Override]] = field(default_factory=dict)
    general: list[Override] = field(default_factory=list)

    def add(self, override: Override, student: str | None) -> None:
        if override.version and not (named := self.quiz.version_named(override.version)):
            raise override.refuse(f"this quiz has no version {excerpt(override.version)}.")
        override = replace(override, version=named.id if override.version and named else "")
        if override.action == "version":
            if student is None or not self.quiz.version_named(override.value):
                raise override.refuse(
                    "`version` needs a student, and a version of this quiz as its value."
                )
        else:
            self._check(override, student)
        (self.by_student.setdefault(student, []) if student else self.general).append(override)

    def _check(self, override: Override, student: str | None) -> None:
        parts = [part for part in self.quiz.versions[0].parts if _covers(override, part)]
        if not parts:
            raise override.refuse(f"this quiz has no part {excerpt(override.part)}.")
        if override.action == "marks":
            _marks(override, parts[0])
        if (
            override.action == "accept"
            and not (student or override.version)
            and self.quiz.versions[1:]
        ):
            raise override.refuse(
                "the versions have different answers, so `accept` needs a version."
            )
        for earlier in self.by_student.get(student, []) if student else self.general:
            same = (earlier.action, earlier.part, earlier.version) == (
                "marks",
                override.part,
                override.version,
            )
            if (
                same
                and override.action == "marks"
                and _marks(earlier, parts[0]) != _marks(override, parts[0])
            ):
                raise override.refuse(f"it gives other marks than {earlier.place}.")

    def idle(self, scripts: Sequence[Script]) -> Iterator[str]:
        """A warning for each row that can change no mark."""
        for script in (script for script in scripts if not script.marks):
            why = "is absent" if script.absent else "has no known version"
            for each in self.by_student.get(script.student.id, []):
                if each.action == "marks":
                    yield f"{each.place} was not used: {excerpt(script.student.id)} {why}."
        for each in self._unmatched(scripts):
            yield (
                f"{each.place}: nobody answered {excerpt(each.value)} to part {each.part}, "
                "so accepting it changes no mark."
            )

    def _unmatched(self, scripts: Sequence[Script]) -> list[Override]:
        own = (each for overrides in self.by_student.values() for each in overrides)
        idle = {each: None for each in (*self.general, *own) if each.action == "accept"}
        for script in scripts:
            if not (idle and script.version and script.marks):
                continue
            given = {mark.id: mark.given for mark in script.marks}
            asked = {p.id: (q, p) for q in script.version.questions for p in q.parts}
            for each in self.concerning(script.student.id, script.version):
                if each in idle and _accepts(each, *asked[each.part], given[each.part]):
                    del idle[each]
        return list(idle)

    def version_for(self, student: str) -> Version | None:
        named = [o.value for o in self.by_student.get(student, []) if o.action == "version"]
        return self.quiz.version_named(named[-1]) if named else None

    def concerning(self, student: str, version: Version) -> list[Override]:
        """The later ones prevail, so a student's own come last."""
        general = [o for o in self.general if o.version in ("", version.id)]
        return general + self.by_student.get(student, [])


def is_dropped(overrides: Sequence[Override], part: Part) -> bool:
    return any(override.action == "drop" and _covers(override, part) for override in overrides)


def overridden(overrides: Sequence[Override], question: Question, part: Part, mark: Mark) -> Mark:
    def decided(marks: Fraction, cause: str) -> Mark:
        return Mark(mark.id, mark.given, "overridden", marks, cause=cause)

    if is_dropped(overrides, part):
        return decided(Fraction(0), "the question was dropped")
    result = mark
    for override in (each for each in overrides if each.part == part.id):
        if override.action == "marks":
            result = decided(_marks(override, part), "the instructor gave these marks")
        elif (
            override.action == "accept"
            and result.marks < part.worth
            and _accepts(override, question, part, mark.given)
        ):
            result = decided(part.worth, "the instructor accepted this answer")
    return result


def _covers(override: Override, part: Part) -> bool:
    whole_question = override.action == "drop" and override.part + part.letter == part.id
    return override.part == part.id or whole_question


def _marks(override: Override, part: Part) -> Fraction:
    try:
        marks = numbers_in(tidy(override.value))[0].value
    except Unreadable as why:
        raise override.refuse(f"cannot read {excerpt(override.value)} as marks: {why}.") from None
    if not isinstance(marks, Fraction) or not 0 <= marks <= part.worth:
        raise override.refuse(
            f"part {part.id} takes from 0 to {part.worth} marks, not {override.value}."
        )
    return marks


def _accepts(override: Override, question: Question, part: Part, given: str) -> bool:
    """The same text is accepted even if it cannot be read; so is any answer of the same value."""
    if not given or folded(given) == folded(override.value):
        return bool(given)
    try:
        accepted, values = (meanings(question, part, text) for text in (override.value, given))
    except Unreadable:
        return False
    if part.style == "choice":
        return accepted == values
    return all(any(close(part, value, each) for each in accepted) for value in values)
