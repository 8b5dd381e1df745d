"""What a figure shows. It is stored as exact data and drawn when a document is printed."""

import hashlib
from typing import TypeAlias

from msgspec import Struct, json

StoredPoints: TypeAlias = list[list[str]]


class Moment(Struct, frozen=True, omit_defaults=True):
    """One moment. Points without labels are not yet assigned."""

    title: str
    centers: StoredPoints
    labels: tuple[int, ...] = ()
    skipped: int = 0
    """How many iterations of a run are left out just before this one."""


class ClusterPlot(Struct, frozen=True, tag="clusters", tag_field="type", omit_defaults=True):
    """The same points in several frames: the steps of a run, or clusterings side by side."""

    caption: str
    points: StoredPoints
    frames: list[Moment]
    paths: bool = False
    """Whether each center's way from frame to frame is drawn."""
    boundaries: bool = False
    small: bool = False
    """To stand beside text. A small run in the plane is printed as its last frame."""
    columns: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """Of the axes and of the points, where the data have them."""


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
    small: bool = False
    grid: str | None = None
    """For a chart that values are read from, the step between its numbered gridlines."""


class Basins(Struct, frozen=True, tag="basins", tag_field="type"):
    """Where a run ends, for each start of the second center on a grid."""

    caption: str
    points: StoredPoints
    fixed: list[str]
    corners: StoredPoints
    rows: list[list[int]]
    """From the bottom up. Each entry is an index into `legend`."""
    legend: list[str]
    columns: tuple[str, ...] = ()


class Join(Struct, frozen=True):
    """Two nodes of a dendrogram: the leaves count from 0, and the joins follow them."""

    left: int
    right: int
    height: str
    """A rational number, rounded if the height is a root."""


class Dendrogram(Struct, frozen=True, tag="dendrogram", tag_field="type", omit_defaults=True):
    caption: str
    y_title: str
    leaves: list[str]
    """The observations' names, in the order of the data."""
    joins: list[Join]
    cut: str | None = None
    """The height of a dashed line."""

    def order(self) -> list[int]:
        """The leaves from left to right."""
        below = [[leaf] for leaf in range(len(self.leaves))]
        for join in self.joins:
            below.append(below[join.left] + below[join.right])
        return below[-1]


Figure: TypeAlias = ClusterPlot | Chart | Basins | Dendrogram

IN_STEM = r"figure-[0-9a-f]{12}\.svg"


class StemFigure(Struct, frozen=True):
    """One that a student needs in order to answer."""

    figure: Figure
    as_text: str
    """Markdown that shows as much and no more, for where there are no pictures."""

    @property
    def address(self) -> str:
        """By its content, so that stems differ when their figures do."""
        return f"figure-{hashlib.sha256(json.encode(self.figure)).hexdigest()[:12]}.svg"
