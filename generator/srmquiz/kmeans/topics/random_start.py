"""From initial labels: centroids, reassignment, the smallest cluster, a distance at the end."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain, combinations, islice
from random import Random
from typing import TypeVar, get_args

from srmquiz.answers.centers import Positions
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.point import Coordinates
from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.options import Frame, Neighbours
from srmquiz.authoring.topic import (
    Draft,
    Form,
    Given,
    OnDemand,
    OptionPlan,
    Topic,
    UnsuitableData,
    sized,
)
from srmquiz.exact.points import Labels
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.from_labels import DividedByAll, OneAtATime
from srmquiz.kmeans.mistakes.in_grouping import CloseCallTaken
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Working, worked
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.parts.switchers import likeliest_five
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

V = TypeVar("V")


def _distance_to_centroid(givens: Givens) -> Exact:
    end, index = givens.run.last, givens.whole("observation") - 1
    return sqrt(geometry.squared_distance(end.points[index], end.centers[end.labels[index] - 1]))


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


def _in_reassigning(data: RandomStart) -> Mistakes:
    if data.is_counted:
        return (in_runs.SwitchMissed, CloseCallTaken, in_runs.ManhattanAssignment, OneAtATime)
    # Nobody keeps up recomputing after every observation for a second iteration.
    return (*in_runs.IN_ASSIGNING, OneAtATime) if data.t == 1 else in_runs.IN_ASSIGNING


def _plan(data: RandomStart, fillers: Iterable[V] = ()) -> OptionPlan[V]:
    return data.plan(Neighbours(OnDemand(fillers)))


def _one_moved(labels: Labels) -> Iterator[Labels]:
    for index, label in enumerate(labels):
        if labels.count(label) > 1:
            yield (*labels[:index], label % max(labels) + 1, *labels[index + 1 :])


def ask_centroids(data: RandomStart, rng: Random) -> Draft:
    """The initial centroids invite few mistakes, so only an instructor's data stop at those."""
    run, t = data.run, data.t
    behind = in_runs.IterationEarly if t > 1 else in_runs.StaleCenters
    mistakes: Mistakes = (behind, *_in_reassigning(data)) if t else ()
    part = worked(
        quantities.CENTERS,
        run,
        lambda w: w.centers(w.iteration(t)),
        (*mistakes, in_runs.IterationLate, DividedByAll),
        t,
    )
    tables = _one_moved(run.state(t).labels)
    fillers: Iterator[Positions] = (geometry.means(run.problem.points, each) for each in tables)
    return data.draft("centroids", replace(part, plan=_plan(data, fillers)))


def ask_reassign(data: RandomStart, rng: Random) -> Draft:
    run, numbers = data.run, range(1, len(data.run.problem.points) + 1)

    def answer(w: Working) -> tuple[int, ...]:
        return geometry.switched(run.start.labels, w.labels(w.iteration(1)))

    part = worked(
        quantities.REASSIGNED, run, answer, (*_in_reassigning(data), in_runs.IterationLate), 1
    )
    plan = _plan(data, islice(combinations(numbers, max(len(part.value), 1)), 20))
    if data.is_counted:
        plan = Frame(likeliest_five(part))
    new_means = 0 if run[1].repeated else work.averaging(run)
    return data.draft("reassign", replace(part, plan=plan), seconds=-new_means)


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

    mistakes: Mistakes = (*_in_reassigning(data), in_runs.StaleCenters, *in_runs.IN_COUNTING)
    part = worked(SMALLEST, run, answer, mistakes, 1)
    line = sorted(points)
    slips: Iterator[tuple[Exact, Coordinates]] = (
        (Fraction(size), geometry.mean(line[first : first + size]))
        for size in range(1, len(line) // run.problem.k + 1)
        for first in range(len(line) - size + 1)
    )
    part = replace(part, plausible=plausible, plan=_plan(data, slips))
    return data.draft("smallest", part, seconds=-_other_means(run))


def _other_means(run: Run) -> int:
    """Only the smallest cluster's is needed."""
    return 0 if run[1].repeated else work.averaging(run) * (run.problem.k - 1) // run.problem.k


def ask_distance(data: RandomStart, rng: Random) -> Draft:
    run, index = data.run, data.observation - 1

    def answer(w: Working) -> Exact:
        t = w.last()
        # The last iteration only confirms the one before, so being behind means being behind that.
        t = t if w.iteration(t) == t else t - 2
        if t < 1:
            raise LeadsNowhere
        return w.length(run.problem.points[index], w.centers(t)[w.labels(t)[index] - 1])

    mistakes: Mistakes = (
        in_runs.IterationEarly,
        in_runs.Manhattan,
        *in_runs.MISPLACING,
        OneAtATime,
    )
    part = worked(DISTANCE, run, answer, mistakes, run.last.number - 1)
    if part.value == 0:
        raise UnsuitableData(
            f"Observation {data.observation} ends at its centroid. Ask about another `observation`."
        )
    unrooted = worked(DISTANCE, run, answer, (in_runs.SquaredMove,), run.last.number).wrongs
    part = replace(
        part,
        wrongs=OnDemand(chain(part.wrongs, unrooted)),
        iteration=None,
        plan=data.plan(Decoys()),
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
    return RandomStart(own.run, t)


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
    return (8, 3) if dim == 1 else (6, 2)


_CENTROIDS = Form(
    "centroids",
    sample_centroids,
    ask_centroids,
    lambda difficulty, dim: (8, 3) if dim == 1 else sized((7, 2), (8, 2), (10, 2))(difficulty, dim),
    difficulties=("easy", "medium"),
    adopt=partial(adopt, 0),
)
_CENTROIDS_IN_THE_PLANE = replace(_CENTROIDS, dim=2, difficulties=get_args(Difficulty))
_REASSIGN = Form(
    "reassign",
    sample_reassign,
    ask_reassign,
    sized((7, 2), (9, 2), (9, 2)),
    dim=2,
    difficulties=("easy", "medium"),
    adopt=partial(adopt, 1),
)
_SMALLEST = Form(
    "smallest",
    sample_smallest,
    ask_smallest,
    sized((7, 2), (9, 2), (9, 2)),
    dim=2,
    difficulties=("easy", "medium"),
    adopt=partial(adopt, 1),
)
_DISTANCE = Form(
    "distance",
    sample_distance,
    ask_distance,
    distance_size,
    difficulties=("hard",),
    adopt=adopt_distance,
)

TOPIC = Topic(
    "random-start",
    "From random initial clusters: centroids, reassignment, the smallest cluster, a final distance",
    # A line leaves few natural mistakes, so it is drawn least.
    forms=[
        _CENTROIDS,
        *[_CENTROIDS_IN_THE_PLANE, _REASSIGN, _REASSIGN, _SMALLEST] * 10,
        _DISTANCE,
        replace(_DISTANCE, dim=2),
    ],
    quantities=[quantities.CENTERS, quantities.REASSIGNED, SMALLEST, DISTANCE],
    outcomes=("centroids", "reassign", "smallest", "distance"),
    with_any_k=("centroids", "reassign", "smallest", "distance"),
    group="exam forms",
    position=12,
)
