"""Sums of square roots, compared and rounded without floating point."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, total_ordering
from math import isqrt, lcm
from operator import itemgetter
from typing import TypeAlias

Term: TypeAlias = tuple[int, Fraction]
"""(radicand, coefficient). The rational part has radicand 1."""

ZERO = Fraction(0)
_HALF_BILLIONTHS = 2 * 10**9
_SMALL_PRIMES = [p for p in range(2, 500) if all(p % d for d in range(2, isqrt(p) + 1))]


@total_ordering
class Surd:
    """An irrational sum of square roots. Arithmetic returns a Fraction once the roots cancel.

    >>> total = sqrt(Fraction(5, 4)) + sqrt(Fraction(2))
    >>> print(total)
    sqrt(5)/2 + sqrt(2)
    >>> total <= Fraction(253, 100), total - sqrt(Fraction(2)) - sqrt(Fraction(5)) / 2
    (False, Fraction(0, 1))
    """

    __slots__ = ("_half_billionths", "terms")

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.terms = terms
        self._half_billionths: int | None = None

    def __add__(self, other: Exact | int) -> Exact:
        return _collect(self.terms + terms_of(other))

    __radd__ = __add__

    def __neg__(self) -> Surd:
        return Surd(tuple((radicand, -factor) for radicand, factor in self.terms))

    def __sub__(self, other: Exact | int) -> Exact:
        return self + -other

    def __rsub__(self, other: Fraction | int) -> Exact:
        return -self + other

    def __mul__(self, other: Exact | int) -> Exact:
        return _collect([_term(a * b, p * q) for a, p in self.terms for b, q in terms_of(other)])

    __rmul__ = __mul__

    def __truediv__(self, other: Exact | int) -> Exact:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Fraction | int) -> Exact:
        if len(self.terms) > 2:
            raise ArithmeticError("it divides by a sum of more than two roots")
        conjugate = Surd(self.terms[:1] + (-self).terms[1:])
        return conjugate * other / (self * conjugate)

    def __abs__(self) -> Surd:
        return -self if self < 0 else self

    def __floor__(self) -> int:
        return self.floor_of_multiple(1)

    def floor_of_multiple(self, times: int) -> int:
        if _HALF_BILLIONTHS % times:
            return self._enclosed(times)
        # Every comparison and rounding asks for this, so it is worked out once.
        if self._half_billionths is None:
            self._half_billionths = self._enclosed(_HALF_BILLIONTHS)
        return self._half_billionths // (_HALF_BILLIONTHS // times)

    def _enclosed(self, times: int) -> int:
        # The value is irrational, so a tight enough interval around it holds no integer.
        bits = 32
        while True:
            low = 0
            for radicand, factor in self.terms:
                top, bottom = factor.as_integer_ratio()
                size = isqrt(radicand * (top * times) ** 2 << 2 * bits) // bottom
                low += size if top > 0 else -size - 1
            if low >> bits == (low + len(self.terms)) >> bits:
                return low >> bits
            bits *= 2

    def __lt__(self, other: Exact | int) -> bool:
        mine, theirs = in_units(self, 9), in_units(other, 9)
        # Rounding never reverses an order, so it settles all but the closest comparisons.
        return mine < theirs if mine != theirs else (self - other).__floor__() < 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Surd) or len(self.terms) != len(other.terms):
            return False
        if self.terms == other.terms:
            return True
        return (
            in_units(self, 9) == in_units(other, 9)
            and self._signed_squares() == other._signed_squares()
        )

    def __hash__(self) -> int:
        return hash(self.floor_of_multiple(_HALF_BILLIONTHS))

    def _signed_squares(self) -> frozenset[Fraction]:
        # A large radicand may hide a square factor, but a term's square is the same either way.
        return frozenset(radicand * factor * abs(factor) for radicand, factor in self.terms)

    def __str__(self) -> str:
        return " + ".join(_term_text(*term) for term in self.terms).replace("+ -", "- ")

    def __repr__(self) -> str:
        return f"Surd({self})"


Exact: TypeAlias = Fraction | Surd


def sqrt(square: Fraction) -> Exact:
    return _root_of_ratio(*square.as_integer_ratio())


@lru_cache(maxsize=4096)
def _root_of_ratio(top: int, bottom: int) -> Exact:
    if top < 0:
        raise ArithmeticError("it takes the root of a negative number")
    outside, radicand = _split_square(top * bottom)
    factor = Fraction(outside, bottom)
    return factor if radicand == 1 else Surd(((radicand, factor),))


def total(values: Iterable[Exact]) -> Exact:
    terms: list[Term] = []
    top, bottom = 0, 1
    for value in values:
        if isinstance(value, Surd):
            terms += value.terms
        else:
            its_top, its_bottom = value.as_integer_ratio()
            common = lcm(bottom, its_bottom)
            top, bottom = top * (common // bottom) + its_top * (common // its_bottom), common
    rational = Fraction(top, bottom) if top else ZERO
    return _collect([*terms, (1, rational)] if top else terms) if terms else rational


def rounded(value: Exact, places: int) -> Fraction:
    """The nearest decimal with so many places. Halves go away from zero.

    >>> rounded(Fraction(1, 8), 2)
    Fraction(13, 100)
    """
    return Fraction(in_units(value, places), 10**places)


def in_units(value: Exact | int, places: int) -> int:
    """The rounded value, in units of its last place."""
    if isinstance(value, Surd):
        # It is irrational, so it is never at a half.
        return (value.floor_of_multiple(2 * 10**places) + 1) // 2
    top, bottom = value.as_integer_ratio()
    size: int = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def terms_of(value: Exact | int) -> tuple[Term, ...]:
    if isinstance(value, Surd):
        return value.terms
    return ((1, Fraction(value) if isinstance(value, int) else value),)


def _term(radicand: int, factor: Fraction) -> Term:
    outside, inside = _split_square(radicand)
    return inside, factor if outside == 1 else factor * outside


@lru_cache(maxsize=4096)
def _split_square(number: int) -> tuple[int, int]:
    """(a, b) with number = a² b. Full factoring could take for ever, so b may not be least."""
    outside = 1
    for prime in _SMALL_PRIMES:
        if prime * prime > number:
            break
        while number % (prime * prime) == 0:
            number //= prime * prime
            outside *= prime
    root = isqrt(number)
    return (outside * root, 1) if root * root == number else (outside, number)


def _collect(terms: Sequence[Term]) -> Exact:
    """Adds like roots. Those left are linearly independent, so their sum is never rational."""
    factors: dict[int, Fraction] = {}
    # Like roots agree on whether they are squares modulo each small prime. In a long sum that
    # leaves few pairs to try.
    primes = _SMALL_PRIMES[1 : min(len(terms) // 4, 20)]
    families: dict[tuple[int, ...], list[int]] = {}
    for radicand, factor in terms:
        signs = tuple([pow(radicand, p // 2, p) for p in primes]) if primes else ()
        family = families.setdefault(signs, [])
        for known in family:
            # Two roots are rational multiples of each other just when their product is a square.
            root = isqrt(known * radicand)
            if root * root == known * radicand:
                factors[known] += factor if known == radicand else factor * Fraction(root, known)
                break
        else:
            factors[radicand] = factor
            family.append(radicand)
    kept = tuple(sorted(filter(itemgetter(1), factors.items()), reverse=True))
    if kept and kept[0][0] > 1:
        return Surd(kept)
    return factors.get(1, ZERO)


def _term_text(radicand: int, factor: Fraction) -> str:
    if radicand == 1:
        return str(factor)
    times = {1: "", -1: "-"}.get(factor.numerator, f"{factor.numerator}*")
    over = "" if factor.denominator == 1 else f"/{factor.denominator}"
    return f"{times}sqrt({radicand}){over}"
