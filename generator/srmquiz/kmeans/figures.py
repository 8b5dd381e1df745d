"""Runs and clusterings as figures."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import structs

from srmquiz.exact.points import Points
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.quiz.figures import Chart, ClusterPlot, Moment, Series, StoredPoints


def stored_points(points: Points) -> StoredPoints:
    return [list(map(str, point)) for point in points]


def frame_of(title: str, state: State, skipped: int = 0) -> Moment:
    return Moment(title, stored_points(state.centers), state.labels, skipped)


def run_figure(
    run: Run, titles: Sequence[str], caption: str, numbers: Sequence[int] = ()
) -> ClusterPlot:
    """The start, then an iteration for each further title: the first few, or those in `numbers`."""
    start = Moment(titles[0], stored_points(run.start.centers), run.problem.labels or ())
    numbers = numbers or range(1, len(titles))
    skipped = [b - a - 1 for a, b in pairwise([0, *numbers])]
    frames = [start, *map(frame_of, titles[1:], [run[number] for number in numbers], skipped)]
    return ClusterPlot(caption, stored_points(run.problem.points), frames, paths=True)


def clusterings_figure(states: Sequence[State], titles: Sequence[str], caption: str) -> ClusterPlot:
    frames = list(map(frame_of, titles, states))
    return ClusterPlot(caption, stored_points(states[0].points), frames, boundaries=True)


def curve_figure(
    x: Sequence[int], y: Sequence[Fraction], titles: tuple[str, str], caption: str
) -> Chart:
    return Chart(caption, *titles, list(map(str, x)), [Series(titles[1], list(map(str, y)))])


def headings(columns: Sequence[str]) -> tuple[str, ...]:
    """Columns without headings go by their numbers, which would not do as an axis's title."""
    return () if all(len(name) <= 2 and name.isdigit() for name in columns) else tuple(columns)


def named(figure: ClusterPlot, columns: Sequence[str], rows: Sequence[str]) -> ClusterPlot:
    """Names are left off if a question has since added or removed a point."""
    names = tuple(rows) if len(rows) == len(figure.points) else ()
    return structs.replace(figure, columns=headings(columns), names=names)


def small(make: Callable[..., ClusterPlot | Chart]) -> Callable[..., ClusterPlot | Chart]:
    """A question's picture stands beside its working. `own` is the instructor's data."""

    def draw(
        *arguments: object, own: Mapping[str, Sequence[str]] | None = None
    ) -> ClusterPlot | Chart:
        figure = structs.replace(make(*arguments), small=True)
        if own and isinstance(figure, ClusterPlot):
            return named(figure, own.get("columns", ()), own.get("rows", ()))
        return figure

    return draw
