"""What a figure shows. It is stored as exact data and drawn when a document is printed."""

from typing import TypeAlias

from msgspec import Struct

from srmquiz.kmeans.lloyd import Run, State
from srmquiz.quiz.values import store

StoredPoints: TypeAlias = list[list[str]]


class Frame(Struct, frozen=True, omit_defaults=True):
    """One moment. Points without labels are not yet assigned."""

    title: str
    centers: StoredPoints
    labels: tuple[int, ...] = ()


class Clusters(Struct, frozen=True, tag="clusters", tag_field="type", omit_defaults=True):
    """The same points in several frames: the steps of a run, or clusterings side by side."""

    caption: str
    points: StoredPoints
    frames: list[Frame]
    paths: bool = False
    """Whether each center's way from frame to frame is drawn."""
    boundaries: bool = False


class Series(Struct, frozen=True):
    name: str
    values: list[str]


class Chart(Struct, frozen=True, tag="chart", tag_field="type", omit_defaults=True):
    """Curves over the same numbers, or one series as bars over named groups."""

    caption: str
    x_title: str
    y_title: str
    x: list[str]
    series: list[Series]
    bars: bool = False


class Basins(Struct, frozen=True, tag="basins", tag_field="type"):
    """Where a run ends, for each start of the second center on a grid."""

    caption: str
    points: StoredPoints
    fixed: list[str]
    corners: StoredPoints
    rows: list[list[int]]
    """From the bottom up. Each entry is an index into `legend`."""
    legend: list[str]


Figure: TypeAlias = Clusters | Chart | Basins


def frame_of(title: str, state: State) -> Frame:
    return Frame(title, store(state.centers), state.labels)


def run_figure(run: Run, titles: list[str], caption: str) -> Clusters:
    """The start and the first iterations, one for each title."""
    frames = [Frame(titles[0], store(run.start.centers), run.problem.labels or ())]
    frames += [frame_of(title, run[number]) for number, title in enumerate(titles[1:], 1)]
    return Clusters(caption, store(run.problem.points), frames, paths=True)


def clusterings_figure(states: list[State], titles: list[str], caption: str) -> Clusters:
    frames = list(map(frame_of, titles, states))
    return Clusters(caption, store(states[0].points), frames, boundaries=True)
