"""Misassignments that lead to the clusterings next to the right one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from srmquiz.exact.points import Labels
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_runs import BorderlineMisassigned
from srmquiz.kmeans.mistakes.working import Reworking, Working

NEAR = Fraction(1, 5)
"""The least ratio of an observation's squared distances to its own center and to a mistaken one."""


class TwoMisassigned(Reworking):
    """What comes of a boundary in the wrong place, or of judging distances by eye."""

    name = "two-misassigned"

    def __init__(self, run: Run, t: int, labels: Labels) -> None:
        super().__init__(run, run.diverted(t, labels))
        self.at, self.observations = t, geometry.switched(run[t].labels, labels)


def believable(run: Run, t: int, clusterings: Sequence[Labels]) -> Iterator[Labels]:
    """Those that differ from iteration t's in one or two observations, each near a boundary."""
    rows, right = run.distances(run[t].before.centers), run[t].labels
    for labels in clusterings:
        near = [
            row[own - 1] >= NEAR * row[other - 1]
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
