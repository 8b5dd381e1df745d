"""From initial labels: centroids, reassignment, the smallest cluster, a distance at the end."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.observations import Observations
from srmquiz.answers.point import Coordinates
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import Draft, Draw, Form, Topic, UnsuitableData, sized
from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.kmeans import geometry, quantities
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Reworking, Working, worked
from srmquiz.kmeans.parts.clusters import centers_after
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.quantities import COUNT, NUMBER, from_givens, from_run
from srmquiz.kmeans.sampling.runs import runs, settling_after, settling_at
from srmquiz.quiz.quantity import Quantity, compound


class DividedByAll(Reworking):
    name = "divided-by-all"

    class Altered(Run):
        def update(self, members: Points, old_center: Point) -> Point:
            share = Fraction(len(members), len(self.problem.points))
            return tuple(share * x for x in geometry.mean(members))


class OneAtATime(Reworking):
    """Recomputes the centroids after each observation that it moves."""

    name = "one-at-a-time"

    class Altered(Run):
        def distances(self, centers: Points) -> geometry.Grid:
            labels, rows = list(self.problem.labels or ()), []
            if centers != self.start.centers:
                return super().distances(centers)
            for index in range(len(labels)):
                if len(set(labels)) < len(centers):
                    raise LeadsNowhere
                rows.append(
                    super().distances(geometry.means(self.problem.points, tuple(labels)))[index]
                )
                labels[index] = rows[-1].index(min(rows[-1])) + 1
            return rows


def _smallest(run: Run, t: int) -> Points:
    return min(map(run[1].members, set(run[1].labels)), key=len)


def _distance_to_centroid(givens: Givens) -> Exact:
    end, index = givens.run.last, givens.whole("observation") - 1
    return sqrt(geometry.squared_distance(end.points[index], end.centers[end.labels[index] - 1]))


REWORKINGS: Mistakes = (OneAtATime, *in_runs.IN_ASSIGNING, *in_runs.IN_UPDATING)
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
class RandomStart(RunAt):
    observation: int


def sample(draw: Draw, settles: range | None = None) -> Iterator[RandomStart]:
    for run in runs(draw, settles or settling_after(1), from_labels=True):
        yield RandomStart(run, 1, draw.rng.randint(1, draw.slot.size))


def ask_centroids(data: RandomStart, rng: Random) -> Draft:
    return data.draft("centroids", centers_after(data.run, 0, (DividedByAll,)), passes=0)


def ask_reassign(data: RandomStart, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[int, ...]:
        return geometry.switched(data.run.start.labels, w.labels(w.iteration(1)))

    part = worked(REASSIGNED, data.run, answer, (*REWORKINGS, in_runs.IterationLate), 1)
    moved, numbers = set(part.value), range(1, len(data.run.problem.points) + 1)
    sizes = range(max(len(moved) - 1, 1), len(moved) + 2)
    slips = [s for n in sizes for s in combinations(numbers, n) if len(moved ^ {*s}) <= 3]
    return data.draft("reassign", replace(part, plan=Neighbours(slips)))


def ask_smallest(data: RandomStart, rng: Random) -> Draft:
    def answer(w: Working) -> tuple[Exact, Coordinates]:
        labels = w.labels(w.iteration(1))
        (least, cluster), (second, _), *_ = sorted((labels.count(j), j) for j in set(labels))
        if least == second:
            raise LeadsNowhere("Two clusters are equally small.")
        return Fraction(least), w.centers(w.iteration(1))[cluster - 1]

    def plausible(value: tuple[Exact, Coordinates]) -> bool:
        (size, centroid), points = value, data.run.problem.points
        return 1 <= size * data.run.problem.k < len(points) and (size > 1 or centroid in points)

    mistakes: Mistakes = (in_runs.StaleCenters, *in_runs.IN_COUNTING, *REWORKINGS)
    part = worked(SMALLEST, data.run, answer, mistakes, 1)
    return data.draft("smallest", replace(part, plausible=plausible))


def sample_distance(draw: Draw) -> Iterator[RandomStart]:
    return sample(draw, settling_at(draw.by_difficulty(2, 2, 3)))


def ask_distance(data: RandomStart, rng: Random) -> Draft:
    run, index = data.run, data.observation - 1

    def answer(w: Working) -> Exact:
        t = w.last()
        # The last iteration only confirms the one before, so being behind means being behind that.
        t = t if w.iteration(t) == t else t - 2
        return w.length(run.problem.points[index], w.centers(t)[w.labels(t)[index] - 1])

    lengths = (in_runs.SquaredMove, in_runs.Manhattan)
    mistakes: Mistakes = (in_runs.IterationEarly, *lengths, *REWORKINGS)
    part = replace(worked(DISTANCE, run, answer, mistakes, run.last.number - 1), iteration=None)
    if part.value == 0:
        raise UnsuitableData("The observation ends at its centroid.")
    return data.draft("distance", part, passes=run.last.number, observation=data.observation)


TOPIC = Topic(
    "random-start",
    "From random initial clusters: centroids, reassignment, the smallest cluster, a final distance",
    forms=[
        Form("centroids", sample, ask_centroids, sized((6, 2), (8, 2), (9, 3))),
        Form("reassign", sample, ask_reassign, sized((5, 2), (6, 2), (7, 2))),
        Form("smallest", sample, ask_smallest, sized((7, 2), (8, 3), (9, 3))),
        Form("distance", sample_distance, ask_distance, sized((5, 2), (6, 2), (7, 2))),
    ],
    quantities=[quantities.CENTERS, REASSIGNED, SMALLEST, DISTANCE],
    outcomes=("centroids", "reassign", "smallest", "distance"),
    group="exam forms",
    position=12,
)
