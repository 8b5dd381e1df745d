"""Whose each scanned page is. One that might be somebody else's is held."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from msgspec import structs

from srmquiz.course.inputs.evidence import Override, ScannedPage
from srmquiz.course.inputs.register import Register, folded
from srmquiz.errors import excerpt
from srmquiz.quiz.model import Quiz, Student
from srmquiz.scanning.readings import FieldReading

_NUMBER = re.compile(r"[a-z]*0*(?P<digits>[0-9]+)")


def says_whose(row: Override, pages: Sequence[ScannedPage]) -> bool:
    """Whether it is a `student` decision, or takes one back."""
    if row.action != "undo" or row.part or not row.student:
        return row.action == "student"
    is_on_page = any(folded(page.label) == folded(row.student) for page in pages)
    return row.undone == "student" or (is_on_page and not row.undone)


def assigned(
    pages: Sequence[ScannedPage], rows: Sequence[Override], roster: Sequence[Student]
) -> list[ScannedPage]:
    """After the instructor's `student` decisions, and the `undo` rows that take them back."""
    by_label, register = {folded(page.label): page for page in pages}, Register(roster)
    for row in rows:
        if row.action == "undo":
            for label, each in by_label.items():
                if folded(row.student) in (label, folded(each.assigned)):
                    by_label[label] = structs.replace(each, assigned="")
            continue
        page = by_label.get(folded(row.student))
        if page is None or row.check not in ("", page.check):
            raise row.refuse(
                f"{excerpt(row.student)} is not the scanned page that this row was made on. "
                "Copy the `student` cell from the latest review.csv."
            )
        student = register.find(Student(row.value))[0] if roster else Student(row.value)
        if student is None:
            raise row.refuse(
                f"there is no one student {excerpt(row.value)} on the roster. "
                "Correct the id, or add the student with --roster."
            )
        by_label[folded(page.label)] = structs.replace(page, assigned=student.id)
    return list(by_label.values())


def sorted_by_owner(
    pages: Sequence[ScannedPage], quiz: Quiz, roster: Sequence[Student]
) -> tuple[dict[str, list[ScannedPage]], list[tuple[ScannedPage, str]]]:
    """Each student's pages, and the held ones with a reason that the template words."""
    numbered = defaultdict(set)
    for student in roster:
        for identifier in (student.id, student.login, *student.other_ids):
            numbered[_digits(identifier)].add(student.id)
    ids = {student.id for student in roster}
    owned: dict[str, list[ScannedPage]] = defaultdict(list)
    held = []
    for page in pages:
        number = page.student or FieldReading("")
        matches = {number.value} & ids or numbered[_digits(number.value)]
        if page.is_vouched_for:
            owned[page.assigned or quiz.roster[page.code.student - 1].id].append(page)
        elif not number.value:
            held.append((page, "doubtful" if number.doubt else "missing"))
        elif roster and len(matches) != 1:
            held.append((page, "unknown"))
        else:
            owned[min(matches, default=number.value)].append(page)
    for own in owned.values():
        if any(_may_be_two_sheets(*pair) for pair in combinations(own, 2)):
            held += [(page, "shared") for page in own if not page.is_vouched_for]
            own[:] = [page for page in own if page.is_vouched_for]
    return owned, held


def disagree(one: FieldReading, other: FieldReading) -> bool:
    """Whether they cannot be two scans of the same marks."""
    sure, unsure = (other, one) if one.doubt else (one, other)
    if sure.doubt:
        return False
    if unsure.doubt is None:
        return sure.value != unsure.value
    if unsure.doubt in ("handwritten", "double") and not sure.value:
        return True
    return unsure.doubt in ("double", "faint") and sure.value not in (unsure.seen or sure.value)


def _may_be_two_sheets(one: ScannedPage, other: ScannedPage) -> bool:
    pairs = [(each, other.parts[part]) for part, each in one.parts.items() if part in other.parts]
    if one.code.version != other.code.version or any(disagree(*pair) for pair in pairs):
        return True
    # Handwriting is not read, so it cannot show that two pages are one.
    written = sum(a.doubt == "handwritten" and a != b for a, b in pairs)
    return written > sum(bool(a.value and b.value) for a, b in pairs)


def _digits(identifier: str) -> str:
    """
    >>> _digits("S00731"), _digits("731"), _digits("7a31")
    ('731', '731', '')
    """
    found = _NUMBER.fullmatch(folded(identifier))
    return found["digits"] if found else ""
