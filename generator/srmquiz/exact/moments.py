"""How two lists of numbers vary together, exactly."""

from collections.abc import Sequence
from fractions import Fraction

from srmquiz.exact.surd import Exact, sqrt


def _scatter(xs: Sequence[Fraction], ys: Sequence[Fraction]) -> Fraction:
    """The sum of the products of their deviations from their means."""
    products = sum((x * y for x, y in zip(xs, ys, strict=True)), Fraction(0))
    return products - sum(xs, Fraction(0)) * sum(ys) / len(xs)


def correlation(xs: Sequence[Fraction], ys: Sequence[Fraction]) -> Exact:
    """Pearson's. Both must vary."""
    return _scatter(xs, ys) / sqrt(_scatter(xs, xs) * _scatter(ys, ys))
