"""From initial labels: centroids, reassignment, the smallest cluster, a distance at the end."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import combinations, compress, islice, pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from srmquiz.answers.centers import Positions
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.observations import Observations
from srmquiz.answers.point import Coordinates
from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.topic import Draft, Draw, Form, Topic, UnsuitableData, WrongDraft, sized
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.from_labels import DividedByAll, OneAtATime, to_other_centroids
from srmquiz.kmeans.mistakes.working import (
    LeadsNowhere,
    Mistakes,
    Working,
    an_iteration_on,
    worked,
)
from srmquiz.kmeans.parts.clusters import in_assigning, one_of
from srmquiz.kmeans.parts.data import RunAmong
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.quantities import COUNT, NUMBER, from_givens, from_run
from srmquiz.kmeans.sampling.batches import Integers
from srmquiz.kmeans.sampling.neighbours import (
    Crossings,
    close_corners,
    fitting,
    promising,
    unsorted,
)
from srmquiz.kmeans.sampling.runs import point_sets, runs, screened, settling_after, settling_at
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity, compound


def _smallest(run: Run, t: int) -> Points:
    return min(map(run[1].members, set(run[1].labels)), key=len)


def _distance_to_centroid(givens: Givens) -> Exact:
    end, index = givens.run.last, givens.whole("observation") - 1
    return sqrt(geometry.squared_distance(end.points[index], end.centers[end.labels[index] - 1]))


ONE_OR_TWO_OF_THREE = ((1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1), (1, 0, 1))
"""A smallest cluster has few sizes to choose from, so its neighbours keep to two of them."""
REASSIGNED = Quantity(
    "reassigned",
    Observations(),
    from_run(lambda run, t: geometry.switched(run.start.labels, run[1].labels)),
    quantities.OF_SWITCHERS,
)
SMALLEST = compound(
    Quantity(
        "smallest_size",
        COUNT,
        from_run(lambda run, t: Fraction(len(_smallest(run, t)))),
        Vocabulary("size|n|count", f"{quantities.MEMBER_WORDS} smallest"),
    ),
    replace(
        quantities.FINAL_CENTER,
        name="smallest_centroid",
        recompute=from_run(lambda run, t: geometry.mean(_smallest(run, t))),
    ),
)
DISTANCE = Quantity(
    "distance_to_centroid",
    NUMBER,
    from_givens(_distance_to_centroid),
    Vocabulary(r"d|dist\w*", "euclidean x c"),
)


@dataclass(frozen=True)
class RandomStart(RunAmong):
    observation: int = 1


def sample_centroids(draw: Draw) -> Iterator[RandomStart]:
    """Five tables that differ in the clusters of three observations. Any may be the one printed."""
    rng, size, k = draw.rng, draw.slot.size, draw.slot.k
    for points in point_sets(draw):
        labels = rng.sample([1 + index % k for index in range(size)], size)
        three = rng.sample(range(size), 3)
        tables = []
        for corner in close_corners(rng):
            moved = set(compress(three, corner))
            tables.append(tuple(j % k + 1 if i in moved else j for i, j in enumerate(labels)))
        if all(len(set(table)) == k for table in tables):
            yield RandomStart(Run(Problem(points, labels=rng.choice(tables))), 0, neighbours=tables)


def ask_centroids(data: RandomStart, rng: Random) -> Draft:
    run = data.run
    mistakes: Mistakes = (in_runs.IterationLate, DividedByAll)
    part = worked(quantities.CENTERS, run, lambda w: w.centers(w.iteration(0)), mistakes, 0)
    tables = data.neighbours or list(_one_misread(run.start.labels))
    means: list[Positions] = [geometry.means(run.problem.points, table) for table in tables]
    misread = [
        WrongDraft("cluster-misread", centers, {"table": table})
        for table, centers in zip(tables, means, strict=True)
        if len(geometry.switched(run.start.labels, table)) in (1, 2)
    ]
    part = replace(part, plan=one_of(means if data.neighbours else ())).led_by(*misread)
    return data.draft("centroids", part, passes=0)


def _one_misread(labels: Labels) -> Iterator[Labels]:
    for index, label in enumerate(labels):
        if labels.count(label) > 1:
            yield (*labels[:index], label % max(labels) + 1, *labels[index + 1 :])


def _reassignments(draw: Draw, pattern: Crossings | None) -> Iterator[RandomStart]:
    batches = screened(draw, "repeat", settling_after(1), from_labels=True)
    for found in promising(batches, pattern, 1):
        run = unsorted(found, draw.rng)
        for neighbours in fitting(pattern, run, 1, draw.rng)[:1]:
            yield RandomStart(run, 1, neighbours=neighbours)


def _has_moved(labels: Integers, before: Integers) -> NDArray[np.bool_]:
    return np.not_equal(labels, before)


def sample_reassign(draw: Draw) -> Iterator[RandomStart]:
    """Each option moves one observation or more, but seldom do over half of them move."""
    if draw.slot.k != 2:
        return _reassignments(draw, None)
    most = max(draw.slot.size // 2, 3)
    while True:
        corners, others = close_corners(draw.rng), draw.rng.randrange(most)
        if all(1 <= others + sum(corner) <= most for corner in corners):
            break
    return _reassignments(draw, Crossings(corners, draw.rng.choice(corners), others, _has_moved))


def ask_reassign(data: RandomStart, rng: Random) -> Draft:
    run = data.run

    def answer(w: Working) -> tuple[int, ...]:
        return geometry.switched(run.start.labels, w.labels(w.iteration(1)))

    part = worked(
        REASSIGNED, run, answer, (OneAtATime, *in_assigning(data), in_runs.IterationLate), 1
    )
    slips = combinations(range(1, len(run.problem.points) + 1), max(len(part.value), 1))
    plan = one_of([answer(each) for each in _alternatives(data)], islice(slips, 20))
    new_means = 0 if run[1].repeated else work.averaging(run)
    return data.draft("reassign", replace(part, plan=plan), seconds=-new_means)


def _alternatives(data: RandomStart) -> list[Working]:
    return [Working(data.run.diverted(1, labels)) for labels in data.neighbours]


def _in_smaller(labels: Integers, before: Integers) -> NDArray[np.bool_]:
    return np.equal(labels, np.where(labels.mean(axis=-1, keepdims=True) > 1.5, 1, 2))


def sample_smallest(draw: Draw) -> Iterator[RandomStart]:
    """A true centroid tends to lie further out than a mistaken one, so its rank is drawn too."""
    if draw.slot.k != 2:
        yield from _reassignments(draw, None)
        return
    corners, most = draw.rng.sample(ONE_OR_TWO_OF_THREE, 5), (draw.slot.size - 1) // 2
    pattern = Crossings(corners, draw.rng.choice(corners), most - 2, _in_smaller)
    rank = draw.rng.randrange(list(map(sum, corners)).count(sum(pattern.key)))
    for data in _reassignments(draw, pattern):
        points, own = data.run.problem.points, _smallest(data.run, 1)
        cluster = data.run[1].labels[points.index(own[0])]
        others = [geometry.members(points, labels, cluster) for labels in data.neighbours]
        rivals = [geometry.mean(members) for members in others if len(members) == len(own)]
        from_the_middle = partial(geometry.squared_distance, geometry.mean(points))
        # On a line, the true centroid is always the outermost.
        if draw.slot.dim == 1 or sorted(rivals, key=from_the_middle)[rank] == geometry.mean(own):
            yield data


def ask_smallest(data: RandomStart, rng: Random) -> Draft:
    run, points = data.run, data.run.problem.points

    def answer(w: Working) -> tuple[Exact, Coordinates]:
        labels = w.labels(w.iteration(1))
        (least, cluster), (second, _), *_ = sorted((labels.count(j), j) for j in set(labels))
        if least == second:
            raise LeadsNowhere("Two clusters are equally small.")
        return Fraction(least), w.centers(w.iteration(1))[cluster - 1]

    def plausible(value: tuple[Exact, Coordinates]) -> bool:
        size, centroid = value
        return 1 <= size * run.problem.k < len(points) and (size > 1 or centroid in points)

    mistakes: Mistakes = (
        in_runs.StaleCenters,
        *in_runs.IN_COUNTING,
        OneAtATime,
        *in_assigning(data),
        *in_runs.IN_UPDATING,
    )
    part = worked(SMALLEST, run, answer, mistakes, 1)
    slips = ((Fraction(2), geometry.mean(pair)) for pair in pairwise(sorted(points)))
    plan = one_of([answer(each) for each in _alternatives(data)], slips)
    return data.draft(
        "smallest", replace(part, plausible=plausible, plan=plan), seconds=-_other_means(run)
    )


def _other_means(run: Run) -> int:
    """Only the smallest cluster's is needed."""
    return 0 if run[1].repeated else work.averaging(run) * (run.problem.k - 1) // run.problem.k


