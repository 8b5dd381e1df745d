"""The named mistakes in reading a run's log."""

from srmquiz.exact.surd import Exact
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Working
from srmquiz.kmeans.stopping import Measure


class RowAbove(Working):
    name = in_runs.IterationEarly.name

    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        return t > 1 and super().tolerance_met(t, measure)

    def movements(self, t: int) -> tuple[Exact, ...]:
        return super().movements(t - 1)


class RowBelow(Working):
    name = in_runs.IterationLate.name

    def movements(self, t: int) -> tuple[Exact, ...]:
        return super().movements(t + 1)


class RowsEitherSide(Working):
    name = "rows-either-side"

    def movements(self, t: int) -> tuple[Exact, ...]:
        return tuple(map(self.length, self.centers(t - 1), self.centers(t + 1)))


class RowsSubtracted(Working):
    """A log of changes is read as one of positions. Its first row has none above it."""

    name = "rows-subtracted"

    def movements(self, t: int) -> tuple[Exact, ...]:
        logged = super().movements(t)
        if t == 1:
            return logged
        pairs = zip(logged, super().movements(t - 1), strict=True)
        return tuple(max(a, b) - min(a, b) for a, b in pairs)
