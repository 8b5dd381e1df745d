"""From initial labels: centroids, reassignment, the smallest cluster, a distance at the end."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations, islice
from random import Random

from srmquiz.answers.centers import Positions
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.observations import Observations
from srmquiz.answers.point import Coordinates
from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.topic import (
    Draft,
    Form,
    Given,
    Topic,
    UnsuitableData,
    WrongDraft,
    sized,
)
from srmquiz.exact.points import Labels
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
    worked,
)
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.parts.clusters import one_of
from srmquiz.kmeans.quantities import COUNT, NUMBER, from_givens, from_run
from srmquiz.kmeans.random_starts import (
    RandomStart,
    sample_centroids,
    sample_distance,
    sample_reassign,
    sample_smallest,
    smallest_cluster,
)
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity, compound


def _distance_to_centroid(givens: Givens) -> Exact:
    end, index = givens.run.last, givens.whole("observation") - 1
    return sqrt(geometry.squared_distance(end.points[index], end.centers[end.labels[index] - 1]))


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
        from_run(lambda run, t: Fraction(len(smallest_cluster(run)))),
        Vocabulary("size|n|count", f"{quantities.MEMBER_WORDS} smallest"),
    ),
    replace(
        quantities.FINAL_CENTER,
        name="smallest_centroid",
        recompute=from_run(lambda run, t: geometry.mean(smallest_cluster(run))),
    ),
)
DISTANCE = Quantity(
    "distance_to_centroid",
    NUMBER,
    from_givens(_distance_to_centroid),
    Vocabulary(r"d|dist\w*", "euclidean x c"),
)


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


def ask_reassign(data: RandomStart, rng: Random) -> Draft:
    run = data.run

    def answer(w: Working) -> tuple[int, ...]:
        return geometry.switched(run.start.labels, w.labels(w.iteration(1)))

    part = worked(
        REASSIGNED, run, answer, (OneAtATime, *in_runs.IN_ASSIGNING, in_runs.IterationLate), 1
    )
    slips = combinations(range(1, len(run.problem.points) + 1), max(len(part.value), 1))
    plan = one_of([answer(each) for each in _alternatives(data)], islice(slips, 20))
    new_means = 0 if run[1].repeated else work.averaging(run)
    return data.draft("reassign", replace(part, plan=plan), seconds=-new_means)


def _alternatives(data: RandomStart) -> list[Working]:
    return [Working(data.run.diverted(1, labels)) for labels in data.neighbours]


def ask_smallest(data: RandomStart, rng: Random) -> Draft:
    run, points = data.run, data.run.problem.points

    def answer(w: Working) -> tuple[Exact, Coordinates]:
        labels = w.labels(w.iteration(1))
        if len(set(labels)) < run.problem.k:
            raise LeadsNowhere("A new cluster is empty, so has no centroid. Change the `labels`.")
        (least, cluster), (second, _), *_ = sorted((labels.count(j), j) for j in set(labels))
        if least == second:
            raise LeadsNowhere("Two of the new clusters are equally small. Add or move a point.")
        return Fraction(least), w.centers(w.iteration(1))[cluster - 1]

    def plausible(value: tuple[Exact, Coordinates]) -> bool:
        size, centroid = value
        return 1 <= size * run.problem.k < len(points) and (size > 1 or centroid in points)

    mistakes: Mistakes = (
        in_runs.StaleCenters,
        *in_runs.IN_COUNTING,
        OneAtATime,
        *in_runs.IN_ASSIGNING,
    )
    part = worked(SMALLEST, run, answer, mistakes, 1)
    line = sorted(points)
    slips = (
        (Fraction(size), geometry.mean(line[first : first + size]))
        for size in range(1, len(line) // run.problem.k + 1)
        for first in range(len(line) - size + 1)
    )
    plan = one_of([answer(each) for each in _alternatives(data)], slips)
    return data.draft(
        "smallest", replace(part, plausible=plausible, plan=plan), seconds=-_other_means(run)
    )


def _other_means(run: Run) -> int:
    """Only the smallest cluster's is needed."""
    return 0 if run[1].repeated else work.averaging(run) * (run.problem.k - 1) // run.problem.k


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
        # Only in the last update does a wrong mean go uncorrected.
    )
    part = worked(DISTANCE, run, answer, mistakes, run.last.number - 1)
    if part.value == 0:
        raise UnsuitableData(
            f"Observation {data.observation} ends at its centroid. Ask about another `observation`."
        )
    part = replace(part, iteration=None, plan=Decoys()).led_by(
        *to_other_centroids(run, data.observation)
    )
    return data.draft(
        "distance",
        part,
        passes=run.last.number,
        seconds=work.measuring(run) // run.problem.k,
        observation=data.observation,
    )


def adopt(t: int, given: Given, *keys: str) -> RandomStart:
    own = OwnData(given).using(*keys)
    if "labels" not in own or own.run.problem.k < 2:
        raise UnsuitableData(
            "This question starts from two or more initial clusters. Give `labels`, not `centers`."
        )
    return RandomStart(own.run, t, is_own=True)


def adopt_distance(given: Given) -> RandomStart:
    own, data = OwnData(given), adopt(1, given, "observation")
    size = len(own.points)
    if "observation" not in own or not 1 <= own.whole("observation") <= size:
        raise UnsuitableData(
            f"Say whose distance is asked for, with `observation` from 1 to {size}."
        )
    if data.run[1].repeated:
        raise UnsuitableData("No observation ever leaves its initial cluster. Mix up the `labels`.")
    workable(data.run.last.number)
    return replace(data, observation=own.whole("observation"))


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
            adopt=partial(adopt, 0),
        ),
        Form(
            "reassign",
            sample_reassign,
            ask_reassign,
            sized((7, 2), (9, 2), (9, 2)),
            dim=2,
            difficulties=("easy", "medium"),
            adopt=partial(adopt, 1),
        ),
        Form(
            "smallest",
            sample_smallest,
            ask_smallest,
            sized((7, 2), (9, 2), (9, 2)),
            dim=2,
            difficulties=("easy", "medium"),
            adopt=partial(adopt, 1),
        ),
        Form(
            "distance",
            sample_distance,
            ask_distance,
            distance_size,
            difficulties=("medium", "hard"),
            adopt=adopt_distance,
        ),
    ],
    quantities=[quantities.CENTERS, REASSIGNED, SMALLEST, DISTANCE],
    outcomes=("centroids", "reassign", "smallest", "distance"),
    with_any_k=("centroids", "reassign", "smallest", "distance"),
    group="exam forms",
    position=12,
)
