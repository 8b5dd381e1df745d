"""Markdown as a small tree for the printers, and users' text made safe to put into Markdown."""

import re
from dataclasses import dataclass, field
from typing import Any

import pyromark

from srmquiz.render.maths_out import as_text

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_MATH | pyromark.Options.ENABLE_TABLES)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKUP = re.compile(r"[\\`*_\[\]<>#$|&~@]|^[-+=]|(?<=\d)[.)](?= |$)|:(?=//|\w+:)|(?<=www)\.")
BLOCKS = ("Paragraph", "Heading", "List", "Table", "BlockQuote", "CodeBlock", "HtmlBlock", "Rule")


@dataclass(slots=True)
class Node:
    """`kind` is CommonMark's name for it. A leaf's `detail` is its text."""

    kind: str
    detail: Any = None
    children: list["Node"] = field(default_factory=list)

    @property
    def level(self) -> int:
        return int(self.detail["level"][1])

    @property
    def is_lettered(self) -> bool:
        """Whether this is a list of options, whose letters do for bullets."""
        return all(re.match(r"\([A-E]\) ", text_of(item)) for item in self.children)


def parse(markdown: str) -> Node:
    open_nodes = [Node("Document")]
    events: Any = _PARSER.events(markdown)
    for event in events:
        kind, detail = _named(event)
        if kind == "End":
            open_nodes.pop()
            continue
        # Raw HTML would work in some formats only, so it is text in all of them.
        node = Node("Text" if kind in ("Html", "InlineHtml") else kind, detail)
        open_nodes[-1].children.append(node)
        if kind == "Start":
            node.kind, node.detail = _named(detail)
            open_nodes.append(node)
    return open_nodes[0]


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def text_of(node: Node) -> str:
    """The words alone, on one line."""
    if node.kind in ("Text", "Code"):
        return str(node.detail)
    if node.kind in ("InlineMath", "DisplayMath"):
        return as_text(node.detail)
    ends_a_word = node.kind in (*BLOCKS, "SoftBreak", "HardBreak", "TableCell", "Item")
    return "".join(map(text_of, node.children)) + " " * ends_a_word


def plain(markdown: str) -> str:
    r"""
    >>> plain(r"**Stop** at $t = 2$")
    'Stop at t = 2'
    """
    return " ".join(text_of(parse(markdown)).split())


def printable(text: str) -> str:
    """On one line, and without the control characters that would steer a terminal."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def escaped(text: str) -> str:
    """
    >>> plain(escaped("# <b>$1 | *2*$"))
    '# <b>$1 | *2*$'
    """
    return _MARKUP.sub(lambda mark: _ENTITIES.get(mark[0], "\\" + mark[0]), printable(text))


# Some viewers ignore a backslash before these.
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
