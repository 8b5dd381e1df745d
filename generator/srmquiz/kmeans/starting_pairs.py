"""How many pairs of observations, as initial centers, lead to a fixed point."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.options import Among
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Given,
    OnDemand,
    PartDraft,
    UnsuitableData,
    WrongDraft,
)
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import own_landscapes, work
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes.in_runs import BorderlineMisassigned
from srmquiz.kmeans.parts.fixed_points import (
    clusters_of,
    is_clean,
)
from srmquiz.kmeans.quantities import COUNT, from_givens
from srmquiz.kmeans.sampling import landscapes
from srmquiz.kmeans.sampling.landscapes import Pair
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.quantity import Quantity

STARTS = Quantity(
    "starts_ending_there",
    COUNT,
    from_givens(lambda givens: Fraction(len(Basin(givens.run.start).reaching))),
    Vocabulary("pairs?|starts?|runs?", "end ends there"),
)


@dataclass(frozen=True)
class Basin:
    """The runs from every pair of observations, and a fixed point at which some of them end."""

    target: State

    @property
    def points(self) -> Points:
        return self.target.points

    @cached_property
    def landscape(self) -> Landscape:
        return Landscape(self.points, 2)

    @cached_property
    def runs(self) -> dict[Pair, Run]:
        pairs = combinations(range(len(self.points)), 2)
        return {pair: self.landscape.run_from(pair) for pair in pairs}

    def is_target(self, state: State) -> bool:
        return clusters_of(state) == clusters_of(self.target)

    @cached_property
    def reaching(self) -> list[Pair]:
        return [pair for pair, run in self.runs.items() if self.is_target(run.last)]

    @property
    def seconds(self) -> int:
        """Each first assignment, and one more pass from each other clustering that is met."""
        run, size = landscapes.run_of(self.target), len(self.points)
        met = {clusters_of(step) for each in self.runs.values() for step in each.iterations}
        if run.problem.dim == 1:
            starting = work.assigning(run, 1)
        else:
            # One table of the squared distances between observations serves every start.
            starting = work.WHOLE_SQUARE + size * work.PLACING
        following = work.averaging(run) + work.assigning(run, 1)
        return len(self.runs) * starting + (len(met) - 1) * following


def sample_pairs(draw: Draw) -> Iterator[Basin]:
    """Few pairs lead to a bad end, so the greater counts are those of an optimum."""
    count, pairs = draw.places[0] + 1, len(LETTERS) + 1
    is_bad = 2 * count < pairs or (2 * count == pairs and draw.rng.choice((True, False)))
    band = BANDS["medium" if draw.slot.dim == 1 else "hard"]
    for each in landscapes.with_bad_starts(draw, [count if is_bad else pairs - count]):
        basin = Basin(each.bad if is_bad else each.best)
        if READING + basin.seconds in band:
            yield basin


def _miscounts(data: Basin) -> Iterator[WrongDraft[Exact]]:
    runs, labels, key = data.runs, data.target.labels, len(data.reaching)

    at_once = sum(data.is_target(run[1]) for run in runs.values())
    yield WrongDraft("start-not-followed", Fraction(at_once))
    yield WrongDraft("complement", Fraction(len(runs) - key))
    counts = {
        "one-from-each-cluster": sum(labels[a] != labels[b] for a, b in runs),
        "ends-counted": 1,
        "orders-counted": 2 * key,
    }
    yield from (WrongDraft(name, Fraction(count)) for name, count in counts.items())
    for pair, run in runs.items():
        for slip in BorderlineMisassigned.ways_to_make(run, 1):
            change = data.is_target(slip.run.last) - data.is_target(run.last)
            if change and is_clean(slip.run):
                facts = {"pair": pair, "wrong": slip, "gains": change > 0}
                count = Fraction(key + change)
                yield WrongDraft(slip.name, count, facts, "start_misassigned")


def ask_pairs(data: Basin, rng: Random) -> Draft:
    for (a, b), run in data.runs.items():
        if not is_clean(run):
            raise UnsuitableData(
                f"The run from observations {a + 1} and {b + 1} meets a tie. Move one a little."
            )
    counts: list[Exact] = [Fraction(count) for count in range(1, len(data.runs))]
    key: Exact = Fraction(len(data.reaching))
    if key not in counts:
        raise UnsuitableData(
            f"{'Every' if key else 'No'} pair of observations leads to this fixed point. "
            f"The points must give runs that end there and elsewhere. "
            f"{own_landscapes.FOR_A_BAD_END}"
        )
    part = PartDraft(
        STARTS, key, OnDemand(_miscounts(data)), plan=Among(counts), plausible=counts.__contains__
    )
    givens = {"points": data.points, "labels": data.target.labels}
    return Draft("pairs", givens, [part], 3, data.seconds)


def adopt_pairs(given: Given) -> Basin:
    own = own_landscapes.unstarted(given, "labels")
    return Basin(own_landscapes.fixed_point(own, own_landscapes.drawable(own)))
