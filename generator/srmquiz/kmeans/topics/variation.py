"""ISLR's within-cluster variation."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import permutations
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import Draft, Draw, Form, Given, NotThisForm, Topic
from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans import geometry, work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working, worked
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.wcss import InRanges
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.in_ranges import in_ranges
from srmquiz.kmeans.sampling.runs import settling_after
from srmquiz.kmeans.sampling.sizes import sized_runs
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


class UnorderedPairs(Working):
    name = "factor-two"

    def variation(self, t: int) -> Exact:
        return super().variation(t) / 2


class DoubledAgain(Working):
    name = "doubled-again"

    def variation(self, t: int) -> Exact:
        return 2 * super().variation(t)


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
    DoubledAgain,
    AveragedOverAll,
    SizeLessOne,
    UnsquaredPairs,
    in_runs.GrandMean,
    *in_runs.IN_COUNTING,
    in_runs.BorderlineMisassigned,
    in_runs.StaleCenters,
)


VARIATION = Quantity(
    "variation",
    NUMBER,
    from_run(lambda run, t: run.state(t).variation),
    Vocabulary("variation|w|t?wcv", "total within cluster"),
    frozenset({"doubled"}),
)


def sample(t: int, draw: Draw) -> Iterator[InRanges]:
    def estimate(batch: Candidates) -> Floats:
        if t:
            return np.asarray(2 * batch.wcss[-1])
        own = np.take_along_axis(batch.centers[0], batch.starts[..., None], axis=1)
        return np.asarray(2 * ((batch.points - own) ** 2).sum(axis=(1, 2)))

    candidates = sized_runs(draw, t, settling_after(1), estimate, from_labels=True)
    return (InRanges(run, t, ends) for run, ends in in_ranges(draw, candidates, 4.5))


def ask(data: InRanges, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        if w.iteration(data.t) == 0 and not data.run.problem.labels:
            raise LeadsNowhere("A start from centers has no clusters.")
        return w.variation(w.iteration(data.t))

    part = worked(VARIATION, data.run, answer, MISTAKES, data.t)
    part = replace(part, plan=data.plan)
    seconds = work.summing(data.run) + work.STEP
    return data.draft("reassigned" if data.t else "initial", part, seconds=seconds)


def adopt_initial(given: Given) -> InRanges:
    own = OwnData(given).using("iteration")
    if "labels" not in own or given.get("iteration", 0) != 0:
        raise NotThisForm(
            "The initial clusters come from `labels`, before any `iteration`. "
            'For later ones, use form = "reassigned".'
        )
    return InRanges(own.started, 0)


def adopt_reassigned(given: Given) -> InRanges:
    own = OwnData(given).using("iteration")
    return InRanges(own.started, own.iteration())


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
        Form(
            "initial",
            partial(sample, 0),
            ask,
            initial_size,
            difficulties=("easy", "medium"),
            adopt=adopt_initial,
        ),
        Form("reassigned", partial(sample, 1), ask, reassigned_size, adopt=adopt_reassigned),
    ],
    quantities=[VARIATION],
    outcomes=("initial", "reassigned"),
    with_any_k=("initial", "reassigned"),
    group="exam forms",
    position=13,
)
