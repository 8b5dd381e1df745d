"""Markdown for the terminal: real tables, and formulas in Unicode."""

from collections.abc import Iterator
from itertools import groupby

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, JustifyMethod, RenderableType, RenderResult
from rich.padding import Padding
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from srmquiz.render.markdown import BLOCKS, Element, parse, text_of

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


def _blocks(parent: Element) -> Iterator[RenderableType]:
    for is_block, nodes in groupby(parent.children, lambda node: node.kind in BLOCKS):
        if not is_block:
            yield Text.assemble(*map(_inline, nodes))
            continue
        for node in nodes:
            if node.kind == "Table":
                yield _Table(node)
            elif node.kind == "List":
                yield _list(node)
            elif node.kind == "BlockQuote":
                yield Padding(Group(*_blocks(node)), (0, 0, 0, 2), expand=False)
            elif text := _inline(node):
                yield text


def _inline(node: Element, tie: str = _TIE) -> Text:
    if node.kind == "Image":
        return Text()
    if node.kind == "InlineMath" and len(formula := text_of(node)) <= _LONGEST_UNBROKEN:
        return Text(formula.replace(" ", tie))
    if not node.children:
        return Text("\n" if node.kind == "HardBreak" else text_of(node))
    return Text.assemble(
        *(_inline(child, tie) for child in node.children), style=_STYLES.get(node.kind, "")
    )


def _list(node: Element) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    bullet = " " if node.is_lettered else "•"
    for number, item in enumerate(node.children, node.first_number or 0):
        grid.add_row(bullet if node.first_number is None else f"{number}.", Group(*_blocks(item)))
    return grid


class _Table:
    """Rich would narrow a column by cutting a number in two, so the widths are set here."""

    def __init__(self, node: Element) -> None:
        self.sides = [_SIDES.get(side, "left") for side in node.alignments]
        self.rows = [[_inline(cell, " ") for cell in row.children] for row in node.children]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        head, *rows = self.rows
        columns = [[cell.plain for cell in column] for column in zip(*self.rows, strict=True)]
        widths = [max(map(cell_len, " ".join(column).split()), default=1) for column in columns]
        spare = options.max_width - sum(widths) - 2 * len(widths)
        if spare < 0:
            for row in rows:
                pairs = (Text.assemble(a, ": ", b) for a, b in zip(head, row, strict=True))
                yield Text("; ").join(pairs)
            return
        lacking = [
            max(map(cell_len, column)) - width
            for column, width in zip(columns, widths, strict=True)
        ]
        for served, index in enumerate(sorted(range(len(widths)), key=lacking.__getitem__)):
            extra = max(min(lacking[index], spare // (len(widths) - served)), 0)
            widths[index], spare = widths[index] + extra, spare - extra
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
        for cell, side, width in zip(head, self.sides, widths, strict=True):
            table.add_column(cell, justify=side, width=width)
        for row in rows:
            table.add_row(*row)
        yield table
