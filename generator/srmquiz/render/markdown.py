"""Markdown as a small tree for the printers, and users' text made safe to put into Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import pyromark

from srmquiz.render.maths_out import as_text

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_MATH | pyromark.Options.ENABLE_TABLES)
_CONTROLS, _TEXT_DIRECTION = "\x00-\x1f\x7f-\x9f", "\u202a-\u202e\u2066-\u2069"
_NOT_CHARACTERS = "\ud800-\udfff\ufffe\uffff"
_UNPRINTABLE = re.compile(f"[{_CONTROLS}{_TEXT_DIRECTION}{_NOT_CHARACTERS}]")
_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<>\#$|&~@]         # signs that are markup anywhere
    | ^[-+=]                     # a bullet, or a heading's underline
    | (?<=\d) [.)] (?=[ ]|$)     # what makes a number start a list
    | : (?=//|\w+:)              # the colon of a web address, or of an :emoji:
    | (?<=www) \.                # a web address without its scheme
    """,
    re.VERBOSE,
)
# Some viewers ignore a backslash before these.
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
BLOCKS = ("Paragraph", "Heading", "List", "Table", "BlockQuote", "CodeBlock", "HtmlBlock", "Rule")


@dataclass(slots=True)
class Element:
    """`kind` is CommonMark's name for it. Each later field belongs to one kind, or to leaves."""

    kind: str
    children: list["Element"] = field(default_factory=list)
    text: str = ""
    heading_level: int = 0
    first_number: int | None = None
    alignments: Sequence[str] = ()
    address: str = ""

    @property
    def is_lettered(self) -> bool:
        """Whether this is a list of options, whose letters do for bullets."""
        return all(re.match(r"\([A-H]\) ", text_of(item)) for item in self.children)


def parse(markdown: str) -> Element:
    unclosed = [Element("Document")]
    for event in _PARSER.events(markdown):
        if isinstance(event, dict) and "End" in event:
            unclosed.pop()
            continue
        node = _element(event)
        unclosed[-1].children.append(node)
        if isinstance(event, dict) and "Start" in event:
            unclosed.append(node)
    return unclosed[0]


def _element(event: object) -> Element:
    if not isinstance(event, dict):
        return Element(str(event))
    ((kind, detail),) = event.items()
    match kind:
        case "Start":
            return _element(detail)
        # Raw HTML would work in some formats only, so it is text in all of them.
        case "Text" | "Html" | "InlineHtml":
            return Element("Text", text=detail)
        case "Code" | "InlineMath" | "DisplayMath":
            return Element(kind, text=detail)
        case "Heading":
            return Element(kind, heading_level=int(detail["level"].removeprefix("H")))
        case "List":
            return Element(kind, first_number=detail)
        case "Table":
            return Element(kind, alignments=detail)
        case "Image" | "Link":
            return Element(kind, address=detail["dest_url"])
    return Element(kind)


def text_of(node: Element) -> str:
    """The words alone, on one line."""
    if node.kind in ("Text", "Code"):
        return node.text
    if node.kind in ("InlineMath", "DisplayMath"):
        return as_text(node.text)
    ends_a_word = node.kind in (*BLOCKS, "SoftBreak", "HardBreak", "TableCell", "Item")
    inside = "".join(map(text_of, node.children))
    return f"{inside} " if ends_a_word else inside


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
