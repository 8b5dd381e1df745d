"""ISLR's within-cluster variation."""

from collections.abc import Iterator
from itertools import permutations

from srmquiz.authoring import mistakes, sampling
from srmquiz.authoring.quantities import givens_of, number
from srmquiz.authoring.topic import Draft, Draw, Topic
from srmquiz.authoring.working import Working, worked
from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans.geometry import Point, Points, squared_distance


class OverPairs(Working):
    def pair(self, a: Point, b: Point) -> Exact:
        return squared_distance(a, b)

    def divisor(self, members: Points) -> int:
        return len(members)

    def variation(self, t: int) -> Exact:
        clusters = [self.state(t).members(j) for j in set(self.labels(t))]
        return total(
            self.pair(a, b) / self.divisor(members)
            for members in clusters
            for a, b in permutations(members, 2)
        )


class UnorderedPairs(OverPairs):
    name = "factor-two"

    def divisor(self, members: Points) -> int:
        return 2 * len(members)


class SizeNotDivided(OverPairs):
    name = "size-not-divided"

    def divisor(self, members: Points) -> int:
        return 1


class DividedByAll(OverPairs):
    name = "averaged-wcss"

    def divisor(self, members: Points) -> int:
        return len(self.run.problem.points)


class SizeLessOne(OverPairs):
    name = "size-less-one"

    def divisor(self, members: Points) -> int:
        return len(members) - 1


class UnsquaredPairs(OverPairs):
    name = "unsquared-wcss"

    def pair(self, a: Point, b: Point) -> Exact:
        return self.length(a, b)


TRAPS: mistakes.Mistakes = (
    UnorderedPairs,
    SizeNotDivided,
    DividedByAll,
    SizeLessOne,
    UnsquaredPairs,
    mistakes.GrandMean,
    *mistakes.IN_COUNTING,
)


def drafts(draw: Draw) -> Iterator[Draft]:
    t = 0 if draw.slot.form == "initial" else 1
    for run in sampling.runs(draw, sampling.settling_after(1), from_labels=True):
        ask = worked(number("variation"), run, lambda w: w.variation(w.iteration(t)), TRAPS, t)
        yield Draft(draw.slot.form, givens_of(run.problem), [ask], {"run": run, "t": t}, passes=t)


TOPIC = Topic(
    "variation",
    "The within-cluster variation of the textbook, which is twice the WCSS",
    forms=("initial", "reassigned"),
    drafts=drafts,
    outcomes=("initial", "reassigned"),
    group="exam forms",
    position=13,
)
