"""A small grammar for arithmetic. No text that a user types is ever evaluated as code.

sum     = product (("+" | "-") product)*
product = signed (("*" | "/") signed | power)*
signed  = ("+" | "-")? power
power   = atom ("^" whole number)? "%"?
atom    = mixed number | number | "L" | root atom | "(" sum ")"
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import add, mul, sub, truediv
from typing import Literal, TypeAlias

from srmquiz import limits
from srmquiz.errors import UserError, excerpt
from srmquiz.exact.spelling import tidy
from srmquiz.exact.surd import Exact, sqrt, terms_of


class Unreadable(UserError):
    """Text with no certain meaning. The message is a clause that says why."""


@dataclass(frozen=True)
class Operation:
    sign: Literal["+", "-", "*", "/", "^"]
    left: "Tree"
    right: "Tree"


Tree: TypeAlias = Fraction | Literal["L"] | Operation
"""A square root is the power 1/2."""

HALF = Fraction(1, 2)
ARITHMETIC: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": truediv,
}
_DECIMAL, _EXPONENT = r"[0-9]+\.?[0-9]*|\.[0-9]+", r"e[+-]?[0-9]+"
_NUMBER = rf"(?:{_DECIMAL})(?:{_EXPONENT})?"
_MIXED = r"[0-9]+ [0-9]+/[0-9]+(?![0-9.^])"  # 6 1/2, but not the start of 6 1/2.5 or 6 1/2^2
_TOKEN = re.compile(rf" ?({_MIXED}|{_NUMBER}|sqrt|root|[a-z]+|.)")
_ROOTS = ("sqrt", "root", "√")
_CLOSERS = {"(": ")", "[": "]"}


def parse(text: str) -> Tree:
    """The tree of an expression that `tidy` has spelt out."""
    if len(text) > limits.ANSWER_CHARACTERS:
        raise Unreadable(f"it is longer than {limits.ANSWER_CHARACTERS} characters")
    parser = _Parser(_TOKEN.findall(text))
    tree = parser.sum()
    if parser.ahead:
        raise Unreadable(f"{excerpt(parser.ahead)} does not belong there")
    return tree


def evaluate(tree: Tree) -> Exact:
    if isinstance(tree, Fraction):
        return tree
    if not isinstance(tree, Operation):
        raise Unreadable("it is a formula, not a number")
    try:
        return _bounded(_apply(tree.sign, evaluate(tree.left), evaluate(tree.right)))
    except ZeroDivisionError:
        raise Unreadable("it divides by zero") from None
    except ArithmeticError as error:
        raise Unreadable(str(error)) from None


@lru_cache(maxsize=65536)
def read_exact(text: str) -> Exact:
    """
    >>> read_exact("0.1"), read_exact("6 1/2"), read_exact("1+√5/2")
    (Fraction(1, 10), Fraction(13, 2), Surd(sqrt(5)/2 + 1))
    """
    return evaluate(parse(tidy(text)))


def read_rational(text: str, what: str) -> Fraction:
    """A number that the user gave as `what`, such as "the tolerance"."""
    try:
        value = read_exact(text)
    except Unreadable as why:
        raise UserError(f"Cannot read {excerpt(text)} as {what}: {why}.") from None
    if not isinstance(value, Fraction):
        raise UserError(f"Give {what} as a decimal or a fraction, not {excerpt(text)}.")
    return value


def _apply(sign: str, left: Exact, right: Exact) -> Exact:
    if sign in ARITHMETIC:
        return ARITHMETIC[sign](left, right)
    if right == HALF:
        if not isinstance(left, Fraction):
            raise Unreadable("it takes a root of a root")
        return sqrt(left)
    result: Exact = Fraction(1)
    for _ in range(abs(right.__floor__())):
        result = _bounded(result * left)
    return result if right >= 0 else 1 / result


_LARGEST = 10**limits.VALUE_DIGITS


def _bounded(value: Exact) -> Exact:
    terms = terms_of(value)
    if len(terms) > limits.ROOT_TERMS or any(
        max(radicand, abs(factor.numerator), factor.denominator) > _LARGEST
        for radicand, factor in terms
    ):
        raise Unreadable("its value is too large to work with")
    return value


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.waiting = tokens[::-1]
        self.depth = 0

    @property
    def ahead(self) -> str:
        return self.waiting[-1] if self.waiting else ""

    def take(self) -> str:
        if not self.waiting:
            raise Unreadable("a number is missing")
        return self.waiting.pop()

    def sum(self) -> Tree:
        tree = self.product()
        while self.ahead in ("+", "-"):
            tree = Operation("+" if self.take() == "+" else "-", tree, self.product())
        return tree

    def product(self) -> Tree:
        tree = self.signed()
        divided = False
        while True:
            if self.ahead in ("*", "/"):
                divided = self.take() == "/"
                tree = Operation("/" if divided else "*", tree, self.signed())
            elif self.ahead in (*_ROOTS, *_CLOSERS, "l"):
                if divided:
                    raise Unreadable("it needs brackets to show what is under the division sign")
                tree = Operation("*", tree, self.power())
            else:
                return tree

    def signed(self) -> Tree:
        if self.ahead in ("+", "-") and self.take() == "-":
            return Operation("-", Fraction(0), self.power())
        return self.power()

    def power(self) -> Tree:
        tree = self.atom()
        if self.ahead == "^":
            self.take()
            tree = Operation("^", tree, self.exponent())
        if self.ahead == "%":
            self.take()
            tree = Operation("/", tree, Fraction(100))
        return tree

    def exponent(self) -> Fraction:
        negative = self.ahead in ("+", "-") and self.take() == "-"
        value = evaluate(self.atom()) * (-1 if negative else 1)
        if self.ahead == "^":
            raise Unreadable("it has a tower of powers")
        if not isinstance(value, Fraction) or (value.denominator > 1 and value != HALF):
            raise Unreadable("its power is not a whole number or 1/2")
        return _small_exponent(value)

    def atom(self) -> Tree:
        token = self.take()
        if token == "l":
            return "L"
        if token not in (*_ROOTS, *_CLOSERS):
            return _literal(token)
        self.depth += 1
        if self.depth > limits.NESTING:
            raise Unreadable(f"its brackets go more than {limits.NESTING} deep")
        tree = Operation("^", self.atom(), HALF) if token in _ROOTS else self.sum()
        if token in _CLOSERS:
            if self.ahead != _CLOSERS[token]:
                raise Unreadable("a bracket is not closed where expected")
            self.take()
        self.depth -= 1
        return tree


def _literal(token: str) -> Fraction:
    if re.fullmatch(_MIXED, token):
        whole, top, bottom = map(int, re.split("[ /]", token))
        if top >= bottom:
            raise Unreadable(f"{excerpt(token)} is not a mixed number")
        return whole + Fraction(top, bottom)
    if not re.fullmatch(_NUMBER, token):
        raise Unreadable(f"{excerpt(token)} is not a number")
    digits, _, exponent = token.partition("e")
    units, _, decimals = digits.partition(".")
    shift = int(_small_exponent(Fraction(int(exponent or 0)))) - len(decimals)
    return int(units + decimals) * Fraction(10) ** shift


def _small_exponent(exponent: Fraction) -> Fraction:
    if abs(exponent) > limits.EXPONENT:
        raise Unreadable(f"its exponent is beyond {limits.EXPONENT}")
    return exponent
