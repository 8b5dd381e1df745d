"""Which parts of a run are printed, so that a long one can still be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Iteration, Run

_FEW_POINTS, _POINTS_LISTED, _POINTS_SAMPLED, _CENTERS_ACROSS = 12, 40, 6, 6
_WORKED_AT_EACH_END, _SUMMARISED_AT_EACH_END = 3, 15


@dataclass(frozen=True)
class RunExcerpt:
    run: Run
    most_moves: ClassVar[int] = 10
    most_members: ClassVar[int] = 30

    @property
    def points(self) -> Points:
        points = self.run.problem.points
        return points if len(points) <= _POINTS_LISTED else points[:_POINTS_SAMPLED]

    @property
    def worked(self) -> list[Iteration]:
        return _ends(self.run.iterations, _WORKED_AT_EACH_END)

    @property
    def summarised(self) -> list[Iteration]:
        return _ends(self.run.iterations, _SUMMARISED_AT_EACH_END)

    @property
    def clusters(self) -> list[list[int]]:
        """The numbers of the points in each, at the stop."""
        labels, k = self.run.last.labels, self.run.problem.k
        return [[i for i, label in enumerate(labels, 1) if label == j] for j in range(1, k + 1)]

    def has_every_distance(self, step: Iteration) -> bool:
        most_points = _POINTS_LISTED if step.number == 1 else _FEW_POINTS
        return len(step.points) <= most_points and len(step.centers) <= _CENTERS_ACROSS

    def moved(self, step: Iteration) -> tuple[int, ...]:
        return geometry.switched(step.before.labels, step.labels)

    def distances(self, step: Iteration, numbers: Sequence[int]) -> list[list[Exact]]:
        """From these points to each center as it stood. Squared, unless they lie on a line."""
        points, centers = [step.points[i - 1] for i in numbers], step.before.centers
        if self.run.problem.dim == 1:
            return [[abs(x - center) for (center,) in centers] for (x,) in points]
        return [[geometry.squared_distance(x, center) for center in centers] for x in points]


def _ends(steps: list[Iteration], each: int) -> list[Iteration]:
    """All of them, unless more than two would be left out."""
    return steps if len(steps) <= 2 * each + 2 else steps[:each] + steps[-each:]
