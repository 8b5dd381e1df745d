"""The squared and the relative measure, beside the maximum and the total."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import Draft, Draw, Form, Given, NotThisForm, Topic, UnsuitableData
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_measures import (
    FallFromStart,
    LargestMoveOnly,
    LargestSquareOnly,
    RatioForFall,
    RelativeToNew,
    RelativeToStart,
    SquareOfTotal,
    SquaresLeftOut,
    UnsquaredToPlaces,
)
from srmquiz.kmeans.mistakes.in_movements import IterationsPooled
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.movement import require_movement
from srmquiz.kmeans.parts.moving import (
    Moving,
    last_iteration,
    mistaken_in,
    moving_size,
    with_traps,
)
from srmquiz.kmeans.parts.wcss import InRanges
from srmquiz.kmeans.quantities import CHANCE, from_run
from srmquiz.kmeans.sampling import sums
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.breeding import filling
from srmquiz.kmeans.sampling.layouts import Steps, Traps
from srmquiz.kmeans.sampling.mismeasured import close_calls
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
ELSEWHERE: Mistakes = (
    in_runs.IterationEarly,
    in_runs.MoveFromStart,
    IterationsPooled,
    in_runs.Manhattan,
    in_runs.SwitchMissed,
    in_runs.BorderlineMisassigned,
    in_runs.IterationLate,
    in_runs.ManhattanAssignment,
)
_ENDS = [Fraction(hundredths, 100) for hundredths in (15, 25, 35, 50, 65, 80)]
"""A half is an end, since a range around it would hold both a key and its complement."""
_SELDOM_MADE = (RelativeToStart.name, in_runs.IterationLate.name)


def squaring(data: RunAt) -> int:
    return work.measuring(data.run) + work.STEP


def sample_squared(draw: Draw) -> Iterator[Moving]:
    """Its own mistakes are near multiples of the key, so its options are ranges."""
    lesson = SquareOfTotal.name if draw.places[0] < len(LETTERS) - 1 else None
    mistakes = partial(mistaken_in, last_iteration(draw), "squared")
    return with_traps(draw, "squared", mistakes, lesson, in_ranges=True)


def ask_squared(data: Moving, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), "squared")

    part = data.part(
        SQUARED, answer, (SquareOfTotal, SquaresLeftOut, LargestSquareOnly, *ELSEWHERE)
    )
    return data.asking("squared", part, squaring(data))


def sample_beside(draw: Draw) -> Iterator[Moving]:
    t, names = (
        last_iteration(draw),
        [LargestMoveOnly.name, *(mistake.name for mistake in ELSEWHERE)],
    )

    def mistakes(batch: Candidates) -> dict[str, Floats]:
        """A mistake in just one of the two formulas would leave a number of the key's standing."""
        return {name: row for name, row in mistaken_in(t, "total", batch).items() if name in names}

    return with_traps(draw, "total", mistakes, in_ranges=False, doubtful=[LargestMoveOnly.name])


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


def _relative_mistakes(batch: Candidates) -> dict[str, Floats]:
    """In iteration 2."""

    def improvement(earlier: Floats, later: Floats) -> Floats:
        return 1 - later / earlier

    start, before, after, following = (sums.wcss(batch, t) for t in range(4))
    stale, reassigned = (batch.squares(t).min(axis=2).sum(axis=1) for t in (2, 3))
    lengths = (np.sqrt(sums.terms(batch, batch.labels(t), t)).sum(axis=1) for t in (1, 2))
    calls = close_calls(batch.until(2), 2, lambda runs: runs.last("relative"))
    return {
        RelativeToNew.name: before / after - 1,
        RatioForFall.name: after / before,
        FallFromStart.name: improvement(start, after),
        RelativeToStart.name: (before - after) / start,
        in_runs.StaleCenters.name: improvement(start, stale),
        in_runs.ReassignedFirst.name: improvement(stale, reassigned),
        in_runs.UnsquaredWcss.name: improvement(*lengths),
        in_runs.IterationEarly.name: improvement(start, before),
        in_runs.IterationLate.name: improvement(after, following),
        in_runs.SwitchMissed.name: calls[in_runs.SwitchMissed.name],
    }


def sample_relative(draw: Draw) -> Iterator[InRanges]:
    place = draw.places[0]
    # It gives more than the key, and from the upper ranges more than any option.
    lesson = RelativeToNew.name if place <= len(LETTERS) // 2 else None
    traps = Traps([FallFromStart.name], _SELDOM_MADE, draw.slot.tempting or lesson)

    def key(batch: Candidates) -> Floats:
        return np.asarray(batch.measured("relative")[0])

    found = filling(Steps(_ENDS, place), draw, 2, key, _relative_mistakes, traps)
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
        in_runs.StaleCenters,
        in_runs.ReassignedFirst,
        UnsquaredToPlaces,
        FallFromStart,
        in_runs.SwitchMissed,
        RelativeToStart,
        in_runs.IterationLate,
    )
    part = worked(RELATIVE, data.run, answer, mistakes, data.t, "relative")
    plan = replace(data.plan, typed_only=_SELDOM_MADE)
    part = replace(part, plan=plan, plausible=lambda value: 0 < value < 1)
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
TOPIC = Topic(
    "measures",
    "The squared movement and the relative improvement, beside the maximum and the total",
    forms=[
        SQUARED_FORM,
        RELATIVE_FORM,
        Form(
            "beside", sample_beside, ask_beside, moving_size, adopt=partial(adopt_movement, "total")
        ),
        *[SQUARED_FORM] * 3,
        RELATIVE_FORM,
    ],
    quantities=[RELATIVE, BESIDE],
    outcomes=("squared", "relative", "beside"),
    lessons=("square-of-total", "relative-to-new", "complement"),
    with_any_k=("squared", "relative", "beside"),
    group="exam forms",
    position=16,
)
