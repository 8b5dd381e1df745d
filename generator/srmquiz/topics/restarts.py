"""The chance that several runs all miss, and the fewest runs for a target."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count as upwards
from math import ceil

from srmquiz.authoring.quantities import count, probability
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, Wrong

MISSES = [Fraction(n, 20) for n in range(3, 18)] + [Fraction(1, 3), Fraction(2, 3), Fraction(5, 6)]
TARGETS = [Fraction(n, 1000) for n in (900, 950, 975, 980, 990, 995, 999)]


def drafts(draw: Draw) -> Iterator[Draft]:
    rng = draw.rng
    outcome = "fewest" if draw.slot.form == "fewest" else rng.choice(("all miss", "one succeeds"))
    while True:
        miss, runs, target = rng.choice(MISSES), rng.randint(2, 6), rng.choice(TARGETS)
        if outcome == "fewest":
            ask, givens = _fewest(miss, target), {"miss": miss, "target": target}
            runs = int(ask.value)
        else:
            ask, givens = _chance(miss, runs, outcome), {"miss": miss, "runs": Fraction(runs)}
        if 2 <= runs <= 20 and (outcome == "fewest" or miss**runs >= Fraction(1, 100)):
            facts = {"miss": miss, "runs": runs, "target": target}
            yield Draft(outcome, givens, [ask], facts, identity=(outcome, givens))


def _chance(miss: Fraction, runs: int, outcome: str) -> Ask:
    hit = 1 - miss
    all_miss = {
        "complement": 1 - miss**runs,
        "restarts-add": runs * miss if outcome == "all miss" else 1 - runs * hit,
        "hit-for-miss": hit**runs,
        "any-for-all": 1 - hit**runs,
        "restarts-divide": miss / runs,
        "one-run-short": miss ** (runs - 1),
        "one-run-extra": miss ** (runs + 1),
        "exactly-one": 1 - runs * hit * miss ** (runs - 1) if outcome != "all miss" else miss**runs,
    }

    def asked(chance: Fraction) -> Fraction:
        return chance if outcome == "all miss" else 1 - chance

    wrongs = [
        Wrong(name, asked(chance)) for name, chance in all_miss.items() if chance != miss**runs
    ]
    quantity = probability("all_miss" if outcome == "all miss" else "some_hit")
    return Ask(quantity, asked(miss**runs), wrongs, plausible=lambda value: 0 < value < 1)


def _fewest(miss: Fraction, target: Fraction) -> Ask:
    def needed(chance: Fraction) -> int:
        return next(runs for runs in upwards(1) if chance**runs <= 1 - target)

    key = needed(miss)
    counts = {
        "rounded-down": key - (miss**key < 1 - target),
        "hit-for-miss": needed(1 - miss),
        "restarts-add": ceil(target / (1 - miss)),
        "restarts-divide": ceil(miss / (1 - target)),
        "one-run-short": key + 1,
    }
    wrongs = [Wrong(name, Fraction(runs)) for name, runs in counts.items() if runs != key]
    return Ask(
        count("fewest_restarts"), Fraction(key), wrongs, plausible=lambda runs: 1 < runs <= 60
    )


TOPIC = Topic(
    "restarts",
    "The chance that several restarts all miss, and the fewest restarts for a target",
    forms=("chance", "fewest"),
    drafts=drafts,
    outcomes=("all miss", "one succeeds", "fewest"),
    group="bad fixed points",
    position=24,
    size=lambda difficulty, dim, form: (0, 0),
    few_variants=True,
)
