"""One run in several parts: clusters, centers, movement, WCSS and a verdict."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.kmeans import quantities
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import worked
from srmquiz.kmeans.parts.clusters import centers_after, clusters_after, other_switchers
from srmquiz.kmeans.parts.data import MeasuredRun
from srmquiz.kmeans.parts.movement import movement_in, moves_unevenly
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.runs import (
    runs_with_a_fair_split,
    settling_after,
    settling_at,
    usual_size,
)
from srmquiz.kmeans.sampling.tolerances import going_after, stopping_at
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import compound

VERDICT = compound(quantities.TOLERANCE_MET, quantities.SWITCHING)
OUTCOMES = {
    (True, False): "stops, stable",
    (True, True): "stops, not stable",
    (False, False): "goes on, stable",
    (False, True): "goes on, not stable",
}
MISTAKES = (
    *in_runs.IN_COMBINING,
    in_runs.SmallMoveMeansStable,
    in_runs.StaleCenters,
    in_runs.SquaredMove,
    *in_runs.IN_UPDATING,
    *in_runs.IN_ASSIGNING,
)


def sample(measure: Measure, draw: Draw) -> Iterator[MeasuredRun]:
    t = draw.by_difficulty(1, 1, 2)
    stops, changes = draw.rng.choices(list(OUTCOMES), weights=(1, 3, 1, 3))[0]
    settles = settling_after(t + 1) if changes else settling_at(t + 1)
    fitted = stopping_at if stops else going_after
    for run in runs_with_a_fair_split(draw, settles, t):
        tol = tolerances.pick(draw.rng, fitted(run, measure, t))
        if tol and moves_unevenly(run, t):
            yield MeasuredRun(run.under(Rules(tol, measure)), t, measure)


def ask(data: MeasuredRun, rng: Random) -> Draft:
    run, t = data.run, data.t
    verdict = replace(
        worked(VERDICT, run, lambda w: (w.tolerance_met(t), w.switching(t)), MISTAKES, t),
        plan=Neighbours(
            [(met, points) for met in (True, False) for points in other_switchers(run)]
        ),
        follows="abc",
    )
    return data.draft(
        OUTCOMES[verdict.value[0], bool(verdict.value[1])],
        clusters_after(run, t, rng),
        replace(centers_after(run, t), follows="a"),
        replace(movement_in(run, t, data.measure), follows="ab"),
        replace(wcss_after(run, t), follows="ab"),
        verdict,
        passes=t + 1,
    )


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    points, _ = usual_size(difficulty, dim)
    # Seven points on a line, since five splits of six would each put an end point alone too often.
    return (7 if dim == 1 else max(points, 5)), 2


TOPIC = Topic(
    "trace",
    "One run in five parts: clusters, centers, movement, WCSS and a verdict",
    forms=[
        Form("max", partial(sample, "max"), ask, size),
        Form("total", partial(sample, "total"), ask, size),
    ],
    quantities=[
        quantities.CLUSTERS,
        quantities.CENTERS,
        *quantities.MOVEMENTS.values(),
        quantities.WCSS,
        VERDICT,
    ],
    outcomes=tuple(OUTCOMES.values()),
    group="stopping rules",
    position=11,
    is_long=True,
)
