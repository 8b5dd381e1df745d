"""When the labels first repeat, and which points switch next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import TypeAlias

import numpy as np

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Crossed, InOrder
from srmquiz.authoring.topic import (
    Draft,
    Draw,
    Form,
    Given,
    NotThisForm,
    Topic,
    UnsuitableData,
    sized,
)
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import at_a_stop, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, an_iteration_on, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.own_runs import cluster_of, own_run
from srmquiz.kmeans.parts import switchers
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.parts.switchers import Switch, switch_size
from srmquiz.kmeans.sampling import endings
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.runs import settling_at
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.quantity import compound

Ending: TypeAlias = tuple[Exact, Coordinates]
"""An iteration, and a center after it."""

FIRST_REPEAT = compound(quantities.STOP_ITERATION, quantities.FINAL_CENTER)
SWITCHERS = ("none switch", "one switches", "two switch")


@dataclass(frozen=True)
class Repeat(ClusterOfRun):
    options: Sequence[Ending] = ()
    """None for an instructor's own run."""


def sample_first_repeat(draw: Draw) -> Iterator[Repeat]:
    cluster = draw.rng.randint(1, draw.slot.k)
    # Mistakes give more of the options where the run has two switches.
    (t,) = draw.rng.choices((2, 3), (1, 2))
    # Drawn before the data, or the search for fewer slips would tie it to the key.
    odd_one = draw.rng.randrange(2)

    def shortfall(batch: Candidates) -> Floats:
        missable = endings.short_of_a_missable_switch(batch, t - 1, among=1)
        return np.asarray(missable + ~endings.switching(batch, t - 1, cluster).any(axis=1))

    # Only initial clusters make it easy to count one too many.
    for run in endings.stopping(draw, t - 1, Rules(), settling_at(t), True, shortfall):
        centers = [run.state(each).centers[cluster - 1] for each in (t - 2, t - 1)]
        options = [(Fraction(last), center) for last in (2, 3) for center in centers]
        # Not iteration 1: the initial means would show that its center cannot go with it.
        options.append((Fraction(4), centers[odd_one]))
        # In one fixed order, the first letter would never be the key.
        yield Repeat(run, t, cluster, _in_some_order(options, draw.rng))


def _in_some_order(options: Sequence[Ending], rng: Random) -> list[Ending]:
    by_center, is_falling = rng.randrange(2), rng.randrange(2) == 1
    return sorted(options, key=lambda each: each[::-1] if by_center else each, reverse=is_falling)


def ask_first_repeat(data: Repeat, rng: Random) -> Draft:
    def answer(w: Working) -> Ending:
        last = w.stop_iteration()
        return Fraction(last), w.centers(last)[data.cluster - 1]

    run, t = data.run, data.run.last.number
    mistakes: Mistakes = (
        in_runs.StableTooSoon,
        in_runs.IterationLate,
        *an_iteration_on(at_a_stop.MISJUDGING, -1),
        at_a_stop.LastUpdateSkipped,
        in_runs.ManhattanAssignment,
    )
    part = worked(FIRST_REPEAT, run, answer, mistakes, t)
    sooner = Fraction(max(2, t - rng.randrange(2)))
    plan = InOrder(data.options) if data.options else Crossed((sooner, sooner + 1), 0)
    least = 1 if run.problem.labels else 2
    part = replace(part, iteration=None, plan=plan, plausible=lambda ending: ending[0] >= least)
    outcome = "repeats at once" if t == 2 else "repeats later"
    return data.draft(outcome, part, passes=t, seconds=t * work.TEST, cluster=data.cluster)


def sample_switch(draw: Draw) -> Iterator[Switch]:
    t = draw.by_difficulty(1, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 1, 2)
    return switchers.sample_switch(draw, t, Rules())


def ask_switch(data: Switch, rng: Random) -> Draft:
    return switchers.ask_switch(data, (), SWITCHERS)


def _unruled(given: Given) -> OwnData:
    if "tol" in given or "cap" in given:
        raise UnsuitableData(
            "This topic's run has no `tol` or `cap`. Leave them out, or use the topic "
            "`early-stop` or `cap`."
        )
    return own_run(given, "iteration", "cluster")


def adopt_first_repeat(given: Given) -> Repeat:
    own = _unruled(given)
    if "iteration" in own:
        raise NotThisForm('This form finds the iteration itself. Use form = "switch".')
    if own.run.last.number == 1:
        raise UnsuitableData("The initial clusters are stable already. Change some `labels`.")
    return Repeat(own.run, workable(own.run.last.number), cluster_of(own))


def adopt_switch(given: Given) -> Switch:
    own = _unruled(given).using("iteration")
    return Switch(own.run, own.iteration())


REPEAT = Form(
    "first-repeat",
    sample_first_repeat,
    ask_first_repeat,
    sized((7, 2), (8, 3), (6, 2)),
    adopt=adopt_first_repeat,
)
SWITCH = Form("switch", sample_switch, ask_switch, switch_size, adopt=adopt_switch)

TOPIC = Topic(
    "stability",
    "When the assignments first repeat, and which observations switch next",
    forms=[
        replace(REPEAT, dim=1, difficulties=("easy", "medium")),
        replace(REPEAT, dim=2, difficulties=("hard",)),
        *switchers.mostly_in_the_plane(SWITCH),
    ],
    quantities=[FIRST_REPEAT, quantities.SWITCHING],
    outcomes=("repeats at once", "repeats later", *SWITCHERS[:2]),
    lessons=("stable-too-soon", "stale-centers"),
    with_any_k=("first-repeat", "switch"),
    group="stopping rules",
    position=5,
)
