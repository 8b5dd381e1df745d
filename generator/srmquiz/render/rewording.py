"""Puts a template into the instructor's words as it is compiled.

Only the template's own prose passes through here. What users wrote arrives later, as values, and so
cannot be altered.
"""

import re
from collections.abc import Callable, Container, Iterator, Sequence

from jinja2.lexer import Token

from srmquiz.render.lexicon import Lexicon

_GAP = "\0"
"""Stands for the tags between two stretches of a template's text."""
_NAME = re.compile(r"[a-z\d_./-]+")
_CODE_IN_MARKDOWN = re.compile(r"(`[^`]*`|\]\([^)]*\))")
_CODE_IN_MARKUP = re.compile(
    r"""(
        <script\b.*?</script> | <style\b.*?</style> | </?[\w:-]+
      | (?<![\w:-]) (?!aria-label=|alt=|title=|placeholder=) [\w:-]+="[^"]*"
    )""",
    re.VERBOSE | re.DOTALL,
)
_BRACKET = re.compile(r"(\\.|[][(){}])")
_COMPARISONS = ("eq", "ne", "name:in", "name:not")


def _outside(code: re.Pattern[str], text: str, reword: Callable[[str], str]) -> str:
    return "".join(piece if n % 2 else reword(piece) for n, piece in enumerate(code.split(text)))


def _in_typst_content(text: str, reword: Callable[[str], str], is_prose: bool) -> str:
    """Prose stands in square brackets, and code in the others."""
    nesting, pieces = [is_prose], list[str]()
    for piece in _BRACKET.split(text):
        if piece in ("[", "(", "{"):
            is_aside = piece == "(" and nesting[-1] and not re.search(r"[\w)]$", pieces[-1])
            nesting.append(piece == "[" or is_aside)
        elif piece in ("]", ")", "}") and len(nesting) > 1:
            nesting.pop()
        pieces.append(reword(piece) if nesting[-1] else piece)
    return "".join(pieces)


class Rewording:
    """Of one template. `kept` are the numbers of the lines that stay as they are written."""

    def __init__(self, lexicon: Lexicon, name: str, kept: Container[int]) -> None:
        self._lexicon, self._kept = lexicon, kept
        self._language = name.removesuffix(".j2").rpartition(".")[2]

    def of(self, tokens: Sequence[Token]) -> Iterator[Token]:
        if self._language in ("js", "css"):
            yield from tokens
            return
        # As one text, because a tag may stand in the middle of some code.
        text = _GAP.join(token.value.replace(_GAP, "") for token in tokens if token.type == "data")
        stretches = iter(self._text(text, is_literal=False).split(_GAP))
        opened: list[str] = []
        for index, token in enumerate(tokens):
            if token.type in ("variable_begin", "block_begin", "lparen", "lbracket", "lbrace"):
                opened.append(token.type)
            elif token.type in ("variable_end", "block_end", "rparen", "rbracket", "rbrace"):
                opened.pop()
            if token.type == "data":
                yield self._with_text(token, next(stretches))
            elif token.type == "string":
                is_printed = opened == ["variable_begin"]
                yield self._with_text(token, self._literal(tokens, index, is_printed))
            else:
                yield token

    def _text(self, text: str, is_literal: bool) -> str:
        if self._language == "typ":
            return _in_typst_content(text, self._lexicon.prose, is_literal)
        code = _CODE_IN_MARKDOWN if self._language in ("md", "txt") else _CODE_IN_MARKUP
        return _outside(code, text, self._lexicon.prose)

    def _literal(self, tokens: Sequence[Token], index: int, is_printed: bool) -> str:
        """A lone word in lower case may name a form or a mistake, so it depends on its place."""
        text = tokens[index].value
        if not _NAME.fullmatch(text):
            return self._text(text, is_literal=True)
        if tokens[index - 2].test("name:counted"):
            return self._lexicon.noun(text)
        if self._language not in ("md", "txt"):
            return text
        if any(token.test_any(*_COMPARISONS) for token in tokens[index - 1 : index + 2]):
            return text
        return (
            self._lexicon.prose(text)
            if is_printed and text.isalpha()
            else self._lexicon.respelt(text)
        )

    def _with_text(self, token: Token, text: str) -> Token:
        lines = enumerate(zip(token.value.split("\n"), text.split("\n"), strict=True), token.lineno)
        chosen = (old if number in self._kept else new for number, (old, new) in lines)
        return Token(token.lineno, token.type, "\n".join(chosen))
