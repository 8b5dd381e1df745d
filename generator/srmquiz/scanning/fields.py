"""From the marks of a row, or of the student number, to a value or a doubt."""

from srmquiz.scanning.marks import Mark
from srmquiz.scanning.readings import FieldReading
from srmquiz.sheets.layout import Bubble


def choice(bubbles: tuple[Bubble, ...], marks: list[Mark], is_two_tone: bool) -> FieldReading:
    pairs = zip(bubbles, marks, strict=True)
    inked = [bubble.value for bubble, mark in pairs if mark not in ("empty", "hidden")]
    seen = "".join(inked)
    if "hidden" in marks:
        return FieldReading("", "obscured", seen)
    if len(inked) > 1:
        return FieldReading("", "double", seen)
    if "unsure" in marks:
        return FieldReading("", "faint", seen)
    return FieldReading("", "maybe-lost") if is_two_tone and not inked else FieldReading(seen)


def number(
    places: tuple[tuple[Bubble, ...], ...], marks: list[list[Mark]], is_two_tone: bool
) -> FieldReading:
    digits = [choice(*place, False) for place in zip(places, marks, strict=True)]
    spaced = "".join("?" if digit.doubt else digit.value or " " for digit in digits).strip()
    seen = spaced.replace(" ", "?")
    if doubts := [digit.doubt for digit in digits if digit.doubt]:
        return FieldReading("", doubts[0], seen)
    if " " in spaced:
        return FieldReading("", "gap", seen)
    # Where the scan ate into one digit, it may have eaten the first or the last whole.
    is_worn = not seen or any("filled" in place for place in marks)
    if is_two_tone and is_worn and len(seen) < len(places):
        return FieldReading("", "maybe-lost", seen)
    return FieldReading(seen)
