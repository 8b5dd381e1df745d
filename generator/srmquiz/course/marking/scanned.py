"""Joins scanned pages into submissions, afresh at each grading, since a page may come late."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from msgspec import structs

from srmquiz.course.inputs.evidence import (
    Evidence,
    Override,
    ScannedPage,
    Submission,
    check_of,
    check_of_part,
)
from srmquiz.course.inputs.register import folded, joined
from srmquiz.course.inputs.response_files import Responses
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Notice
from srmquiz.course.marking.scanned_owners import assigned, disagree, says_whose, sorted_by_owner
from srmquiz.course.marking.scanned_pages import unread_pages, with_readings
from srmquiz.errors import UserError
from srmquiz.quiz.model import Quiz, Student
from srmquiz.render.templates import Templates


@dataclass(frozen=True)
class Filed:
    """What there is to grade, once the scans are submissions like any others."""

    earlier: Evidence
    given: list[Submission]
    overrides: list[Override]
    notices: list[Notice]


def file_scans(
    quiz: Quiz,
    templates: Templates,
    responses: Responses,
    roster: Sequence[Student],
    overrides: Sequence[Override],
    earlier: Evidence,
) -> Filed:
    unread = list(unread_pages(responses.readings, quiz, templates))
    pages, fresh = with_readings(earlier.pages, responses.readings)
    if unread and not fresh and all(each.is_blank for each in responses.submissions):
        causes = [*(notice.message for notice in unread), *responses.unread]
        more = [f"There are {len(causes) - 5} more such problems."] if causes[5:] else []
        raise UserError(" ".join(["Nothing could be graded.", *causes[:5], *more]))
    naming = [row for row in overrides if says_whose(row, pages) and row.quiz in ("", quiz.quiz)]
    pages = assigned(pages, naming, roster)
    joiner = _Joiner(quiz, templates)
    sheets = list(joiner.sheets(pages, roster))
    before = _Joiner(quiz, templates).sheets(earlier.pages, joined(quiz.roster, earlier.roster))
    known, standing = set(map(_identity, before)), set(map(_identity, sheets))
    given = [each for each in sheets if _identity(each) not in known or fresh & {*each.scans}]
    owners = {folded(label): each.who.id for each in sheets for label in each.scans}
    was = {page.label: page.assigned for page in earlier.pages}
    moved = {
        page.label: was[page.label]
        for page in pages
        if was.get(page.label, "") not in ("", page.assigned)
    }
    taken_along = {
        (moved[label], part, check_of_part([each], part)): each.who.id
        for each in sheets
        for label in moved.keys() & each.scans
        for part in each.doubts
    }

    def following(row: Override) -> Override:
        """A decision on a held page goes with it to its student, and with it if it leaves them."""
        owner = owners.get(folded(row.student), row.student)
        return structs.replace(row, student=taken_along.get((owner, row.part, row.check), owner))

    remarks = [row.comment_alone for row in naming if row.comment and row.action == "student"]
    kept = (each for each in earlier.submissions if not each.scans or _identity(each) in standing)
    return Filed(
        Evidence(
            earlier.roster, tuple(kept), tuple(map(following, earlier.decisions)), tuple(pages)
        ),
        [*responses.submissions, *given],
        [following(row) for row in (*overrides, *remarks) if row not in naming],
        [*unread, *joiner.notices],
    )


def _identity(sheet: Submission) -> tuple[str, bool, tuple[str, ...]]:
    return sheet.who.id, bool(sheet.held), sheet.scans


class _Joiner:
    def __init__(self, quiz: Quiz, templates: Templates) -> None:
        self.quiz, self.phrase = quiz, partial(phrase, templates)
        self.parts = {version.id: version.parts for version in quiz.versions}
        self.notices: list[Notice] = []

    def sheets(
        self, pages: Sequence[ScannedPage], roster: Sequence[Student]
    ) -> Iterator[Submission]:
        owned, held = sorted_by_owner(pages, self.quiz, roster)
        for student, own in owned.items():
            for version in dict.fromkeys(page.code.version for page in own):
                sheet = [page for page in own if page.code.version == version]
                self.report_on(student, sheet)
                yield self.submission(student, sheet)
        for page, why in held:
            if page.is_blank:
                self.report("blank-sheet", "", pages=[page])
            if not (page.is_blank and why == "missing"):
                cause = self.phrase("why_held", why=why, number=page.student)
                yield structs.replace(self.submission(page.label, [page]), held=cause)

    def report_on(self, student: str, pages: list[ScannedPage]) -> None:
        copies = defaultdict(list)
        for page in pages:
            copies[page.code].append(page)
        for same in copies.values():
            if same[1:]:
                self.report("scanned-twice", student, pages=same)
        if all(page.is_blank for page in pages):
            self.report("blank-sheet", student, pages=pages)
        found = {part for page in pages for part in page.parts}
        if lost := [p.id for p in self.parts[pages[0].code.version] if p.id not in found]:
            self.report("missing-page", student, pages=pages, parts=lost)

    def submission(self, student: str, pages: list[ScannedPage]) -> Submission:
        first = min(reversed(pages), key=lambda page: page.code.page)
        answers, doubts = {}, {}
        clippings = {"student": first.student.clipping} if first.student else {}
        for part in (each.id for each in self.parts[first.code.version]):
            copies = [page for page in pages if part in page.parts]
            readings = [page.parts[part] for page in copies]
            differ = any(disagree(*pair) for pair in combinations(readings, 2))
            if not differ and (sure := [each for each in readings if not each.doubt]):
                answers[part] = sure[0].value
                continue
            doubt = "differing" if differ else readings[-1].doubt if readings else "missing"
            seen = readings[-1].seen if readings else ""
            shown = copies if differ else copies[-1:] or [first]
            # A decision is tied to the answer's text, so this ties it to these scans.
            scan = check_of(" ".join(page.check for page in shown))
            answers[part] = self.phrase("unread_answer", scan=scan)
            doubts[part] = self.phrase("scan_doubt", doubt=doubt, seen=seen, pages=shown, part=part)
            clippings[part] = next((r.clipping for r in reversed(readings) if r.clipping), b"")
        return Submission(
            first.file,
            Student(student),
            first.code.version,
            self.quiz.quiz,
            answers,
            doubts,
            page=first.page,
            clippings={name: picture for name, picture in clippings.items() if picture},
            scans=tuple(page.label for page in pages),
        )

    def report(self, name: str, student: str, **facts: object) -> None:
        self.notices.append(Notice("scan", student, self.phrase(name, student=student, **facts)))
