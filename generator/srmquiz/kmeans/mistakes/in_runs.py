"""The named mistakes in working a run. templates/mistakes.md.j2 words their diagnoses."""

from collections.abc import Iterator
from fractions import Fraction
from heapq import nlargest
from itertools import count

from srmquiz.exact.points import Point, Points
from srmquiz.exact.surd import Exact, sqrt, total
from srmquiz.kmeans import geometry
from srmquiz.kmeans.geometry import Grid
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Remeasuring, Reworking, Working
from srmquiz.kmeans.stopping import Measure

# Measuring movement


class TotalForMax(Working):
    name = "total-for-max"

    def measured(self, t: int, measure: Measure) -> Exact:
        return super().measured(t, "total" if measure == "max" else measure)


class MaxForTotal(Working):
    name = "max-for-total"

    def measured(self, t: int, measure: Measure) -> Exact:
        return super().measured(t, "max" if measure == "total" else measure)


class SquaredMove(Remeasuring):
    name, points_to_key = "squared-move", True

    def length(self, start: Point, end: Point) -> Exact:
        return geometry.squared_distance(start, end)


class Manhattan(Remeasuring):
    name = "manhattan"
    least_dim = 2

    def length(self, start: Point, end: Point) -> Exact:
        return total(abs(a - b) for a, b in zip(start, end, strict=True))


class MoveFromStart(Working):
    name = "move-from-start"

    def movements(self, t: int) -> tuple[Exact, ...]:
        return tuple(map(self.length, self.centers(0), self.step(t).centers))


class OneRootForAll(Working):
    """All the centers' squared changes go under one root, as if they were one point's."""

    name = "one-root-for-all"
    least_dim = 2

    def measured(self, t: int, measure: Measure) -> Exact:
        squared = super().measured(t, "squared")
        if measure != "total" or not isinstance(squared, Fraction):
            raise LeadsNowhere
        return sqrt(squared)


class StrictTolerance(Working):
    name = "strict-tolerance"

    def within(self, measured: Exact, tol: Fraction) -> bool:
        return measured < tol


# Counting iterations


class IterationEarly(Working):
    name = "iteration-early"

    def iteration(self, t: int) -> int:
        return t - 1


class IterationLate(Working):
    name = "iteration-late"

    def iteration(self, t: int) -> int:
        return t + 1


# Assigning and updating


class ManhattanAssignment(Reworking):
    name = "manhattan-assignment"
    least_dim = 2

    class Altered(Run):
        def distances(self, centers: Points) -> Grid:
            grid, _ = geometry.on_grid(self.problem.points + centers)
            points, ends = grid[: -len(centers)], grid[-len(centers) :]
            return [[sum(map(lambda x, c: abs(x - c), p, end)) for end in ends] for p in points]


CLOSE_CALL = {1: Fraction(2, 3), 2: Fraction(4, 5)}
"""By dimension: the least ratio of an observation's squared distances to its own center and to a
mistaken one. On a line, one of the two must also be a fraction: nobody takes 7 for less than 6."""
EASILY_MISSED = {1: Fraction(1, 4), 2: Fraction(1, 2)}
"""The same for an observation that is left where it was, which takes no working at all."""


class BorderlineMisassigned(Reworking):
    """One observation near a boundary goes to the wrong side, once. The rest is done rightly."""

    name = "borderline-misassigned"
    least_ratio, stays = CLOSE_CALL, False
    MOST = 3
    """How many to try in an iteration."""

    def __init__(self, run: Run, t: int, observation: int, cluster: int) -> None:
        labels = list(run[t].labels)
        labels[observation - 1] = cluster
        super().__init__(run, run.diverted(t, tuple(labels)))
        self.at, self.observation, self.cluster = t, observation, cluster

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        for at in range(t, max(t - 2, 0), -1):
            yield from (cls(run, at, *call) for call in cls.close_calls(run, at))

    @classmethod
    def close_calls(cls, run: Run, t: int) -> list[tuple[int, int]]:
        """The closest first: an observation, and the cluster that it nearly joins."""
        step, calls = run[t], []
        least = cls.least_ratio[min(run.problem.dim, 2)]
        was_in = step.before.labels if t > 1 or run.problem.labels else ()
        for index, row in enumerate(run.distances(step.before.centers)):
            (near, own), (far, other), *_ = sorted(zip(row, count(1)))
            # One that changes cluster can only be left where it was.
            if was_in and was_in[index] != own:
                far, other = row[was_in[index] - 1], was_in[index]
            # Distance does not place an observation that an empty cluster takes.
            if step.relocated and (index + 1 in step.relocated or other in step.emptied):
                continue
            if (
                least * far <= near < far
                and (was_in[index : index + 1] == (other,)) == cls.stays
                and step.labels.count(own) > 1
                and (run.problem.dim > 1 or _is_beside_a_cut(step, index, other))
                and (run.problem.dim > 1 or cls.stays or not _are_whole(step, own, other))
            ):
                calls.append((Fraction(near, far), index + 1, other))
        return [(number, other) for _, number, other in nlargest(cls.MOST, calls)]


