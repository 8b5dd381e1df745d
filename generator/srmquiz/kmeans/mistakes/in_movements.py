"""More mistakes in measuring a movement. templates/questions/movement.md.j2 words them."""

from srmquiz.exact.points import Point
from srmquiz.exact.surd import Exact, total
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


class IterationsPooled(Working):
    """Takes the maximum or the total to run over the iterations as well as the centers."""

    name = "iterations-pooled"

    def measured(self, t: int, measure: Measure) -> Exact:
        so_far = [self.step(number).measured(measure) for number in range(1, t + 1)]
        return max(so_far) if measure == "max" else total(so_far)


IN_THE_COORDINATES: Mistakes = (SignsKept, LargestCoordinate)
