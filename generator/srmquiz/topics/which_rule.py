"""All three rules on one run: when it stops, and by which."""

from collections.abc import Iterator

from srmquiz.authoring import mistakes, sampling
from srmquiz.authoring.parts import stop_and_rules
from srmquiz.authoring.quantities import givens_of
from srmquiz.authoring.stops import STOPS, rules_giving, some_stop
from srmquiz.authoring.topic import Draft, Draw, Topic
from srmquiz.kmeans.stopping import Measure

TRAPS = (
    *mistakes.IN_MEASURING,
    *mistakes.IN_READING_RULES,
    mistakes.StableTooSoon,
    *mistakes.IN_COUNTING,
)


def drafts(draw: Draw) -> Iterator[Draft]:
    outcome, held = some_stop(draw.rng)
    measure: Measure = "max" if draw.slot.form == "max" else "total"
    t = draw.rng.randint(2, draw.most_passes if "assignments" in held else 3)
    exactly = draw.slot.dim == 1 and draw.rng.randrange(4) == 0
    settles = sampling.settling_at(t) if "assignments" in held else sampling.settling_after(t)
    for free in sampling.runs(draw, settles):
        if rules := rules_giving(held, free, t, measure, draw.rng, exactly):
            run = free.under(rules)
            ask = stop_and_rules(run, TRAPS)
            yield Draft(outcome, givens_of(run.problem), [ask], {"run": run, "t": t}, passes=t)


TOPIC = Topic(
    "which-rule",
    "All three stopping rules on one run: when it stops, and by which",
    forms=("max", "total"),
    drafts=drafts,
    outcomes=tuple(STOPS),
    group="stopping rules",
    position=8,
)
