"""When the labels first repeat, and which points switch next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import TypeAlias

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Crossed, InOrder
from srmquiz.authoring.topic import Draft, Draw, Form, Given, NotThisForm, Topic, UnsuitableData
from srmquiz.authoring.work import BANDS, READING
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import at_a_stop, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, an_iteration_on, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.own_runs import cluster_of, own_run
from srmquiz.kmeans.parts import switchers
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.parts.switchers import Switch, switch_size
from srmquiz.kmeans.sampling.rival_ends import between_rival_ends
from srmquiz.kmeans.sampling.runs import usual_size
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
    for run, options in between_rival_ends(draw, cluster):
        t = run.last.number
        # Whole centers in the plane make the passes quick.
        seconds = READING + work.iterating(run, t) + t * work.TEST
        if (draw.slot.difficulty, draw.slot.dim) != ("hard", 2) or seconds >= BANDS["hard"].start:
            yield Repeat(run, t, cluster, options)


def ask_first_repeat(data: Repeat, rng: Random) -> Draft:
    def answer(w: Working) -> Ending:
        last = w.stop_iteration()
        return Fraction(last), w.centers(last)[data.cluster - 1]

    run, t = data.run, data.run.last.number
    mistakes: Mistakes = (
        in_runs.StableTooSoon,
        in_runs.IterationLate,
        *at_a_stop.MISJUDGING,
        *an_iteration_on(at_a_stop.MISJUDGING, -2),
        in_runs.ManhattanAssignment,
    )
    part = worked(FIRST_REPEAT, run, answer, mistakes, t)
    sooner = Fraction(max(2, t - rng.randrange(2)))
    plan = InOrder(data.options) if data.options else Crossed((sooner, sooner + 1), 0)
    part = replace(part, iteration=None, plan=plan, plausible=lambda ending: ending[0] > 1)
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
    "first-repeat", sample_first_repeat, ask_first_repeat, usual_size, adopt=adopt_first_repeat
)
SWITCH = Form("switch", sample_switch, ask_switch, switch_size, adopt=adopt_switch)

TOPIC = Topic(
    "stability",
    "When the assignments first repeat, and which observations switch next",
    forms=[
        replace(REPEAT, size=lambda difficulty, dim: (7, 3), dim=1, difficulties=("easy",)),
        replace(REPEAT, dim=2, difficulties=("medium", "hard")),
        SWITCH,
        SWITCH,
        SWITCH,
    ],
    quantities=[FIRST_REPEAT, quantities.SWITCHING],
    outcomes=("repeats at once", "repeats later", *SWITCHERS),
    lessons=("stable-too-soon", "stale-centers"),
    with_any_k=("first-repeat", "switch"),
    group="stopping rules",
    position=5,
)
