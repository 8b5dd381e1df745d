"""The clusters, or the centers, after an iteration."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes.in_grouping import CloseCallTaken
from srmquiz.kmeans.own_runs import own_run
from srmquiz.kmeans.parts.clusters import centers_after, clusters_after
from srmquiz.kmeans.parts.data import RunAmong
from srmquiz.kmeans.parts.switchers import none_or_one
from srmquiz.kmeans.sampling.fives import fives
from srmquiz.kmeans.sampling.near_ties import near_ties
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import LETTERS, Difficulty


def sample(draw: Draw) -> Iterator[RunAmong]:
    """Iteration 1 invites too few mistakes. One run will do: the next would be much like it."""
    dim, k = draw.slot.dim, draw.slot.k
    # An iteration on a line is quick, but two clusters there settle too soon for more.
    t = draw.by_difficulty(2, 3, 4) if (dim, k) == (1, 3) else 2
    # On a line, near ties lie on both sides of a boundary, which leaves the key in the middle.
    if dim == 2 and draw.slot.size > len(LETTERS):
        return _among_near_ties(draw)
    return (RunAmong(run, t, neighbours=five) for run, five in islice(fives(draw, t), 1))


def _among_near_ties(draw: Draw) -> Iterator[RunAmong]:
    """Each option moves one observation in iteration 2, or none."""
    for run in near_ties(draw, 1, Rules(), from_clusters=False, any_switches=draw.places[1] > 0):
        _, *singles = none_or_one(run, 1)
        five = [run[1].labels, *(CloseCallTaken(run, 2, *one).run[2].labels for one in singles)]
        yield RunAmong(run, 2, neighbours=five, is_counted=True)


def ask_clusters(data: RunAmong, rng: Random) -> Draft:
    last_means = 0 if data.run[data.t].repeated else work.averaging(data.run)
    return data.draft("clusters", clusters_after(data, rng), seconds=-last_means)


def ask_centers(data: RunAmong, rng: Random) -> Draft:
    return data.draft("centers", centers_after(data, rng))


def adopt(given: Given) -> RunAmong:
    own = own_run(given, "iteration")
    return RunAmong(own.run, own.iteration())


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else ({"easy": 5, "medium": 7, "hard": 8}[difficulty], 2)


TOPIC = Topic(
    "assign-update",
    "The clusters, or the centers, after an iteration",
    forms=[
        *[Form("clusters", sample, ask_clusters, size, 2, adopt=adopt)] * 4,
        # A line leaves slips, so it comes unasked only at easy, and seldom.
        Form("clusters", sample, ask_clusters, size, 1, ("easy",), adopt),
        *[Form("centers", sample, ask_centers, size, 2, ("medium", "hard"), adopt)] * 2,
        Form("centers-on-a-line", sample, ask_centers, size, 1, ("easy",), adopt),
    ],
    quantities=[quantities.CLUSTERS, quantities.CENTERS],
    outcomes=("clusters", "centers"),
    with_any_k=("clusters", "centers", "centers-on-a-line"),
    group="stopping rules",
    position=1,
    resized=("centers",),
)
