"""The maximum or the total movement in an iteration."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.own_runs import measuring, moving_iteration, own_run
from srmquiz.kmeans.parts.movement import AmongOthers, among_others, movement_in
from srmquiz.kmeans.sampling.runs import usual_size
from srmquiz.kmeans.stopping import Measure


def sample(measure: Measure, draw: Draw) -> Iterator[AmongOthers]:
    other: Measure = "total" if measure == "max" else "max"
    return among_others(draw, measure, lambda batch: batch.last(other))


def ask(data: AmongOthers, rng: Random) -> Draft:
    part = replace(movement_in(data.run, data.t, data.measure), plan=Decoys(data.decoys))
    return data.draft(data.measure, part, seconds=work.measuring(data.run))


def adopt(measure: Measure, given: Given) -> AmongOthers:
    own = own_run(measuring(measure, given), "iteration", "measure")
    return AmongOthers(own.run, moving_iteration(own), measure)


TOPIC = Topic(
    "movement",
    "The maximum or the total movement of the centers in an iteration",
    forms=[
        Form("max", partial(sample, "max"), ask, usual_size, adopt=partial(adopt, "max")),
        Form("total", partial(sample, "total"), ask, usual_size, adopt=partial(adopt, "total")),
    ],
    quantities=[*quantities.MOVEMENTS.values()],
    outcomes=("max", "total"),
    lessons=("max-for-total", "total-for-max"),
    with_any_k=("max", "total"),
    group="stopping rules",
    position=2,
)
