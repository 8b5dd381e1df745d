"""The chance that several runs all miss, and the fewest runs for a target."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from math import ceil
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import Draft, Draw, Form, PartDraft, Topic, WrongDraft
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.quantities import CHANCE, COUNT, from_givens
from srmquiz.quiz.quantity import Quantity

MISSES = [Fraction(n, 20) for n in range(3, 18)] + [Fraction(1, 3), Fraction(2, 3), Fraction(5, 6)]
TARGETS = [Fraction(n, 1000) for n in (900, 950, 975, 980, 990, 995, 999)]


def _all_miss(givens: Givens) -> Fraction:
    return givens.number("miss") ** int(givens.number("runs"))


def _needed(miss: Fraction, target: Fraction) -> int:
    return next(number for number in count(1) if miss**number <= 1 - target)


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
    from_givens(lambda g: Fraction(_needed(g.number("miss"), g.number("target")))),
    Vocabulary("runs?|restarts?|times", "need needed required minimum least"),
)


@dataclass(frozen=True)
class Restarts:
    miss: Fraction
    runs: int
    target: Fraction
    asks_for_a_miss: bool = False


def _any_restarts(rng: Random) -> Iterator[Restarts]:
    while True:
        yield Restarts(rng.choice(MISSES), rng.randint(2, 6), rng.choice(TARGETS))


def sample_chance(draw: Draw) -> Iterator[Restarts]:
    asks_for_a_miss = draw.rng.choice((True, False))
    for each in _any_restarts(draw.rng):
        if each.miss**each.runs >= Fraction(1, 100):
            yield replace(each, asks_for_a_miss=asks_for_a_miss)


def ask_chance(data: Restarts, rng: Random) -> Draft:
    miss, hit, n = data.miss, 1 - data.miss, data.runs
    all_miss = {
        "complement": 1 - miss**n,
        "restarts-add": n * miss if data.asks_for_a_miss else 1 - n * hit,
        "hit-for-miss": hit**n,
        "any-for-all": 1 - hit**n,
        "restarts-divide": miss / n,
        "one-run-short": miss ** (n - 1),
        "one-run-extra": miss ** (n + 1),
        "exactly-one": miss**n if data.asks_for_a_miss else 1 - n * hit * miss ** (n - 1),
    }

    def asked(chance: Fraction) -> Exact:
        return chance if data.asks_for_a_miss else 1 - chance

    wrongs = [WrongDraft(name, asked(p)) for name, p in all_miss.items() if p != miss**n]
    quantity, outcome = (
        (ALL_MISS, "all miss") if data.asks_for_a_miss else (SOME_HIT, "one succeeds")
    )
    part = PartDraft(quantity, asked(miss**n), wrongs, plausible=lambda value: 0 < value < 1)
    givens = {"miss": miss, "runs": Fraction(n)}
    return Draft(outcome, givens, [part], identity=(outcome, givens))


def sample_fewest(draw: Draw) -> Iterator[Restarts]:
    for each in _any_restarts(draw.rng):
        if 2 <= (needed := _needed(each.miss, each.target)) <= 20:
            yield replace(each, runs=needed)


def ask_fewest(data: Restarts, rng: Random) -> Draft:
    miss, target, key = data.miss, data.target, data.runs
    counts = {
        "rounded-down": key - (miss**key < 1 - target),
        "hit-for-miss": _needed(1 - miss, target),
        "restarts-add": ceil(target / (1 - miss)),
        "restarts-divide": ceil(miss / (1 - target)),
        "one-run-short": key + 1,
    }
    wrongs = [WrongDraft(name, Fraction(n)) for name, n in counts.items() if n != key]
    part = PartDraft(FEWEST, Fraction(key), wrongs, plausible=lambda n: 1 < n <= 60)
    return Draft("fewest", {"miss": miss, "target": target}, [part])


TOPIC = Topic(
    "restarts",
    "The chance that several restarts all miss, and the fewest restarts for a target",
    forms=[Form("chance", sample_chance, ask_chance), Form("fewest", sample_fewest, ask_fewest)],
    quantities=[ALL_MISS, SOME_HIT, FEWEST],
    outcomes=("all miss", "one succeeds", "fewest"),
    group="bad fixed points",
    position=24,
    few_variants=True,
)
