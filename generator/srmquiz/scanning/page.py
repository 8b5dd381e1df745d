"""Read one picture of an answer sheet."""

from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image

from srmquiz.scanning import fields
from srmquiz.scanning.corners import (
    Floats,
    Sighting,
    perspective,
    projected,
    sightings,
    straightened,
    with_missing_corners,
)
from srmquiz.scanning.ink import SCALE, ink_of, is_blank, is_two_tone
from srmquiz.scanning.marks import is_surely_empty, marks_of
from srmquiz.scanning.readings import FieldReading, PageReading
from srmquiz.scanning.rings import Rings
from srmquiz.sheets.key import SheetKey
from srmquiz.sheets.layout import CODE_SIDE, LAYOUT, Box, Page

_ENOUGH_PIXELS, _CLIPPING_SCALE, _CLIPPING_RIM = 1600, 6, 3
_MOST_UNSEEN = 0.25


def read_page(
    picture: Image.Image, quiz: SheetKey, file: str, page: int, was_two_tone: bool = False
) -> PageReading:
    reading = PageReading(file, page)
    small = picture.reduce(max(1, max(picture.size) // _ENOUGH_PIXELS))
    seen = sightings(small)
    if len(seen) < 4 and is_blank(small):
        return replace(reading, fault="blank")
    if len(seen) < 2 and small.size != picture.size:
        small, seen = picture, sightings(picture)
    if not seen:
        return replace(reading, fault="no-sheet")
    if _are_several(seen):
        return replace(reading, fault="several-sheets")
    code = seen[0].code
    if code.layout > LAYOUT:
        return replace(reading, code=code, fault="newer-layout")
    if not (sheet := quiz.page(code)):
        return replace(reading, code=code, fault="other-quiz")
    seen = with_missing_corners(small, sheet, seen)
    if _are_several(seen):
        return replace(reading, fault="several-sheets")
    reading = replace(reading, code=code, is_two_tone=was_two_tone or is_two_tone(picture))
    view = perspective(sheet, seen)
    if np.linalg.det(view) < 0:
        # In mirror image it is the front, showing through the back.
        return replace(reading, code=None, fault="blank" if is_blank(small) else "misfit")
    if len(seen) < 3 or not _lie_on_one_sheet(sheet, seen, view):
        return replace(reading, fault="misfit")
    return _read(small, view, sheet, [sheet.corners[one.corner] for one in seen], reading)


def _are_several(seen: list[Sighting]) -> bool:
    return len({one.code for one in seen}) > 1 or len({one.corner for one in seen}) < len(seen)


def _lie_on_one_sheet(sheet: Page, seen: list[Sighting], view: Floats) -> bool:
    """Each code is about where, and as large as, the others say."""
    back = np.linalg.pinv(view).astype(float)
    spans = [abs(projected(back, one.outline) - sheet.corners[one.corner]) for one in seen]
    return bool(abs(np.array(spans) - CODE_SIDE / 2).max() < 4)


def _read(
    picture: Image.Image,
    view: Floats,
    sheet: Page,
    corners: list[tuple[float, float]],
    reading: PageReading,
) -> PageReading:
    ink = ink_of(straightened(picture, view, Box(0, 0, sheet.width, sheet.height), SCALE))
    rings = Rings(ink, corners)
    # The number is snapped in short pieces, as a column is too long to stay straight.
    halves = [half for place in sheet.digits for half in (place[:5], place[5:])]
    snapped = rings.snap([row.bubbles for row in sheet.rows if row.bubbles] + halves)
    unseen = sum(np.median(row.clarity) < 0.4 for row in snapped)
    if unseen > _MOST_UNSEEN * len(snapped) or rings.has_slipped(snapped):
        return replace(reading, fault="misfit")
    marks = iter(marks_of(ink, snapped))

    def shift(area: Box) -> Floats:
        return rings.shift_at(SCALE * (np.array(area[:2]) + np.array(area[2:]) / 2))

    def clipped(field: FieldReading, area: Box) -> FieldReading:
        return replace(field, clipping=_clipping(picture, view, area, shift(area) / SCALE))

    parts = {}
    for row in sheet.rows:
        if not row.box:
            field = fields.choice(row.bubbles, next(marks), reading.is_two_tone)
        elif is_surely_empty(ink, row.box, shift(row.box)):
            field = FieldReading("", "maybe-lost" if reading.is_two_tone else None)
        else:
            field = FieldReading("", "handwritten")
        parts[row.part] = clipped(field, row.area) if field.doubt else field
    if not sheet.digits:
        return replace(reading, parts=parts)
    places = [next(marks) + next(marks) for _ in sheet.digits]
    number, left = sheet.number_area, sheet.name_box.left
    heading = number._replace(left=left, width=number.left + number.width - left)
    student = clipped(fields.number(sheet.digits, places, reading.is_two_tone), heading)
    return replace(reading, parts=parts, student=student)


def _clipping(picture: Image.Image, view: Floats, area: Box, shift: Floats) -> bytes:
    left, top = area[:2] + shift - _CLIPPING_RIM
    wider = Box(left, top, area.width + 2 * _CLIPPING_RIM, area.height + 2 * _CLIPPING_RIM)
    scale = min(_CLIPPING_SCALE, 700 / wider.width)
    straightened(picture, view, wider, scale).save(jpeg := BytesIO(), "JPEG", quality=60)
    return jpeg.getvalue()
