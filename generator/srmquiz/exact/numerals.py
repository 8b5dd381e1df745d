"""The one rule for printing work on a user's data: fractions or decimals, and how many places."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, pairwise

from srmquiz.exact.printing import exact_decimal, places_to_show, short_decimal
from srmquiz.exact.surd import Exact, in_units, terms_of

Rows = Sequence[Sequence[Fraction]]

_TEXTBOOK_ROWS, _TEXTBOOK_SIZE, _TEXTBOOK_DENOMINATOR = 12, 30, 12
_LEAST_PLACES, _MOST_PLACES_COPIED, _MOST_EXTRA_PLACES = 2, 6, 12
_SHORT_TERMS, _SHORT_FIGURE = 2, 1000


def working_places(rows: Rows, start: Rows = ()) -> int:
    """0 for a few small whole numbers, whose means read well as fractions.

    Otherwise one place more than the data have. The filter context `in_decimals` takes this.

    >>> working_places([[Fraction(3)], [Fraction(8)]]), working_places([[Fraction("0.012")]])
    (0, 4)
    """
    values = set(chain(*rows, *start))
    if (
        len(rows) <= _TEXTBOOK_ROWS
        and all(x.denominator == 1 for x in chain(*rows))
        and all(abs(x) <= _TEXTBOOK_SIZE and x.denominator <= _TEXTBOOK_DENOMINATOR for x in values)
    ):
        return 0
    # A value's number of places depends only on its denominator.
    units = (Fraction(1, bottom) for bottom in {x.denominator for x in values})
    decimals = (exact_decimal(unit, _MOST_PLACES_COPIED) or "" for unit in units)
    places = max(_LEAST_PLACES, *(1 + len(each.partition(".")[2]) for each in decimals))
    # Data with too many places to copy must still show their spread.
    spreads = (max(axis) - min(axis) for axis in zip(*rows, strict=True))
    return max(places_apart([Fraction(0), spread / 10], places) for spread in spreads)


def places_apart(values: Iterable[Exact], least: int = _LEAST_PLACES) -> int:
    """Places at which, and at any more, unequal values print as unequal.

    >>> places_apart([Fraction("0.1249"), Fraction("0.125")])
    4
    """
    most = least + _MOST_EXTRA_PLACES
    units = [in_units(value, most) for value in sorted(set(values))]
    gap = min((above - below for below, above in pairwise(units)), default=10**most)
    return next((n for n in range(least, most) if gap >= 10 ** (most - n)), most)


def in_places(value: Exact | int, places: int) -> str:
    """To so many places, or to three significant digits if that is more.

    >>> in_places(Fraction(25207969, 900), 2), in_places(Fraction(11, 3000), 2)
    ('28008.85', '0.00367')
    """
    return short_decimal(value, max(places, places_to_show(value, 1) + 1))


def is_short(value: Exact) -> bool:
    """Whether the exact form tells a reader more than it costs."""
    terms = terms_of(value)
    figures = (n for radicand, factor in terms for n in (radicand, *factor.as_integer_ratio()))
    return len(terms) <= _SHORT_TERMS and max(map(abs, figures)) < _SHORT_FIGURE
