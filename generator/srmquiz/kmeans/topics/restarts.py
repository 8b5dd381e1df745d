"""The chance that several runs all miss, and the fewest runs for a target."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, count, islice, repeat
from math import ceil, log
from operator import mul
from random import Random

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
from srmquiz.kmeans.parts.seeded import SURE_TO_MISS, OneRun, seeded_runs
from srmquiz.kmeans.quantities import CHANCE, COUNT, from_givens
from srmquiz.kmeans.sampling.spreads import in_the_keys_range
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity

TARGETS = [1 - Fraction(1, n) for n in (10, 20, 40, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)]
POWERING, SOLVING = 2 * work.STEP, 4 * work.STEP
SMALLEST_CHANCE, PRINTS_AS_ZERO = Fraction(1, 500), Fraction(1, 2000)
TRIES = 80
"""How many chances to miss are sorted by the number of runs that they need."""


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


def _single_runs(draw: Draw, difficulty: Difficulty, further: int) -> Iterator[OneRun]:
    if draw.slot.size:
        found = seeded_runs(draw, "kmeans++", difficulty, further)
        return map(OneRun, found)
    return (OneRun(Fraction(draw.rng.randint(10, 95), 100)) for _ in count())


@dataclass(frozen=True)
class Restarts:
    one: OneRun
    runs: int
    asks_for_a_miss: bool
    ranges: Ranges

    def asked(self, all_miss: Fraction) -> Fraction:
        return all_miss if self.asks_for_a_miss else 1 - all_miss


def sample_chance(draw: Draw) -> Iterator[Restarts]:
    # Where one run seldom misses, the chance of some success is always close to 1.
    asks_for_a_miss = bool(draw.slot.size) or draw.rng.choice((True, False))

    def candidates() -> Iterator[tuple[float, tuple[OneRun, int]]]:
        for one in _single_runs(draw, "medium", POWERING):
            runs = draw.rng.choice((2, 2, 3) if one.seeded else (2, 3, 4, 5))
            if (all_miss := one.rough_miss**runs) >= SMALLEST_CHANCE:
                yield all_miss if asks_for_a_miss else 1 - all_miss, (one, runs)

    for (one, runs), ranges in in_the_keys_range(draw, candidates()):
        yield Restarts(one, runs, asks_for_a_miss, ranges)


def _wrong_chances(data: Restarts) -> Iterator[WrongDraft[Exact]]:
    for wrong in data.one.mistaken():
        chance = data.asked(wrong.value**data.runs)
        yield WrongDraft(wrong.mistake, chance, wrong.facts, wrong.macro)
    yield from _mispowered(data, data.one.miss)


def _mispowered(data: Restarts, miss: Fraction) -> Iterator[WrongDraft[Exact]]:
    hit, n = 1 - miss, data.runs
    all_miss = {
        "complement": 1 - miss**n,
        "restarts-add": n * miss if data.asks_for_a_miss else 1 - n * hit,
        "any-for-all": 1 - hit**n,
        "restarts-divide": miss / n,
        "one-run-short": miss ** (n - 1),
        "one-run-extra": miss ** (n + 1),
    }
    if not data.asks_for_a_miss:
        all_miss["exactly-one"] = 1 - n * hit * miss ** (n - 1)
        all_miss["first-success"] = 1 - hit * miss ** (n - 1)
    yield from (WrongDraft(name, data.asked(chance)) for name, chance in all_miss.items())


def ask_chance(data: Restarts, rng: Random) -> Draft:
    quantity, outcome = (
        (ALL_MISS, "all miss") if data.asks_for_a_miss else (SOME_HIT, "one succeeds")
    )
    key: Exact = data.asked(data.one.miss**data.runs)
    wrongs = OnDemand(_wrong_chances(data))
    part = PartDraft(
        quantity, key, wrongs, plan=data.ranges, plausible=lambda v: PRINTS_AS_ZERO <= v < 1
    )
    givens = data.one.givens | {"runs": Fraction(data.runs)}
    seconds = data.one.seconds + POWERING
    return Draft(outcome, givens, [part], seconds=seconds, identity=(outcome, givens))


@dataclass(frozen=True)
class Target:
    one: OneRun
    target: Fraction
    offered: range

    @cached_property
    def runs(self) -> int:
        return _needed(self.one.miss, self.target)


def _miscounted(miss: Fraction, target: Fraction) -> Iterator[WrongDraft[Exact]]:
    runs = _needed(miss, target)
    yield WrongDraft("rounded-down", Fraction(runs - (miss**runs < 1 - target)))
    yield WrongDraft("one-run-short", Fraction(runs + 1))


def _wrong_counts(data: Target) -> Iterator[WrongDraft[Exact]]:
    miss, target = data.one.miss, data.target
    for wrong in data.one.mistaken():
        runs = _needed(wrong.value, target)
        yield WrongDraft(wrong.mistake, Fraction(runs), wrong.facts, wrong.macro)
    yield from _miscounted(miss, target)
    counts = {
        "restarts-add": ceil(target / (1 - miss)),
        "restarts-divide": ceil(miss / (1 - target)),
        "mean-wait": ceil(1 / (1 - miss)),
    }
    yield from (WrongDraft(name, Fraction(runs)) for name, runs in counts.items())
    for allowed in ((1 - target) * 10, (1 - target) / 10):
        if allowed < miss:
            runs = _needed(miss, 1 - allowed)
            yield WrongDraft("decimal-slipped", Fraction(runs), {"allowed": allowed})


def sample_fewest(draw: Draw) -> Iterator[Target]:
    """The target comes first, then five numbers of runs that it could need, and then the key."""
    singles = list(islice(_single_runs(draw, draw.slot.difficulty, SOLVING), TRIES))
    frames = [range(least, least + len(LETTERS)) for least in range(2, 6)]
    for target in draw.rng.sample(TARGETS, len(TARGETS)):
        needing, allowed = defaultdict(list), float(1 - target)
        for one in singles:
            needing[ceil(log(allowed, one.rough_miss))].append(one)
        if attainable := [frame for frame in frames if all(runs in needing for runs in frame)]:
            offered = draw.rng.choice(attainable)
            yield from (Target(one, target, offered) for one in needing[offered[draw.places[0]]])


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
    if "target" not in own or not 0 < own.number("target") <= TARGETS[-1]:
        raise UnsuitableData(f"Give a `target` above 0 and at most {float(TARGETS[-1])}.")
    one, target = _own_run(own), own.number("target")
    runs = _needed(one.miss, target)
    if runs == 1:
        raise UnsuitableData(
            f"One run meets the `target`, as it misses with probability {float(one.miss):.2g}. "
            "Raise it."
        )
    return Target(one, target, range(max(runs - len(LETTERS), 1), runs + len(LETTERS)))


size = sized((0, 0), (4, 2), (4, 2))
"""An easy question states the chance to miss, and so has no points."""


TOPIC = Topic(
    "restarts",
    "The chance that several restarts all miss, and the fewest restarts for a target",
    forms=[
        Form(
            "chance",
            sample_chance,
            ask_chance,
            size,
            None,
            ("easy",),
            adopt_chance,
        ),
        Form(
            "chance",
            sample_chance,
            ask_chance,
            size,
            2,
            ("medium",),
            adopt_chance,
        ),
        Form(
            "fewest",
            sample_fewest,
            ask_fewest,
            size,
            adopt=adopt_fewest,
        ),
    ],
    quantities=[ALL_MISS, SOME_HIT, FEWEST],
    outcomes=("all miss", "one succeeds", "fewest"),
    group="bad fixed points",
    position=24,
    few_variants=True,
)
