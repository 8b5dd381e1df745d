"""Seeding odds on a rectangle as formulas in L, and the L at which a target is met.

A formula's wrong options come of slips under the stated seeding, so they have the key's shape.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial
from itertools import product
from random import Random
from typing import Literal, TypeAlias, TypeVar

import numpy as np

from srmquiz.answers.formula import Formula
from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.options import Frame
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    OnDemand,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.odds import Odds
from srmquiz.kmeans.quantities import NUMBER
from srmquiz.kmeans.sampling import odds_ladders
from srmquiz.kmeans.sampling.batches import Floats
from srmquiz.kmeans.sampling.ladders import Rough, best_first, one_of
from srmquiz.kmeans.seeding import Seeding
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import Quantity

Asked: TypeAlias = Literal["miss", "hit", "expected"]
Size = TypeVar("Size", Fraction, Floats)
FORMULA_HEIGHTS, TARGET_HEIGHTS = range(1, 11), range(2, 9)
ONE_IN = (*range(9, 80), *range(80, 151, 5))
# In the squares of the short side and of the long one.
ONE_DRAW, NO_DIAGONAL = "{short}/(2*{short}+2*{long})", "{short}/({short}+{long})"
MISSES: dict[Seeding, str] = {"random": "1/3", "kmeans++": ONE_DRAW, "greedy": f"({ONE_DRAW})^2"}
UNSQUARED = "sqrt({short})/(sqrt({short})+sqrt({long})+sqrt({short}+{long}))"
MISJUDGED: dict[Seeding, dict[str, str]] = {
    "random": {
        "unweighted-average": "1/2",
        "with-replacement": "1/4",
        "stable-means-optimal": "0",
        "weighted-for-uniform": ONE_DRAW,
    },
    "kmeans++": {
        "diagonal-forgotten": NO_DIAGONAL,
        "diagonal-misses": "1-{long}/(2*{short}+2*{long})",
        "both-neighbours-miss": "1/2",
        "distance-not-squared": UNSQUARED,
        "uniform-for-weighted": "1/3",
        "farthest-always": "0",
    },
    "greedy": {
        "greedy-as-plain": ONE_DRAW,
        "diagonal-forgotten": f"({NO_DIAGONAL})^2",
        "either-candidate-misses": f"1-(1-{ONE_DRAW})^2",
        "candidates-add": f"2*{ONE_DRAW}",
        "uniform-for-weighted": "1/3",
        "greedy-never-misses": "0",
    },
}
"""The chance to miss after each mistake."""
MISCOUNTS = {
    "one-order-only": Fraction(1, 2),
    "one-corner-only": Fraction(1, 4),
    "first-draw-forgotten": Fraction(4),
}
"""What each multiplies the chance to miss by."""
MISSUMMED = {"factor-two": "2", "cluster-variances": "1/2"}
"""What each multiplies a WCSS by."""
OFFERED: dict[tuple[Seeding, Asked], str] = {
    ("kmeans++", "hit"): "sides-swapped diagonal-misses both-neighbours-miss complement",
    ("kmeans++", "expected"): (
        "sides-swapped diagonal-forgotten both-neighbours-miss optimum-left-out"
    ),
    ("greedy", "miss"): (
        "sides-swapped greedy-as-plain diagonal-forgotten candidates-add either-candidate-misses "
        "one-corner-only"
    ),
    ("random", "expected"): (
        "sides-swapped unweighted-average with-replacement one-order-only factor-two "
        "cluster-variances"
    ),
}
"""The mistakes that give options: the first two always, and two of the rest.

Under k-means++ the five are the same whichever side is the long one, so that is asked the most.
"""
STEPS: dict[Seeding, int] = {"random": 9, "kmeans++": 11, "greedy": 13}
"""To the chance to miss."""
TO_THE_BAD_STARTS = 8
"""Of those: two for each of three runs, and one for each end's WCSS."""


def _confirmed_formula(of_odds: Callable[[Odds], Fraction], question: Question, part: Part) -> str:
    """The stored formula, if it agrees with full enumeration on several rectangles."""
    from srmquiz.exact.formulas import L, expression_of  # sympy is slow to import

    givens, stored = Givens(question.givens), Formula().restore(part.value)
    height = givens.number("height")
    for ratio in (2, 3, 5, 11):
        length = height / ratio if "narrow" in givens else height * ratio
        corners = tuple((x, y) for x in (Fraction(0), length) for y in (Fraction(0), height))
        enumerated = of_odds(Landscape(corners, 2).odds(givens.settings.seeding))
        if str(expression_of(stored).subs(L, length)) != str(enumerated):
            return f"{enumerated} at L = {length}"
    return stored


