"""A strict reader of the LaTeX of a statistics paper. Anything else is an error, never a guess."""

import re
from dataclasses import replace

from srmquiz.errors import UserError, excerpt
from srmquiz.render.maths_signs import ACCENTS, ALPHABETS, ATOMS, Atom, in_alphabet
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
    is_operator,
    role_of,
)


class BadMaths(UserError):
    def __init__(self, latex: str, culprit: str) -> None:
        cause = f"{culprit} is not supported there" if culprit else "it ends too soon"
        super().__init__(f"Cannot print the formula {excerpt(latex)}: {cause}.")
        self.culprit = culprit


_ENVIRONMENTS = {
    "matrix": ("", "matrix", ""),
    "pmatrix": ("(", "matrix", ")"),
    "bmatrix": ("[", "matrix", "]"),
    "vmatrix": ("|", "matrix", "|"),
    "array": ("", "matrix", ""),
    "cases": ("{", "cases", ""),
    "aligned": ("", "aligned", ""),
}
_TOKEN = re.compile(
    r"""
    \\(?:text(?:rm|bf|it|tt)?|mathrm|operatorname\*?)
      [ ]? \{ (?:[^{}\\$] | \\[%$&\#_, ])* \}            # words, whole
    | \\begin\{array\} \{[lcr ]+\}
    | \\(?:begin|end) \{ [a-zA-Z*]+ \}
    | \\[a-zA-Z]+ | \\.                                  # a command
    | [0-9]+ (?:\{,\}[0-9]{3})* (?:\.[0-9]+)?            # a number
    | \S                                                 # any other sign
    """,
    re.VERBOSE,
)
# These only adjust sizes and spaces, which each printer settles for itself.
_UNHEEDED = re.compile(r"\\(?:[bB]igg?[lr]?|(?:no)?limits|(?:display|text)style|!)")
_SHORT_FRACTION = re.compile(r"(\\[td]?frac) ?(\d)(\d)")
_DEEPEST = 30
LARGE = r"\displaystyle"
"""At the start of a formula, it asks for full-size fractions."""


def parse(latex: str) -> Row:
    r"""
    >>> parse(r"\sqrt{2}")
    (Root(body=(Atom(role='number', text='2'),), index=()),)
    """
    return _Parser(latex.removeprefix(LARGE)).row("")


