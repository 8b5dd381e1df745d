"""The filters that templates use to print values. docs/wording.md lists them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

from srmquiz import limits
from srmquiz.answers.clusters import groups
from srmquiz.answers.point import Coordinates
from srmquiz.exact import printing
from srmquiz.exact.numerals import in_places, is_short, places_apart, working_places
from srmquiz.exact.storage import restore_points
from srmquiz.exact.surd import Exact, rounded, sqrt, total
from srmquiz.quiz.figures import StoredPoints
from srmquiz.render.data_tables import fitted_to_the_page, in_bands
from srmquiz.render.markdown import escaped, plain
from srmquiz.render.pictures import as_svgs
from srmquiz.render.typst_out import literal, typst

_LONGEST_DENOMINATOR = 10_000
_WORDS = "no one two three four five six seven eight nine ten eleven twelve"
_least_places = ContextVar("least_places", default=0)


@contextmanager
def in_decimals(places: int) -> Iterator[None]:
    """Meanwhile `tex`, `val` and `near` round to so many places or more. With 0 they stay exact."""
    token = _least_places.set(places)
    try:
        yield
    finally:
        _least_places.reset(token)


def _number(value: Exact | int, least: int = 0) -> str:
    if not (places := _least_places.get()):
        return printing.latex(value)
    return in_places(value, max(places, least))


def as_given(value: Fraction) -> str:
    """Never rounded, and a decimal wherever it can be."""
    return printing.exact_decimal(value, limits.COORDINATE_DIGITS) or printing.latex(value)


def places_for(points: StoredPoints, start: StoredPoints) -> int:
    return working_places(restore_points(points), restore_points(start))


def in_a_caption(point: Sequence[str], places: int) -> str:
    """A stored point as plain text, where 0 places keep it exact.

    >>> in_a_caption(["6/5", "5/3"], 0), in_a_caption(["806/3"], 2)
    ('(1.2, 5/3)', '268.67')
    """
    return _bracketed(
        in_places(x, places) if places else printing.exact_decimal(x) or str(x)
        for x in map(Fraction, point)
    )


def _bracketed(coordinates: Iterable[str]) -> str:
    first, *others = coordinates
    inside = ", ".join([first, *others])
    if not others:
        return inside
    return rf"\left({inside}\right)" if "frac" in inside else f"({inside})"


def tex(value: Exact | int | Coordinates) -> str:
    """A number or a point, exactly."""
    if isinstance(value, tuple):
        return _bracketed(map(_number, value))
    return _number(value)


def dec(value: Exact | int | Coordinates, places: int = 2) -> str:
    if isinstance(value, tuple):
        return _bracketed(printing.decimal(x, places) for x in value)
    return printing.decimal(value, places)


def val(value: Exact | int | Coordinates, places: int = 2) -> str:
    """Exactly, and then as a decimal where that differs."""
    if not isinstance(value, tuple):
        if _least_places.get():
            return _number(value, places)
        return printing.with_decimal(value, places)
    exact = tex(value)
    return rf"{exact} \approx {dec(value, places)}" if "frac" in exact else exact


def near(value: Exact | int | Coordinates, places: int = 2) -> str:
    """Exactly if that is short, and otherwise rounded: for a figure quoted in passing."""
    if isinstance(value, tuple):
        return _bracketed(near(x, places) for x in value)
    if _least_places.get():
        return _number(value, places)
    places = printing.places_to_show(value, places)
    return printing.exact_decimal(value) or printing.decimal(value, places)


def brief(value: Exact, places: int = 2) -> str:
    """As `val` if the exact form is short, and otherwise as `near`."""
    return val(value, places) if is_short(value) else near(value, places)


def chance(value: Fraction) -> str:
    """A probability as a fraction, then as a decimal."""
    if value.denominator == 1:
        return str(value)
    places = printing.places_to_show(value, 4)
    exact = printing.exact_decimal(value, places)
    decimal = f"= {exact}" if exact else rf"\approx {printing.decimal(value, places)}"
    return f"{printing.fraction_latex(value)} {decimal}"


def formula(text: str) -> str:
    from srmquiz.exact.formulas import formula_latex  # sympy is slow to import

    return formula_latex(text)


def comes_to(value: Fraction, places: int = 2) -> str:
    """The end of a calculation, with its sign. A fraction too long to be of use is left out."""
    if value.denominator > _LONGEST_DENOMINATOR:
        return rf"\approx {near(value, places)}"
    return f"= {val(value, places)}"


def percent(share: Fraction, places: int = 0) -> str:
    return f"{printing.exact_decimal(rounded(share * 100, places))}%"


def added(values: Iterable[Exact]) -> str:
    return " + ".join(map(tex, values)).replace("+ -", "- ")


def squared(value: Exact) -> str:
    text = tex(value).removeprefix("-") if isinstance(value, Fraction) else tex(value)
    return rf"\left({text}\right)^2" if "\\" in text else f"{text}^2"


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed("abc"), listed("a")
    ('a, b and c', 'a')
    """
    words = [str(item).strip() for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _subscripted(letter: str, number: int) -> str:
    return f"{letter}_{number}" if number < 10 else f"{letter}_{{{number}}}"


def observations(numbers: Sequence[int]) -> str:
    return listed(f"${_subscripted('x', number)}$" for number in numbers)


def cluster(numbers: Sequence[int]) -> str:
    return rf"$\lbrace {', '.join(_subscripted('x', number) for number in numbers)} \rbrace$"


def clustering(labels: tuple[int, ...]) -> str:
    return listed(map(cluster, groups(labels)))


def marks(worth: Fraction) -> str:
    return printing.short_decimal(worth, 2)


def minutes(seconds: float) -> str:
    """
    >>> minutes(365), minutes(59.7)
    ('6:05', '1:00')
    """
    whole, rest = divmod(round(seconds), 60)
    return f"{whole}:{rest:02}"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "mark"), counted(3, "mark")
    ('1 mark', '3 marks')
    """
    return f"{marks(Fraction(count))} {noun}{'' if count == 1 else 's'}"


_NAMED_AS_DEFINED = (
    *(tex, dec, val, near, chance, comes_to, formula, percent, added, squared, sqrt, total),
    *(listed, observations, cluster, clustering, groups, marks, counted, escaped, plain),
    *(as_given, brief, places_apart, minutes, fitted_to_the_page, in_bands),
    *(places_for, in_a_caption, literal, typst),
)
FILTERS: dict[str, Callable[..., object]] = {each.__name__: each for each in _NAMED_AS_DEFINED} | {
    "fraction": printing.fraction_latex,
    "is_rounded": lambda _: bool(_least_places.get()),
    "as_svgs": as_svgs,
    "scientific": printing.scientific,
    "maths": lambda latex: f"${latex}$",
    "x": lambda number: _subscripted("x", number),
    "c": lambda number: _subscripted("c", number),
    "spelt": lambda count: _WORDS.split()[count] if count <= 12 else str(count),
    "sentence": lambda text: text.strip()[:1].upper() + text.strip()[1:],
}
