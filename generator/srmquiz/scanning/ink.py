"""How much darker than the paper around it each spot of a straightened page is."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

Ink: TypeAlias = NDArray[np.float32]
"""From 0 for paper to 1 for black."""

SCALE = 4
"""Pixels a millimetre."""
_WIDEST_MARK = 9
_DARKEST_PAPER = 25


def ink_of(flat: Image.Image) -> Ink:
    """Whatever is wider than a mark counts as paper, so that a shadow keeps its edge."""
    paper = np.asarray(flat.reduce(SCALE))
    for extreme in (np.maximum, np.minimum):
        for _ in "xy":
            padded = np.pad(paper, ((_WIDEST_MARK // 2,), (0,)), mode="edge")
            paper = extreme.reduce([padded[n : n + len(paper)] for n in range(_WIDEST_MARK)]).T
    size = paper.shape[1] * SCALE, paper.shape[0] * SCALE
    smooth = Image.fromarray(paper).resize(size, Image.Resampling.BILINEAR).crop((0, 0, *flat.size))
    light = np.asarray(smooth, np.float32)
    grey = np.asarray(flat.filter(ImageFilter.BoxBlur(0.5)), np.float32)
    ink: Ink = (light - grey) / np.maximum(light, _DARKEST_PAPER)
    return ink


def is_two_tone(picture: Image.Image) -> bool:
    """Grey scans have greys at least along the edges of their print."""
    counts = picture.histogram()
    return sum(counts[64:192]) < 0.05 * sum(counts[:64])


def is_blank(picture: Image.Image) -> bool:
    """Nothing darker than print that shows through, away from the scanner's edges."""
    small = picture.reduce(max(1, max(picture.size) // 800))
    rim = min(small.size) // 25
    ink = ink_of(small)[rim : small.height - rim, rim : small.width - rim]
    return bool(np.median(np.asarray(small)) > 100 and (ink > 0.25).mean() < 0.0001)
