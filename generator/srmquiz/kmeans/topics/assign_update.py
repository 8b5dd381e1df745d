"""The clusters, or the centers, after an iteration."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.own_runs import own_run
from srmquiz.kmeans.parts.clusters import centers_after, clusters_after
from srmquiz.kmeans.parts.data import RunAmong
from srmquiz.kmeans.sampling.neighbours import Splits, fitting, pattern_for, promising, unsorted
from srmquiz.kmeans.sampling.runs import screened, settling_after
from srmquiz.quiz.model import LETTERS, Difficulty

_TRIES_FOR_A_RANK = 120


def _among_neighbours(draw: Draw, t: int) -> Iterator[RunAmong]:
    """Runs whose clusters are still changing in iteration t."""
    pattern = pattern_for(draw)
    wanted = {t: pattern.key} if isinstance(pattern, Splits) else {}
    for found in promising(screened(draw, "repeat", settling_after(t), wanted=wanted), pattern, t):
        run = unsorted(found, draw.rng)
        for neighbours in fitting(pattern, run, t, draw.rng)[:1]:
            yield RunAmong(run, t, neighbours=neighbours)


def sample_clusters(draw: Draw) -> Iterator[RunAmong]:
    # An iteration on a line is quick. The release's two clusters there settle too soon for more.
    is_quick = draw.slot.dim == 1 and draw.slot.k == 3
    t = draw.by_difficulty(1, 3, 4) if is_quick else draw.by_difficulty(1, 2, 2)
    return _among_neighbours(draw, t)


def ask_clusters(data: RunAmong, rng: Random) -> Draft:
    last_means = 0 if data.run[data.t].repeated else work.averaging(data.run)
    return data.draft("clusters", clusters_after(data, rng), seconds=-last_means)


def sample_centers(draw: Draw) -> Iterator[RunAmong]:
    """The true clusters tend to be the tightest, which centers show, so their rank is drawn too."""
    rank = draw.rng.randrange(len(LETTERS))
    for data in islice(_among_neighbours(draw, 1), _TRIES_FOR_A_RANK):
        own = data.run[1].wcss
        tighter = sum(data.run.diverted(1, labels)[1].wcss < own for labels in data.neighbours)
        if tighter == rank or not data.neighbours:
            yield data


def ask_centers(data: RunAmong, rng: Random) -> Draft:
    return data.draft("centers", centers_after(data, rng))


def adopt(given: Given) -> RunAmong:
    own = own_run(given, "iteration")
    return RunAmong(own.run, own.iteration(), is_own=True)


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else (8 if difficulty == "hard" else 6, 2)


def centers_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else (7 if difficulty == "easy" else 9, 2)


TOPIC = Topic(
    "assign-update",
    "The clusters, or the centers, after an iteration",
    forms=[
        Form("clusters", sample_clusters, ask_clusters, size, adopt=adopt),
        Form("centers", sample_centers, ask_centers, centers_size, 2, ("easy", "medium"), adopt),
        Form("centers-on-a-line", sample_centers, ask_centers, centers_size, 1, ("easy",), adopt),
    ],
    quantities=[quantities.CLUSTERS, quantities.CENTERS],
    outcomes=("clusters", "centers"),
    with_any_k=("clusters", "centers", "centers-on-a-line"),
    group="stopping rules",
    position=1,
)
