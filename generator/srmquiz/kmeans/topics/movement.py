"""The maximum or the total movement in an iteration."""

from collections.abc import Iterator
from functools import partial
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_movements import IN_THE_COORDINATES, IterationsPooled
from srmquiz.kmeans.mistakes.working import Mistakes, Working
from srmquiz.kmeans.own_runs import measuring, moving_iteration, own_run
from srmquiz.kmeans.parts.moving import (
    Moving,
    last_iteration,
    mistaken_in,
    moving_size,
    with_traps,
)
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import LETTERS

MISTAKES: Mistakes = (
    *in_runs.IN_COMBINING,
    in_runs.IterationEarly,
    in_runs.MoveFromStart,
    IterationsPooled,
    in_runs.Manhattan,
    *IN_THE_COORDINATES,
    in_runs.SquaredMove,
    in_runs.OneRootForAll,
    in_runs.SwitchMissed,
    in_runs.BorderlineMisassigned,
    in_runs.IterationLate,
    in_runs.ManhattanAssignment,
)


def sample(measure: Measure, draw: Draw) -> Iterator[Moving]:
    mistakes = partial(mistaken_in, last_iteration(draw), measure)
    is_max = measure == "max"
    lesson = in_runs.TotalForMax if is_max else in_runs.MaxForTotal
    has_room = draw.places[0] != (len(LETTERS) - 1 if is_max else 0)
    # On a line, a maximum and its mistakes are a few simple fractions, whose pattern shows the key.
    in_ranges = is_max and draw.slot.dim == 1
    return with_traps(
        draw, measure, mistakes, lesson.name if has_room else None, in_ranges=in_ranges
    )


def ask(data: Moving, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), data.measure)

    part = data.part(quantities.MOVEMENTS[data.measure], answer, MISTAKES)
    return data.asking(data.measure, part, work.measuring(data.run))


def adopt(measure: Measure, given: Given) -> Moving:
    own = own_run(measuring(measure, given), "iteration", "measure")
    return Moving(own.run, moving_iteration(own), measure)


TOPIC = Topic(
    "movement",
    "The maximum or the total movement of the centers in an iteration",
    forms=[
        Form("max", partial(sample, "max"), ask, moving_size, adopt=partial(adopt, "max")),
        Form("total", partial(sample, "total"), ask, moving_size, adopt=partial(adopt, "total")),
    ],
    quantities=[*quantities.MOVEMENTS.values()],
    outcomes=("max", "total"),
    lessons=("max-for-total", "total-for-max"),
    with_any_k=("max", "total"),
    group="stopping rules",
    position=2,
)
