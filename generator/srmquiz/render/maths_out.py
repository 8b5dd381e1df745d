"""A formula as plain text, as Typst and as MathML."""

from functools import lru_cache
from html import escape

from srmquiz.render.maths import LARGE, parse
from srmquiz.render.maths_signs import TAKING_LIMITS, Atom
from srmquiz.render.maths_tree import (
    Accented,
    Binomial,
    Fenced,
    Grid,
    Node,
    Over,
    Root,
    Row,
    Scripted,
    is_infix,
    is_operator,
    role_of,
)

_BELOW = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")
_ABOVE = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BOUNDARIES = ("edge", "sign", "relation", "comma")
_OPERANDS = ("letter", "number", "word", "function", "structure")
_CACHED = 20_000
# The sign that combines with a letter, and the one that MathML sets over it.
_ACCENTS = {
    "macron": ("\u0304", "¯"),
    "overline": ("\u0305", "‾"),
    "hat": ("\u0302", "ˆ"),
    "tilde": ("\u0303", "˜"),
    "arrow": ("\u20d7", "→"),
    "dot": ("\u0307", "˙"),
}
_SPACE_EMS = {"\u2009": 0.17, "\u2005": 0.28, "\u2003": 1.0}
_COLUMN_SIDES = {"matrix": ("center",) * 2, "cases": ("left",) * 2, "aligned": ("right", "left")}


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
    for index in range(len(row)):
        pieces[-1] += _mathml_at(row, index)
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
        elif _wants_space_after(row, index):
            text += " "
        pieces.append(text)
    return "".join(pieces).strip()


def _wants_space_after(row: Row, index: int) -> bool:
    """As "log x" does, and "log(x)" does not."""
    node = row[index]
    if isinstance(node, Scripted) and node.base == Atom("mark", "∑"):
        return True
    is_bracket = any(isinstance(after, Fenced) for after in row[index + 1 : index + 2])
    return is_operator(node) and not is_bracket and role_of(row, index + 1) in _OPERANDS


def _text(node: Node) -> str:
    match node:
        case Atom():
            return node.text
        case Over(top, bottom):
            is_product = all(role_of(top, i) not in _BOUNDARIES for i in range(len(top)))
            return f"{_text_row(top) if is_product else _unit(top)}/{_unit(bottom)}"
        case Binomial(top, bottom):
            return f"C({_text_row(top)}, {_text_row(bottom)})"
        case Accented(accent, body):
            return _unit(body) + _ACCENTS[accent][0]
        case Grid(rows, layout):
            between = " " if layout == "aligned" else ", "
            return "; ".join(between.join(map(_text_row, row)) for row in rows)
        case Root(body, index):
            return _script("^", index, _ABOVE) + "√" + _unit(body)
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
            limits = ", limits: #true" if text.replace(" ", "") in TAKING_LIMITS else ""
            return f"op({_typst(Atom('word', text))}{limits})"
        case Atom("space", text):
            return f"#h({_ems(text)}em);"
        case Atom("number" | "letter", text):
            return f'"{text}"' if "," in text else text if text.isascii() else " ".join(text)
        case Atom("open" | "close" as role, "|" | "‖" as bar):
            return f'class("{"opening" if role == "open" else "closing"}", "{bar}")'
        case Atom():
            return _typst_sign(node.text)
        case Over(top, bottom):
            return f"frac({_typst_row(top)}, {_typst_row(bottom)})"
        case Binomial(top, bottom):
            return f"binom({_typst_row(top)}, {_typst_row(bottom)})"
        case Accented(accent, body):
            return f"{accent}({_typst_row(body)})"
        case Grid(rows, "aligned"):
            lines = "; ".join(" & ".join(map(_typst_row, row)) for row in rows)
            return f"mat(delim: #none, row-gap: #0.6em, {lines})"
        case Grid(rows, layout):
            cells = "; ".join(", ".join(map(_typst_row, row)) for row in rows)
            side = _COLUMN_SIDES[layout][0]
            return f"mat(delim: #none, align: #{side}, column-gap: #0.9em, {cells})"
        case Root(body, index):
            inside = _typst_row(body)
            return f"root({_typst_row(index)}, {inside})" if index else f"sqrt({inside})"
        case Fenced("", body, ""):
            return _typst_row(body)
        case Fenced(left, body, right):
            return f"lr({_typst_sign(left)} {_typst_row(body)} {_typst_sign(right)})"
        case Scripted(base, below, above):
            scripts = [
                f", {at}: {_typst_row(row)}" for at, row in (("b", below), ("t", above)) if row
            ]
            inside = f"limits({_typst(base)})" if node.stacked else _typst(base)
            return f"attach({inside}{''.join(scripts)})"


