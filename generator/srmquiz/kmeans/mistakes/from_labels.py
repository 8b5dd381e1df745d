"""The named mistakes in a run from initial clusters."""

from collections.abc import Iterator

from srmquiz.exact.points import Points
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


class CloseCallTaken(Reworking):
    """Told that at most one observation changes cluster, it settles on one that nearly does."""

    name = "close-call-taken"

    def __init__(self, run: Run, observation: int) -> None:
        labels = list(run.start.labels)
        row = run[1].squared_distances[observation - 1]
        self.observation, self.near = observation, row[labels[observation - 1] - 1]
        self.far, self.cluster = min(
            (square, j) for j, square in enumerate(row, 1) if j != labels[observation - 1]
        )
        labels[observation - 1] = self.cluster
        super().__init__(run, run.diverted(1, tuple(labels)))

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        """The closest first."""
        calls = []
        for number, row in enumerate(run[1].squared_distances, 1):
            near, far, *_ = sorted(row)
            if (
                row[run.start.labels[number - 1] - 1] == near
                and close_call(run) * far <= near < far
            ):
                calls.append((near / far, number))
        return (cls(run, number) for _, number in sorted(calls, reverse=True))
