"""Questions on what loadings must be: of unit length, and orthogonal to each other."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.answers.statements import NUMERALS, Statements
from srmquiz.authoring.options import Frame
from srmquiz.authoring.ranges import Ranges, ends_from
from srmquiz.authoring.topic import Draft, Draw, OnDemand, PartDraft, WrongDraft
from srmquiz.exact.points import Point, Points
from srmquiz.exact.storage import restore_point, restore_points
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.pca import work
from srmquiz.pca.components import are_orthonormal, dot
from srmquiz.pca.datasets import sum_of_squares
from srmquiz.pca.rotations import decimal_loading, decimal_loadings, rearranged
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import Quantity

_ENDS = ends_from(Fraction(25, 100), Fraction(15, 100))


@dataclass(frozen=True)
class Incomplete:
    """Loadings whose sign is chosen to make the missing one positive."""

    known: Point
    blank: int

    @property
    def squares(self) -> Fraction:
        return sum_of_squares(self.known)

    @property
    def missing(self) -> Exact:
        return sqrt(1 - self.squares)


MISSING_LOADING = Quantity(
    "missing_loading",
    Number(2),
    lambda question, part: Incomplete(restore_point(question.givens["known"]), 0).missing,
    Vocabulary("loadings?|phi|φ", "missing pc principal component first"),
)


def sample_incomplete(draw: Draw) -> Iterator[Incomplete]:
    low, high = _ENDS[draw.places[0] : draw.places[0] + 2]
    while True:
        vector, blank = decimal_loading(5, draw.rng), draw.rng.randrange(5)
        if low < abs(vector[blank]) < high:
            sign = 1 if vector[blank] > 0 else -1
            yield Incomplete(tuple(sign * x for x in vector[:blank] + vector[blank + 1 :]), blank)


def _wrongly_completed(known: Point) -> Iterator[WrongDraft[Exact]]:
    squares, plain = sum_of_squares(known), sum(known, Fraction(0))
    results = {
        "root-not-taken": 1 - squares,
        "loadings-sum-to-one": 1 - plain,
        "length-subtracted": 1 - sqrt(squares),
        "known-length-given": sqrt(squares),
    }
    for name, under_root in (
        ("loadings-not-squared", 1 - plain),
        ("negative-squares", 1 - sum((each * abs(each) for each in known), Fraction(0))),
    ):
        if under_root > 0:
            results[name] = sqrt(under_root)
    # The question says that the loading is positive.
    return (WrongDraft(name, value) for name, value in results.items() if value > 0)


def ask_missing(data: Incomplete, rng: Random) -> Draft:
    wrongs = OnDemand(_wrongly_completed(data.known))
    part = PartDraft(MISSING_LOADING, data.missing, wrongs, plan=Ranges(ends=_ENDS))
    seconds = work.products(len(data.known)) + 2 * work.OPERATION
    return Draft("missing", {"known": data.known, "blank": data.blank}, [part], seconds=seconds)


@dataclass(frozen=True)
class Candidates:
    """For the loadings of the second component."""

    first: Point
    vectors: Points

    @property
    def checks(self) -> list[tuple[str, Fraction, Exact]]:
        """Each one's numeral, squared length and inner product with the first loadings."""
        named = zip(NUMERALS, self.vectors, strict=True)
        return [(numeral, sum_of_squares(each), dot(each, self.first)) for numeral, each in named]

    @property
    def possible(self) -> tuple[str, ...]:
        named = zip(NUMERALS, self.vectors, strict=True)
        return tuple(numeral for numeral, each in named if are_orthonormal([self.first, each]))


def _possible(question: Question, part: Part) -> tuple[str, ...]:
    first, vectors = question.givens["first"], question.givens["vectors"]
    return Candidates(restore_point(first), restore_points(vectors)).possible


POSSIBLE_LOADINGS = Quantity("possible_loadings", Statements(), _possible)


def sample_candidates(draw: Draw) -> Iterator[Candidates]:
    rng, size = draw.rng, draw.by_difficulty(4, 4, 5)
    while True:
        first, second, third, fourth, *_ = decimal_loadings(size, rng)
        wrong = [
            tuple(-each for each in first),
            *(rearranged((each,), rng)[0] for each in (third, fourth)),
            tuple(a + b for a, b in zip(third, fourth, strict=True)),
        ]
        rng.shuffle(wrong)
        place = draw.places[0]
        data = Candidates(first, (*wrong[:place], second, *wrong[place:]))
        look_right = all(0 < abs(entry) < 1 for each in wrong for entry in each)
        if look_right and len(set(data.vectors)) == len(NUMERALS) and len(data.possible) == 1:
            yield data


def _wrongly_chosen(data: Candidates) -> Iterator[WrongDraft[tuple[str, ...]]]:
    for numeral, squares, product in data.checks:
        facts = {"squares": squares, "product": product}
        if squares == 1 and product:
            name = "sign-flip-as-new-component" if product == -1 else "orthogonality-unchecked"
            yield WrongDraft(name, (numeral,), facts)
        elif squares != 1 and not product:
            yield WrongDraft("length-unchecked", (numeral,), facts)


def ask_possible(data: Candidates, rng: Random) -> Draft:
    frame = Frame[tuple[str, ...]]([(numeral,) for numeral in NUMERALS])
    part = PartDraft(POSSIBLE_LOADINGS, data.possible, list(_wrongly_chosen(data)), plan=frame)
    # One is ruled out by eye, and only two of the other four need both checks.
    seconds = 6 * work.products(len(data.first))
    givens = {"first": data.first, "vectors": data.vectors}
    return Draft("possible", givens, [part], seconds=seconds)
