"""A quiz in QTI 1.2 for Canvas: a group for each question, from which one version is drawn."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count

from srmquiz.answers.number import Number
from srmquiz.exact.storage import restore_exact
from srmquiz.exact.surd import rounded
from srmquiz.export.platforms import (
    BankItem,
    Platform,
    dropdown_text,
    html,
    inline_html,
    marks,
    number,
)
from srmquiz.parallel import Tracker, in_threads
from srmquiz.quiz.model import Choice, Part, Question, Quiz
from srmquiz.render.markdown import escaped
from srmquiz.render.pdf import png
from srmquiz.render.templates import Templates

_SMALLEST_KEPT = Fraction(1, 10_000)


def _takes_number(question: Question, part: Part) -> bool:
    """A blank among several has no tolerance, and Canvas reads a very small margin as 0."""
    return len(question.parts) == 1 and not _is_too_fine(part)


def _is_too_fine(part: Part) -> bool:
    return 0 < Number(part.places).allowance < _SMALLEST_KEPT


CANVAS = Platform("Canvas", _takes_number, "%24IMS-CC-FILEBASE%24/images/", ".png")


@dataclass(frozen=True)
class ItemPart:
    ident: str
    part: Part
    options: list[tuple[int, Choice]]

    @property
    def key(self) -> int:
        return next(ident for ident, choice in self.options if choice.mistake is None)

    @property
    def has_margin(self) -> bool:
        """If not, as on an instructor's own number to many places, the range stands alone."""
        return not _is_too_fine(self.part)

    @property
    def range(self) -> tuple[str, str, str]:
        """(low, value, high). Canvas needs the value exactly in the middle."""
        value = rounded(restore_exact(self.part.value), 12)
        margin = Number(self.part.places).allowance
        return number(value - margin), number(value), number(value + margin)


def package(quiz: Quiz, templates: Templates, track: Tracker) -> bytes:
    ident, idents = f"srmquiz_{quiz.quiz}", count(1001)
    pictures: dict[str, str] = {}
    groups = []
    for n, first in enumerate(quiz.versions[0].questions, 1):
        items = []
        for index, item in enumerate(CANVAS.items(quiz, n, templates), 1):
            name = f"{ident}_{n}_{index}"
            own = {f"images/{name}_{i}.png": svg for i, svg in enumerate(item.pictures(), 1)}
            pictures |= own | {f"images/{f}": svg for f, svg in item.stem_pictures().items()}
            items.append(_item(item, name, list(own), idents))
        groups.append((f"{ident}_{n}", marks(first.worth), items))
    supplied = {f"images/{name}": content for name, content in quiz.pictures.items()}
    render = partial(templates.render, quiz=quiz, ident=ident)
    description = "".join(html(escaped(line)) for line in quiz.instructions.splitlines())
    files: dict[str, str | bytes] = {
        "imsmanifest.xml": render("lms/qti-manifest.xml.j2", images=[*pictures, *supplied]),
        f"{ident}/{ident}.xml": render("lms/qti.xml.j2", groups=groups),
        f"{ident}/assessment_meta.xml": render(
            "lms/qti-meta.xml.j2", description=description, marks=marks(quiz.versions[0].worth)
        ),
    }
    drawn = track(in_threads(png, pictures.values()), len(pictures), "Drawing pictures for Canvas")
    return _zipped(files | supplied | dict(zip(pictures, drawn, strict=True)))


def _item(item: BankItem, ident: str, images: list[str], idents: Iterator[int]) -> str:
    parts = item.question.parts
    responses = [
        ItemPart(
            f"response_part_{part.letter}" if part.letter else "response1",
            part,
            [(next(idents), choice) for choice in part.choices],
        )
        for part in parts
    ]
    if len(parts) > 1:
        kind = "multiple_dropdowns"
        asked = "".join(f"{item.prompt(part)}<p>[part_{part.letter}]</p>" for part in parts)
    else:
        kind = "multiple_choice" if parts[0].style == "choice" else "numerical"
        asked = item.prompt(parts[0])
    return item.templates.render(
        "lms/qti-item.xml.j2",
        ident=ident,
        title=item.templates.caption("canvas_item", item),
        kind=kind,
        marks=marks(item.question.worth),
        share=marks(Fraction(100, len(parts))),
        text=item.stem() + asked,
        responses=responses,
        # Canvas keeps no feedback on a dropdown's options or on a wrong number.
        solution=item.solution(
            [f"%24IMS-CC-FILEBASE%24/{image}" for image in images],
            with_diagnoses=kind != "multiple_choice",
        ),
        inline_html=inline_html,
        dropdown_text=dropdown_text,
    )


def _zipped(files: dict[str, str | bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same key gives the same package.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
