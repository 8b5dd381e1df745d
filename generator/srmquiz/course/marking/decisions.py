"""Which of the instructor's decisions hold."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from srmquiz.course.inputs.evidence import Override, check_of
from srmquiz.course.inputs.register import Register
from srmquiz.course.marking.drawn import version_of
from srmquiz.course.marking.part_decisions import (
    accepts,
    check_of_covered,
    covers,
    marks_given,
    was_made_on,
)
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import MarkedPart, Script
from srmquiz.course.marking.rulings import checked_adjustment, ruled
from srmquiz.errors import excerpt
from srmquiz.grading.marking import Marker
from srmquiz.quiz.model import Quiz, Student, Version

_TIED = ("marks", "answer", "version")
_NEED_NO_PART = ("adjust", "excuse", "comment", "undo")
_ONE_AT_A_TIME = {
    "marks": "other marks",
    "answer": "another answer",
    "adjust": "another adjustment",
}


class Decisions:
    """Those that a results folder remembers, followed by those just given."""

    def __init__(
        self,
        quiz: Quiz,
        marker: Marker,
        everyone: Register,
        earlier: Sequence[Override],
        given: Sequence[Override],
    ) -> None:
        self.quiz, self.marker, self.everyone = quiz, marker, everyone
        self._for_other_quizzes = [each for each in given if each.quiz not in ("", quiz.quiz)]
        self._given = [self._checked(each) for each in given if each.quiz in ("", quiz.quiz)]
        self._refuse_contradictions()
        remembered = [self._under_class_id(each) or each for each in earlier]
        # A row that is given again stays tied to the answer that it was first made on.
        tied = {_ruling(each): each for each in remembered if each.check}
        self._given = [_tied_like(each, tied.get(_ruling(each))) for each in self._given]
        repeated = {(_ruling(each), each.check) for each in self._given}
        self._log = [each for each in remembered if (_ruling(each), each.check) not in repeated]
        self._log += self._given
        self._by_student: dict[str, list[Override]] = {}
        self._undid_nothing: set[Override] = set()
        for each in self._log:
            standing = self._by_student.setdefault(each.student, [])
            if each.action == "undo":
                self._undo(each, standing)
            else:
                standing.append(each)

    def _undo(self, undo: Override, standing: list[Override]) -> None:
        undone = [made for made in standing if _undoes(undo, made)]
        standing[:] = [made for made in standing if made not in undone]
        if not undone:
            self._undid_nothing.add(undo)
        # A row that was edited into an `undo` may still have the comment that it takes back.
        if undo.comment and all(made.comment != undo.comment for made in undone):
            standing.append(undo.comment_alone)

    def version_for(self, student: str, written: str) -> Version | None:
        named = [
            each.value
            for each in self._by_student.get(student, [])
            if each.action == "version" and each.check in ("", check_of(written))
        ]
        return self.quiz.version_named(named[-1]) if named else None

    def concerning(self, student: str, version: Version) -> list[Override]:
        """The later ones prevail, so a student's own come last."""
        standing = self._by_student.get("", []) + self._by_student.get(student, [])
        return [each for each in standing if each.version in ("", version_of(version, each.part))]

    def ruled(self, script: Script) -> Script:
        """With its adjustment, excusal and comments."""
        standing = self._by_student.get("", []) + self._by_student.get(script.student.id, [])
        bearing = (each for each in standing if self._bears_on(script, each))
        return ruled(script, list(bearing))

    def _bears_on(self, script: Script, override: Override) -> bool:
        if override.action == "accept":
            return _is_accepted(self.marker, override, script)
        sat = script.version_of(override.part) if override.part else script.version_id
        return override.version in ("", sat) and not _why_unused(self.marker, override, script)

    def to_remember(self, scripts: Sequence[Script]) -> tuple[Override, ...]:
        """A decision on one student's answer is tied to that answer from now on."""
        by_student = {script.student.id: script for script in scripts}
        kept = []
        for each in self._log:
            if each.student and each.action in _TIED and not each.check:
                script = by_student[each.student]
                if not _why_unused(self.marker, each, script):
                    kept.append(_tied_to(script, each))
            else:
                kept.append(each)
        return tuple(kept)

    def idle(self, scripts: Sequence[Script]) -> Iterator[str]:
        """A warning for each row just given that can change no mark."""
        templates = self.marker.templates
        first_rows = {each.quiz: each for each in reversed(self._for_other_quizzes)}
        for each in first_rows.values():
            yield phrase(templates, "row_for_another_quiz", row=each, quiz=self.quiz)
        by_student = {script.student.id: script for script in scripts}
        for each in self._given:
            concerned = [by_student[each.student]] if each.student else scripts
            fits = (_is_accepted(self.marker, each, script) for script in concerned)
            if each.action == "accept" and not any(fits):
                yield phrase(templates, "accepts_nobody", row=each)
            elif each in self._undid_nothing:
                yield phrase(templates, "undoes_nothing", row=each)
            elif each.action == "adjust" and each.student and concerned[0].absent:
                yield phrase(templates, "adjusts_the_absent", row=each)
            elif replaced := self._adjustment_replaced_by(each):
                yield phrase(templates, "replaces_adjustment", row=each, earlier=replaced)
            elif each.student and (why := _why_unused(self.marker, each, concerned[0])):
                yield phrase(templates, "row_unused", row=each, script=concerned[0], why=why)

    def _adjustment_replaced_by(self, row: Override) -> Override | None:
        """The instructor may have meant the two to add up."""
        if row.action != "adjust":
            return None
        same = [each for each in self._by_student[row.student] if each.subject == row.subject]
        return next((each for each in reversed(same) if each.value != row.value), None)

    def _under_class_id(self, override: Override) -> Override | None:
        if not override.student:
            return override
        student = self.everyone.find(Student(override.student))[0]
        return structs.replace(override, student=student.id) if student else None

    def _checked(self, row: Override) -> Override:
        override = self._under_class_id(row)
        if override is None:
            hint = " Name those who were absent in a --roster." if row.action == "excuse" else ""
            raise row.refuse(f"there is no one student {excerpt(row.student)} in this class.{hint}")
        version = self.quiz.version_named(row.version) if row.version else None
        if row.version and not version:
            raise row.refuse(f"this quiz has no version {excerpt(row.version)}.")
        if row.action == "version":
            if not (row.student and self.quiz.version_named(row.value)):
                raise row.refuse(
                    "`version` needs a student, and a version of this quiz as its value."
                )
            return structs.replace(override, version="", part="")
        parts = [part for part in self.quiz.versions[0].parts if covers(row, part)]
        if not (parts or (row.action in _NEED_NO_PART and not row.part)):
            raise row.refuse(f"this quiz has no part {excerpt(row.part)}.")
        if row.action == "answer" and not row.student:
            raise row.refuse("`answer` needs the student who wrote it.")
        if row.action == "excuse" and not row.student:
            raise row.refuse("`excuse` needs a student. To excuse everyone a question, `drop` it.")
        if row.action == "excuse" and row.value:
            raise row.refuse("`excuse` takes no value. Put any reason under `comment`.")
        if row.action == "accept" and not (row.student or version) and self.quiz.versions[1:]:
            raise row.refuse("the versions have different answers, so `accept` needs a version.")
        value = str(marks_given(row, parts)) if row.action == "marks" else row.value
        if row.action == "adjust":
            value = checked_adjustment(row, self.quiz.versions[0].worth)
        if row.student and not row.part:
            version = None  # It is about the student, whichever paper they sat.
        return structs.replace(override, version=version.id if version else "", value=value)

    def _refuse_contradictions(self) -> None:
        first: dict[tuple[str, ...], Override] = {}
        for each in (each for each in self._given if each.action in _ONE_AT_A_TIME):
            subject = (each.action, each.student, each.version, each.part, each.check)
            earlier = first.setdefault(subject, each)
            if earlier.value != each.value:
                raise each.refuse(f"it gives {_ONE_AT_A_TIME[each.action]} than {earlier.place}.")


