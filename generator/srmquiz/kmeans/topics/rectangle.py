"""Seeding odds on a rectangle as formulas in L, and the L at which a target is met.

A formula's options are the right answers to five sister questions, and any may be the one asked.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, partial
from itertools import product
from random import Random
from typing import Literal, TypeAlias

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
from srmquiz.kmeans.sampling.spreads import in_the_keys_range
from srmquiz.kmeans.seeding import SEEDINGS, Seeding
from srmquiz.quiz.model import LETTERS, Part, Question
from srmquiz.quiz.quantity import Quantity

Asked: TypeAlias = Literal["miss", "hit", "expected"]
FORMULA_HEIGHTS, TARGET_HEIGHTS = range(1, 7), range(6, 26)
ONE_IN = (16, 18, 20, 24, 25, 30, 32, 36, 40, 45, 48, 50, 60, 64, 75, 80, 100)
# In the squares of the short side and of the long one.
MISSES: dict[Seeding, str] = {
    "random": "1/3",
    "kmeans++": "{short}/(2*{short}+2*{long})",
    "greedy": "({short}/(2*{short}+2*{long}))^2",
}
SLIPS_IN_WEIGHING = {
    "distance-not-squared": "sqrt({short})/(sqrt({short})+sqrt({long})+sqrt({short}+{long}))",
    "diagonal-forgotten": "{short}/({short}+{long})",
    "farthest-always": "0",
}
MISCOUNTS = {
    "one-order-only": Fraction(1, 2),
    "one-corner-only": Fraction(1, 4),
    "first-draw-forgotten": Fraction(4),
}
"""What each multiplies the chance to miss by."""
TAKEN_FOR: dict[tuple[Seeding, Seeding], str] = {
    ("random", "kmeans++"): "weighted-for-uniform",
    ("kmeans++", "random"): "uniform-for-weighted",
    ("kmeans++", "greedy"): "plain-as-greedy",
    ("greedy", "random"): "uniform-for-weighted",
    ("greedy", "kmeans++"): "greedy-as-plain",
}
"""The mistake in working one seeding as another."""
STEPS: dict[Seeding, int] = {"random": 8, "kmeans++": 10, "greedy": 12}
"""To the chance to miss: two for each of three runs, one to tell which is bad, and the odds."""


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

    def sisters(self) -> Iterator[tuple[str, Rectangle]]:
        """The questions that one mistake answers in place of this one."""
        for (right, wrong), mistake in TAKEN_FOR.items():
            if right == self.seeding:
                yield mistake, replace(self, seeding=wrong)
        yield "sides-swapped", replace(self, is_narrow=not self.is_narrow)
        if self.asked != "expected":
            yield "complement", replace(self, asked="hit" if self.asked == "miss" else "miss")

    def mixed_up(self) -> Iterator[WrongDraft[str]]:
        for mistake, sister in self.sisters():
            yield WrongDraft(mistake, sister.answer)

    def slips(self) -> Iterator[WrongDraft[str]]:
        miss = MISSES[self.seeding]
        misses = {name: f"{times}*({miss})" for name, times in MISCOUNTS.items()}
        if self.seeding == "kmeans++":
            misses |= SLIPS_IN_WEIGHING
        if self.seeding == "random":
            misses["with-replacement"] = "1/4"
        yield from (WrongDraft(name, self.following_from(each)) for name, each in misses.items())
        if self.asked == "expected":
            yield WrongDraft("unweighted-average", self.following_from("1/2"))
            yield WrongDraft("optimum-left-out", self.in_l(f"{{long}}*({miss})"))


def _one_of_five(draw: Draw, kinds: Sequence[tuple[Seeding, Asked]]) -> Iterator[Rectangle]:
    """Three kinds of question, with L the long side or the short, less one pairing."""
    for height in draw.rng.sample(FORMULA_HEIGHTS, len(FORMULA_HEIGHTS)):
        six = [Rectangle(height, *kind, narrow) for kind, narrow in product(kinds, (False, True))]
        # Random seeding's chance is the same whichever side is long.
        by_answer = {each.answer: each for each in draw.rng.sample(six, len(six))}
        offered = draw.rng.sample(list(by_answer), len(LETTERS))
        yield replace(by_answer[offered[draw.places[0]]], offered=offered)


def sample_miss(draw: Draw) -> Iterator[Rectangle]:
    if draw.slot.difficulty == "easy":
        asked: Asked = draw.rng.choice(("miss", "hit"))
        return _one_of_five(draw, [(how, asked) for how in SEEDINGS])
    # Random seeding is too little work here.
    kinds: list[tuple[Seeding, Asked]] = [("kmeans++", "miss"), ("greedy", "miss")]
    return _one_of_five(draw, [*kinds, (draw.rng.choice(SEEDINGS[1:]), "hit")])


def sample_expected(draw: Draw) -> Iterator[Rectangle]:
    return _one_of_five(draw, [(how, "expected") for how in SEEDINGS])


def ask_formula(data: Rectangle, rng: Random) -> Draft:
    wrongs = OnDemand(wrong for each in (data.mixed_up(), data.slips()) for wrong in each)
    part = PartDraft(FORMULAS[data.asked], data.answer, wrongs, plan=Frame(data.offered))
    givens: dict[str, object] = {"height": Fraction(data.height), "seeding": data.seeding}
    givens |= {"narrow": True} if data.is_narrow else {}
    # An expectation needs each end's WCSS, and some algebra.
    seconds = work.STEP * (STEPS[data.seeding] + (7 if data.asked == "expected" else 0))
    return Draft(data.seeding, givens, [part], seconds=seconds, identity=(data.asked, givens))


@dataclass(frozen=True)
class Target(Rectangle):
    target: Fraction = Fraction(1, 10)
    ranges: Ranges = field(default_factory=Ranges)

    @property
    def length(self) -> Exact:
        """The one at which k-means++ misses with the target's probability."""
        return sqrt(1 / (2 * self.target) - 1) * self.height


