"""Mistakes in one mean or one sum of squares. They fall near the key, and on either side of it."""

from collections.abc import Iterator
from fractions import Fraction

from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.working import Reworking, Working

TELLING = Fraction(1, 4)
"""The least share of a sum by which a mistake changes it. Less would stay in the key's range."""


class Misaveraged(Reworking):
    """One center comes out wrongly in one update."""

    def __init__(self, run: Run, t: int, cluster: int, center: Point) -> None:
        centers = list(run[t].centers)
        centers[cluster - 1] = center
        super().__init__(run, run.diverted(t, run[t].labels, tuple(centers)))
        self.at, self.cluster = t, cluster


class MemberLeftOut(Misaveraged):
    """An observation is missed in copying out its cluster. Of many, it is the first or the last."""

    name = "member-left-out"

    def __init__(self, run: Run, t: int, observation: int) -> None:
        self.observation, labels = observation, list(run[t].labels)
        cluster, labels[observation - 1] = labels[observation - 1], 0
        rest = geometry.members(run.problem.points, tuple(labels), cluster)
        super().__init__(run, t, cluster, geometry.mean(rest))

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        for j in range(1, run.problem.k + 1) if t else ():
            numbers = [i for i, label in enumerate(run[t].labels, 1) if label == j]
            is_short = run.problem.dim > 1 and len(numbers) <= 4
            missed = numbers if is_short else numbers[:1] + numbers[-1:]
            for i in missed if len(numbers) > 2 else ():
                # One that has just joined is `SwitcherLeftOut`.
                if run[t].before.labels[i - 1] == j:
                    yield cls(run, t, i)


class SizeMiscounted(Misaveraged):
    """A cluster's sum is divided by one too many or one too few."""

    name = "size-miscounted"

    def __init__(self, run: Run, t: int, cluster: int, center: Point, divisor: int) -> None:
        super().__init__(run, t, cluster, center)
        self.divisor = divisor

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        for j, mean in enumerate(run[t].centers if t else (), 1):
            members = run[t].members(j)
            size = len(members)
            for divisor in (size - 1, size + 1) if size > 2 else ():
                center = tuple(x * Fraction(size, divisor) for x in mean)
                if _is_among(center, members):
                    yield cls(run, t, j, center, divisor)


def _is_among(center: Point, members: Points) -> bool:
    """A student would notice a mean that lay outside its cluster."""
    axes = zip(center, *members, strict=True)
    return all(min(values) < x < max(values) for x, *values in axes)


class Missummed(Working):
    """The sum of squares after one iteration is out by `error`, through one of its pieces."""

    def __init__(self, run: Run, t: int, piece: int, error: Fraction) -> None:
        super().__init__(run)
        self.at, self.piece, self.error = t, piece, error

    @staticmethod
    def errors(run: Run, t: int) -> dict[int, Fraction]:
        """By the number of the observation or the cluster."""
        raise NotImplementedError

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        wcss = run.state(t).wcss
        for piece, error in cls.errors(run, t).items():
            if abs(error) >= TELLING * wcss and wcss + error > 0:
                yield cls(run, t, piece, error)

    def wcss(self, t: int) -> Exact:
        return super().wcss(t) + (self.error if t == self.at else 0)


class TermLeftOut(Missummed):
    name = "term-left-out"

    @staticmethod
    def errors(run: Run, t: int) -> dict[int, Fraction]:
        state = run.state(t)
        rows, denominator = geometry.distance_grid(state.points, state.centers)
        terms = [row[label - 1] for row, label in zip(rows, state.labels, strict=True)]
        return {terms.index(max(terms)) + 1: -Fraction(max(terms), denominator)}


class ClusterLeftOut(Missummed):
    name = "cluster-left-out"

    @staticmethod
    def errors(run: Run, t: int) -> dict[int, Fraction]:
        state = run.state(t)
        return {
            j: -geometry.sum_of_squares(state.members(j), center)
            for j, center in enumerate(state.centers, 1)
        }


class OneCenterStale(Missummed):
    name = "one-center-stale"

    @staticmethod
    def errors(run: Run, t: int) -> dict[int, Fraction]:
        moves = zip(run[t].before.centers, run[t].centers, strict=True) if t else ()
        errors = {
            j: run[t].labels.count(j) * geometry.squared_distance(old, new)
            for j, (old, new) in enumerate(moves, 1)
            if old != new
        }
        # With only one that moves, this is `StaleCenters`.
        return errors if len(errors) > 1 else {}
