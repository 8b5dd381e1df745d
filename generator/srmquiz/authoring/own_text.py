"""Checks an instructor's Markdown, and respells it so that every format reads it alike."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from srmquiz import limits
from srmquiz.errors import UserError, excerpt
from srmquiz.render.markdown import BLOCKS, Element, escaped, parse, printable, text_of
from srmquiz.render.maths import parse as parse_maths
from srmquiz.render.maths_signs import ATOMS

LITERAL_STRINGS = "Put text with LaTeX in single quotes ('...' or '''...'''), not double."
_MONEY = r"Write \$ for money, and put maths between two $ with no space just inside them."
_DOLLAR, _BACKSLASH = "\ue000", "\ue001"
"""Stand for the escaped signs while the text is parsed, to tell them from stray ones."""
_SPANS = re.compile(
    r"""
    (?P<code> (?P<ticks>`+) .+? (?P=ticks) )
    | \$\$ (?P<display> .+? ) \$\$ | \\\[ (?P<bracketed> .+? ) \\\]
    | \\\( (?P<inline> .+? ) \\\)
    | \\ (?P<sign> [$\\] )
    """,
    re.VERBOSE | re.DOTALL,
)
_SWALLOWED = re.compile(r"[\f\b\r][a-zA-Z]*|(?<!\n)\t[a-z]+")
_LINE_IN_MATHS = re.compile(r"\n[a-z]+")
_ESCAPES = {"\f": r"\f", "\b": r"\b", "\r": r"\r", "\t": r"\t", "\n": r"\n"}
_RULES = {"None": "--", "Left": ":--", "Center": ":-:", "Right": "--:"}


@dataclass(frozen=True)
class OwnText:
    picture: Callable[[str, str], str] | None = None
    """The Markdown for a file and its description, where a picture may stand."""

    def blocks(self, source: str) -> str:
        return "\n\n".join(filter(None, map(self._block, _parsed(source).children)))

    def line(self, source: str) -> str:
        """For an option or its feedback, where "1. " or "> 5" starts no list or quotation."""
        if re.search(r"\n\s*\n", source.strip()):
            raise UserError("It must be one paragraph. Take out the blank line.")
        blocks = _parsed(f"x {source.strip()}").children
        if [block.kind for block in blocks] != ["Paragraph"]:
            raise UserError("It must be one paragraph, with no list or table.")
        line = self._inside(blocks[0]).replace("\\\n", " ")[1:].strip()
        return re.sub(r"^[-+=]", r"\\\g<0>", line)

    def _block(self, node: Element) -> str:
        match node.kind:
            case "Heading":
                return f"**{self._inside(node).strip()}**"
            case "Rule":
                return "***"
            case "CodeBlock":
                code = _restored(text_of(node)).rstrip()
                if "```" in code:
                    raise UserError("A block of code cannot hold ```. Take it out.")
                return f"```\n{code}\n```"
            case "BlockQuote":
                return "> " + self._flat(node)
            case "List":
                first = node.first_number
                return "\n".join(
                    f"{'-' if first is None else f'{number}.'} {self._flat(item)}"
                    for number, item in enumerate(node.children, first or 0)
                )
            case "Table":
                head, *rows = (
                    [self._flat(cell, in_table=True) for cell in row.children]
                    for row in node.children
                )
                rules = [_RULES[side] for side in node.alignments]
                return "\n".join(f"| {' | '.join(row)} |" for row in (head, rules, *rows))
        return re.sub(r" *\n\n\s*", "\n\n", self._inside(node)).strip()

    def _flat(self, node: Element, in_table: bool = False) -> str:
        if any(child.kind in BLOCKS and child.kind != "Paragraph" for child in node.children):
            raise UserError(
                f"Near {excerpt(text_of(node).strip())}, a list or quotation holds another list, "
                "a table or code. Move that out, and do not indent it."
            )
        line = " ".join(OwnText()._inside(node).replace("\\\n", " ").split())
        return re.sub(r"(?<!\\)\|", r"\\|", line) if in_table else line

    def _inside(self, node: Element) -> str:
        pieces, words = [], ""
        for index, child in enumerate(node.children):
            if child.kind in ("Text", "SoftBreak"):
                words += child.text or " "
                continue
            after = "".join(each.text for each in node.children[index + 1 : index + 2])
            if child.kind == "InlineMath" and child.text[0].isdigit() and after[:1].isdigit():
                raise UserError(f"{excerpt(f'${child.text}${after}')} reads as maths. {_MONEY}")
            pieces += [_words(words), self._span(child)]
            words = ""
        return "".join([*pieces, _words(words)])

    def _span(self, node: Element) -> str:
        match node.kind:
            case "InlineMath":
                return f"${_formula(node.text)}$"
            case "DisplayMath":
                return f"$${_formula(node.text)}$$"
            case "Code":
                code = printable(_restored(node.text))
                return f"`` {code} ``" if "`" in code else f"`{code}`"
            case "Strong":
                return f"**{self._inside(node)}**"
            case "Emphasis":
                return f"*{self._inside(node)}*"
            case "HardBreak":
                return "\\\n"
            case "Image" if self.picture:
                return f"\n\n{self.picture(node.address, text_of(node))}\n\n"
            case "Image":
                raise UserError("A picture can stand only in a paragraph of `text` or `solution`.")
            case "Link" if node.address != text_of(node):
                return f"{self._inside(node)} ({escaped(node.address)})"
        return self._inside(node) + " " * (node.kind == "Paragraph")


def _parsed(source: str) -> Element:
    limits.at_most(len(source), limits.OWN_TEXT_CHARACTERS, "characters")
    for found in _SWALLOWED.findall(source):
        if found[0] != "\t" or _as_typed(found) in ATOMS or found.startswith(("\text", "\tilde")):
            raise _swallowed(found)
    return parse(_SPANS.sub(_prepared, source))


def _prepared(span: re.Match[str]) -> str:
    if span["sign"]:
        return _DOLLAR if span["sign"] == "$" else _BACKSLASH
    if span["code"]:
        return span[0]
    latex = span["inline"] or span["display"] or span["bracketed"]
    # On one line, or a line that starts with a minus would start a list.
    fence = "$" if span["inline"] else "$$"
    return fence + _on_one_line(latex).replace(r"\$", _DOLLAR) + fence


def _restored(text: str) -> str:
    return text.replace(_DOLLAR, r"\$").replace(_BACKSLASH, r"\\")


def _as_typed(swallowed: str) -> str:
    return _ESCAPES[swallowed[0]] + swallowed[1:]


def _swallowed(found: str, advice: str = "") -> UserError:
    command = _as_typed(found)
    return UserError(
        f"TOML read the {command[:2]} of {command} as a control character. "
        f"{LITERAL_STRINGS}{advice}"
    )


def _on_one_line(latex: str) -> str:
    for found in _LINE_IN_MATHS.findall(latex):
        if _as_typed(found) in ATOMS:
            raise _swallowed(found, " If a line does start there, indent it.")
    if found := re.search(r"\tfrac", latex):
        raise _swallowed(found[0])
    return printable(latex)


def _formula(source: str) -> str:
    latex = _on_one_line(_restored(source))
    if not parse_maths(latex):
        raise UserError(f"A formula is empty. {_MONEY}")
    # A viewer without maths would take "<b>" for a tag.
    latex = re.sub(r"\\text\{[^{}]*\}", lambda words: words[0].replace("<", r"}<\text{"), latex)
    return re.sub(r"< ?", r"\\lt ", latex).strip()


def _words(text: str) -> str:
    if stray := re.search(r"(?<![\d$])\$(?!\.?\d).{0,20}", text):
        raise UserError(f"The $ at {excerpt(stray[0])} has no partner. {_MONEY}")
    if command := re.search(r"\\[a-zA-Z]+", text):
        raise UserError(
            f"{command[0]} is outside any formula. Put maths between two $, and use Markdown "
            r"for the rest, such as **bold**. Write \\ for a backslash."
        )
    inside = escaped(text.replace(_DOLLAR, "$").replace(_BACKSLASH, "\\"))
    if not inside:
        return " " * bool(text)
    return " " * text[0].isspace() + inside + " " * text[-1].isspace()