def _confirmed_length(question: Question, part: Part) -> Exact:
    """The stored length, if the weights of the three other corners then give the target."""
    givens, length = Givens(question.givens), NUMBER.restore(part.value)
    near, along = givens.number("height") ** 2, length * length
    return (
        length if near / (near + along + (along + near)) == givens.number("target") else Fraction(0)
    )


def _formula(name: str, of_odds: Callable[[Odds], Fraction], words: Vocabulary) -> Quantity[str]:
    return Quantity(name, Formula(), partial(_confirmed_formula, of_odds), words)


FORMULAS: dict[Asked, Quantity[str]] = {
    "miss": _formula("miss_formula", lambda odds: odds.miss, quantities.OF_A_MISS),
    "hit": _formula(
        "hit_formula",
        lambda odds: 1 - odds.miss,
        Vocabulary(r"optim\w+|succe\w+|hit", f"{quantities.CHANCE_WORDS} global"),
    ),
    "expected": _formula(
        "expected_formula", lambda odds: odds.expected_wcss, quantities.OF_EXPECTED_WCSS
    ),
}
LENGTH = Quantity("target_length", NUMBER, _confirmed_length, Vocabulary("l|length"))


@cache
def _canonical(formula: str) -> str:
    from srmquiz.exact.formulas import read_formula

    return read_formula(formula)


@dataclass(frozen=True)
class Rectangle:
    height: int
    seeding: Seeding
    asked: Asked
    is_narrow: bool = False
    """Whether L is the short side."""
    offered: Sequence[str] = ()

    def in_l(self, formula: str) -> str:
        sides = str(self.height**2), "L^2"
        short, long = sides[::-1] if self.is_narrow else sides
        return _canonical(formula.format(short=short, long=long))

    def following_from(self, miss: str) -> str:
        """What is asked, if that is the chance to miss. Either end's WCSS is a side squared."""
        expected = f"{{short}}+({{long}}-{{short}})*({miss})"
        return self.in_l({"miss": miss, "hit": f"1-({miss})", "expected": expected}[self.asked])

    @property
    def miss(self) -> str:
        return self.in_l(MISSES[self.seeding])

    @property
    def answer(self) -> str:
        return self.following_from(MISSES[self.seeding])

    def misworked(self) -> dict[str, str]:
        """What each mistake gives, the likeliest first."""
        miss = MISSES[self.seeding]
        misses = MISJUDGED[self.seeding] | {name: f"{n}*({miss})" for name, n in MISCOUNTS.items()}
        found = {name: self.following_from(each) for name, each in misses.items()}
        found["sides-swapped"] = replace(self, is_narrow=not self.is_narrow).answer
        if self.asked != "expected":
            return found | {"complement": self.following_from(f"1-({miss})")}
        found |= {name: self.in_l(f"{n}*({self.answer})") for name, n in MISSUMMED.items()}
        return found | {"optimum-left-out": self.in_l(f"{{long}}*({miss})")}


def _with_slips(draw: Draw, how: Seeding, asked: Asked) -> Iterator[Rectangle]:
    slips = OFFERED[how, asked].split()
    for height in draw.rng.sample(FORMULA_HEIGHTS, 3):
        data = Rectangle(height, how, asked, draw.rng.choice((False, True)))
        wrongs = map(data.misworked().__getitem__, [*slips[:2], *draw.rng.sample(slips[2:], 2)])
        yield replace(data, offered=[data.answer, *wrongs])


def sample_miss(draw: Draw) -> Iterator[Rectangle]:
    """Under random seeding the answer is a constant, with no formula of its shape to offer."""
    if draw.rng.random() < 2 / 3:
        return _with_slips(draw, "kmeans++", "hit")
    return _with_slips(draw, "greedy", "miss")


def sample_expected(draw: Draw) -> Iterator[Rectangle]:
    """Under greedy seeding the answer is of the sixth degree."""
    return _with_slips(draw, "kmeans++" if draw.rng.random() < 2 / 3 else "random", "expected")


