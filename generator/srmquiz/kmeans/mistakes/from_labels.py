"""The named mistakes in a run from initial clusters."""

from collections.abc import Iterator
from itertools import count
from operator import itemgetter

from srmquiz.authoring.topic import WrongDraft
from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_runs import close_call
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Reworking, Working


class DividedByAll(Working):
    name, points_to_key = "divided-by-all", True

    def centers(self, t: int) -> Points:
        labels = self.labels(t)
        return tuple(
            tuple(x * labels.count(j) / len(labels) for x in mean)
            for j, mean in enumerate(super().centers(t), 1)
        )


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


def close_calls_that_stay(run: Run) -> Iterator[WrongDraft[tuple[int, ...]]]:
    """The closest first, each taken for the one observation that changes cluster."""
    calls = []
    for index, row in enumerate(run[1].squared_distances):
        (near, own), (far, other), *_ = sorted(zip(row, count(1)))
        if own == run.start.labels[index] and close_call(run) * far <= near < far:
            calls.append((near / far, index + 1, {"other": other, "near": near, "far": far}))
    for _, number, facts in sorted(calls, key=itemgetter(0), reverse=True):
        yield WrongDraft("close-call-taken", (number,), facts)


def to_other_centroids(run: Run, observation: int) -> Iterator[WrongDraft[Exact]]:
    end, index = run.last, observation - 1
    first, last = run.start.labels[index], end.labels[index]

    def length(center: Point) -> Exact:
        return sqrt(geometry.squared_distance(end.points[index], center))

    if first != last:
        yield WrongDraft("cluster-it-left", length(end.centers[first - 1]), {"first": first})
    yield WrongDraft("initial-centroid", length(run.start.centers[last - 1]))
