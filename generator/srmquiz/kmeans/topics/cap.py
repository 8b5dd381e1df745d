"""What a capped run returns, and whether it is stable."""

from collections.abc import Iterator
from functools import partial
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.kmeans import quantities
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.own_runs import stopped_by
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.parts.stability import (
    CENTER_AND_STABILITY,
    ask_center_and_stability,
    ask_wcss_and_stability,
)
from srmquiz.kmeans.sampling.runs import runs, settling_after, settling_at
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import Difficulty

LESSONS = (in_runs.CapMeansConverged, in_runs.CapMeansUnstable)


def sample(draw: Draw) -> Iterator[ClusterOfRun]:
    cap = draw.by_difficulty(1, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 1, 2)
    stable, cluster = draw.rng.choice((True, False)), draw.rng.randint(1, draw.slot.k)
    for run in runs(draw, settling_at(cap + 1) if stable else settling_after(cap + 1)):
        yield ClusterOfRun(run.under(Rules(cap=cap)), cap, cluster)


def ask_wcss(data: ClusterOfRun, rng: Random) -> Draft:
    return ask_wcss_and_stability(data, LESSONS)


def ask_center(data: ClusterOfRun, rng: Random) -> Draft:
    return ask_center_and_stability(data, LESSONS)


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return (7, 2) if difficulty == "easy" else (8, 3)
    return {"easy": 4, "medium": 5, "hard": 6}[difficulty], 2


adopt = partial(stopped_by, "cap")

TOPIC = Topic(
    "cap",
    "What a capped run returns, and whether it is stable",
    forms=[
        Form("wcss", sample, ask_wcss, size, adopt=adopt),
        Form("center", sample, ask_center, size, adopt=partial(adopt, of_a_cluster=True)),
    ],
    quantities=[quantities.WCSS_AND_STABILITY, CENTER_AND_STABILITY],
    outcomes=("stable", "not stable"),
    lessons=("cap-means-converged", "cap-means-unstable"),
    with_any_k=("wcss", "center"),
    group="stopping rules",
    position=6,
)
