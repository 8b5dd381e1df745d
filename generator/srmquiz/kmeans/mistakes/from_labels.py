"""The named mistakes in a run from initial clusters."""

from srmquiz.exact.points import Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Run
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
