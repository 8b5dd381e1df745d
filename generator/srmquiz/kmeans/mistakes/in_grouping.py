"""More named mistakes, for questions that work through one iteration step by step."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Reworking, Working
from srmquiz.kmeans.stopping import Measure

NEARLY_AS_FAR = Fraction(2, 3)
LOOKS_MIDWAY = {1: Fraction(1, 2), 2: Fraction(3, 4)}
"""By dimension: the least ratio of squared distances at which the eye could take either center."""


class RunsToTheEnd(Working):
    name = "runs-to-the-end"

    def iteration(self, t: int) -> int:
        # One iteration more is a mistake of its own.
        if (last := self.settled(t)) <= t + 1:
            raise LeadsNowhere
        return last


class LargestGap(Reworking):
    """One iteration groups a line by eye. The rest is done rightly."""

    name = "largest-gap"

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        points, k, centers = run.problem.points, run.problem.k, run[t].before.centers
        gaps = sorted(((b[0] - a[0], b) for a, b in pairwise(sorted(points))), reverse=True)
        if run.problem.dim == 1 and 1 < k <= len(gaps) and gaps[k - 2][0] > gaps[k - 1][0]:
            cuts = [after for _, after in gaps[: k - 1]]
            from_the_left = sorted(range(1, k + 1), key=lambda j: centers[j - 1])
            labels = tuple(from_the_left[sum(point >= cut for cut in cuts)] for point in points)
            yield cls(run, run.diverted(t, labels))


class OldBoundary(Reworking):
    """On a line, one midpoint is not worked out again from the updated centers."""

    name = "old-boundary"

    def __init__(self, run: Run, altered: Run, cluster: int) -> None:
        super().__init__(run, altered)
        self.cluster = cluster
        """The one below that midpoint."""

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        if run.problem.dim > 1 or t < 2:
            return
        both, k = (run[t - 1], run[t]), run.problem.k
        if any(
            s.tied or s.emptied or s.before.centers != tuple(sorted(s.before.centers)) for s in both
        ):
            return
        for j in range(1, k):
            pairs = zip(run[t - 1].labels, run[t].labels, strict=True)
            labels = tuple(new - (new > j) + (old > j) for old, new in pairs)
            if len(set(labels)) == k and labels not in (run[t - 1].labels, run[t].labels):
                yield cls(run, run.diverted(t, labels), j)


class CloseCallTaken(Reworking):
    """Asked which one observation changes cluster, it settles on one that nearly does."""

    name = "close-call-taken"

    def __init__(self, run: Run, t: int, observation: int) -> None:
        labels, row = list(run[t].before.labels), run[t].squared_distances[observation - 1]
        self.at, self.observation, self.near = t, observation, row[labels[observation - 1] - 1]
        self.far, self.cluster = min(
            (square, j) for j, square in enumerate(row, 1) if j != labels[observation - 1]
        )
        labels[observation - 1] = self.cluster
        super().__init__(run, run.diverted(t, tuple(labels)))

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        """The closest first."""
        calls, least = [], LOOKS_MIDWAY[run.problem.dim]
        for number, row in enumerate(run[t].squared_distances, 1):
            near, far, *_ = sorted(row)
            if row[run[t].before.labels[number - 1] - 1] == near and least * far <= near < far:
                calls.append((near / far, number))
        return (cls(run, t, number) for _, number in sorted(calls, reverse=True))


class RunnerUpForMax(Working):
    """Of two movements that are nearly equal, the smaller is taken for the largest."""

    name = "runner-up-for-max"

    def measured(self, t: int, measure: Measure) -> Exact:
        *others, largest = sorted(self.movements(t))
        if measure != "max" or not others or others[-1] < NEARLY_AS_FAR * largest:
            raise LeadsNowhere
        return others[-1]


MISGROUPING: Mistakes = (
    in_runs.SwitchMissed,
    OldBoundary,
    in_runs.BorderlineMisassigned,
    in_runs.ManhattanAssignment,
    LargestGap,
)


def miscounting_or_misgrouping(t: int) -> Mistakes:
    """The likeliest first. Few lose count in the first iteration."""
    miscounting = (*in_runs.IN_COUNTING, RunsToTheEnd)
    return (*miscounting, *MISGROUPING) if t > 1 else (*MISGROUPING, *in_runs.IN_COUNTING)
