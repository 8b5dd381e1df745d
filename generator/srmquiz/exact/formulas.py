"""Formulas in L. Each has one canonical spelling, so equal formulas are equal strings."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias  # noqa: TID251

import sympy

from srmquiz import limits
from srmquiz.exact.grammar import ARITHMETIC, HALF, Operation, Tree, Unreadable, evaluate, parse
from srmquiz.exact.spelling import tidy

Expression: TypeAlias = Any
"""sympy has no type annotations, so mypy can know nothing of its values."""
L = sympy.Symbol("L", positive=True)


def canonical(expression: Expression) -> str:
    return str(sympy.cancel(expression))


@lru_cache(maxsize=4096)
def read_formula(text: str) -> str:
    """
    >>> read_formula("0.5/(L^2+1)"), read_formula("1/(2*l**2 + 2)")
    ('1/(2*L**2 + 2)', '1/(2*L**2 + 2)')
    """
    return canonical(expression_of(text))


def expression_of(text: str) -> Expression:
    tree = parse(tidy(text))
    if _degree(tree) > limits.FORMULA_DEGREE:
        raise Unreadable("the formula is too large to work with")
    return _built(tree)


@lru_cache(maxsize=4096)
def formula_latex(text: str) -> str:
    return str(sympy.latex(expression_of(text)))


def _degree(tree: Tree) -> Fraction:
    """A bound on the work of multiplying it out. Each root is one more unknown to sympy."""
    if not isinstance(tree, Operation):
        return Fraction(tree == "L")
    left = _degree(tree.left)
    if tree.sign != "^":
        return left + _degree(tree.right)
    assert isinstance(tree.right, Fraction)
    return left + 12 if tree.right == HALF else left * (abs(tree.right) or 1)


def _built(tree: Tree) -> Expression:
    if _degree(tree) == 0:
        # Our own arithmetic bounds the size of a constant.
        constant = evaluate(tree)
        assert isinstance(constant, Fraction)
        return sympy.Rational(constant.numerator, constant.denominator)
    if not isinstance(tree, Operation):
        return L
    left, right = _built(tree.left), _built(tree.right)
    is_inverted = tree.sign == "^" and right < 0
    if (tree.sign == "/" and sympy.cancel(right) == 0) or (is_inverted and sympy.cancel(left) == 0):
        raise Unreadable("it divides by zero")
    return ARITHMETIC[tree.sign](left, right) if tree.sign in ARITHMETIC else left**right