def _ems(space: str) -> float:
    return sum(_SPACE_EMS[each] for each in space)


def _typst_sign(sign: str) -> str:
    return f"\\{sign}" if sign and sign.isascii() else sign


def _mathml_row(row: Row) -> str:
    return f"<mrow>{''.join(_mathml_at(row, index) for index in range(len(row)))}</mrow>"


def _mathml_at(row: Row, index: int) -> str:
    space = '<mspace width="0.17em"></mspace>' if _wants_space_after(row, index) else ""
    return _mathml(row[index], is_infix(row, index)) + space


def _mathml_cells(cells: tuple[Row, ...], layout: str) -> str:
    sides = (_COLUMN_SIDES[layout][index % 2] for index in range(len(cells)))
    # Chromium aligns a cell's formula only under its own prefix.
    inside = (
        f'<mtd style="text-align:{side};text-align:-webkit-{side}">{_mathml_row(cell)}</mtd>'
        for side, cell in zip(sides, cells, strict=True)
    )
    return f"<mtr>{''.join(inside)}</mtr>"


def _mathml(node: Node, infix: bool = False) -> str:
    match node:
        case Atom("number", text):
            return f"<mn>{text}</mn>"
        case Atom("letter" | "function", text):
            upright = ' mathvariant="normal"' if "Γ" <= text <= "Ω" else ""
            return f"<mi{upright}>{escape(text)}</mi>"
        case Atom("space", text):
            return f'<mspace width="{_ems(text)}em"></mspace>'
        case Atom("word", text):
            return f"<mtext>{escape(text).replace(' ', '&#160;')}</mtext>"
        case Atom("sign" | "relation", text):
            return f'<mo form="{"infix" if infix else "prefix"}">{escape(text)}</mo>'
        case Atom("open" | "close", text):
            return f'<mo stretchy="false" lspace="0" rspace="0">{text}</mo>'
        case Atom():
            return f"<mo>{escape(node.text)}</mo>"
        case Over(top, bottom):
            return f"<mfrac>{_mathml_row(top)}{_mathml_row(bottom)}</mfrac>"
        case Binomial(top, bottom):
            pair = f'<mfrac linethickness="0">{_mathml_row(top)}{_mathml_row(bottom)}</mfrac>'
            return f"<mrow><mo>(</mo>{pair}<mo>)</mo></mrow>"
        case Accented("overline", body):
            return f'<mrow style="border-top:1px solid;padding-top:.1em">{_mathml_row(body)}</mrow>'
        case Accented(accent, body):
            return f'<mover accent="true">{_mathml_row(body)}<mo>{_ACCENTS[accent][1]}</mo></mover>'
        case Grid(rows, layout):
            return f"<mtable>{''.join(_mathml_cells(row, layout) for row in rows)}</mtable>"
        case Root(body, ()):
            return f"<msqrt>{_mathml_row(body)}</msqrt>"
        case Root(body, index):
            return f"<mroot>{_mathml_row(body)}{_mathml_row(index)}</mroot>"
        case Fenced(left, body, right):
            return f"<mrow><mo>{left}</mo>{_mathml_row(body)}<mo>{right}</mo></mrow>"
        case Scripted(base, below, above):
            tag = "msubsup" if below and above else "msub" if below else "msup"
            if node.stacked:
                tag = "munder" if below else "mover"
            scripts = "".join(_mathml_row(row) for row in (below, above) if row)
            return f"<{tag}>{_mathml(base)}{scripts}</{tag}>"
