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


Figure: TypeAlias = Clusters


def frame_of(title: str, state: State) -> Frame:
    return Frame(title, store(state.centers), state.labels)


def run_figure(run: Run, titles: list[str], caption: str) -> Clusters:
    """The start and the first iterations, one for each title."""
    frames = [Frame(titles[0], store(run.start.centers), run.problem.labels or ())]
    frames += [frame_of(title, run[number]) for number, title in enumerate(titles[1:], 1)]
    return Clusters(caption, store(run.problem.points), frames, paths=True)
