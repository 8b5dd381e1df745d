"""A formula as plain text, as Typst and as MathML."""

from functools import lru_cache
from html import escape

from srmquiz.render.maths import (
    LARGE,
    Atom,
    Fenced,
    Node,
    Over,
    Root,
    Row,
    Scripted,
    is_infix,
    parse,
    role_of,
)

_BELOW = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")
_ABOVE = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BOUNDARIES = ("edge", "sign", "relation", "comma")
_CACHED = 20_000


@lru_cache(maxsize=_CACHED)
def as_text(latex: str) -> str:
    r"""
    >>> as_text(r"c_1 = \frac{\sqrt{5}}{2} + \left(-\frac{1+2}{3}\right)^2")
    'c₁ = √5/2 + (−(1 + 2)/3)²'
    """
    return _text_row(parse(latex))


@lru_cache(maxsize=_CACHED)
def as_typst(latex: str) -> str:
    source = _typst_row(parse(latex))
    return f"display({source})" if latex.startswith(LARGE) else source


@lru_cache(maxsize=_CACHED)
def as_mathml(latex: str) -> str:
    """Browsers never break a line inside <math>, so a long formula comes as several."""
    row = parse(latex)
    pieces, depth = [""], 0
    for index, node in enumerate(row):
        pieces[-1] += _mathml(node, is_infix(row, index))
        depth += {"open": 1, "close": -1}.get(role_of(row, index), 0)
        if len(row) > 7 and depth == 0 and is_infix(row, index):
            pieces.append("")
    opening = '<math displaystyle="true">' if latex.startswith(LARGE) else "<math>"
    return "<wbr>".join(f"{opening}{piece}</math>" for piece in pieces)


def _text_row(row: Row) -> str:
    pieces = []
    for index, node in enumerate(row):
        text = _text(node)
        if is_infix(row, index):
            text = f" {text} "
        elif role_of(row, index) == "comma":
            text += " "
        elif isinstance(node, Over) and not (
            role_of(row, index - 1) in (*_BOUNDARIES, "open")
            and role_of(row, index + 1) in (*_BOUNDARIES, "close", "mark")
        ):
            text = f"({text})"
        elif isinstance(node, Scripted) and node.base == Atom("mark", "∑"):
            text += " "
        pieces.append(text)
    return "".join(pieces).strip()


def _text(node: Node) -> str:
    match node:
        case Atom():
            return node.text
        case Over(top, bottom):
            is_product = all(role_of(top, i) not in _BOUNDARIES for i in range(len(top)))
            return f"{_text_row(top) if is_product else _unit(top)}/{_unit(bottom)}"
        case Root(body):
            return "√" + _unit(body)
        case Fenced(left, body, right):
            return left + _text_row(body) + right
        case Scripted(base, below, above):
            return _unit((base,)) + _script("_", below, _BELOW) + _script("^", above, _ABOVE)


def _unit(row: Row) -> str:
    alone = len(row) == 1 and not isinstance(row[0], Over)
    return _text_row(row) if alone else f"({_text_row(row)})"


def _script(sign: str, row: Row, digits: dict[int, int]) -> str:
    text = _text_row(row)
    return text.translate(digits) if all(ord(c) in digits for c in text) else sign + _unit(row)


def _typst_row(row: Row) -> str:
    source = ""
    for piece in map(_typst, row):
        # A space beside a quoted word would be printed; elsewhere it only separates names.
        source += piece if source.endswith('"') or piece.startswith('"') else " " + piece
    return source.strip() or '""'


def _typst(node: Node) -> str:
    match node:
        case Atom("word", text):
            return '"' + text.replace('"', r"\"") + '"'
        case Atom("function", text):
            return f'op("{text}")'
        case Atom("number" | "letter", text):
            return text
        case Atom("open" | "close" as role, "|" | "‖" as bar):
            return f'class("{"opening" if role == "open" else "closing"}", "{bar}")'
        case Atom():
            return _typst_sign(node.text)
        case Over(top, bottom):
            return f"frac({_typst_row(top)}, {_typst_row(bottom)})"
        case Root(body):
            return f"sqrt({_typst_row(body)})"
        case Fenced(left, body, right):
            return f"lr({_typst_sign(left)} {_typst_row(body)} {_typst_sign(right)})"
        case Scripted(base, below, above):
            scripts = [
                f", {at}: {_typst_row(row)}" for at, row in (("b", below), ("t", above)) if row
            ]
            return f"attach({_typst(base)}{''.join(scripts)})"


def _typst_sign(sign: str) -> str:
    return f"\\{sign}" if sign and sign.isascii() else sign


def _mathml_row(row: Row) -> str:
    return f"<mrow>{''.join(_mathml(node, is_infix(row, i)) for i, node in enumerate(row))}</mrow>"


def _mathml(node: Node, infix: bool = False) -> str:
    match node:
        case Atom("number", text):
            return f"<mn>{text}</mn>"
        case Atom("letter" | "function", text):
            return f"<mi>{text}</mi>"
        case Atom("word", text):
            return f"<mtext>{escape(text).replace(' ', '&#160;')}</mtext>"
        case Atom("sign" | "relation", text):
            return f'<mo form="{"infix" if infix else "prefix"}">{escape(text)}</mo>'
        case Atom("open" | "close", text):
            return f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
        case Atom():
            return f"<mo>{node.text}</mo>"
        case Over(top, bottom):
            return f"<mfrac>{_mathml_row(top)}{_mathml_row(bottom)}</mfrac>"
        case Root(body):
            return f"<msqrt>{_mathml_row(body)}</msqrt>"
        case Fenced(left, body, right):
            return f"<mrow><mo>{left}</mo>{_mathml_row(body)}<mo>{right}</mo></mrow>"
        case Scripted(base, below, above):
            tag = "msubsup" if below and above else "msub" if below else "msup"
            scripts = "".join(_mathml_row(row) for row in (below, above) if row)
            return f"<{tag}>{_mathml(base)}{scripts}</{tag}>"
