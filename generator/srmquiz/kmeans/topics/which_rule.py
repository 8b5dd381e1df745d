"""All three rules on one run: when it stops, and by which."""

from collections.abc import Iterator
from functools import partial
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.kmeans import quantities
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stops import stop_and_rules
from srmquiz.kmeans.sampling.runs import most_passes, runs, settling_after, settling_at, usual_size
from srmquiz.kmeans.sampling.stops import STOPS, outcome_of, rules_giving, some_stop
from srmquiz.kmeans.stopping import Measure

MISTAKES = (
    *in_runs.IN_MEASURING,
    *in_runs.IN_READING_RULES,
    in_runs.StableTooSoon,
    *in_runs.IN_COUNTING,
)


def sample(measure: Measure, draw: Draw) -> Iterator[RunAt]:
    held = some_stop(draw.rng)
    t = draw.rng.randint(2, most_passes(draw) if "assignments" in held else 3)
    exactly = draw.slot.dim == 1 and draw.rng.randrange(4) == 0
    for run in runs(draw, settling_at(t) if "assignments" in held else settling_after(t)):
        if rules := rules_giving(held, run, t, measure, draw.rng, exactly):
            yield RunAt(run.under(rules), t)


def ask(data: RunAt, rng: Random) -> Draft:
    return data.draft(outcome_of(data.run.stopped_by), stop_and_rules(data.run, MISTAKES))


TOPIC = Topic(
    "which-rule",
    "All three stopping rules on one run: when it stops, and by which",
    forms=[
        Form("max", partial(sample, "max"), ask, usual_size),
        Form("total", partial(sample, "total"), ask, usual_size),
    ],
    quantities=[quantities.STOP_AND_RULES],
    outcomes=tuple(STOPS),
    group="stopping rules",
    position=8,
)
