"""Find a sheet's corner codes in a picture, and the perspective that they imply."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
import zxingcpp
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps

from srmquiz.sheets.codes import PageCode, read_code
from srmquiz.sheets.layout import CODE_SIDE, Box, Page

Floats: TypeAlias = NDArray[np.float64]

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * CODE_SIDE / 2
_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
_MIDDLE_WEIGHT = 10
_SHARPEN = ImageFilter.UnsharpMask(3, 200, 0)


class Sighting(NamedTuple):
    code: PageCode
    corner: int
    outline: Floats
    """In the picture's pixels, clockwise from the code's own top left."""


def sightings(picture: Image.Image) -> list[Sighting]:
    """Every code that the first version of the picture to show two of them shows."""
    best: list[Sighting] = []
    for attempt in _attempts(picture):
        best = max(best, _decoded(attempt, picture.width), key=len)
        if len(best) > 1:
            break
    return best


def with_missing_corners(picture: Image.Image, page: Page, seen: list[Sighting]) -> list[Sighting]:
    """Look again, straightened and enlarged, where each code that was not read should be."""
    seen, reach, scale = list(seen), 26, 7
    for corner in 2 * list(range(4)):
        if any(sighting.corner == corner for sighting in seen):
            continue
        (x, y), view = page.corners[corner], perspective(page, seen)
        area = Box(x - reach, y - reach, 2 * reach, 2 * reach)
        crop = straightened(picture, view, area, scale)
        for attempt in _attempts(crop):
            found = [
                one._replace(outline=projected(view, one.outline / scale + area[:2]))
                for one in _decoded(attempt, crop.width)
            ]
            if found:
                seen += found
                break
    return seen


def perspective(page: Page, seen: list[Sighting]) -> Floats:
    """From millimetres to pixels. The codes' outlines settle what their middles leave open."""
    equations = []
    for _, corner, outline in seen:
        middle = np.array(page.corners[corner])
        pairs = [(*pair, 1) for pair in zip(middle + _SQUARE, outline, strict=True)]
        for (x, y), (u, v), weight in [*pairs, (middle, outline.mean(0), _MIDDLE_WEIGHT)]:
            equations.append(weight * np.array([x, y, 1, 0, 0, 0, -u * x, -u * y, u]))
            equations.append(weight * np.array([0, 0, 0, x, y, 1, -v * x, -v * y, v]))
    system = np.array(equations)
    return np.append(np.linalg.lstsq(system[:, :8], system[:, 8], rcond=None)[0], 1).reshape(3, 3)


def projected(view: Floats, points: Floats) -> Floats:
    moved = np.column_stack([points, np.ones(len(points))]) @ view.T
    return np.asarray(moved[:, :2] / moved[:, 2:], np.float64)


def straightened(picture: Image.Image, view: Floats, area: Box, scale: float) -> Image.Image:
    """An area of the sheet at `scale` pixels a millimetre. Beyond the picture it is black."""
    whole = view @ np.array([[1 / scale, 0, area.left], [0, 1 / scale, area.top], [0, 0, 1]])
    size = round(area.width * scale), round(area.height * scale)
    terms = (whole / whole[2, 2]).ravel()[:8].tolist()
    return picture.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR)


def _attempts(picture: Image.Image) -> Iterator[Image.Image]:
    yield picture
    yield ImageOps.autocontrast(picture.filter(ImageFilter.BoxBlur(1))).filter(_SHARPEN)
    if max(picture.size) < 2000:
        larger = picture.resize((picture.width * 2, picture.height * 2), Image.Resampling.BICUBIC)
        yield larger.filter(_SHARPEN)


def _decoded(picture: Image.Image, width: int) -> list[Sighting]:
    found = []
    for symbol in zxingcpp.read_barcodes(picture, formats=_QR):
        at = symbol.position
        points = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
        outline = np.array([(point.x, point.y) for point in points]) * width / picture.width
        if said := read_code(symbol.text):
            found.append(Sighting(*said, outline))
    return found
