"""Runs and clusterings as figures."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import structs

from srmquiz.exact.points import Points
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.quiz.figures import Chart, ClusterPlot, Moment, Series, StoredPoints


def stored_points(points: Points) -> StoredPoints:
    return [list(map(str, point)) for point in points]


def frame_of(title: str, state: State) -> Moment:
    return Moment(title, stored_points(state.centers), state.labels)


def run_figure(
    run: Run, titles: Sequence[str], caption: str, numbers: Sequence[int] = ()
) -> ClusterPlot:
    """The start, then an iteration for each further title: the first few, or those in `numbers`."""
    start = Moment(titles[0], stored_points(run.start.centers), run.problem.labels or ())
    steps = [run[number] for number in numbers or range(1, len(titles))]
    frames = [start, *map(frame_of, titles[1:], steps)]
    return ClusterPlot(caption, stored_points(run.problem.points), frames, paths=True)


def clusterings_figure(states: Sequence[State], titles: Sequence[str], caption: str) -> ClusterPlot:
    frames = list(map(frame_of, titles, states))
    return ClusterPlot(caption, stored_points(states[0].points), frames, boundaries=True)


def curve_figure(
    x: Sequence[int], y: Sequence[Fraction], titles: tuple[str, str], caption: str
) -> Chart:
    return Chart(caption, *titles, list(map(str, x)), [Series(titles[1], list(map(str, y)))])


def small(make: Callable[..., ClusterPlot | Chart]) -> Callable[..., ClusterPlot | Chart]:
    """A question's picture stands beside its working."""
    return lambda *arguments: structs.replace(make(*arguments), small=True)
