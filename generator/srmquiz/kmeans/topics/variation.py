"""ISLR's within-cluster variation."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans import geometry, work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling.runs import runs, settling_after
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity


class OverPairs(Working):
    def pair(self, a: Point, b: Point) -> Exact:
        return geometry.squared_distance(a, b)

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


class AveragedOverAll(OverPairs):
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


MISTAKES: Mistakes = (
    UnorderedPairs,
    SizeNotDivided,
    AveragedOverAll,
    SizeLessOne,
    UnsquaredPairs,
    in_runs.GrandMean,
    *in_runs.IN_COUNTING,
    in_runs.BorderlineMisassigned,
)


VARIATION = Quantity(
    "variation",
    NUMBER,
    from_run(lambda run, t: run.state(t).variation),
    Vocabulary("variation|w|t?wcv", "total within cluster"),
)


def sample(t: int, draw: Draw) -> Iterator[RunAt]:
    return (RunAt(run, t) for run in runs(draw, settling_after(1), from_labels=True))


def ask(data: RunAt, rng: Random) -> Draft:
    part = worked(VARIATION, data.run, lambda w: w.variation(w.iteration(data.t)), MISTAKES, data.t)
    part = replace(part, plan=Ranges(range(3, 6)))
    seconds = work.summing(data.run) + work.STEP
    return data.draft("reassigned" if data.t else "initial", part, seconds=seconds)


def initial_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (6, 2) if difficulty == "easy" else (12 if dim == 1 else 9, 3)


def reassigned_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return {"easy": (6, 2), "medium": (9, 3), "hard": (12, 3)}[difficulty]
    return {"easy": 4, "medium": 5, "hard": 7}[difficulty], 2


TOPIC = Topic(
    "variation",
    "The within-cluster variation of the textbook, which is twice the WCSS",
    forms=[
        Form("initial", partial(sample, 0), ask, initial_size, difficulties=("easy", "medium")),
        Form("reassigned", partial(sample, 1), ask, reassigned_size),
    ],
    quantities=[VARIATION],
    outcomes=("initial", "reassigned"),
    group="exam forms",
    position=13,
)