def ask_formula(data: Rectangle, rng: Random) -> Draft:
    plan = Frame(data.offered, in_order=False)
    wrongs = [WrongDraft(name, result) for name, result in data.misworked().items()]
    part = PartDraft(FORMULAS[data.asked], data.answer, wrongs, plan=plan)
    givens: dict[str, object] = {"height": Fraction(data.height), "seeding": data.seeding}
    givens |= {"narrow": True} if data.is_narrow else {}
    # An expectation needs some algebra.
    seconds = work.STEP * (STEPS[data.seeding] + (6 if data.asked == "expected" else 0))
    return Draft(data.seeding, givens, [part], seconds=seconds, identity=(data.asked, givens))


@dataclass(frozen=True)
class Target(Rectangle):
    target: Fraction = Fraction(1, 10)
    ranges: Ranges = field(default_factory=Ranges)
    states_bad_starts: bool = False

    @property
    def length(self) -> Exact:
        """The one at which k-means++ misses with the target's probability."""
        return sqrt(1 / (2 * self.target) - 1) * self.height


def _squared_lengths(height: Size, one_in: Size) -> dict[str, Size]:
    """Where a run misses one time in so many, after each mistake, the likeliest first."""
    ratio = one_in / 2 - 1
    miscounted = {
        name: height**2 * (one_in * times.numerator / times.denominator / 2 - 1)
        for name, times in MISCOUNTS.items()
    }
    return {
        "distance-not-squared": (height * ((one_in - 1) ** 2 - 1) / (2 * (one_in - 1))) ** 2,
        "diagonal-forgotten": height**2 * (one_in - 1),
        **miscounted,
        "root-forgotten": (height**2 * ratio) ** 2,
        "height-ignored": ratio,
        "height-not-squared": height * ratio,
    }


def sample_target(draw: Draw) -> Iterator[Target]:
    ladder, draw = one_of(odds_ladders.FOR_A_LENGTH, draw)
    cases = list(product(TARGET_HEIGHTS, ONE_IN))
    heights, one_in = np.array(cases, dtype=float).T
    squares = _squared_lengths(heights, one_in).values()
    wrongs = [np.sqrt(each * (each > heights**2)) for each in squares]
    rough = Rough(heights * np.sqrt(one_in / 2 - 1), wrongs)
    for height, n in best_first(draw, ladder, cases, rough):
        # A range below the height could be struck out at sight.
        if height <= ladder.ends[0]:
            data = Target(height, "kmeans++", "miss", target=Fraction(1, n))
            is_easy = draw.slot.difficulty == "easy"
            yield replace(data, ranges=ladder.ranges(draw), states_bad_starts=is_easy)


def _wrong_lengths(data: Target) -> Iterator[WrongDraft[Exact]]:
    squares = _squared_lengths(Fraction(data.height), 1 / data.target)
    return (WrongDraft(name, sqrt(square)) for name, square in squares.items() if square > 0)


def ask_target(data: Target, rng: Random) -> Draft:
    if not 0 < data.target < Fraction(1, 4):
        raise UnsuitableData("On a long rectangle, k-means++ misses less than one time in four.")
    wrongs = OnDemand(_wrong_lengths(data))
    part = PartDraft(
        LENGTH, data.length, wrongs, plan=data.ranges, plausible=lambda v: v > data.height
    )
    givens = {"height": Fraction(data.height), "seeding": data.seeding, "target": data.target}
    steps = STEPS[data.seeding] + 4 - TO_THE_BAD_STARTS * data.states_bad_starts
    return Draft("target", givens, [part], seconds=work.STEP * steps)


size = sized((4, 2), (4, 2), (4, 2))


TOPIC = Topic(
    "rectangle",
    "Seeding odds on a rectangle as formulas in L, and the L at which a target is met",
    forms=[
        Form("miss", sample_miss, ask_formula, size, 2, ("easy", "medium")),
        Form("expected", sample_expected, ask_formula, size, 2, ("medium", "hard")),
        *[Form("target", sample_target, ask_target, size, 2)] * 5,
    ],
    quantities=[*FORMULAS.values(), LENGTH],
    outcomes=("random", "kmeans++", "greedy", "target"),
    lessons=("diagonal-forgotten", "greedy-as-plain"),
    group="bad fixed points",
    position=25,
    few_variants=True,
)
