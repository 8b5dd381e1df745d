"""Which of the instructor's decisions hold, and what they do to a mark."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import structs

from srmquiz.answers.number import numbers_in
from srmquiz.course.drawn import version_of
from srmquiz.course.evidence import BLANK, Override, Submission, check_of, check_of_part
from srmquiz.course.phrases import phrase
from srmquiz.course.register import Register, folded
from srmquiz.course.results import MarkedPart, Script
from srmquiz.errors import excerpt
from srmquiz.exact.grammar import Unreadable
from srmquiz.exact.spelling import tidy
from srmquiz.grading.marking import Mark, Marker
from srmquiz.quiz.model import Part, Quiz, Student, Version

_TIED = ("marks", "answer", "version")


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
        for each in self._log:
            standing = self._by_student.setdefault(each.student, [])
            if each.action == "undo":
                standing[:] = [made for made in standing if not _undoes(each, made)]
            else:
                standing.append(each)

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
            elif each.student and (why := _why_unused(self.marker, each, concerned[0])):
                yield phrase(templates, "row_unused", row=each, script=concerned[0], why=why)

    def _under_class_id(self, override: Override) -> Override | None:
        if not override.student:
            return override
        student = self.everyone.find(Student(override.student))[0]
        return structs.replace(override, student=student.id) if student else None

    def _checked(self, row: Override) -> Override:
        override = self._under_class_id(row)
        if override is None:
            raise row.refuse(f"there is no one student {excerpt(row.student)} in this class.")
        version = self.quiz.version_named(row.version) if row.version else None
        if row.version and not version:
            raise row.refuse(f"this quiz has no version {excerpt(row.version)}.")
        if row.action == "version":
            if not (row.student and self.quiz.version_named(row.value)):
                raise row.refuse(
                    "`version` needs a student, and a version of this quiz as its value."
                )
            return structs.replace(override, version="", part="")
        parts = [part for part in self.quiz.versions[0].parts if _covers(row, part)]
        undoes_version = row.action == "undo" and row.student and not row.part
        if not (parts or undoes_version):
            raise row.refuse(f"this quiz has no part {excerpt(row.part)}.")
        if row.action == "answer" and not row.student:
            raise row.refuse("`answer` needs the student who wrote it.")
        if row.action == "accept" and not (row.student or version) and self.quiz.versions[1:]:
            raise row.refuse("the versions have different answers, so `accept` needs a version.")
        value = str(_marks(row, parts[0])) if row.action == "marks" else row.value
        return structs.replace(override, version=version.id if version else "", value=value)

    def _refuse_contradictions(self) -> None:
        first: dict[tuple[str, ...], Override] = {}
        for each in (each for each in self._given if each.action in ("marks", "answer")):
            subject = (each.action, each.student, each.version, each.part, each.check)
            earlier = first.setdefault(subject, each)
            if earlier.value != each.value:
                other = "other marks" if each.action == "marks" else "another answer"
                raise each.refuse(f"it gives {other} than {earlier.place}.")


def is_dropped(overrides: Sequence[Override], part: Part) -> bool:
    return any(override.action == "drop" and _covers(override, part) for override in overrides)


def entered_answer(
    overrides: Sequence[Override], part: Part, submissions: Sequence[Submission]
) -> str | None:
    """What the instructor says that the student wrote."""
    for each in reversed(overrides):
        if each.part == part.id and _is_answer_to(submissions, each):
            return "" if folded(each.value) == BLANK else each.value
    return None


def overridden(
    marker: Marker,
    overrides: Sequence[Override],
    marked: MarkedPart,
    submissions: Sequence[Submission],
) -> Mark:
    """The mark after `marks` and `accept`. Later parts still follow from what the student wrote."""
    _, part, mark = marked
    for_class = mark
    for override in (each for each in overrides if each.part == part.id):
        if _is_answer_to(submissions, override):
            mark = for_class  # It prevails over earlier marks for this student.
        is_short = mark.marks < part.worth
        if override.action == "marks" and _was_made_on(marker, override, marked, submissions):
            marks, name = _marks(override, part), "marks_given"
        elif override.action == "accept" and is_short and _accepts(marker, override, marked):
            marks, name = part.worth, "accepted"
        else:
            continue
        cause = phrase(marker.templates, name)
        mark = Mark(mark.id, mark.given, "overridden", marks, cause=cause)
        if not (override.student and override.action == "marks"):
            for_class = mark
    return mark


def _ruling(override: Override) -> tuple[str, ...]:
    whom = override.student or f"version {override.version}"
    return whom, override.part, override.action, override.value


def _tied_like(row: Override, earlier: Override | None) -> Override:
    if row.check or earlier is None:
        return row
    return structs.replace(row, check=earlier.check, version=row.version or earlier.version)


def _undoes(undo: Override, made: Override) -> bool:
    return undo.part == made.part and undo.version in ("", made.version)


def _covers(override: Override, part: Part) -> bool:
    is_question = override.part + part.letter == part.id
    return override.part == part.id or (is_question and override.action in ("drop", "undo"))


def _tied_to(script: Script, override: Override) -> Override:
    if override.action == "version":
        return structs.replace(override, check=check_of(script.written_version))
    check = check_of_part(script.submissions, override.part)
    return structs.replace(override, version=script.version_of(override.part), check=check)


def _is_answer_to(submissions: Sequence[Submission], override: Override) -> bool:
    is_answer = override.action == "answer"
    return is_answer and override.check in ("", check_of_part(submissions, override.part))


def _was_made_on(
    marker: Marker, override: Override, marked: MarkedPart, submissions: Sequence[Submission]
) -> bool:
    if override.action == "answer":
        return _is_answer_to(submissions, override)
    question, part, mark = marked
    same_key = not override.key or marker.part(question, part, override.key).status == "correct"
    as_shown = check_of(mark.given) if mark.given else ""
    return same_key and override.check in ("", as_shown, check_of_part(submissions, part.id))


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
    marked = script.by_part[override.part]
    return "" if _was_made_on(marker, override, marked, script.submissions) else "answer"


def _is_accepted(marker: Marker, override: Override, script: Script) -> bool:
    applies = bool(script.marks) and override.version in ("", script.version_of(override.part))
    return applies and _accepts(marker, override, script.by_part[override.part])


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


def _accepts(marker: Marker, override: Override, marked: MarkedPart) -> bool:
    """The same text is accepted even if it cannot be read; so is any answer of the same value."""
    question, part, given = marked.question, marked.part, marked.mark.given
    if not given or folded(given) == folded(override.value):
        return bool(given)
    try:
        accepted, values = (
            marker.meanings(question, part, text) for text in (override.value, given)
        )
    except Unreadable:
        return False
    if part.style == "choice":
        return accepted == values
    return all(any(part.answer_kind.close(value, each) for each in accepted) for value in values)
