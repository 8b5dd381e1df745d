"""Which frames of a run a picture shows, and which iterations it must say that it leaves out."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from srmquiz.quiz.figures import ClusterPlot

_MOST_PRINTED = 12


def printed(figure: ClusterPlot) -> list[int]:
    """The first few and the last."""
    last = len(figure.frames) - 1
    return [*range(min(last, _MOST_PRINTED - 1)), last]


def left_out(figure: ClusterPlot, shown: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last iteration of each gap between the frames shown."""
    counts = list(accumulate(1 + frame.skipped for frame in figure.frames))
    numbers = [counts[index] - 1 for index in shown] if figure.paths else []
    return [(a + 1, b - 1) for a, b in pairwise(numbers) if b - a > 1]


def mark_scale(figure: ClusterPlot, side: float) -> float:
    """Marks shrink in a crowd, so that each can still be seen."""
    fitting = side / 28 / float(len(figure.points) ** 0.5)
    return 1 if len(figure.points) <= 12 else round(min(1, max(0.4, fitting)), 2)
