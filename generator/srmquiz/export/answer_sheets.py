"""Each paper's answer sheet, as Typst source and as the measurements of sheet.json."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
import zxingcpp

from srmquiz.export.papers import in_printable_script
from srmquiz.quiz.model import Paper, Quiz
from srmquiz.render.templates import Templates
from srmquiz.sheets.codes import PageCode
from srmquiz.sheets.layout import CODE_SIDE, RADIUS, Bubble, Page, pages_for, shape_of

_POINTS_TO_A_MILLIMETRE = 72 / 25.4


@dataclass(frozen=True)
class Sheet:
    quiz: Quiz
    paper: Paper
    place: int
    """Its student's on the roster, as the codes give it."""

    @property
    def pages(self) -> list[Page]:
        return pages_for(shape_of(self.paper.version), self.quiz.paper, self.place > 0)

    def as_typst(self, templates: Templates) -> str:
        version, student, pages = self.paper.version, self.paper.student, self.pages
        codes = (PageCode(self.quiz.quiz, version.id, self.place, page.number) for page in pages)
        return templates.render(
            "documents/sheet.typ.j2",
            quiz=self.quiz,
            version=version,
            student=student and in_printable_script(student),
            pages=pages,
            codes=[[_as_svg(code.at_corner(corner)) for corner in range(4)] for code in codes],
            code_side=CODE_SIDE,
            radius=RADIUS,
        )


def sheets_of(quiz: Quiz) -> list[Sheet]:
    places = {student.id: place for place, student in enumerate(quiz.roster, 1)}
    return [Sheet(quiz, p, places[p.student.id] if p.student else 0) for p in quiz.papers]


def as_json(sheets: list[Sheet]) -> bytes:
    """A page to a line."""
    pages = (_described(page, sheet.paper) for sheet in sheets for page in sheet.pages)
    return b'{"pages": [\n%s\n]}\n' % b",\n".join(map(msgspec.json.encode, pages))


def _as_svg(text: str) -> str:
    """Without its quiet zone, which the layout leaves free."""
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    return code.to_svg(add_quiet_zones=False)


def _described(page: Page, paper: Paper) -> dict[str, object]:
    return {
        "version": paper.version.id,
        "student": paper.student.id if paper.student else None,
        "page": page.number,
        **_in_points(width=page.width, height=page.height),
        "bubbles": list(_bubbles(page)),
        "boxes": [
            {"part": row.part, **_in_points(x=b.left, y=b.top, width=b.width, height=b.height)}
            for row in page.rows
            if (b := row.box)
        ],
    }


def _bubbles(page: Page) -> Iterator[dict[str, object]]:
    for row in page.rows:
        yield from ({"part": row.part, **_ring(bubble)} for bubble in row.bubbles)
    for place, column in enumerate(page.digits, 1):
        yield from ({"digit": place, **_ring(bubble)} for bubble in column)


def _ring(bubble: Bubble) -> dict[str, object]:
    return {"value": bubble.value, **_in_points(x=bubble.x, y=bubble.y, r=RADIUS)}


def _in_points(**lengths: float) -> dict[str, float]:
    return {name: round(mm * _POINTS_TO_A_MILLIMETRE, 2) for name, mm in lengths.items()}
