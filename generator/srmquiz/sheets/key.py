"""The little of a quiz that reading its sheets takes, which is cheap to send to another process."""

from dataclasses import dataclass

from srmquiz.quiz.model import PaperSize, Quiz
from srmquiz.sheets.codes import PageCode
from srmquiz.sheets.layout import Page, Shape, pages_for, shape_of


@dataclass(frozen=True)
class SheetKey:
    quiz: str
    size: PaperSize
    shapes: dict[str, Shape]
    """By version."""
    students: int

    @classmethod
    def of(cls, quiz: Quiz) -> "SheetKey":
        alike: dict[Shape, Shape] = {}
        shapes = {v.id: alike.setdefault(shape := shape_of(v), shape) for v in quiz.versions}
        return cls(quiz.quiz, quiz.paper, shapes, len(quiz.roster))

    def page(self, code: PageCode) -> Page | None:
        """None if this key printed no such page."""
        if (
            code.quiz != self.quiz
            or code.version not in self.shapes
            or code.student > self.students
        ):
            return None
        pages = pages_for(self.shapes[code.version], self.size, is_named=code.student > 0)
        return pages[code.page - 1] if 0 < code.page <= len(pages) else None
