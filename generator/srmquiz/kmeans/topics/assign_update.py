"""The clusters, or the centers, after an iteration."""

from collections.abc import Iterator
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.kmeans import quantities
from srmquiz.kmeans.parts.clusters import centers_after, clusters_after
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.sampling.runs import runs, runs_with_a_fair_split, settling_after, usual_size
from srmquiz.quiz.model import Difficulty


def sample_clusters(draw: Draw) -> Iterator[RunAt]:
    t = draw.by_difficulty(1, 2, 2)
    return (RunAt(run, t) for run in runs_with_a_fair_split(draw, settling_after(t), t))


def ask_clusters(data: RunAt, rng: Random) -> Draft:
    return data.draft("clusters", clusters_after(data.run, data.t, rng))


def clusters_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    points, k = usual_size(difficulty, dim)
    # Fewer points cannot be split in five plausible ways.
    return max(points, 7 - dim), k


def sample_centers(draw: Draw) -> Iterator[RunAt]:
    t = draw.by_difficulty(1, 2, 2)
    return (RunAt(run, t) for run in runs(draw, settling_after(t)))


def ask_centers(data: RunAt, rng: Random) -> Draft:
    return data.draft("centers", centers_after(data.run, data.t))


TOPIC = Topic(
    "assign-update",
    "The clusters, or the centers, after an iteration",
    forms=[
        Form("clusters", sample_clusters, ask_clusters, clusters_size),
        Form("centers", sample_centers, ask_centers, usual_size),
    ],
    quantities=[quantities.CLUSTERS, quantities.CENTERS],
    outcomes=("clusters", "centers"),
    group="stopping rules",
    position=1,
)
