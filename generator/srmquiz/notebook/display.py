"""A document as a notebook's output: HTML of a bounded size, with no script or style sheet."""

import re
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from itertools import accumulate

from srmquiz.quiz.figures import IN_STEM
from srmquiz.render.documents import Document
from srmquiz.render.drawing import svg
from srmquiz.render.html_out import Html
from srmquiz.render.maths_out import as_mathml
from srmquiz.render.pdf import png
from srmquiz.render.templates import Templates

WORDING = "documents/notebook.md.j2"
_CHARACTERS_AT_EACH_END = 6_000
_HEADER_ROWS, _FIRST_ROWS, _LAST_ROWS = 2, 32, 5
_LARGEST_SVG = 250_000


@dataclass(frozen=True, repr=False)
class Page:
    """Displays as its document, whole."""

    document: Document
    templates: Templates

    def __repr__(self) -> str:
        return f"<Page: {self.document.title}>"

    def _repr_html_(self) -> str:
        printer = Html(_formula, self._picture, '<div style="overflow-x:auto"><table>')
        # The notebook's own headings rank above ours.
        body = printer(re.sub(r"(?m)^(?=#{1,4} )", "##", self.document.markdown))
        # Without these classes, a notebook takes a user's dollar signs for maths.
        return f'<div class="tex2jax_ignore mathjax_ignore" style="max-width:60em">{body}</div>'

    def _picture(self, address: str, description: str) -> str:
        """An image, since a notebook strips inline SVG or lets its ids and styles spread."""
        if address not in self.document.figures:
            return ""
        drawn = svg(self.document.figures[address], self.templates)
        kind, content = "svg+xml", drawn.encode()
        if len(content) > _LARGEST_SVG:
            kind, content = "png", png(drawn)
        source = f"data:image/{kind};base64,{b64encode(content).decode()}"
        said = escape(description)
        # A stem's caption may read out what the student is to find.
        caption = "" if re.fullmatch(IN_STEM, address) else f"<br><small>{said}</small>"
        return f'<p><img src="{source}" alt="{said}" style="max-width:100%">{caption}</p>'


def _formula(latex: str, display: bool) -> str:
    style = "display:block;margin:.6em 0;text-align:center;overflow-x:auto"
    return f'<span style="{style}">{as_mathml(latex)}</span>' if display else as_mathml(latex)


def abridged(markdown: str, gap: str, note: str) -> str:
    """Long tables and lists lose their middles, and then so does the whole, but for its pictures.

    `gap` stands for what is cut from the whole, and `note` ends whatever has been cut at all.
    """
    whole = markdown.strip().split("\n\n")
    blocks = list(map(_fewer_rows, whole))
    head = _fitting(blocks)
    tail = max(head, len(blocks) - _fitting(blocks[::-1]))
    pictures = [block for block in blocks[head:tail] if block.startswith("![")]
    kept = [*blocks[:head], *([gap] if head < tail else []), *pictures, *blocks[tail:]]
    return markdown if kept == whole else "\n\n".join([*kept, note])


def _fitting(pieces: list[str], characters: int = _CHARACTERS_AT_EACH_END) -> int:
    return sum(size <= characters for size in accumulate(map(len, pieces)))


def _fewer_rows(block: str) -> str:
    lines = block.split("\n")
    first = max(_HEADER_ROWS, _fitting(lines[:_FIRST_ROWS], _CHARACTERS_AT_EACH_END // 2))
    last = max(1, _fitting(lines[::-1][:_LAST_ROWS], _CHARACTERS_AT_EACH_END // 4))
    if len(lines) <= first + last + 1 or not block.startswith(("|", "- ")):
        return block
    gap = "| ⋮ " * (lines[1].count("|") - 1) + "|" if block.startswith("|") else "- ⋮"
    return "\n".join([*lines[:first], gap, *lines[-last:]])
