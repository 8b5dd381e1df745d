"""Exact values as decimals and as LaTeX."""

from fractions import Fraction

from srmquiz.exact.surd import Exact, Surd, in_units, terms_of

SHORT_PLACES = 3
"""A decimal that ends within this many places is easier to read than its fraction."""


def decimal(value: Exact | int, places: int) -> str:
    """
    >>> decimal(Fraction(-5, 3), 2), decimal(Fraction(4), 0)
    ('-1.67', '4')
    """
    scaled = in_units(value, places)
    digits = str(abs(scaled)).rjust(places + 1, "0")
    sign = "-" if scaled < 0 else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


def places_to_show(value: Exact | int, least: int = 2) -> int:
    """Enough decimal places for two significant digits."""
    places = least
    while abs(in_units(value, places + 1)) < 100 and value != 0:
        places += 1
    return places


def exact_decimal(value: Exact | int, most_places: int = SHORT_PLACES) -> str | None:
    if isinstance(value, Surd) or 10**most_places % (bottom := value.denominator):
        return None
    return decimal(value, next(n for n in range(most_places + 1) if 10**n % bottom == 0))


def short_decimal(value: Exact | int, most_places: int) -> str:
    """Without trailing zeros if it is exact, and otherwise rounded."""
    return exact_decimal(value, most_places) or decimal(value, most_places)


def latex(value: Exact | int) -> str:
    r"""
    >>> latex(Fraction(13, 2)), latex(Fraction(-5, 3))
    ('6.5', '-\\frac{5}{3}')
    """
    if not isinstance(value, Surd):
        if value.denominator == 1:
            return str(value.numerator)
        # A user who typed 0.00125 should see that again, not 1/800.
        places = SHORT_PLACES if value.denominator % 5 else 12
        if short := exact_decimal(value, places):
            return short
    return fraction_latex(value)


def fraction_latex(value: Exact | int) -> str:
    return " + ".join(_term(*term) for term in terms_of(value)).replace("+ -", "- ")


def scientific(value: Fraction) -> str:
    r"""A number between 0 and 1 to three significant digits, however small it is.

    >>> scientific(Fraction(1, 3**100)), scientific(Fraction(99_999, 10**12))
    ('1.94 \\times 10^{-48}', '1.00 \\times 10^{-7}')
    """
    # The factor is just under log10(2), so this starts from too few places.
    places = max(value.denominator.bit_length() - value.numerator.bit_length(), 0) * 30102 // 100000
    while (digits := in_units(value, places)) < 100:
        places += 1
    return rf"{decimal(Fraction(digits, 100), 2)} \times 10^{{{2 - places}}}"


def with_decimal(value: Exact | int, places: int = 2) -> str:
    r"""The exact value, then its decimal if that differs.

    >>> with_decimal(Fraction(14, 3))
    '\\frac{14}{3} \\approx 4.67'
    """
    exact = latex(value)
    if isinstance(value, Surd) or "frac" in exact:
        return rf"{exact} \approx {decimal(value, places_to_show(value, places))}"
    return exact


def _term(radicand: int, factor: Fraction) -> str:
    top = str(abs(factor.numerator))
    if radicand > 1:
        top = rf"{'' if top == '1' else top}\sqrt{{{radicand}}}"
    sign = "-" if factor.numerator < 0 else ""
    return sign + (top if factor.denominator == 1 else rf"\frac{{{top}}}{{{factor.denominator}}}")