class _Parser:
    def __init__(self, latex: str) -> None:
        self.latex = latex
        tokens = _TOKEN.findall(_SHORT_FRACTION.sub(r"\1{\2}{\3}", latex))
        self.waiting: list[str] = ["", *(t for t in tokens[::-1] if not _UNHEEDED.fullmatch(t))]
        self.depth = 0

    def row(self, until: str) -> Row:
        nodes = self.before(until)
        self.waiting.pop()
        return nodes

    def before(self, *ends: str) -> Row:
        nodes = []
        while self.waiting[-1] not in ends:
            nodes.append(self.scripted())
        return _with_bars_paired(nodes)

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
        if token in ATOMS:
            return ATOMS[token]
        if token.isascii() and token[:1].isalnum():
            return Atom("letter" if token.isalpha() else "number", token.replace("{,}", ","))
        if token.startswith((r"\text", r"\mathrm", r"\operatorname")) and token.endswith("}"):
            words = token[token.index("{") + 1 : -1].replace(r"\,", " ").replace("\\", "")
            return Atom("function" if token.startswith(r"\op") else "word", words)
        self.depth += 1
        if self.depth > _DEEPEST:
            raise BadMaths(self.latex, token)
        node = self.structure(token)
        self.depth -= 1
        return node

    def structure(self, token: str) -> Node:
        match token:
            case "{":
                return Fenced("", self.row("}"), "")
            case r"\frac" | r"\tfrac" | r"\dfrac":
                return Over(self.argument(), self.argument())
            case r"\binom" | r"\tbinom" | r"\dbinom":
                return Binomial(self.argument(), self.argument())
            case r"\sqrt" if self.waiting[-1] == "[":
                self.waiting.pop()
                index = self.row("]")
                return Root(self.argument(), index)
            case r"\sqrt":
                return Root(self.argument())
            case r"\left":
                return Fenced(self.bracket(), self.row(r"\right"), self.bracket())
            case r"\overset" | r"\stackrel":
                above = self.argument()
                return Scripted(_as_one(self.argument()), (), above, stacked=True)
            case r"\underset":
                below = self.argument()
                return Scripted(_as_one(self.argument()), below, (), stacked=True)
            case r"\mathrm" if self.waiting[-1].isalpha():
                return Atom("word", self.waiting.pop())
            case _ if token in ACCENTS:
                return Accented(ACCENTS[token], self.argument())
            case _ if token in ALPHABETS:
                return _as_one(self.lettered(self.argument(), token))
            case _ if token.startswith(r"\begin{"):
                return self.environment(token)
        raise BadMaths(self.latex, token)

    def lettered(self, row: Row, alphabet: str) -> Row:
        def styled(node: Node) -> Node:
            match node:
                case Atom(role, text):
                    return Atom(role, "".join(in_alphabet(sign, alphabet) for sign in text))
                case Accented(accent, body):
                    return Accented(accent, self.lettered(body, alphabet))
                case Scripted(base, below, above, stacked):
                    scripts = self.lettered(below, alphabet), self.lettered(above, alphabet)
                    return Scripted(styled(base), *scripts, stacked)
            raise BadMaths(self.latex, alphabet)

        return tuple(map(styled, row))

    def environment(self, opening: str) -> Node:
        name = opening[len(r"\begin{") : opening.index("}")]
        if name not in _ENVIRONMENTS:
            raise BadMaths(self.latex, opening)
        end, (left, layout, right) = rf"\end{{{name}}}", _ENVIRONMENTS[name]
        rows: list[list[Row]] = [[]]
        while True:
            rows[-1].append(self.before("&", r"\\", end))
            if (token := self.waiting.pop()) == end:
                break
            if token != "&":
                if self.waiting[-1] == "[":
                    # LaTeX would read a length, as in \\[2pt].
                    raise BadMaths(self.latex, r"\\[")
                rows.append([])
        width = max(map(len, rows))
        cells = tuple((*row, *[()] * (width - len(row))) for row in rows if any(row))
        if not cells:
            raise BadMaths(self.latex, end)
        return Fenced(left, (Grid(cells, layout),), right) if left else Grid(cells, layout)

    def bracket(self) -> str:
        token = self.waiting.pop()
        if token == ".":
            return ""
        atom = ATOMS.get(token)
        if not atom or not (atom.role in ("open", "close") or atom.text in ("|", "‖")):
            raise BadMaths(self.latex, token)
        return atom.text


def _as_one(row: Row) -> Node:
    return row[0] if len(row) == 1 else Fenced("", row, "")


def _with_bars_paired(nodes: list[Node]) -> Row:
    """The bars of |x| and ‖x‖ are brackets, and that of P(A|B) is not."""
    unclosed: list[str] = []
    for index, node in enumerate(nodes):
        bar = node.base if isinstance(node, Scripted) else node
        if not isinstance(bar, Atom) or bar.role != "mark" or bar.text not in ("|", "‖"):
            continue
        earlier = tuple(nodes[max(index - 1, 0) : index])
        is_first = role_of(earlier, 0) in ("edge", "sign", "relation", "open", "comma")
        if unclosed[-1:] == [bar.text] and not is_first:
            bar = Atom("close", unclosed.pop())
        elif is_first or bar.text == "‖" or is_operator(earlier[0]):
            unclosed.append(bar.text)
            bar = Atom("open", bar.text)
        nodes[index] = replace(node, base=bar) if isinstance(node, Scripted) else bar
    return tuple(nodes)
