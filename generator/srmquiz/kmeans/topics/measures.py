"""The squared and the relative measure, beside the maximum and the total."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import (
    ONLY_BY_NAME,
    Draft,
    Draw,
    Form,
    Given,
    NotThisForm,
    Topic,
    UnsuitableData,
)
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_measures import (
    LargestMoveOnly,
    LargestSquareOnly,
    RatioForFall,
    RelativeToNew,
    SquareOfTotal,
    SquaresLeftOut,
    UnsquaredToPlaces,
)
from srmquiz.kmeans.mistakes.in_movements import IN_THE_LAST_STEP, SwitchMissedLast
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.movement import require_movement
from srmquiz.kmeans.parts.moving import (
    Movement,
    Moving,
    last_iteration,
    moving_size,
    place_among,
    with_traps,
)
from srmquiz.kmeans.parts.wcss import InRanges
from srmquiz.kmeans.quantities import CHANCE, from_run
from srmquiz.kmeans.sampling import sums
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.breeding import filling
from srmquiz.kmeans.sampling.layouts import Steps, Traps
from srmquiz.kmeans.sampling.mismeasured import in_the_last_step
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import LETTERS, Difficulty
from srmquiz.quiz.quantity import Quantity, compound

SQUARED = quantities.MOVEMENTS["squared"]
BESIDE = compound(quantities.MOVEMENTS["total"], SQUARED)
RELATIVE = Quantity(
    "relative_improvement",
    CHANCE,
    from_run(lambda run, t: run[t].measured("relative")),
    Vocabulary(r"rel\w*|ri", "improvement"),
    quantities.OVER_AN_ITERATION,
)
ELSEWHERE: Mistakes = (in_runs.IterationEarly, in_runs.MoveFromStart, *IN_THE_LAST_STEP)
_ENDS = [Fraction(hundredths, 100) for hundredths in (15, 25, 35, 50, 65, 80)]
"""A half is an end, since a range around it would hold both a key and its complement."""


def squaring(data: RunAt) -> int:
    return work.measuring(data.run) + work.STEP


def sample_squared(draw: Draw) -> Iterator[Moving]:
    """Its own mistakes are near multiples of the key, so its options are ranges."""
    place = place_among(draw, "ABCDE" if draw.slot.dim > 1 else "BCD")
    lesson = SquareOfTotal.name if place < len(LETTERS) - 1 else None
    sought = Movement(last_iteration(draw), "squared", draw.slot.dim, in_ranges=True)
    return with_traps(draw, sought, place, lesson)


def ask_squared(data: Moving, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), "squared")

    part = data.part(
        SQUARED, answer, (SquareOfTotal, SquaresLeftOut, *ELSEWHERE, LargestSquareOnly)
    )
    return data.asking("squared", part, squaring(data))


class _Beside(Movement):
    def mistakes(self, batch: Candidates) -> dict[str, Floats]:
        """A mistake in just one of the two formulas would leave a number of the key's standing.

        One center's movement beside its own square hints at the key, but a line has few others.
        """
        names = {mistake.name for mistake in ELSEWHERE}
        names |= {LargestMoveOnly.name} if self.dim == 1 else set()
        return {name: row for name, row in super().mistakes(batch).items() if name in names}


def sample_beside(draw: Draw) -> Iterator[Moving]:
    sought = _Beside(last_iteration(draw), "total", draw.slot.dim, in_ranges=False)
    return with_traps(
        draw, sought, place_among(draw, "BCD" if draw.slot.dim == 1 else "ABCD"), None
    )


def ask_beside(data: Moving, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Exact]:
        return w.measured(w.iteration(data.t), "total"), w.measured(w.iteration(data.t), "squared")

    def plausible(value: tuple[Exact, Exact]) -> bool:
        """An option that shared a number with the key would point to it."""
        moved, squared = value
        is_possible = 0 < squared <= moved * moved <= data.run.problem.k * squared
        return is_possible and squared != data.run[data.t].measured("squared")

    own: Mistakes = (SquareOfTotal, LargestSquareOnly, LargestMoveOnly)
    part = data.part(BESIDE, answer, (*own, *ELSEWHERE))
    return data.asking("beside", replace(part, plausible=plausible), squaring(data))


def relative_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    """Two sums of squares are half of the work, so there are fewer observations."""
    if dim == 1:
        return (8, 3) if difficulty == "hard" else (7, 2)
    return (5, 2) if difficulty == "hard" else (4, 2)


@dataclass(frozen=True)
class _Improvement:
    dim: int
    t: int = 2

    @property
    def traps(self) -> Traps:
        # On a line there is no root to take by habit.
        return Traps([in_runs.IterationEarly.name, *[UnsquaredToPlaces.name] * (self.dim == 1)])

    def layout(self, place: int, rng: Random) -> Steps:
        return Steps(_ENDS, place)

    def key(self, batch: Candidates) -> Floats:
        return np.asarray(batch.measured("relative")[0])

    def mistakes(self, batch: Candidates) -> dict[str, Floats]:
        def improvement(earlier: Floats, later: Floats) -> Floats:
            return 1 - later / earlier

        start, before, after = (sums.wcss(batch, t) for t in range(3))
        stale = batch.squares(2).min(axis=2).sum(axis=1)
        first, second = (
            sums.formula_mistakes(sums.terms(batch, batch.labels(t), t), batch.labels(t))
            for t in (1, 2)
        )
        summed = (UnsquaredToPlaces.name, in_runs.ClusterVariances.name)
        calls = in_the_last_step(batch.until(2), 2, lambda runs: runs.last("relative"))
        return {
            RelativeToNew.name: before / after - 1,
            RatioForFall.name: after / before,
            in_runs.StaleCenters.name: improvement(start, stale),
            in_runs.IterationEarly.name: improvement(start, before),
            **{name: improvement(first[name], second[name]) for name in summed},
            SwitchMissedLast.name: calls[SwitchMissedLast.name],
        }


def sample_relative(draw: Draw) -> Iterator[InRanges]:
    place = draw.places[0]
    # It gives more than the key, and from the upper ranges more than any option.
    lesson = RelativeToNew.name if place <= len(LETTERS) // 2 else None
    found = filling(_Improvement(draw.slot.dim), draw, place, draw.slot.tempting or lesson)
    return (InRanges(run, 2, _ENDS) for run, _ in found)


def ask_relative(data: InRanges, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), "relative")

    require_movement(data.run, data.t)
    if data.run[data.t].wcss == 0:
        raise UnsuitableData(f"Iteration {data.t} leaves a WCSS of 0, which is too easy to see.")
    mistakes: Mistakes = (
        RelativeToNew,
        RatioForFall,
        in_runs.IterationEarly,
        UnsquaredToPlaces,
        in_runs.StaleCenters,
        in_runs.ClusterVariances,
        SwitchMissedLast,
    )
    part = worked(RELATIVE, data.run, answer, mistakes, data.t, "relative")
    part = replace(part, plan=data.plan, plausible=lambda value: 0 < value < 1)
    return data.draft("relative", part, seconds=2 * work.summing(data.run) + work.STEP)


def _measured_by(given: Given, *measures: Measure) -> OwnData:
    if given.get("measure", measures[0]) not in measures:
        raise NotThisForm(
            'This topic asks about measure = "squared" or "relative", or sets "total" beside the '
            'squared. The `measure` must suit the `form`. For "max", use the topic movement.'
        )
    return OwnData(given).using("measure", "iteration")


def adopt_movement(measure: Measure, given: Given) -> Moving:
    own = _measured_by(given, measure, "squared")
    return Moving(own.started, own.iteration(), measure)


def adopt_relative(given: Given) -> InRanges:
    own = _measured_by(given, "relative")
    return InRanges(own.started, own.iteration(2))


SQUARED_FORM = Form(
    "squared", sample_squared, ask_squared, moving_size, adopt=partial(adopt_movement, "squared")
)
RELATIVE_FORM = Form(
    "relative",
    sample_relative,
    ask_relative,
    relative_size,
    difficulties=("medium", "hard"),
    adopt=adopt_relative,
)
BESIDE_FORM = Form(
    "beside", sample_beside, ask_beside, moving_size, adopt=partial(adopt_movement, "total")
)
TOPIC = Topic(
    "measures",
    "The squared movement and the relative improvement, beside the maximum and the total",
    forms=[
        *[SQUARED_FORM] * 5,
        *[replace(SQUARED_FORM, dim=2)] * 6,
        *[RELATIVE_FORM] * 14,
        replace(BESIDE_FORM, dim=1, difficulties=ONLY_BY_NAME),
        replace(BESIDE_FORM, dim=2),
    ],
    quantities=[RELATIVE, BESIDE],
    outcomes=("squared", "relative", "beside"),
    lessons=("square-of-total", "relative-to-new", "complement"),
    with_any_k=("squared", "relative", "beside"),
    group="exam forms",
    position=16,
)
