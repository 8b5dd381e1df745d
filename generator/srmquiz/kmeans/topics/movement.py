"""The maximum or the total movement in an iteration."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_movements import (
    IN_THE_COORDINATES,
    BorderlineLast,
    MovesAccumulated,
    SquaredInThePlane,
    SwitchMissedLast,
)
from srmquiz.kmeans.mistakes.working import Mistakes, Working
from srmquiz.kmeans.own_runs import measuring, moving_iteration, own_run
from srmquiz.kmeans.parts.moving import (
    Movement,
    Moving,
    last_iteration,
    moving_size,
    place_among,
    with_traps,
)
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import LETTERS

MEASURES: tuple[Measure, ...] = ("max", "total")
_LETTERS = {(1, "max"): "ABCD", (1, "total"): "BCDE", (2, "max"): "ABCD", (2, "total"): "ABCDE"}
"""The key's. Few mistakes give less than a maximum, and a line invites fewer of any kind."""
MISTAKES: Mistakes = (
    *in_runs.IN_COMBINING,
    in_runs.IterationEarly,
    in_runs.MoveFromStart,
    MovesAccumulated,
    SquaredInThePlane,
    SwitchMissedLast,
    in_runs.Manhattan,
    *IN_THE_COORDINATES,
    BorderlineLast,
    in_runs.IterationLate,
    in_runs.OneRootForAll,
)


def sample(measure: Measure, draw: Draw) -> Iterator[Moving]:
    dim = draw.slot.dim
    place = place_among(draw, _LETTERS[dim, measure])
    if measure == "total" and (place, draw.places[-1]) == (0, len(LETTERS) - 1):
        # Only a total can be the greatest option, so a few keys go there from the least.
        place = len(LETTERS) - 1
    lesson = in_runs.TotalForMax if measure == "max" else in_runs.MaxForTotal
    has_room = measure == "max" or place > 0
    # With few points, keys and their mistakes take so few values that a guesser could learn them.
    in_ranges = dim == 1 or draw.slot.difficulty != "hard"
    sought = Movement(last_iteration(draw), measure, dim, in_ranges)
    return with_traps(draw, sought, place, lesson.name if has_room else None)


def ask(data: Moving, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(data.t), data.measure)

    part = data.part(quantities.MOVEMENTS[data.measure], answer, MISTAKES)
    return data.asking(data.measure, part, work.measuring(data.run))


def adopt(measure: Measure, given: Given) -> Moving:
    own = own_run(measuring(measure, given), "iteration", "measure")
    return Moving(own.run, moving_iteration(own), measure)


MAX_FORM, TOTAL_FORM = (
    Form(each, partial(sample, each), ask, moving_size, adopt=partial(adopt, each))
    for each in MEASURES
)
TOPIC = Topic(
    "movement",
    "The maximum or the total movement of the centers in an iteration",
    # The plane invites more mistakes than a line, and only a total can put the key at E.
    forms=[MAX_FORM, *[TOTAL_FORM] * 3, replace(MAX_FORM, dim=2), replace(TOTAL_FORM, dim=2)],
    quantities=[*quantities.MOVEMENTS.values()],
    outcomes=("max", "total"),
    lessons=("max-for-total", "total-for-max"),
    with_any_k=("max", "total"),
    group="stopping rules",
    position=2,
)
