"""What is read from one picture."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from srmquiz.sheets.codes import PageCode

Doubt: TypeAlias = Literal["double", "faint", "maybe-lost", "handwritten", "obscured", "gap"]
Fault: TypeAlias = Literal[
    "blank", "no-sheet", "several-sheets", "other-quiz", "newer-layout", "misfit", "unreadable"
]


@dataclass(frozen=True)
class FieldReading:
    """One part's row, or the student number."""

    value: str
    """Empty if it is blank or in doubt."""
    doubt: Doubt | None = None
    seen: str = ""
    """In doubt, what may have been meant: the letters, or the digits with ? for each unsure one."""
    clipping: bytes = b""
    """A small JPEG of it, cut from the straightened page, if a person must look."""


@dataclass(frozen=True)
class PageReading:
    file: str
    page: int
    """Within the file, from 1."""
    code: PageCode | None = None
    fault: Fault | None = None
    """Why none of it was read."""
    detail: str = ""
    """For an unreadable file or page, a sentence that names the cause and the fix."""
    parts: dict[str, FieldReading] = field(default_factory=dict)
    student: FieldReading | None = None
    """The bubbled number. Its clipping always shows the written name and number too."""
    is_two_tone: bool = False
    """Whether a scanner's black-and-white mode may have lost pencil marks."""
