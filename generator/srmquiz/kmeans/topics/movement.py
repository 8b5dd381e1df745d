"""The maximum or the total movement in an iteration."""

from collections.abc import Iterator
from functools import partial
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.parts.data import MeasuredRun
from srmquiz.kmeans.parts.movement import movement_in, moving_unevenly
from srmquiz.kmeans.sampling.runs import usual_size
from srmquiz.kmeans.stopping import Measure


def sample(measure: Measure, draw: Draw) -> Iterator[MeasuredRun]:
    t = draw.by_difficulty(2, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 2, 2)
    return (MeasuredRun(each.run, t, measure) for each in moving_unevenly(draw, t))


def ask(data: MeasuredRun, rng: Random) -> Draft:
    part = movement_in(data.run, data.t, data.measure)
    return data.draft(data.measure, part, seconds=work.measuring(data.run))


TOPIC = Topic(
    "movement",
    "The maximum or the total movement of the centers in an iteration",
    forms=[
        Form("max", partial(sample, "max"), ask, usual_size),
        Form("total", partial(sample, "total"), ask, usual_size),
    ],
    quantities=[*quantities.MOVEMENTS.values()],
    outcomes=("max", "total"),
    lessons=("max-for-total", "total-for-max"),
    group="stopping rules",
    position=2,
)
