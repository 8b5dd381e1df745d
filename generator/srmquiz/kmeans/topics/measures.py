"""The squared and the relative measure, beside the maximum and the total."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.ranges import ends_from
from srmquiz.authoring.topic import Draft, Draw, Form, Given, NotThisForm, Topic, UnsuitableData
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_rules import CenterOverlooked
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.movement import AmongOthers, among_others, require_movement
from srmquiz.kmeans.parts.wcss import InRanges
from srmquiz.kmeans.quantities import CHANCE, from_run
from srmquiz.kmeans.sampling.in_ranges import in_range
from srmquiz.kmeans.sampling.runs import settling_after, usual_size
from srmquiz.kmeans.sampling.sizes import sized_runs
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import Difficulty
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
    name, points_to_key = "squares-left-out", True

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
ELSEWHERE: Mistakes = (
    in_runs.Manhattan,
    in_runs.MoveFromStart,
    CenterOverlooked,
    *in_runs.IN_THE_PROCESS,
)
TENTH = Fraction(1, 10)


def squaring(data: RunAt) -> int:
    return work.measuring(data.run) + work.STEP


def sample_squared(draw: Draw) -> Iterator[AmongOthers]:
    return among_others(draw, "squared", lambda batch: batch.last("total") ** 2)


def ask_squared(data: AmongOthers, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), "squared")

    def plausible(value: Exact) -> bool:
        """One center's square is a term of the key, and two of them would add up to it."""
        largest, *lesser = sorted(data.run[data.t].movements, reverse=True)
        return value > 0 and all(value != each * each for each in lesser if each != largest)

    require_movement(data.run, data.t)
    own: Mistakes = (SquareOfTotal, SquaresLeftOut, LargestSquareOnly)
    part = worked(SQUARED, data.run, answer, (*own, *ELSEWHERE), data.t, "squared")
    part = replace(part, plan=Decoys(data.decoys), plausible=plausible)
    return data.draft("squared", part, seconds=squaring(data))


def sample_beside(draw: Draw) -> Iterator[AmongOthers]:
    return among_others(draw, "total")


def ask_beside(data: AmongOthers, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Exact]:
        return w.measured(w.iteration(data.t), "total"), w.measured(w.iteration(data.t), "squared")

    def plausible(value: tuple[Exact, Exact]) -> bool:
        """An option that shared a number with the key would point to it."""
        moved, squared = value
        is_possible = 0 < squared < moved * moved <= data.run.problem.k * squared
        return is_possible and squared != data.run[data.t].measured("squared")

    require_movement(data.run, data.t)
    own: Mistakes = (SquareOfTotal, LargestSquareOnly, in_runs.MaxForTotal)
    part = worked(BESIDE, data.run, answer, (*own, *ELSEWHERE), data.t, "total")
    decoys = [answer(Working(other)) for other in data.others]
    part = replace(part, plan=Decoys(decoys), plausible=plausible)
    return data.draft("beside", part, seconds=squaring(data))


def relative_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    """Two sums of squares are half of the work, so there are fewer observations."""
    if dim == 1:
        return (8, 3) if difficulty == "hard" else (7, 2)
    return (5, 2) if difficulty == "hard" else (4, 2)


def sample_relative(draw: Draw) -> Iterator[InRanges]:
    # A half is an end, since a range around it would hold both a key and its complement.
    ends, place = ends_from(draw.rng.choice((1, 2)) * TENTH, TENTH), draw.places[0]
    candidates = sized_runs(draw, 2, settling_after(2), lambda batch: batch.last("relative"))
    return (InRanges(run, 2, ends) for run in in_range(candidates, *ends[place : place + 2]))


def ask_relative(data: InRanges, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), "relative")

    require_movement(data.run, data.t)
    if data.run[data.t].wcss == 0:
        raise UnsuitableData(f"Iteration {data.t} leaves a WCSS of 0, which is too easy to see.")
    own: Mistakes = (RelativeToNew, RatioForFall, RelativeToStart)
    usual: Mistakes = (in_runs.StaleCenters, in_runs.ReassignedFirst, *in_runs.IN_COUNTING)
    part = worked(RELATIVE, data.run, answer, (*own, *usual), data.t, "relative")
    part = replace(part, plan=data.plan, plausible=lambda value: 0 < value < 1)
    return data.draft("relative", part, seconds=2 * work.summing(data.run) + work.STEP)


def _measured_by(given: Given, *measures: Measure) -> OwnData:
    if given.get("measure", measures[0]) not in measures:
        raise NotThisForm(
            'This topic asks about measure = "squared" or "relative", or sets "total" beside the '
            'squared. The `measure` must suit the `form`. For "max", use the topic movement.'
        )
    return OwnData(given).using("measure", "iteration")


def adopt_movement(measure: Measure, given: Given) -> AmongOthers:
    own = _measured_by(given, measure, "squared")
    return AmongOthers(own.started, own.iteration(), measure)


def adopt_relative(given: Given) -> InRanges:
    own = _measured_by(given, "relative")
    return InRanges(own.started, own.iteration(2))


SQUARED_FORM = Form(
    "squared", sample_squared, ask_squared, usual_size, adopt=partial(adopt_movement, "squared")
)
TOPIC = Topic(
    "measures",
    "The squared movement and the relative improvement, beside the maximum and the total",
    forms=[
        SQUARED_FORM,
        Form(
            "relative",
            sample_relative,
            ask_relative,
            relative_size,
            difficulties=("medium", "hard"),
            adopt=adopt_relative,
        ),
        Form(
            "beside", sample_beside, ask_beside, usual_size, adopt=partial(adopt_movement, "total")
        ),
        SQUARED_FORM,
    ],
    quantities=[RELATIVE, BESIDE],
    outcomes=("squared", "relative", "beside"),
    lessons=("square-of-total", "relative-to-new", "complement"),
    with_any_k=("squared", "relative", "beside"),
    group="exam forms",
    position=16,
)
