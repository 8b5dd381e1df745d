"""Where everything lies on an answer sheet, in millimetres from the top left.

Printed sheets are a stored format: the reader works this layout out again from the key. To move
anything, add a layout under a new `LAYOUT` number and keep this one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from srmquiz.quiz.model import PaperSize, Version

Shape: TypeAlias = tuple[tuple[str, str], ...]
"""Each part's id and the letters of its options, which a typed part lacks."""

LAYOUT = 1
SIZES: dict[PaperSize, tuple[float, float]] = {"letter": (215.9, 279.4), "a4": (210, 297)}
CODE_SIDE, CODE_INSET = 16, 22
"""A corner's code, and how far its middle is from the two nearest edges."""
RADIUS = 2.5
DIGITS = 10
_MARGIN, _GUTTER, _LABEL = 16, 5, 11
_ACROSS, _DOWN, _DIGIT_DOWN = 7, 7.5, 6
_BOX, _BUBBLES_TO_A_BOX, _HEADING, _IN_A_BLOCK = 13, 9, 5, 5
_TOP, _NUMBER_TOP, _BELOW_THE_NUMBER, _BOTTOM = 62, 47, 112, 35


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Bubble(NamedTuple):
    value: str
    x: float
    y: float


@dataclass(frozen=True)
class Row:
    """One part: a line of bubbles, or a box to write in."""

    part: str
    area: Box
    """All of it, with its label at the left."""
    bubbles: tuple[Bubble, ...] = ()
    box: Box | None = None
    is_headed: bool = False
    """Whether the letters are printed above it. Bubbles hold no print, which could pass for ink."""


@dataclass(frozen=True)
class Page:
    number: int
    width: float
    height: float
    rows: tuple[Row, ...]
    digits: tuple[tuple[Bubble, ...], ...]
    """For each place of the student number, from the left. A named sheet has none."""

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The middles of the codes, clockwise from the top left."""
        near, right, bottom = CODE_INSET, self.width - CODE_INSET, self.height - CODE_INSET
        return [(near, near), (right, near), (right, bottom), (near, bottom)]

    @property
    def name_box(self) -> Box:
        return Box(_MARGIN, _NUMBER_TOP - 8, self.number_area.left - _GUTTER - _MARGIN, 12)

    @property
    def number_area(self) -> Box:
        """The bubbles of the student number, with the boxes above in which it is written."""
        left = _number_left(self.width) - _ACROSS
        return Box(left, _NUMBER_TOP - 12, self.width - _MARGIN - left, 11 * _DIGIT_DOWN + 5)


def shape_of(version: Version) -> Shape:
    return tuple(
        (part.id, "".join(choice.letter for choice in part.choices if part.style == "choice"))
        for part in version.parts
    )


@lru_cache(maxsize=64)
def pages_for(parts: Shape, size: PaperSize, is_named: bool) -> list[Page]:
    width, height = SIZES[size]
    usable = width - 2 * _MARGIN + _GUTTER
    widest = max(len(letters) or _BUBBLES_TO_A_BOX for _, letters in parts)
    count = int(usable // (_LABEL + max(widest, 5) * _ACROSS + _GUTTER))
    top = _TOP if is_named else _BELOW_THE_NUMBER
    pages: list[list[Row]] = []
    for column, row in _flowed(parts, top, height - _BOTTOM, usable / count, count):
        if column // count == len(pages):
            pages.append([])
        pages[-1].append(row)
    digits = () if is_named else _digits(width)
    return [Page(n, width, height, tuple(rows), digits) for n, rows in enumerate(pages, 1)]


def _flowed(
    parts: Shape, top: float, bottom: float, pitch: float, count: int
) -> Iterator[tuple[int, Row]]:
    """Down one column after another, numbered through the pages."""
    column, y, in_block, letters = 0, top, 0, ""
    for part, own in parts:
        is_headed = bool(own) and (own != letters or in_block == _IN_A_BLOCK)
        tall = _DOWN if own else _BOX + 3
        if y + tall + _HEADING * is_headed > bottom:
            column, y, is_headed = column + 1, top, bool(own)
        y += _HEADING * is_headed
        in_block, letters = 1 if is_headed else in_block + 1, own
        left = _MARGIN + column % count * pitch
        area, start = Box(left, y, pitch - _GUTTER, tall), left + _LABEL
        bubbles = (Bubble(x, start + (n + 0.5) * _ACROSS, y + tall / 2) for n, x in enumerate(own))
        box = None if own else Box(start, y + 1.5, area.width - _LABEL, _BOX)
        yield column, Row(part, area, tuple(bubbles), box, is_headed)
        y += tall


def _number_left(width: float) -> float:
    return width - _MARGIN - DIGITS * _ACROSS


def _digits(width: float) -> tuple[tuple[Bubble, ...], ...]:
    xs = [_number_left(width) + (place + 0.5) * _ACROSS for place in range(DIGITS)]
    return tuple(
        tuple(Bubble(str(d), x, _NUMBER_TOP + d * _DIGIT_DOWN) for d in range(10)) for x in xs
    )
