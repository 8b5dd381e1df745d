"""The squared and the relative measure, beside the maximum and the total."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.movement import moving_unevenly
from srmquiz.kmeans.quantities import CHANCE, from_run
from srmquiz.kmeans.sampling.runs import usual_size
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.quantity import Quantity, compound


class Misdefined(Working, ABC):
    """Takes the squared or the relative measure to be something else."""

    @abstractmethod
    def instead(self, t: int) -> Exact: ...

    def measured(self, t: int, measure: Measure) -> Exact:
        return super().measured(t, measure) if measure in ("max", "total") else self.instead(t)


class SquareOfTotal(Misdefined):
    name = "square-of-total"

    def instead(self, t: int) -> Exact:
        return self.measured(t, "total") * self.measured(t, "total")


class SquaresLeftOut(Misdefined):
    name = "squares-left-out"

    def instead(self, t: int) -> Exact:
        return self.measured(t, "total")


class LargestSquareOnly(Misdefined):
    name = "largest-square-only"

    def instead(self, t: int) -> Exact:
        return self.measured(t, "max") * self.measured(t, "max")


class RelativeToNew(Misdefined):
    name = "relative-to-new"

    def instead(self, t: int) -> Exact:
        return self.fall(t - 1, t) / self.wcss(t)


class RelativeToStart(Misdefined):
    name = "relative-to-start"

    def instead(self, t: int) -> Exact:
        return self.fall(t - 1, t) / self.wcss(0)


class RatioForFall(Misdefined):
    name = "complement"

    def instead(self, t: int) -> Exact:
        return self.wcss(t) / self.wcss(t - 1)


SQUARED = quantities.MOVEMENTS["squared"]
BESIDE = compound(quantities.MOVEMENTS["total"], SQUARED)
RELATIVE = Quantity(
    "relative_improvement",
    CHANCE,
    from_run(lambda run, t: run[t].measured("relative")),
    Vocabulary(r"rel\w*|ri", "improvement"),
    quantities.OVER_AN_ITERATION,
)
ELSEWHERE = (*in_runs.IN_COUNTING, *in_runs.IN_UPDATING)


def sample(draw: Draw) -> Iterator[RunAt]:
    return moving_unevenly(draw, draw.by_difficulty(1, 2, 2))


def ask_squared(data: RunAt, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), "squared")

    own = (SquareOfTotal, SquaresLeftOut, LargestSquareOnly, in_runs.MoveFromStart)
    part = worked(SQUARED, data.run, answer, (*own, *ELSEWHERE), data.t, "squared")
    return data.draft("squared", replace(part, plausible=lambda value: value > 0))


def ask_relative(data: RunAt, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), "relative")

    own = (
        RelativeToNew,
        RatioForFall,
        RelativeToStart,
        in_runs.StaleCenters,
        in_runs.ReassignedFirst,
    )
    part = worked(RELATIVE, data.run, answer, (*own, *ELSEWHERE), data.t, "relative")
    return data.draft("relative", replace(part, plausible=lambda value: 0 < value < 1))


def ask_beside(data: RunAt, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Exact]:
        return w.measured(w.iteration(data.t), "total"), w.measured(w.iteration(data.t), "squared")

    def plausible(value: tuple[Exact, Exact]) -> bool:
        moved, squared = value
        return 0 < squared <= moved * moved <= data.run.problem.k * squared

    own = (SquareOfTotal, LargestSquareOnly, in_runs.MaxForTotal, in_runs.Manhattan)
    part = worked(BESIDE, data.run, answer, (*own, *ELSEWHERE), data.t, "total")
    return data.draft("beside", replace(part, plausible=plausible))


TOPIC = Topic(
    "measures",
    "The squared movement and the relative improvement, beside the maximum and the total",
    forms=[
        Form("squared", sample, ask_squared, usual_size),
        Form("relative", partial(moving_unevenly, t=2), ask_relative, usual_size),
        Form("beside", sample, ask_beside, usual_size),
    ],
    quantities=[RELATIVE, BESIDE],
    outcomes=("squared", "relative", "beside"),
    group="exam forms",
    position=16,
)