def _are_whole(step: Iteration, *clusters: int) -> bool:
    return all(step.before.centers[j - 1][0].denominator == 1 for j in clusters)


def _is_beside_a_cut(step: Iteration, index: int, other: int) -> bool:
    """On a line nobody takes an observation past its neighbour, or an end away from the rest."""
    line = sorted(range(len(step.points)), key=step.points.__getitem__)
    at = line.index(index)
    return 0 < at < len(line) - 1 and other in (step.labels[line[at + by]] for by in (-1, 1))


class SwitchMissed(BorderlineMisassigned):
    """An observation that should change cluster is left where it was. Of several, it is the least
    plain: whoever catches that one catches the rest."""

    name = "switch-missed"
    least_ratio, stays = EASILY_MISSED, True
    MOST = 1


class StaleCenters(Working):
    name = "stale-centers"

    def centers(self, t: int) -> Points:
        return self.step(t).before.centers

    def switching(self, t: int) -> tuple[int, ...]:
        return ()

    def wcss(self, t: int) -> Exact:
        if t == 0:
            return super().wcss(t)
        return geometry.wcss(self.run.problem.points, self.labels(t), self.centers(t))


# Summing squares


class ReassignedFirst(Working):
    name = "reassigned-first"

    def wcss(self, t: int) -> Exact:
        return geometry.wcss(self.run.problem.points, self.labels(t + 1), self.centers(t))


class UnsquaredWcss(Working):
    name, points_to_key = "unsquared-wcss", True

    def wcss(self, t: int) -> Exact:
        state = self.state(t)
        own_centers = [state.centers[label - 1] for label in state.labels]
        return total(map(self.length, state.points, own_centers))


class AveragedWcss(Working):
    name, points_to_key = "averaged-wcss", True

    def wcss(self, t: int) -> Exact:
        return super().wcss(t) / len(self.run.problem.points)


class ClusterVariances(Working):
    name, points_to_key = "cluster-variances", True

    def wcss(self, t: int) -> Exact:
        state = self.state(t)
        return total(
            geometry.sum_of_squares(members, center) / len(members)
            for j, center in enumerate(state.centers, 1)
            if (members := state.members(j))
        )


class GrandMean(Working):
    name, points_to_key = "grand-mean", True

    def wcss(self, t: int) -> Exact:
        points = self.run.problem.points
        return geometry.sum_of_squares(points, geometry.mean(points))


class FactorTwo(Working):
    name, points_to_key = "factor-two", True

    def wcss(self, t: int) -> Exact:
        return 2 * super().wcss(t)


class LevelForFall(Working):
    name = "level-for-fall"

    def fall(self, earlier: int, later: int) -> Exact:
        return self.wcss(later)


class HigherLevelForFall(Working):
    name = "level-for-fall"

    def fall(self, earlier: int, later: int) -> Exact:
        return self.wcss(earlier)


# Reading a stop


class CapMeansConverged(Working):
    name = "cap-means-converged"

    def repeated(self, t: int) -> bool:
        return t == self.rules.cap or super().repeated(t)

    def will_change(self, t: int) -> bool:
        return t != self.rules.cap and super().will_change(t)


class CapMeansUnstable(Working):
    name = "cap-means-unstable"

    def will_change(self, t: int) -> bool:
        return t == self.rules.cap or super().will_change(t)


class SmallMoveMeansStable(Working):
    name = "small-move-means-stable"

    def repeated(self, t: int) -> bool:
        return self.tolerance_met(t) or super().repeated(t)

    def switching(self, t: int) -> tuple[int, ...]:
        return () if self.tolerance_met(t) else super().switching(t)


class MovedMeansUnstable(Working):
    name = "moved-means-unstable"

    def will_change(self, t: int) -> bool:
        return any(movement != 0 for movement in self.movements(t))


class StableTooSoon(Working):
    name = "stable-too-soon"

    def repeated(self, t: int) -> bool:
        return not self.will_change(t)


class ToleranceIgnored(Working):
    name = "tolerance-ignored"

    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return False


IN_COMBINING: Mistakes = (TotalForMax, MaxForTotal)
IN_MEASURING: Mistakes = (*IN_COMBINING, SquaredMove, Manhattan, MoveFromStart)
IN_COUNTING: Mistakes = (IterationEarly, IterationLate)
MISPLACING: Mistakes = (BorderlineMisassigned, SwitchMissed)
IN_ASSIGNING: Mistakes = (*MISPLACING, ManhattanAssignment)
IN_THE_FORMULA: Mistakes = (UnsquaredWcss, AveragedWcss, FactorTwo, ClusterVariances)
IN_SUMMING: Mistakes = (StaleCenters, ReassignedFirst, *IN_THE_FORMULA, GrandMean)
