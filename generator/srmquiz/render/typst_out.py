"""Markdown as Typst. Every word goes in as a string literal, so none can be taken for code."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from srmquiz.render.markdown import BLOCKS, Element, parse, text_of
from srmquiz.render.maths_out import as_text, as_typst
from srmquiz.render.page_layout import PAGE_EMS, Beside, arranged, column_widths

_WRAPPERS = {"Strong": "strong", "Emphasis": "emph", "BlockQuote": "aside"}
_ALIGNMENTS = {"Left": "left", "Center": "center", "Right": "right", "None": "left"}
_ROWS_KEPT_TOGETHER, _SOURCE_KEPT_TOGETHER = 16, 1500
_PLAIN_NUMBERS = re.compile(
    r"""
    [−(]* [0-9.]+              # a number, or a point's first coordinate
    (?: ,[ ] −?[0-9.]+ )* \)?  # its other coordinates
    """,
    re.VERBOSE,
)
_TALL_MATHS = re.compile(r"\^|\\(?!(?:le|ge|ne|approx|times|cdot|text|to)\b)[A-Za-z]")
_FAMILIAR_TEXT = re.compile("[ -\u017f−–≈≤≥]*")


def literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def typst(markdown: str, pictures: Mapping[str, str] | None = None, inline: bool = False) -> str:
    """`pictures` holds the SVG behind each image's address."""
    tree = parse(markdown)
    return _Printer(pictures or {}).inside(tree.children[0] if inline and tree.children else tree)


def typst_sections(markdown: str, pictures: Mapping[str, str]) -> list[str]:
    """The same, cut before each heading and aside."""
    sections: list[Element] = []
    for block in parse(markdown).children:
        if not sections or block.kind in ("Heading", "BlockQuote"):
            sections.append(Element("Document"))
        sections[-1].children.append(block)
    return list(map(_Printer(pictures).inside, sections))


@lru_cache(maxsize=20_000)
def _formula(latex: str, display: bool) -> str:
    spoken = as_text(latex)
    if not display and _PLAIN_NUMBERS.fullmatch(spoken):
        # Plain numbers look the same as text, which is several times quicker to set.
        return f"#{literal(spoken.replace(' ', chr(0xA0)))};"
    block = "block: true, " if display else ""
    return f"#math.equation({block}alt: {literal(spoken)}, ${as_typst(latex)}$.body);"


def _is_one_plain_line(node: Element) -> bool:
    """Whether it is no taller than a capital, and in letters whose widths we can estimate."""
    if node.kind == "InlineMath":
        return not _TALL_MATHS.search(node.text)
    if node.kind == "Text":
        return bool(_FAMILIAR_TEXT.fullmatch(node.text))
    is_wrapper = node.kind in ("TableCell", "Strong", "Emphasis")
    return is_wrapper and all(map(_is_one_plain_line, node.children))


class _Printer:
    def __init__(self, pictures: Mapping[str, str]) -> None:
        self.pictures = pictures

    def inside(self, node: Element) -> str:
        if node.kind == "Document":
            return self.in_turn(arranged(node.children, self.pictures))
        return self.in_turn(node.children)

    def in_turn(self, nodes: Sequence[Element | Beside]) -> str:
        pieces = [self.beside(n) if isinstance(n, Beside) else self.print(n) for n in nodes]
        for index, pair in enumerate(pairwise(nodes)):
            match pair:
                case Element("Paragraph"), Element("Table" | "List"):
                    pieces[index] = f"#block(sticky: true, par[{pieces[index].strip()}])\n\n"
        return "".join(pieces)

    def beside(self, pair: Beside) -> str:
        return f"#beside([{self.in_turn(pair.blocks)}], [{self.inside(pair.picture)}])\n\n"

    def print(self, node: Element) -> str:
        match node.kind:
            case "Text":
                return f"#{literal(node.text)};"
            case "InlineMath" | "DisplayMath":
                return _formula(node.text, node.kind == "DisplayMath")
            case "Code":
                return f"#raw({literal(node.text)});"
            case "CodeBlock":
                return f"#raw(block: true, {literal(text_of(node).rstrip())})\n\n"
            case "SoftBreak":
                return " "
            case "HardBreak":
                return "#linebreak();"
            case "Rule":
                return "#divider();\n\n"
            case "Paragraph" | "HtmlBlock":
                return self.inside(node) + "\n\n"
            case "Heading":
                return f"#heading(level: {node.heading_level})[{self.inside(node)}]\n\n"
            case "List" if node.is_lettered:
                options = f"list(marker: [], body-indent: 0pt, {self.options(node)})"
                is_long = len(options) > _SOURCE_KEPT_TOGETHER
                # Without a width, Typst would set each option once more to find it.
                return f"#block(width: 100%, breakable: {str(is_long).lower()}, {options})\n\n"
            case "List":
                opening = (
                    "list(" if node.first_number is None else f"enum(start: {node.first_number}, "
                )
                return f"#{opening}{self.each(node)})\n\n"
            case "Table":
                return self.table(node)
            case "Image" if node.address in self.pictures:
                svg = self.pictures[node.address]
                return f"#picture({literal(svg)}, {literal(text_of(node))});"
            case kind if kind in _WRAPPERS:
                return f"#{_WRAPPERS[kind]}[{self.inside(node)}];"
        return self.inside(node)

    def each(self, node: Element) -> str:
        return "".join(f"[{self.inside(child)}], " for child in node.children)

    def options(self, node: Element) -> str:
        if any(child.kind in BLOCKS for item in node.children for child in item.children):
            return self.each(node)
        return "".join(f"lettered[{self.inside(item)}], " for item in node.children)

    def table(self, node: Element) -> str:
        head, *rows = node.children
        alignments = "".join(f"{_ALIGNMENTS[each]} + horizon, " for each in node.alignments)
        breakable = "true" if len(rows) > _ROWS_KEPT_TOGETHER else "false"
        # Typst measures every cell of an `auto` column, which is a quarter of a solution's time.
        widths = column_widths(node)
        fits = sum(widths) <= PAGE_EMS - 4
        columns = f"({''.join(f'{width:.1f}em, ' for width in widths)})" if fits else len(widths)
        cells = "\n".join(self.cells(row, fits) for row in rows)
        layout = f"{columns}, ({alignments}), {breakable}"
        return f"#ruled({layout}, ({self.cells(head, fits)}), {cells})\n\n"

    def cells(self, row: Element, fits: bool) -> str:
        """The style has Typst measure only the rows that hold a `table.cell`."""
        return "".join(
            f"{'' if fits and _is_one_plain_line(cell) else 'table.cell'}[{self.inside(cell)}], "
            for cell in row.children
        )
