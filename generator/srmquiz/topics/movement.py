"""The maximum or the total movement in an iteration."""

from collections.abc import Iterator

from srmquiz.authoring import sampling
from srmquiz.authoring.parts import movement_in, moves_unevenly
from srmquiz.authoring.quantities import givens_of
from srmquiz.authoring.topic import Draft, Draw, Topic
from srmquiz.kmeans.stopping import Measure


def drafts(draw: Draw) -> Iterator[Draft]:
    t = draw.by_difficulty(1, 2, 3)
    measure: Measure = "max" if draw.slot.form == "max" else "total"
    for run in sampling.runs(draw, sampling.settling_after(t)):
        if moves_unevenly(run, t):
            facts = {"run": run, "t": t, "measure": measure}
            yield Draft(measure, givens_of(run.problem), [movement_in(run, t, measure)], facts, t)


TOPIC = Topic(
    "movement",
    "The maximum or the total movement of the centers in an iteration",
    forms=("max", "total"),
    drafts=drafts,
    outcomes=("max", "total"),
    group="stopping rules",
    position=2,
)
