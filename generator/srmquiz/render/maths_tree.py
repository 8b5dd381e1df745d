"""A formula as a tree, and what its printers need to know of each node's neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from srmquiz.render.maths_signs import LARGE_OPERATORS, Atom


@dataclass(frozen=True)
class Over:
    top: Row
    bottom: Row


@dataclass(frozen=True)
class Binomial:
    top: Row
    bottom: Row


@dataclass(frozen=True)
class Accented:
    accent: str
    body: Row


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple[Row, ...], ...]
    layout: str
    """`matrix` centers its cells, `cases` sets them left, and `aligned` right and left in turn."""


@dataclass(frozen=True)
class Root:
    body: Row
    index: Row = ()


@dataclass(frozen=True)
class Scripted:
    base: Node
    below: Row
    above: Row
    stacked: bool = False
    """Whether the scripts stand under and over the base, not beside it."""


@dataclass(frozen=True)
class Fenced:
    """Brackets that grow with what they hold; a bare group has none."""

    left: str
    body: Row
    right: str


Node: TypeAlias = Atom | Over | Binomial | Accented | Grid | Root | Scripted | Fenced
Row: TypeAlias = tuple[Node, ...]


def is_operator(node: Node) -> bool:
    """Whether this is a sum's sign or a function's name, with or without scripts."""
    base = node.base if isinstance(node, Scripted) else node
    return isinstance(base, Atom) and (
        base.role == "function" or (base.role == "mark" and base.text in LARGE_OPERATORS)
    )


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
