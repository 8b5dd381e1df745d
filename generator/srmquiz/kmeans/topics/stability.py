"""When the labels first repeat, and which points switch next."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.clusters import other_switchers
from srmquiz.kmeans.parts.data import ClusterOfRun, RunAt
from srmquiz.kmeans.sampling.runs import most_passes, runs, settling_after, settling_at, usual_size
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import compound

FIRST_REPEAT = compound(quantities.STOP_ITERATION, quantities.FINAL_CENTER)
SWITCHERS = ("none switch", "one switches", "two switch")
REWORKINGS = (*in_runs.IN_UPDATING, *in_runs.IN_ASSIGNING)


def sample_first_repeat(draw: Draw) -> Iterator[ClusterOfRun]:
    t, cluster = draw.rng.randint(2, most_passes(draw)), draw.rng.randint(1, draw.slot.k)
    return (ClusterOfRun(run, t, cluster) for run in runs(draw, settling_at(t)))


def ask_first_repeat(data: ClusterOfRun, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Coordinates]:
        last = w.stop_iteration()
        return Fraction(last), w.centers(last)[data.cluster - 1]

    mistakes: Mistakes = (in_runs.StableTooSoon, in_runs.IterationLate, *REWORKINGS)
    part = worked(FIRST_REPEAT, data.run, answer, mistakes, data.t)
    part = replace(part, iteration=None, plausible=lambda value: 2 <= value[0] <= 5)
    outcome = "repeats at once" if data.t == 2 else "repeats later"
    return data.draft(outcome, part, cluster=data.cluster)


def sample_switch(draw: Draw) -> Iterator[RunAt]:
    t = draw.by_difficulty(1, 1, 2)
    (switchers,) = draw.rng.choices(range(3), weights=(1, 2, 2))
    found = runs(draw, settling_after(t))
    return (RunAt(run, t) for run in found if len(run.switching(t)) == switchers)


def ask_switch(data: RunAt, rng: Random) -> Draft:
    run, t = data.run, data.t
    mistakes: Mistakes = (in_runs.StaleCenters, *in_runs.IN_COUNTING, *REWORKINGS)
    part = worked(quantities.SWITCHING, run, lambda w: w.switching(w.iteration(t)), mistakes, t)
    part = replace(part, plan=Neighbours(other_switchers(run)))
    return data.draft(SWITCHERS[min(len(part.value), 2)], part, passes=t + 1)


def switch_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    points, k = usual_size(difficulty, dim)
    return points + 1, k


TOPIC = Topic(
    "stability",
    "When the assignments first repeat, and which observations switch next",
    forms=[
        Form("first-repeat", sample_first_repeat, ask_first_repeat, usual_size),
        Form("switch", sample_switch, ask_switch, switch_size),
    ],
    quantities=[FIRST_REPEAT, quantities.SWITCHING],
    outcomes=("repeats at once", "repeats later", *SWITCHERS),
    group="stopping rules",
    position=5,
)
