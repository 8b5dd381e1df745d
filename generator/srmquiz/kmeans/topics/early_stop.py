"""A tolerance stops the run: would the next assignment change, and what is left to gain?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic, UnsuitableData
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.own_data import workable
from srmquiz.kmeans.own_runs import stopped_by
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.parts.stability import (
    CENTER_AND_STABILITY,
    ask_center_and_stability,
    ask_wcss_and_stability,
)
from srmquiz.kmeans.parts.wcss import InRanges
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.in_ranges import in_ranges
from srmquiz.kmeans.sampling.runs import runs_with_a_small_move, settling_after, settling_at
from srmquiz.kmeans.sampling.sizes import sized_runs
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity

GAIN = Quantity(
    "wcss_left_to_gain",
    NUMBER,
    from_run(lambda run, t: run.last.wcss - run.converged.wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE | {"from the stop"},
)
SMALL_TOLERANCES = [tol for tol in tolerances.ROUND_FIGURES if tol <= 3]
MEASURES: tuple[Measure, ...] = ("max", "max", "total")
SMALL_MOVES = {"max": 3, "total": 2}
"""By the rule's measure: no center moves so far in the iteration that stops the run."""
LESSONS = (in_runs.SmallMoveMeansStable, in_runs.MovedMeansUnstable)


def _with_a_tolerance(run: Run, measure: Measure, t: int, rng: Random) -> Run | None:
    """One that stops it in iteration t, if a round one does."""
    window = tolerances.stopping_at(run, measure, t)
    tol = tolerances.pick(rng, window, among=SMALL_TOLERANCES)
    return run.under(Rules(tol, measure)) if tol and window.least != 0 else None


def sample(draw: Draw) -> Iterator[ClusterOfRun]:
    t = draw.by_difficulty(1, 2 if draw.slot.dim == 1 else 1, 2)
    stable = draw.rng.choice((True, False))
    settles = settling_at(t + 1) if stable else settling_after(t + 1)
    measure, cluster = draw.rng.choice(MEASURES), draw.rng.randint(1, draw.slot.k)
    for run in runs_with_a_small_move(draw, settles, t, SMALL_MOVES[measure]):
        if stopped := _with_a_tolerance(run, measure, t, draw.rng):
            yield ClusterOfRun(stopped, t, cluster)


def ask_next(data: ClusterOfRun, rng: Random) -> Draft:
    return ask_wcss_and_stability(data, LESSONS, in_runs.IN_COMBINING)


def ask_center(data: ClusterOfRun, rng: Random) -> Draft:
    return ask_center_and_stability(data, LESSONS, in_runs.IN_COMBINING)


def sample_gain(draw: Draw) -> Iterator[InRanges]:
    measure = draw.rng.choice(MEASURES)

    def gain(batch: Candidates) -> Floats:
        is_small = batch.until(1).last("max") < SMALL_MOVES[measure]
        return np.where(is_small, batch.wcss[0] - batch.wcss[-1], 0)

    for run, ends in in_ranges(draw, sized_runs(draw, 3, settling_at(3), gain), 3.5):
        if stopped := _with_a_tolerance(run, measure, 1, draw.rng):
            yield InRanges(stopped, 1, ends)


def ask_gain(data: InRanges, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        last = w.stop_iteration()
        return w.fall(last, w.settled(max(last, 1)))

    mistakes: Mistakes = (
        in_runs.SmallMoveMeansStable,
        in_runs.LevelForFall,
        in_runs.HigherLevelForFall,
        in_runs.IterationEarly,
        in_runs.ReassignedFirst,
        *in_runs.IN_THE_FORMULA,
    )
    run = data.run
    part = replace(worked(GAIN, run, answer, mistakes, data.t), plan=Ranges(ends=data.ends))
    seconds = data.t * (work.measuring(run) + work.TEST) + 2 * work.summing(run)
    return data.draft(data.stability, part, passes=run.converged.number, seconds=seconds)


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return (8, 3) if difficulty == "hard" else (7, 2)
    return (4 if difficulty == "easy" else 5), 2


adopt = partial(stopped_by, "movement")


def adopt_gain(given: Given) -> InRanges:
    data = adopt(given)
    workable(data.run.converged.number)
    if data.run.last.wcss == data.run.converged.wcss:
        raise UnsuitableData(
            f"After iteration {data.t}, where the run stops, the WCSS would fall no further. "
            'Raise `tol`, or use form = "next".'
        )
    return InRanges(data.run, data.t)


TOPIC = Topic(
    "early-stop",
    "After a tolerance stops a run: would the next assignment change, and what WCSS is left",
    forms=[
        Form("next", sample, ask_next, size, difficulties=("medium", "hard"), adopt=adopt),
        Form("center", sample, ask_center, size, adopt=partial(adopt, of_a_cluster=True)),
        Form("gain", sample_gain, ask_gain, size, 1, ("medium", "hard"), adopt_gain),
    ],
    quantities=[quantities.WCSS_AND_STABILITY, CENTER_AND_STABILITY, GAIN],
    outcomes=("stable", "not stable"),
    lessons=("small-move-means-stable", "moved-means-unstable"),
    with_any_k=("next", "center", "gain"),
    group="stopping rules",
    position=7,
)