def _ruling(override: Override) -> tuple[str, ...]:
    return override.whom, override.part, override.action, override.value


def _tied_like(row: Override, earlier: Override | None) -> Override:
    if row.check or earlier is None:
        return row
    return structs.replace(row, check=earlier.check, version=row.version or earlier.version)


def _undoes(undo: Override, made: Override) -> bool:
    is_on_it = undo.part == made.part and undo.version in ("", made.version)
    return is_on_it and undo.undone in ("", made.action)


def _tied_to(script: Script, override: Override) -> Override:
    if override.action == "version":
        return structs.replace(override, check=check_of(script.written_version))
    question = _first_covered(script, override).question
    check = check_of_covered(override, question, script.submissions)
    return structs.replace(override, version=script.version_of(override.part), check=check)


def _why_unused(marker: Marker, override: Override, script: Script) -> str:
    """A reason that the template words, or nothing if the decision holds."""
    if override.action not in _TIED:
        return ""
    if script.absent:
        return "absent"
    if override.action == "version" and script.is_drawn:
        return "drawn"
    if override.action == "version":
        return "" if override.check in ("", check_of(script.written_version)) else "rewritten"
    sat = script.version_of(override.part)
    had_it = script.version and (not override.part or script.was_shown(override.part))
    if not had_it or override.version not in ("", sat):
        return "version"
    marked = _first_covered(script, override)
    return "" if was_made_on(marker, override, marked, script.submissions) else "answer"


def _first_covered(script: Script, override: Override) -> MarkedPart:
    return next(each for each in script.by_part.values() if covers(override, each.part))


def _is_accepted(marker: Marker, override: Override, script: Script) -> bool:
    applies = bool(script.marks) and override.version in ("", script.version_of(override.part))
    return applies and accepts(marker, override, script.by_part[override.part])
