"""More mistakes in measuring a movement. templates/questions/movement.md.j2 words them."""

from collections.abc import Iterator
from fractions import Fraction

from srmquiz.exact.points import Point
from srmquiz.exact.surd import Exact, total
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Mistakes, Remeasuring, Working
from srmquiz.kmeans.stopping import Measure


class SignsKept(Remeasuring):
    """On a line, takes the new position less the old, so that a move down counts against."""

    name = "signs-kept"

    def length(self, start: Point, end: Point) -> Exact:
        if len(start) > 1:
            raise LeadsNowhere
        return end[0] - start[0]

    def measured(self, t: int, measure: Measure) -> Exact:
        if max(self.movements(t)) <= 0:
            raise LeadsNowhere("Nobody keeps the signs when all are negative.")
        net = super().measured(t, measure)
        return max(net, -net)


class LargestCoordinate(Working):
    name = "largest-coordinate"
    least_dim = 2

    def measured(self, t: int, measure: Measure) -> Exact:
        if measure != "max":
            raise LeadsNowhere
        moves = zip(self.centers(t - 1), self.centers(t), strict=True)
        return max(abs(b - a) for start, end in moves for a, b in zip(start, end, strict=True))


class MovesAccumulated(Working):
    """Takes the total movement to be a total over the iterations so far."""

    name = "moves-accumulated"

    def measured(self, t: int, measure: Measure) -> Exact:
        so_far = range(1 if measure == "total" else t, t + 1)
        return total(self.step(each).measured(measure) for each in so_far)


class SquaredInThePlane(in_runs.SquaredMove):
    """On a line there is no root to forget."""

    least_dim = 2


NEAR_TIE = {1: Fraction(3, 5), 2: Fraction(4, 5)}
"""As `EASILY_MISSED`, for a question that sends the student through every distance."""
ALMOST_A_TIE = {1: in_runs.CLOSE_CALL[1], 2: Fraction(23, 25)}
"""Likewise for `CLOSE_CALL`."""


class BorderlineLast(in_runs.BorderlineMisassigned):
    """In the iteration that is asked about. Few would carry an earlier one through."""

    least_ratio = ALMOST_A_TIE

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
        return (cls(run, t, *call) for call in cls.close_calls(run, t))


class SwitchMissedLast(BorderlineLast, in_runs.SwitchMissed):
    least_ratio = NEAR_TIE


IN_THE_COORDINATES: Mistakes = (SignsKept, LargestCoordinate)
IN_THE_LAST_STEP: Mistakes = (SwitchMissedLast, BorderlineLast, in_runs.IterationLate)
