"""Markdown as HTML."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

from srmquiz.render.markdown import Element, parse, text_of
from srmquiz.render.maths_out import as_mathml
from srmquiz.render.pictures import web_image

_TAGS = {
    "Paragraph": "p",
    "HtmlBlock": "p",
    "Strong": "strong",
    "Emphasis": "em",
    "BlockQuote": "blockquote",
    "CodeBlock": "pre",
    "Item": "li",
}
_EMPTY = {"SoftBreak": " ", "HardBreak": "<br>", "Rule": "<hr>"}


def mathml(latex: str, display: bool) -> str:
    return f'<span class="display">{as_mathml(latex)}</span>' if display else as_mathml(latex)


@dataclass(frozen=True)
class Html:
    """A printer. Web pages and learning platforms differ in formulas, pictures and styling."""

    formula: Callable[[str, bool], str] = mathml
    picture: Callable[[str, str], str] = lambda address, description: escape(description)
    table_opening: str = '<div class="table"><table>'
    table_alignment: str | None = None
    """If `table_opening` sets one, cells that share it need no style."""

    @classmethod
    def showing(cls, pictures: Mapping[str, bytes]) -> "Html":
        """For a page that holds an instructor's pictures within itself."""
        return cls(picture=lambda address, said: web_image(pictures[address], said))

    def __call__(self, markdown: str) -> Markup:
        return Markup(self._inside(parse(markdown)))

    def inline(self, markdown: str) -> Markup:
        return Markup(" ".join(map(self._inside, parse(markdown).children)))

    def _inside(self, node: Element) -> str:
        return "".join(map(self._print, node.children))

    def _print(self, node: Element) -> str:
        match node.kind:
            case "Text":
                return escape(node.text, quote=False)
            case "InlineMath" | "DisplayMath":
                return self.formula(node.text, node.kind == "DisplayMath")
            case "Code":
                return f"<code>{escape(node.text)}</code>"
            case "Paragraph" if [child.kind for child in node.children] == ["Image"]:
                return self._inside(node)
            case "Heading":
                return f"<h{node.heading_level}>{self._inside(node)}</h{node.heading_level}>"
            case "List" if node.is_lettered:
                return f'<ul style="list-style:none;padding-left:1em">{self._inside(node)}</ul>'
            case "List" if node.first_number is None:
                return f"<ul>{self._inside(node)}</ul>"
            case "List":
                return f'<ol start="{node.first_number}">{self._inside(node)}</ol>'
            case "Table":
                head, *rows = node.children
                body = "".join(self._row(row, "td", node.alignments) for row in rows)
                return (
                    f"{self.table_opening}<thead>{self._row(head, 'th', node.alignments)}</thead>"
                    f"<tbody>{body}</tbody></table></div>"
                )
            case "Image":
                return self.picture(node.address, text_of(node))
            case kind if kind in _TAGS:
                return f"<{_TAGS[kind]}>{self._inside(node)}</{_TAGS[kind]}>"
        return _EMPTY.get(node.kind) or self._inside(node)

    def _row(self, row: Element, tag: str, alignments: Sequence[str]) -> str:
        cells = []
        for cell, alignment in zip(row.children, alignments, strict=True):
            side = alignment.replace("None", "left").lower()
            style = "" if side == self.table_alignment else f' style="text-align:{side}"'
            cells.append(f"<{tag}{style}>{self._inside(cell)}</{tag}>")
        return f"<tr>{''.join(cells)}</tr>"
