"""What the code in each corner of an answer sheet says. It is a stored format."""

import re
from dataclasses import dataclass

from srmquiz.sheets.layout import LAYOUT

_CODE = re.compile(
    r"""
    SRM(?P<layout>\d{1,3})
    /(?P<quiz>[A-Z0-9]{1,12})
    /(?P<version>[A-Z]{1,4})
    /(?P<student>\d{1,6})
    /(?P<page>\d{1,3})
    /(?P<corner>[0-3])
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class PageCode:
    quiz: str
    version: str
    student: int
    """The place on the key's roster, from 1, which only ever grows. 0 is a sheet with no name."""
    page: int
    layout: int = LAYOUT

    def at_corner(self, corner: int) -> str:
        """Only signs of a QR code's compact alphabet, so that its squares stay large.

        >>> PageCode("K7F3Q", "B", 12, 1).at_corner(2)
        'SRM1/K7F3Q/B/12/1/2'
        """
        return f"SRM{self.layout}/{self.quiz}/{self.version}/{self.student}/{self.page}/{corner}"


def read_code(text: str) -> tuple[PageCode, int] | None:
    """The page and the corner, unless it is somebody else's code."""
    if not (found := _CODE.fullmatch(text)):
        return None
    student, page, layout = (int(found[name]) for name in ("student", "page", "layout"))
    return PageCode(found["quiz"], found["version"], student, page, layout), int(found["corner"])
