"""Seeding odds on a rectangle as formulas in L, and the L at which a target is met."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from random import Random

from srmquiz.answers.formula import Formula
from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Draft, Draw, Form, PartDraft, Topic, WrongDraft
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.kmeans import quantities
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.landscape import Landscape, Odds
from srmquiz.kmeans.mistakes.in_seeding import SeedingWorking
from srmquiz.kmeans.quantities import NUMBER
from srmquiz.kmeans.seeding import Seeding
from srmquiz.quiz.model import Difficulty, Part, Question
from srmquiz.quiz.quantity import Quantity

HEIGHTS = range(1, 7)
ONE_IN = (8, 10, 12, 16, 20, 25, 40, 50, 100)
# Chances to miss, for height 1, that look like the right ones but come from no one mistake.
LOOKALIKES = (
    *("1/(L^2+1)", "1/(2L^2)", "1/(2L+2)", "1/(L^2+2)", "1/(2L^2+1)", "1/(3L^2+3)", "1/(L+1)"),
    *("L/(2L^2+2)", "L^2/(2L^2+2)", "1/(L^2+1)^2", "1/(4L^4)", "1/(2L^4+2)", "1/(4L^4+4)"),
)


def _confirmed_formula(of_odds: Callable[[Odds], Fraction], question: Question, part: Part) -> str:
    """The stored formula, if it agrees with full enumeration on several rectangles."""
    from srmquiz.exact.formulas import L, expression_of  # sympy is slow to import

    givens, stored = Givens(question), Formula().restore(part.value)
    height = givens.number("height")
    for length in (height + extra for extra in (1, 2, 5, 11)):
        corners = tuple((x, y) for x in (Fraction(0), length) for y in (Fraction(0), height))
        enumerated = of_odds(Landscape(corners, 2).odds(givens.settings.seeding))
        if str(expression_of(stored).subs(L, int(length))) != str(enumerated):
            return f"{enumerated} at L = {length}"
    return stored


def _confirmed_length(question: Question, part: Part) -> Exact:
    """The stored length, if the weights of the three other corners then give the target."""
    givens, length = Givens(question), NUMBER.restore(part.value)
    near, along = givens.number("height") ** 2, length * length
    return (
        length if near / (near + along + (along + near)) == givens.number("target") else Fraction(0)
    )


MISS = Quantity(
    "miss_formula", Formula(), partial(_confirmed_formula, lambda o: o.miss), quantities.OF_A_MISS
)
EXPECTED = Quantity(
    "expected_formula",
    Formula(),
    partial(_confirmed_formula, lambda odds: odds.expected_wcss),
    quantities.OF_EXPECTED_WCSS,
)
LENGTH = Quantity("target_length", NUMBER, _confirmed_length, Vocabulary("l|length"))


@dataclass(frozen=True)
class Rectangle:
    height: Fraction
    seeding: Seeding
    target: Fraction

    @property
    def miss(self) -> str:
        return _formula(MISS, self.seeding, self.height).value

    @property
    def expected(self) -> str:
        return _formula(EXPECTED, self.seeding, self.height).value

    @property
    def length(self) -> Exact:
        """The one at which k-means++ misses with the target's probability."""
        return sqrt(1 / (2 * self.target) - 1) * self.height


def sample(easy: list[Seeding], harder: list[Seeding], draw: Draw) -> Iterator[Rectangle]:
    how = draw.rng.choice(easy if draw.slot.difficulty == "easy" else easy + harder)
    while True:
        height, one_in = draw.rng.choice(HEIGHTS), draw.rng.choice(ONE_IN)
        yield Rectangle(Fraction(height), how, Fraction(1, one_in))


def ask_formula(quantity: Quantity[str], data: Rectangle, rng: Random) -> Draft:
    givens = {"height": data.height, "seeding": data.seeding}
    part = _formula(quantity, data.seeding, data.height)
    return Draft(data.seeding, givens, [part], identity=(quantity.name, givens))


@cache
def _formula(quantity: Quantity[str], how: Seeding, height: Fraction) -> PartDraft[str]:
    from srmquiz.exact.formulas import L, canonical, expression_of

    def at_height(formula: str) -> str:
        """Stretching both sides alike keeps every chance, and scales the WCSS by the square."""
        stretched = expression_of(formula).subs(L, L / height)
        return canonical(stretched if quantity is MISS else stretched * height**2)

    (_, right), *others = _unit_results(quantity, how)
    wrongs = [WrongDraft(name, at_height(result)) for name, result in others if result != right]
    slips = LOOKALIKES if quantity is MISS else [f"1+(L^2-1)*({miss})" for miss in LOOKALIKES]
    return PartDraft(
        quantity, at_height(right), wrongs, plan=Neighbours(list(map(at_height, slips)))
    )


@cache
def _unit_results(quantity: Quantity[str], how: Seeding) -> list[tuple[str, str]]:
    """For height 1: the right result, and then each mistake's."""
    import sympy

    from srmquiz.kmeans import rectangle

    right = SeedingWorking(
        rectangle.SQUARES, rectangle.ends(), how, lambda x: sympy.sqrt(sympy.factor(x))
    )
    return [
        (
            each.name,
            str(rectangle.in_terms_of_l(each.miss() if quantity is MISS else each.expected())),
        )
        for each in (right, *right.mistaken())
    ]


def ask_target(data: Rectangle, rng: Random) -> Draft:
    """Each value solves "the chance to miss is the target" under one belief about that chance."""
    height, one_in, key = data.height, 1 / data.target, data.length
    per_height = {
        "distance-not-squared": ((one_in - 1) ** 2 - 1) / (2 * (one_in - 1)),
        "diagonal-forgotten": sqrt(one_in - 1),
        "one-order-only": sqrt(one_in / 4 - 1),
        "first-draw-forgotten": sqrt(2 * one_in - 1),
        "root-forgotten": key * key / height,
        "height-ignored": key / height / height,
    }
    wrongs = [WrongDraft(name, x * height) for name, x in per_height.items() if x * height != key]
    part = PartDraft(LENGTH, key, wrongs, plausible=lambda length: length > height)
    return Draft(
        data.seeding, {"height": height, "seeding": data.seeding, "target": data.target}, [part]
    )


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return 4, 2


# Every target question is on k-means++, so the other forms lean away from it.
sample_miss = partial(sample, ["kmeans++"], ["greedy"] * 2)
sample_expected = partial(sample, ["kmeans++", "random", "random"], ["greedy"] * 2)


TOPIC = Topic(
    "rectangle",
    "Seeding odds on a rectangle as formulas in L, and the L at which a target is met",
    forms=[
        Form("miss", sample_miss, partial(ask_formula, MISS), size, dim=2),
        Form("expected", sample_expected, partial(ask_formula, EXPECTED), size, dim=2),
        Form("target", partial(sample, ["kmeans++"], []), ask_target, size, dim=2),
    ],
    quantities=[MISS, EXPECTED, LENGTH],
    outcomes=("random", "kmeans++", "greedy"),
    group="bad fixed points",
    position=25,
    few_variants=True,
)
