"""Markdown for the terminal: real tables, and formulas in Unicode."""

from collections.abc import Iterator
from itertools import groupby

from rich import box
from rich.console import Console, ConsoleOptions, Group, JustifyMethod, RenderableType
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from srmquiz.render.markdown import BLOCKS, Node, parse, text_of

_STYLES = {"Strong": "bold", "Emphasis": "italic", "Heading": "bold underline"}
_SIDES: dict[str, JustifyMethod] = {"Center": "center", "Right": "right"}
# Rich breaks lines even at a no-break space, so this stands in until the lines are laid out.
_TIE, _LONGEST_UNBROKEN = "␣", 18


class Terminal:
    def __init__(self, markdown: str) -> None:
        self.blocks = list(_blocks(parse(markdown)))

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        spaced = Group(*(piece for block in self.blocks for piece in (block, Text())))
        for text, style, control in console.render(spaced, options):
            yield Segment(text.replace(_TIE, " "), style, control)


def _blocks(parent: Node) -> Iterator[RenderableType]:
    for is_block, nodes in groupby(parent.children, lambda node: node.kind in BLOCKS):
        if not is_block:
            yield Text.assemble(*map(_inline, nodes))
            continue
        for node in nodes:
            if node.kind == "Table":
                yield _table(node)
            elif node.kind == "List":
                yield _list(node)
            elif node.kind == "BlockQuote":
                yield Padding(Group(*_blocks(node)), (0, 0, 0, 2), expand=False)
            elif text := _inline(node):
                yield text


def _inline(node: Node) -> Text:
    if node.kind == "Image":
        return Text()
    if node.kind == "InlineMath" and len(formula := text_of(node)) <= _LONGEST_UNBROKEN:
        return Text(formula.replace(" ", _TIE))
    if not node.children:
        return Text("\n" if node.kind == "HardBreak" else text_of(node))
    return Text.assemble(*map(_inline, node.children), style=_STYLES.get(node.kind, ""))


def _list(node: Node) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    bullet = " " if node.is_lettered else "•"
    for number, item in enumerate(node.children, node.detail or 0):
        grid.add_row(bullet if node.detail is None else f"{number}.", Group(*_blocks(item)))
    return grid


def _table(node: Node) -> Table:
    head, *rows = node.children
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    for cell, side in zip(head.children, node.detail, strict=True):
        table.add_column(_inline(cell), justify=_SIDES.get(side, "left"), overflow="fold")
    for row in rows:
        table.add_row(*(_inline(cell) if cell.children else "" for cell in row.children))
    return table
