"""A document is Markdown with figures. It prints as Markdown, PDF or a web page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from srmquiz.errors import UserError
from srmquiz.files.writing import Batch
from srmquiz.quiz.figures import IN_STEM, ClusterPlot, Figure
from srmquiz.quiz.model import PaperSize, Version
from srmquiz.render.drawing import svg, svgs
from srmquiz.render.html_out import Html
from srmquiz.render.markdown import plain
from srmquiz.render.pictures import as_svgs, web_image
from srmquiz.render.templates import Templates
from srmquiz.render.typst_out import typst

SUFFIXES = (".pdf", ".md", ".html")


@dataclass(frozen=True)
class Document:
    title: str
    markdown: str
    figures: Mapping[str, Figure] = field(default_factory=dict)
    """By the address that the Markdown gives each."""
    footer: str = ""
    paper: PaperSize = "letter"
    own_pictures: Mapping[str, bytes] = field(default_factory=dict)
    """The instructor's, as a quiz holds them."""

    @classmethod
    def titled_by_heading(cls, markdown: str, figures: Mapping[str, Figure]) -> "Document":
        return cls(plain(markdown.partition("\n")[0]), markdown, figures)

    def pictures(self, templates: Templates) -> dict[str, str]:
        return svgs(self.figures, templates)

    def as_typst(self, templates: Templates) -> str:
        body = typst(self.markdown, self.pictures(templates) | as_svgs(self.own_pictures))
        return self.around(body, templates)

    def around(self, body: str, templates: Templates) -> str:
        """Its page and styles, with this Typst inside."""
        blocks = templates.exports("documents/blocks.typ.j2")["definitions"]
        return templates.render(
            "documents/document.typ.j2", document=self, body=f"{blocks}\n{body}"
        )

    def as_html(self, templates: Templates) -> str:
        body = web_printer(self.own_pictures, self.figures, templates)(self.markdown)
        return templates.render("web/document.html.j2", title=self.title, body=body)

    def save(self, path: Path, templates: Templates) -> list[str]:
        """In the format that the file's name ends in. Returns what the user should be told."""
        check_suffix(path)
        if path.suffix.lower() == ".md":
            return self._save_markdown(path, templates)
        with Batch() as batch:
            if path.suffix.lower() == ".pdf":
                from srmquiz.render.pdf import pdf

                batch.write(path, pdf(self.as_typst(templates)))
            else:
                batch.write(path, self.as_html(templates))
        return batch.notes

    def _save_markdown(self, path: Path, templates: Templates) -> list[str]:
        """The user named the file, but not the pictures beside it, so those need a ledger."""
        markdown = self.markdown
        with Batch(home=path.parent if self.figures else None) as batch:
            for address, picture in self.pictures(templates).items():
                name = f"{path.stem}-{address}"
                markdown = markdown.replace(f"]({address})", f"]({quote(name)})")
                batch.write(path.with_name(name), picture)
            batch.adopt(path)
            batch.write(path, markdown)
        return batch.notes


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"Cannot tell the format of {path}. End its name in .pdf, .md or .html.")


def web_printer(
    own_pictures: Mapping[str, bytes], figures: Mapping[str, Figure], templates: Templates
) -> Html:
    def picture(address: str, description: str) -> str:
        if address in own_pictures:
            return web_image(own_pictures[address], description)
        if address not in figures:
            return ""
        # A stem's caption is for those who cannot see it, and may read out what the others must.
        return web_figure(figures[address], templates, not re.fullmatch(IN_STEM, address))

    return Html(picture=picture)


def web_figure(figure: Figure, templates: Templates, is_captioned: bool = True) -> Markup:
    """A run is drawn frame by frame, for the reader to step through."""
    if isinstance(figure, ClusterPlot) and figure.paths:
        frames = [svg(figure, templates, step) for step in range(len(figure.frames))]
    else:
        frames = [svg(figure, templates)]
    page = templates.render(
        "web/figure.html.j2",
        figure=figure,
        pictures=list(map(Markup, frames)),
        is_captioned=is_captioned,
    )
    return Markup(page)


def figures_of(version: Version) -> dict[str, Figure]:
    """Under the addresses that the stems and templates/documents/question.md.j2 gives them."""
    return version.figures_shown | {
        f"figures/{version.id}-{number}-{index}.svg": figure
        for number, question in enumerate(version.questions, 1)
        for index, figure in enumerate(question.figures, 1)
    }