def sample_target(draw: Draw) -> Iterator[Target]:
    """The target comes before the ranges, so that it says nothing of which holds the key."""
    one_in = draw.rng.choice(ONE_IN)
    heights = draw.rng.sample(TARGET_HEIGHTS, len(TARGET_HEIGHTS))
    rough = ((height * (one_in / 2 - 1) ** 0.5, height) for height in heights)
    for height, ranges in in_the_keys_range(draw, rough):
        yield Target(height, "kmeans++", "miss", target=Fraction(1, one_in), ranges=ranges)


def _solved(height: Fraction, one_in: Fraction) -> dict[str, Exact]:
    """The length at which a run misses one time in so many, under each belief about the weights."""
    return {
        "distance-not-squared": height * ((one_in - 1) ** 2 - 1) / (2 * (one_in - 1)),
        "diagonal-forgotten": height * sqrt(one_in - 1),
        "height-not-squared": sqrt(height * (one_in / 2 - 1)),
        "height-ignored": sqrt(one_in / 2 - 1),
    }


def _wrong_lengths(data: Target) -> Iterator[WrongDraft[Exact]]:
    def misweighed(target: Fraction) -> list[WrongDraft[Exact]]:
        lengths = _solved(Fraction(data.height), 1 / target)
        return [WrongDraft(name, length) for name, length in lengths.items()]

    yield from misweighed(data.target)
    for name, times in MISCOUNTS.items():
        if (target := data.target / times) < Fraction(1, 2):
            length = replace(data, target=target).length
            yield WrongDraft(name, length)
    yield WrongDraft("root-forgotten", data.length * data.length)


def ask_target(data: Target, rng: Random) -> Draft:
    if not 0 < data.target < Fraction(1, 4):
        raise UnsuitableData("On a long rectangle, k-means++ misses less than one time in four.")
    wrongs = OnDemand(_wrong_lengths(data))
    part = PartDraft(
        LENGTH, data.length, wrongs, plan=data.ranges, plausible=lambda v: v > data.height
    )
    givens = {"height": Fraction(data.height), "seeding": data.seeding, "target": data.target}
    return Draft(data.seeding, givens, [part], seconds=work.STEP * (STEPS[data.seeding] + 4))


size = sized((4, 2), (4, 2), (4, 2))


TOPIC = Topic(
    "rectangle",
    "Seeding odds on a rectangle as formulas in L, and the L at which a target is met",
    forms=[
        Form("miss", sample_miss, ask_formula, size, 2, ("easy", "medium")),
        Form("expected", sample_expected, ask_formula, size, 2, ("medium", "hard")),
        Form(
            "target",
            sample_target,
            ask_target,
            size,
            2,
            ("medium",),
        ),
    ],
    quantities=[*FORMULAS.values(), LENGTH],
    outcomes=("random", "kmeans++", "greedy"),
    lessons=tuple(dict.fromkeys(TAKEN_FOR.values())),
    group="bad fixed points",
    position=25,
    few_variants=True,
)
