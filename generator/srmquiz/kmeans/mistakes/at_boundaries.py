"""Misassignments that lead to the clusterings next to the right one."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans import geometry
from srmquiz.kmeans.geometry import Grid
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_runs import BorderlineMisassigned, close_call
from srmquiz.kmeans.mistakes.working import Reworking, Working


class TwoMisassigned(Reworking):
    """What comes of a boundary in the wrong place, or of judging distances by eye."""

    name = "two-misassigned"

    def __init__(self, run: Run, t: int, labels: Labels) -> None:
        super().__init__(run, run.diverted(t, labels))
        self.at, self.observations = t, geometry.switched(run[t].labels, labels)

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        for two in map(dict, combinations(BorderlineMisassigned.close_calls(run, t), 2)):
            labels = tuple(two.get(i, own) for i, own in enumerate(run[t].labels, 1))
            if set(labels) == set(run[t].labels):
                yield cls(run, t, labels)


class NeverRechecked(BorderlineMisassigned):
    """The misassigned observation is copied into the same cluster in every later iteration."""

    name = "never-rechecked"

    def __init__(self, run: Run, t: int, observation: int, cluster: int) -> None:
        super().__init__(run, t, observation, cluster)

        class Pinned(Run):
            def distances(self, centers: Points) -> Grid:
                rows = [list(row) for row in super().distances(centers)]
                rows[observation - 1][cluster - 1] = -1
                return rows

        self.run = Pinned(run.problem, [self.run[number] for number in range(1, t + 1)])


def believable(run: Run, t: int, clusterings: Sequence[Labels]) -> Iterator[Labels]:
    """Those that differ from iteration t's in one or two observations, each near a boundary."""
    rows, right = run.distances(run[t].before.centers), run[t].labels
    for labels in clusterings:
        near = [
            row[own - 1] >= close_call(run) * row[other - 1]
            for row, own, other in zip(rows, right, labels, strict=True)
            if own != other
        ]
        if len(near) in (1, 2) and all(near):
            yield labels


def misassigning(clusterings: Sequence[Labels]) -> type[Working]:
    """The usual borderline misassignments, and those that give any of these clusterings."""

    class Misassigned(Working):
        @classmethod
        def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
            usual = list(BorderlineMisassigned.ways_to_make(run, t))
            yield from usual
            for labels in believable(run, t, clusterings):
                first, *second = geometry.switched(run[t].labels, labels)
                if second:
                    yield TwoMisassigned(run, t, labels)
                elif first not in run[t].tied and all(w.run[t].labels != labels for w in usual):
                    yield BorderlineMisassigned(run, t, first, labels[first - 1])

    return Misassigned
