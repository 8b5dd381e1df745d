"""The chance that several runs all miss, and the fewest runs for a target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, product, repeat
from math import ceil
from operator import mul
from random import Random
from typing import TypeVar

import numpy as np

from srmquiz import limits
from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.options import Among
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    OnDemand,
    PartDraft,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import own_landscapes, quantities, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.one_run import SURE_TO_MISS, OneRun
from srmquiz.kmeans.parts.seeded import RunSearch
from srmquiz.kmeans.quantities import CHANCE, COUNT, from_givens
from srmquiz.kmeans.sampling import odds_ladders
from srmquiz.kmeans.sampling.batches import Floats
from srmquiz.kmeans.sampling.ladders import Rough, best_first, one_of, places_to_quote
from srmquiz.kmeans.sampling.rough_odds import Endings
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity

Chance = TypeVar("Chance", Fraction, Floats)
POWERING, SOLVING = 2 * work.STEP, 4 * work.STEP
SMALLEST_CHANCE, PRINTS_AS_ZERO = Fraction(1, 500), Fraction(1, 2000)
HIGHEST_TARGET = Fraction("0.9999")
STATED_PERCENTS, STATED_RUNS = range(5, 96), range(2, 7)


def _miss(givens: Givens) -> Fraction:
    if "miss" in givens:
        return givens.number("miss")
    return Landscape(givens.points, 2).odds(givens.settings.seeding).miss


def _all_miss(givens: Givens) -> Fraction:
    return _miss(givens) ** int(givens.number("runs"))


def _needed(miss: Fraction, target: Fraction) -> int:
    all_miss = enumerate(accumulate(repeat(miss), mul), 1)
    return next(runs for runs, chance in all_miss if chance <= 1 - target)


ALL_MISS = Quantity("all_miss", CHANCE, from_givens(_all_miss), quantities.OF_A_MISS)
SOME_HIT = Quantity(
    "some_hit",
    CHANCE,
    from_givens(lambda givens: 1 - _all_miss(givens)),
    Vocabulary(r"optim\w+|succe\w+|hit", f"{quantities.CHANCE_WORDS} global least one"),
)
FEWEST = Quantity(
    "fewest_restarts",
    COUNT,
    from_givens(lambda g: Fraction(_needed(_miss(g), g.number("target")))),
    Vocabulary("runs?|restarts?|times", "need needed required minimum least"),
)


@dataclass(frozen=True)
class Restarts:
    one: OneRun
    runs: int
    asks_for_a_miss: bool
    ranges: Ranges

    def asked(self, all_miss: Fraction) -> Fraction:
        return all_miss if self.asks_for_a_miss else 1 - all_miss

    def places(self, quoted: Fraction) -> int:
        return places_to_quote(self.ranges, quoted, 3)


def _mispowered(miss: Chance, runs: int, asks_for_a_miss: bool) -> dict[str, Chance]:
    """What each mistake gives for the chance that is asked, the likeliest first."""
    hit = 1 - miss
    if asks_for_a_miss:
        return {
            "one-run-only": miss,
            "any-for-all": 1 - hit**runs,
            "restarts-add": runs * miss,
            "hit-for-miss": hit**runs,
            "one-run-short": miss ** (runs - 1),
        }
    return {
        "complement": miss**runs,
        "one-run-short": 1 - miss ** (runs - 1),
        "restarts-add": runs * hit,
        "hit-for-miss": 1 - hit**runs,
        "exactly-one": runs * hit * miss ** (runs - 1),
        "any-for-all": hit**runs,
        "one-run-only": hit,
    }


def _with_a_stated_chance(draw: Draw) -> Iterator[Restarts]:
    ladder, draw = one_of(odds_ladders.FOR_A_STATED_CHANCE, draw)
    miss = np.array(STATED_PERCENTS) / 100
    by_runs = [[1 - miss**n, *_mispowered(miss, n, False).values()] for n in STATED_RUNS]
    key, *wrongs = np.concatenate(by_runs, axis=1)
    cases = list(product(STATED_RUNS, STATED_PERCENTS))
    for runs, percent in best_first(draw, ladder, cases, Rough(key, wrongs)):
        yield Restarts(OneRun(Fraction(percent, 100)), runs, False, ladder.ranges(draw))


def _at_least_medium(draw: Draw) -> Difficulty:
    return "hard" if draw.slot.difficulty == "hard" else "medium"


def sample_chance(draw: Draw) -> Iterator[Restarts]:
    """Seeded runs seldom miss, so their chance of some success would always be close to 1."""
    if not draw.slot.size:
        return _with_a_stated_chance(draw)
    ladder, draw = one_of(odds_ladders.FOR_TWO_MISSES, draw)
    runs = 2

    def asked(miss: Rough, endings: Endings) -> Rough:
        powered, wrongs = miss.mapped(lambda each: each**runs), _mispowered(miss.key, runs, True)
        return powered.joined_by(*wrongs.values(), typed=[1 - powered.key])

    found = RunSearch("kmeans++", _at_least_medium(draw), POWERING, asked).fitting(draw, ladder)
    return (Restarts(OneRun(each), runs, True, ladder.ranges(draw)) for each in found)


def _wrong_chances(data: Restarts, key: Exact) -> Iterator[WrongDraft[Exact]]:
    for wrong, miss in data.one.mistaken():
        yield WrongDraft(wrong.name, data.asked(miss**data.runs), {"wrong": wrong}, wrong.macro)
    for name, chance in _mispowered(data.one.miss, data.runs, data.asks_for_a_miss).items():
        yield WrongDraft(name, chance)
    if data.asks_for_a_miss:
        yield WrongDraft("complement", 1 - key, points_to_key=True)


def ask_chance(data: Restarts, rng: Random) -> Draft:
    quantity, outcome = (
        (ALL_MISS, "all miss") if data.asks_for_a_miss else (SOME_HIT, "one succeeds")
    )
    key: Exact = data.asked(data.one.miss**data.runs)
    wrongs = OnDemand(_wrong_chances(data, key))
    plan = replace(data.ranges, typed_only=["complement"] if data.asks_for_a_miss else [])
    part = PartDraft(quantity, key, wrongs, plan=plan, plausible=lambda v: PRINTS_AS_ZERO <= v < 1)
    givens = data.one.givens | {"runs": Fraction(data.runs)}
    seconds = data.one.seconds + POWERING
    return Draft(outcome, givens, [part], seconds=seconds, identity=(outcome, givens))


@dataclass(frozen=True)
class Target:
    one: OneRun
    target: Fraction
    offered: Sequence[int]

    @cached_property
    def runs(self) -> int:
        return _needed(self.one.miss, self.target)


def _wrong_counts(data: Target) -> Iterator[WrongDraft[Exact]]:
    miss, target = data.one.miss, data.target
    yield WrongDraft("rounded-down", Fraction(data.runs - (miss**data.runs < 1 - target)))
    for wrong, chance in data.one.mistaken():
        runs = Fraction(_needed(chance, target))
        yield WrongDraft(wrong.name, runs, {"wrong": wrong}, wrong.macro)
    if 1 - miss < SURE_TO_MISS:
        yield WrongDraft("hit-for-miss", Fraction(_needed(1 - miss, target)))
    yield WrongDraft("mean-wait", Fraction(ceil(1 / (1 - miss))))
    yield WrongDraft("restarts-add", Fraction(ceil(target / (1 - miss))))


def sample_fewest(draw: Draw) -> Iterator[Target]:
    """The target and the five numbers of runs come first, so neither says which is the key."""
    spelt, ladder = draw.rng.choice(
        [two for two in odds_ladders.TARGETS[draw.slot.dim] if draw.places[0] in two[1].reach]
    )
    target, offered = Fraction(spelt), list(map(int, ladder.ends[1:]))

    def needed(miss: Floats) -> Floats:
        return np.asarray(np.log(float(1 - target)) / np.log(miss))

    def asked(miss: Rough, endings: Endings) -> Rough:
        runs = miss.mapped(needed)
        # Only the first, which is to leave the distances unsquared, must change the answer.
        return Rough(runs.key, [*runs.offered, runs.key - 1], may_be_right=len(runs.offered))

    found = RunSearch("kmeans++", _at_least_medium(draw), SOLVING, asked).fitting(draw, ladder)
    return (Target(OneRun(each), target, offered) for each in found)


def ask_fewest(data: Target, rng: Random) -> Draft:
    if data.runs not in data.offered:
        raise UnsuitableData(f"The target needs {data.runs} runs, which is not among the options.")
    counts: list[Exact] = list(map(Fraction, data.offered))
    key: Exact = Fraction(data.runs)
    part = PartDraft(FEWEST, key, OnDemand(_wrong_counts(data)), plan=Among(counts))
    givens = data.one.givens | {"target": data.target}
    return Draft("fewest", givens, [part], seconds=data.one.seconds + SOLVING)


def _own_run(own: OwnData) -> OneRun:
    one = OneRun(own_landscapes.seeded(own))
    if one.miss >= SURE_TO_MISS:
        raise UnsuitableData("Nearly every run misses. Give points with more good starts.")
    return one


def adopt_chance(given: Given) -> Restarts:
    own = own_landscapes.unstarted(given, "seeding", "runs")
    if "runs" not in own or not 2 <= own.whole("runs") <= limits.RESTARTS:
        raise UnsuitableData(
            f"Give the number of `runs`, from 2 to {limits.RESTARTS}, or else a `target` for the "
            "chance of reaching the optimum."
        )
    one, runs = _own_run(own), own.whole("runs")
    if one.miss**runs < SMALLEST_CHANCE:
        raise UnsuitableData(
            f"One run misses with probability {float(one.miss):.2g}, so the chance that {runs} do "
            'is too small to ask for. Try fewer `runs`, seeding = "random", or a `target`.'
        )
    return Restarts(one, runs, True, Ranges())


def adopt_fewest(given: Given) -> Target:
    own = own_landscapes.unstarted(given, "seeding", "target")
    if "target" not in own or not 0 < own.number("target") <= HIGHEST_TARGET:
        raise UnsuitableData(f"Give a `target` above 0 and at most {float(HIGHEST_TARGET)}.")
    one, target = _own_run(own), own.number("target")
    runs = _needed(one.miss, target)
    if runs == 1:
        raise UnsuitableData(
            f"One run meets the `target`, as it misses with probability {float(one.miss):.2g}. "
            "Raise it."
        )
    return Target(one, target, range(max(runs - len(LETTERS), 1), runs + len(LETTERS)))


NOT_EASY: tuple[Difficulty, ...] = ("medium", "hard")
four_points = sized((4, 2), (4, 2), (4, 2))
size = sized((0, 0), (4, 2), (4, 2))
"""An easy question states the chance to miss, and so has no points."""


TOPIC = Topic(
    "restarts",
    "The chance that several restarts all miss, and the fewest restarts for a target",
    forms=[
        Form("chance", sample_chance, ask_chance, size, None, ("easy",), adopt_chance),
        Form("chance", sample_chance, ask_chance, size, 2, ("medium",), adopt_chance),
        *[Form("chance", sample_chance, ask_chance, size, 2, NOT_EASY)] * 2,
        Form("fewest", sample_fewest, ask_fewest, four_points, None, NOT_EASY, adopt_fewest),
    ],
    quantities=[ALL_MISS, SOME_HIT, FEWEST],
    outcomes=("all miss", "one succeeds", "fewest"),
    group="bad fixed points",
    position=24,
    resized=("fewest",),
    few_variants=True,
)
