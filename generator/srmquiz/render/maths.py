"""A strict reader of the LaTeX that the wording uses. Anything else is an error, never a guess."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from srmquiz.errors import UserError, excerpt


class BadMaths(UserError):
    def __init__(self, latex: str, culprit: str) -> None:
        cause = f"{culprit} is not supported there" if culprit else "it ends too soon"
        super().__init__(f"Cannot print the formula {excerpt(latex)}: {cause}.")
        self.culprit = culprit


Role: TypeAlias = Literal[
    "number", "letter", "word", "function", "sign", "relation", "open", "close", "comma", "mark"
]


@dataclass(frozen=True)
class Atom:
    role: Role
    text: str


@dataclass(frozen=True)
class Over:
    top: Row
    bottom: Row


@dataclass(frozen=True)
class Root:
    body: Row


@dataclass(frozen=True)
class Scripted:
    base: Node
    below: Row
    above: Row


@dataclass(frozen=True)
class Fenced:
    """Brackets that grow with what they hold; a bare group has none."""

    left: str
    body: Row
    right: str


Node: TypeAlias = Atom | Over | Root | Scripted | Fenced
Row: TypeAlias = tuple[Node, ...]

_SPELLINGS: dict[Role, str] = {
    "letter": r"\varepsilon ε \epsilon ϵ \mu μ \Delta Δ \alpha α \sigma σ \infty ∞",
    "function": r"\max max \min min \ln ln \log log \Pr Pr",
    "sign": r"+ + - − \times × \cdot ⋅ \pm ±",
    "relation": r"= = < < > > \lt < \gt > \le ≤ \leq ≤ \ge ≥ \geq ≥ \ne ≠ \approx ≈ \to → \in ∈",
    "open": r"( ( [ [ \lbrace { \{ { \lvert | \lVert ‖ \lfloor ⌊",
    "close": r") ) ] ] \rbrace } \} } \rvert | \rVert ‖ \rfloor ⌋",
    "comma": ", , ; ; : :",
    "mark": r". . / / | | ! ! ' ′ \% % \ldots … \dots … \sum ∑",
}
_ATOMS = {
    latex: Atom(role, text)
    for role, pairs in _SPELLINGS.items()
    for latex, text in zip(pairs.split()[::2], pairs.split()[1::2], strict=True)
}
_TOKEN = re.compile(
    r"""
    \\(?:text|mathrm) \{ [^{}\\]* \}  # words, whole
    | \\[a-zA-Z]+ | \\.               # a command
    | [0-9]+ (?:\.[0-9]+)?            # a number
    | \S                              # any other sign
    """,
    re.VERBOSE,
)
_DEEPEST = 30
LARGE = r"\displaystyle"
"""At the start of a formula, it asks for full-size fractions."""


def parse(latex: str) -> Row:
    r"""
    >>> parse(r"\sqrt{2}")
    (Root(body=(Atom(role='number', text='2'),)),)
    """
    return _Parser(latex.removeprefix(LARGE)).row(until="")


class _Parser:
    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.waiting: list[str] = ["", *_TOKEN.findall(latex)[::-1]]
        self.depth = 0

    def row(self, until: str) -> Row:
        nodes = []
        while self.waiting[-1] != until:
            nodes.append(self.scripted())
        self.waiting.pop()
        return tuple(nodes)

    def scripted(self) -> Node:
        base = self.node()
        scripts: dict[str, Row] = {}
        while self.waiting[-1] in ("_", "^") and self.waiting[-1] not in scripts:
            place = self.waiting.pop()
            scripts[place] = self.argument()
        return Scripted(base, scripts.get("_", ()), scripts.get("^", ())) if scripts else base

    def argument(self) -> Row:
        ahead = self.waiting[-1]
        if ahead[:1].isdigit() and len(ahead) > 1:
            # TeX would take the first digit alone, which no author means.
            raise BadMaths(self.latex, ahead)
        node = self.node()
        return node.body if isinstance(node, Fenced) and not node.left else (node,)

    def node(self) -> Node:
        token = self.waiting.pop()
        if token in _ATOMS:
            return _ATOMS[token]
        if token.isascii() and token[:1].isalnum():
            return Atom("letter" if token.isalpha() else "number", token)
        if token.startswith((r"\text{", r"\mathrm{")):
            return Atom("word", token[token.index("{") + 1 : -1])
        self.depth += 1
        if self.depth > _DEEPEST:
            raise BadMaths(self.latex, token)
        node = self.structure(token)
        self.depth -= 1
        return node

    def structure(self, token: str) -> Node:
        match token:
            case "{":
                return Fenced("", self.row(until="}"), "")
            case r"\frac" | r"\tfrac" | r"\dfrac":
                return Over(self.argument(), self.argument())
            case r"\sqrt" if self.waiting[-1] != "[":
                return Root(self.argument())
            case r"\left":
                return Fenced(self.bracket("open"), self.row(r"\right"), self.bracket("close"))
        raise BadMaths(self.latex, token)

    def bracket(self, role: Role) -> str:
        token = self.waiting.pop()
        if token not in _ATOMS or _ATOMS[token].role != role:
            raise BadMaths(self.latex, token)
        return _ATOMS[token].text


def is_infix(row: Row, index: int) -> bool:
    """Whether this is an operator between two things, unlike the minus of a negative number."""
    return role_of(row, index) == "relation" or (
        role_of(row, index) == "sign"
        and role_of(row, index - 1) not in ("edge", "sign", "relation", "open", "comma")
    )


def role_of(row: Row, index: int) -> str:
    if not 0 <= index < len(row):
        return "edge"
    node = row[index]
    return node.role if isinstance(node, Atom) else "structure"
