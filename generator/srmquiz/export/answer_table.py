"""Every version's answers in tables, a version to a row, on as few pages as will hold them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from srmquiz.parallel import in_threads
from srmquiz.quiz.model import Quiz
from srmquiz.render.page_layout import ems_of
from srmquiz.render.pdf import joined, pdf
from srmquiz.render.templates import Templates

_PAPER_POINTS = {"letter": (612, 792), "a4": (595, 842)}
_MARGIN_POINTS, _TITLE_POINTS = 42, 50
_ROW_EMS, _PADDING_EMS, _VERSION_EMS, _GUTTER_EMS = 1.4, 0.9, 4.6, 1.5
_FEWEST_ROWS = 4
"""With fewer versions to a table, its headings would take too much of the page."""
_ANSWERS_SET_AT_ONCE = 5_000
"""Typst's memory grows with a document's cells."""


@dataclass(frozen=True)
class Layout:
    """Parts that do not fit across the page go on in further tables, called bands."""

    quiz: Quiz
    widths: Sequence[float]
    """Of each part's column, in ems."""
    font_points: int
    landscape: bool

    @cached_property
    def _room(self) -> tuple[float, float]:
        """A page's width and height, in ems."""
        sides = sorted(_PAPER_POINTS[self.quiz.paper], reverse=self.landscape)
        width, height = (side - 2 * _MARGIN_POINTS for side in sides)
        return width / self.font_points, (height - _TITLE_POINTS) / self.font_points

    @cached_property
    def bands(self) -> list[dict[int, float]]:
        """Each gives the width of its columns, by the index of their part."""
        room = self._room[0] - _VERSION_EMS
        bands: list[dict[int, float]] = []
        for index, width in enumerate(self.widths):
            if not bands or sum(bands[-1].values()) + width > room:
                bands.append({})
            bands[-1][index] = min(width, room)
        return bands

    @property
    def wraps(self) -> bool:
        """Whether an answer is wider than the page, so that its table may be taller than one."""
        return max(self.widths) > self._room[0] - _VERSION_EMS

    @cached_property
    def abreast(self) -> int:
        """How many narrow tables stand side by side."""
        fit = (self._room[0] + _GUTTER_EMS) // (_VERSION_EMS + sum(self.widths) + _GUTTER_EMS)
        return max(1, min(int(fit), len(self.groups)))

    @cached_property
    def groups(self) -> list[range]:
        """The versions that share tables: so few that all of a version's answers are on a page."""
        rows = max(_FEWEST_ROWS, int(self._rows_on_a_page / len(self.bands)) - 2)
        versions = range(len(self.quiz.versions))
        return [versions[first : first + rows] for first in versions[::rows]]

    @property
    def pieces(self) -> list[list[range]]:
        """The groups that are set as one document, in whole pages."""
        on_a_page = len(self.groups[0]) * len(self.widths) * self.abreast
        step = math.ceil(_ANSWERS_SET_AT_ONCE / on_a_page) * self.abreast
        return [self.groups[first : first + step] for first in range(0, len(self.groups), step)]

    @property
    def _rows_on_a_page(self) -> float:
        return self._room[1] / _ROW_EMS

    @property
    def pages(self) -> int:
        rows = sum(len(group) + 2 for group in self.groups) * len(self.bands)
        return math.ceil(rows / self._rows_on_a_page / self.abreast)


def as_pdf(quiz: Quiz, templates: Templates) -> bytes:
    ids = [part.id for part in quiz.versions[0].parts]
    answers = [[part.answer for part in version.parts] for version in quiz.versions]
    widths = [
        max(map(ems_of, set(each))) + _PADDING_EMS for each in zip(ids, *answers, strict=True)
    ]
    easiest_first = [
        Layout(quiz, widths, font_points, landscape)
        for font_points in (11, 9, 8)
        for landscape in (False, True)
    ]
    layout = min(easiest_first, key=lambda layout: layout.pages)
    source = partial(
        templates.render,
        "documents/answer-table.typ.j2",
        quiz=quiz,
        ids=ids,
        answers=answers,
        layout=layout,
        margin_points=_MARGIN_POINTS,
        row_ems=_ROW_EMS,
        version_ems=_VERSION_EMS,
        gutter_ems=_GUTTER_EMS,
    )
    pieces = list(in_threads(pdf, (source(groups=groups) for groups in layout.pieces)))
    return joined(pieces, on_fresh_sheets=False) if len(pieces) > 1 else pieces[0]
