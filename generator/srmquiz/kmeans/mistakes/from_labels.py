"""The named mistakes in a run from initial clusters."""

from collections.abc import Iterator

from srmquiz.authoring.topic import WrongDraft
from srmquiz.exact.points import Labels, Point, Points
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Reworking


class DividedByAll(Reworking):
    name = "divided-by-all"

    class Altered(Run):
        def updated(self, labels: Labels, old_centers: Points) -> Points:
            return tuple(
                tuple(x * labels.count(j) / len(labels) for x in mean)
                for j, mean in enumerate(super().updated(labels, old_centers), 1)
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


def to_other_centroids(run: Run, observation: int) -> Iterator[WrongDraft[Exact]]:
    end, index = run.last, observation - 1
    first, last = run.start.labels[index], end.labels[index]

    def length(center: Point) -> Exact:
        return sqrt(geometry.squared_distance(end.points[index], center))

    if first != last:
        yield WrongDraft("cluster-it-left", length(end.centers[first - 1]), {"first": first})
    yield WrongDraft("initial-centroid", length(run.start.centers[last - 1]))
    for j, center in enumerate(end.centers, 1):
        if j not in (first, last):
            yield WrongDraft("other-centroid", length(center), {"cluster": j})
    for beside in {index - 1, index + 1} & set(range(len(end.points))):
        square = geometry.squared_distance(end.points[beside], end.centers[end.labels[beside] - 1])
        yield WrongDraft("column-misread", sqrt(square), {"observation": beside + 1})
    others = list(end.members(last))
    others.remove(end.points[index])
    if others:
        center = geometry.mean(others)
        yield WrongDraft("left-out-of-own-mean", length(center), {"center": center})
