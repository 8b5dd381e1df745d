from fractions import Fraction

import sympy
from hypothesis import given
from hypothesis import strategies as st

from srmquiz.exact.grammar import read_exact
from srmquiz.exact.printing import decimal, latex, places_to_show, with_decimal
from srmquiz.exact.surd import Surd, rounded, sqrt, total
from srmquiz.render.maths_out import as_text

squares = st.fractions(0, 60, max_denominator=12)
sums = st.lists(st.tuples(st.integers(-3, 3), squares), max_size=4)


def ours(terms):
    return total(times * sqrt(square) for times, square in terms)


def theirs(terms):
    return sympy.Add(*(times * sympy.sqrt(sympy.Rational(square)) for times, square in terms))


@given(sums, sums)
def test_sums_of_roots_compare_as_in_sympy(a, b):
    difference = theirs(a) - theirs(b)
    assert (ours(a) < ours(b), ours(a) == ours(b)) == (bool(difference < 0), difference == 0)


@given(sums)
def test_printed_values_read_back_in_sympy_and_in_our_grammar(terms):
    value = ours(terms)
    assert sympy.sympify(str(value)) == theirs(terms)
    for text in (str(value), latex(value), as_text(latex(value))):
        assert read_exact(text) == value


@given(sums, st.integers(0, 5))
def test_rounding_is_within_half_a_unit(terms, places):
    assert abs(theirs(terms) - rounded(ours(terms), places)) <= Fraction(1, 2 * 10**places)


def test_a_near_tie_that_floats_get_wrong_is_decided():
    big = 10**20
    assert sqrt(Fraction(big - 1)) + sqrt(Fraction(big + 1)) < 2 * sqrt(Fraction(big))


def test_roots_that_cancel_leave_a_fraction():
    value = sqrt(Fraction(8)) - 2 * sqrt(Fraction(2)) + Fraction(1, 2)
    assert (type(value), value) == (Fraction, Fraction(1, 2))
    assert isinstance(sqrt(Fraction(2)), Surd)


def test_a_large_square_factor_does_not_hide_equality():
    assert sqrt(Fraction(2 * 1009**2)) == 1009 * sqrt(Fraction(2))


def test_printing():
    assert decimal(Fraction(1, 8), 2) == "0.13"
    assert places_to_show(Fraction(1, 400)) == 4
    assert with_decimal(sqrt(Fraction(5, 4)) + 1) == r"\frac{\sqrt{5}}{2} + 1 \approx 2.12"
