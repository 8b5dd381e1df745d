"""The maximum or the total movement in an iteration."""

from collections.abc import Iterator
from functools import partial
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.kmeans import parts, quantities
from srmquiz.kmeans.parts import MeasuredRun
from srmquiz.kmeans.sampling.runs import usual_size
from srmquiz.kmeans.stopping import Measure


def sample(measure: Measure, draw: Draw) -> Iterator[MeasuredRun]:
    found = parts.moving_unevenly(draw, draw.by_difficulty(1, 2, 3))
    return (MeasuredRun(each.run, each.t, measure) for each in found)


def ask(data: MeasuredRun, rng: Random) -> Draft:
    return data.draft(data.measure, parts.movement_in(data.run, data.t, data.measure))


TOPIC = Topic(
    "movement",
    "The maximum or the total movement of the centers in an iteration",
    forms=[
        Form("max", partial(sample, "max"), ask, usual_size),
        Form("total", partial(sample, "total"), ask, usual_size),
    ],
    quantities=[*quantities.MOVEMENTS.values()],
    outcomes=("max", "total"),
    group="stopping rules",
    position=2,
)