def sample_distance(draw: Draw) -> Iterator[RandomStart]:
    is_quick = (draw.slot.dim, draw.slot.k) == (1, 3)
    last = draw.by_difficulty(2, 3, 4) if is_quick else 2
    for run in runs(draw, settling_at(last), from_labels=True):
        for observation in draw.rng.sample(range(1, draw.slot.size + 1), draw.slot.size):
            yield RandomStart(run, 1, observation)


def ask_distance(data: RandomStart, rng: Random) -> Draft:
    run, index = data.run, data.observation - 1

    def answer(w: Working) -> Exact:
        t = w.last()
        # The last iteration only confirms the one before, so being behind means being behind that.
        t = t if w.iteration(t) == t else t - 2
        if t < 0:
            raise LeadsNowhere
        return w.length(run.problem.points[index], w.centers(t)[w.labels(t)[index] - 1])

    mistakes: Mistakes = (
        in_runs.IterationEarly,
        in_runs.SquaredMove,
        in_runs.Manhattan,
        OneAtATime,
        in_runs.BorderlineMisassigned,
        in_runs.OneCoordinate,
        # Only in the last update does a wrong mean go uncorrected.
        *an_iteration_on(in_runs.IN_AVERAGING, 1),
    )
    part = worked(DISTANCE, run, answer, mistakes, run.last.number - 1)
    if part.value == 0:
        raise UnsuitableData("The observation ends at its centroid.")
    part = replace(part, iteration=None, plan=Decoys(3)).led_by(
        *to_other_centroids(run, data.observation)
    )
    return data.draft(
        "distance",
        part,
        passes=run.last.number,
        seconds=work.measuring(run) // run.problem.k,
        observation=data.observation,
    )


def distance_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else (7 if difficulty == "hard" else 5, 2)


TOPIC = Topic(
    "random-start",
    "From random initial clusters: centroids, reassignment, the smallest cluster, a final distance",
    forms=[
        Form(
            "centroids",
            sample_centroids,
            ask_centroids,
            lambda difficulty, dim: (9, 3),
            difficulties=("easy",),
        ),
        Form(
            "reassign",
            sample_reassign,
            ask_reassign,
            sized((7, 2), (9, 2), (9, 2)),
            dim=2,
            difficulties=("easy", "medium"),
        ),
        Form(
            "smallest",
            sample_smallest,
            ask_smallest,
            sized((7, 2), (9, 2), (9, 2)),
            dim=2,
            difficulties=("easy", "medium"),
        ),
        Form(
            "distance",
            sample_distance,
            ask_distance,
            distance_size,
            difficulties=("medium", "hard"),
        ),
    ],
    quantities=[quantities.CENTERS, REASSIGNED, SMALLEST, DISTANCE],
    outcomes=("centroids", "reassign", "smallest", "distance"),
    with_any_k=("centroids", "reassign", "smallest", "distance"),
    group="exam forms",
    position=12,
)
