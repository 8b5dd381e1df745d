"""Documents that share sections, which Typst then lays out only once.

Typst remembers recent layouts by where in which file the text and its styles stand. So each section
is a file named after its text, and the file with the styles is the same for every document.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from srmquiz.quiz.figures import Figure
from srmquiz.render.documents import Document
from srmquiz.render.drawing import svg
from srmquiz.render.pictures import as_svgs
from srmquiz.render.templates import Templates
from srmquiz.render.typst_out import typst_sections


@dataclass(frozen=True)
class Sectioned:
    main: str
    files: Mapping[str, str]


@dataclass(frozen=True)
class Sectioner:
    templates: Templates
    _drawn: dict[int, tuple[Figure, str]] = field(default_factory=dict)
    """By the figure's `id`, which no other can take while it is held here."""

    def __call__(self, document: Document) -> Sectioned:
        pictures = {address: self._svg(figure) for address, figure in document.figures.items()}
        files = {"style.typ": document.around("", self.templates)}
        body = []
        for section in typst_sections(document.markdown, pictures | as_svgs(document.own_pictures)):
            name = f"{hashlib.sha256(section.encode()).hexdigest()[:24]}.typ"
            files[name] = f'#import "style.typ": *\n{section}'
            body.append(f'#include "{name}"\n\n')
        files["body.typ"] = "".join(body)
        return Sectioned(document.around('#include "body.typ"', self.templates), files)

    def _svg(self, figure: Figure) -> str:
        if id(figure) not in self._drawn:
            self._drawn[id(figure)] = figure, svg(figure, self.templates)
        return self._drawn[id(figure)][1]
