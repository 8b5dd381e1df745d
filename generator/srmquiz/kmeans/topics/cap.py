"""What a capped run returns, and whether it is stable."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Crossed
from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.kmeans import quantities
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.parts.wcss import wcss_and_stability
from srmquiz.kmeans.sampling.runs import runs, settling_after, settling_at, usual_size
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.quantity import compound

CENTER_AND_STABILITY = compound(quantities.FINAL_CENTER, quantities.WOULD_CHANGE)
LESSONS = (in_runs.CapMeansConverged, in_runs.CapMeansUnstable)


def sample(draw: Draw) -> Iterator[ClusterOfRun]:
    cap = draw.by_difficulty(1, 2 if draw.slot.dim == 1 else 1, 2)
    stable = draw.rng.choice((True, False))
    cluster = draw.rng.randint(1, draw.slot.k)
    for run in runs(draw, settling_at(cap + 1) if stable else settling_after(cap + 1)):
        yield ClusterOfRun(run.under(Rules(cap=cap)), cap, cluster)


def ask_wcss(data: ClusterOfRun, rng: Random) -> Draft:
    part = wcss_and_stability(data.run, LESSONS)
    return data.draft(data.stability, part, passes=data.t + 1)


def ask_center(data: ClusterOfRun, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Coordinates, bool]:
        last = w.stop_iteration()
        return w.centers(last)[data.cluster - 1], w.will_change(last)

    mistakes: Mistakes = (*LESSONS, *in_runs.IN_THE_PROCESS)
    part = worked(CENTER_AND_STABILITY, data.run, answer, mistakes, data.t, then=LESSONS)
    part = replace(part, plan=Crossed((True, False)))
    return data.draft(data.stability, part, passes=data.t + 1, cluster=data.cluster)


TOPIC = Topic(
    "cap",
    "What a capped run returns, and whether it is stable",
    forms=[
        Form("wcss", sample, ask_wcss, usual_size),
        Form("center", sample, ask_center, usual_size),
    ],
    quantities=[quantities.WCSS_AND_STABILITY, CENTER_AND_STABILITY],
    outcomes=("stable", "not stable"),
    lessons=("cap-means-converged", "cap-means-unstable"),
    group="stopping rules",
    position=6,
)
