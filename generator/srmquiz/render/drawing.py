"""Lays out figures for the SVG templates. Floats place ink here, and decide nothing else."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations, groupby, pairwise
from typing import TypeAlias

from srmquiz.exact.printing import decimal, latex
from srmquiz.quiz.figures import Basins, Chart, ClusterPlot, Dendrogram, Figure, StoredPoints
from srmquiz.render.axis import Axis
from srmquiz.render.dendrograms import dendrogram_svg
from srmquiz.render.templates import Templates

Spot: TypeAlias = tuple[float, ...]
SMALL_PANEL, PANEL, LARGE_PANEL = 88, 118, 250
_GRID_SPACING = 9


def svgs(figures: Mapping[str, Figure], templates: Templates) -> dict[str, str]:
    return {address: svg(figure, templates) for address, figure in figures.items()}


def svg(figure: Figure, templates: Templates, step: int | None = None) -> str:
    """`step` draws a run as it stands in that frame."""
    match figure:
        case ClusterPlot() if len(figure.points[0]) == 1:
            return _line(figure, templates, step)
        case ClusterPlot():
            return _plane(figure, templates, step)
        case Chart():
            return _chart(figure, templates)
        case Basins():
            return _basins(figure, templates)
        case Dendrogram():
            return dendrogram_svg(figure, templates)


def _spots(points: StoredPoints) -> list[Spot]:
    return [tuple(float(Fraction(x)) for x in point) for point in points]


def _extents(spots: list[Spot], margin: float) -> list[tuple[float, float]]:
    """Equally long on every axis, so that distances look as they are."""
    axes = list(zip(*spots, strict=True))
    farthest = max(abs(x) for axis in axes for x in axis)
    longest = max(max(axis) - min(axis) for axis in axes) or 2
    reach = max(longest, farthest * 1e-8) * (0.5 + margin)
    middles = [(min(axis) + max(axis)) / 2 for axis in axes]
    return [(middle - reach, middle + reach) for middle in middles]


def _line(figure: ClusterPlot, templates: Templates, step: int | None) -> str:
    points, centers = _spots(figure.points), [_spots(frame.centers) for frame in figure.frames]
    (extent,) = _extents(points + [spot for frame in centers for spot in frame], 0.04)
    is_small = figure.small and step is None
    left, right = (4, 160) if is_small else (86, 430) if step is None else (8, 330)
    x = Axis(*extent, left, right)
    rows = [
        {
            "frame": frame,
            "centers": [x(spot[0]) for spot in spots],
            "cuts": [x((a[0] + b[0]) / 2) for a, b in pairwise(sorted(spots))],
        }
        for frame, spots in zip(figure.frames, centers, strict=True)
    ]
    return templates.render(
        "figures/small-line.svg.j2" if is_small else "figures/line.svg.j2",
        figure=figure,
        x=x,
        rows=rows if step is None else rows[: step + 1],
        points=[x(spot[0]) for spot in points],
        beside=step is None,
    )


def _plane(figure: ClusterPlot, templates: Templates, step: int | None) -> str:
    points, centers = _spots(figure.points), [_spots(frame.centers) for frame in figure.frames]
    across, up = _extents(points + [spot for frame in centers for spot in frame], 0.11)
    is_small = figure.small and step is None
    size = PANEL if step is None else LARGE_PANEL
    if is_small and figure.paths:
        step = len(figure.frames) - 1
    elif is_small and len(figure.frames) > 1:
        size = SMALL_PANEL
    x, y = Axis(*across, 0, size), Axis(*up, size, 0)
    placed = [[(x(a), y(b)) for a, b in frame] for frame in centers]
    panels = [
        {
            "frame": frame,
            "centers": placed[index],
            "paths": list(zip(*placed[: index + 1], strict=True)) if figure.paths and index else [],
            "edges": _edges(placed[index], size) if figure.boundaries else [],
        }
        for index, frame in enumerate(figure.frames)
        if step in (None, index)
    ]
    return templates.render(
        "figures/plane.svg.j2",
        figure=figure,
        x=x,
        y=y,
        size=size,
        small=is_small,
        panels=panels,
        columns=2 if len(panels) == 4 else min(len(panels), 3),
        points=[(x(a), y(b)) for a, b in points],
    )


def _edges(centers: list[tuple[float, float]], size: int) -> list[Spot]:
    """The parts of each pair's bisector that are in the panel and nearer to no third center."""
    edges = []
    for (ax, ay), (bx, by) in combinations(sorted(set(centers)), 2):
        mx, my, dx, dy = (ax + bx) / 2, (ay + by) / 2, ay - by, bx - ax
        # Each limit (p, q, r) keeps the side where p x + q y <= r.
        limits: list[Spot] = [(-1, 0, 0), (1, 0, size), (0, -1, 0), (0, 1, size)]
        limits += [
            (cx - ax, cy - ay, (cx * cx + cy * cy - ax * ax - ay * ay) / 2)
            for cx, cy in centers
            if (cx, cy) not in ((ax, ay), (bx, by))
        ]
        slopes = [(p * dx + q * dy, r - p * mx - q * my) for p, q, r in limits]
        first = max(room / rate for rate, room in slopes if rate < 0)
        last = min(room / rate for rate, room in slopes if rate > 0)
        if first < last and all(room >= 0 for rate, room in slopes if rate == 0):
            ends = (mx + first * dx, my + first * dy, mx + last * dx, my + last * dy)
            edges.append(tuple(round(end, 1) for end in ends))
    return edges


def _chart(figure: Chart, templates: Templates) -> str:
    heights = _spots([series.values for series in figure.series])
    right, bottom = (170, 90) if figure.small else (350, 150)
    highest = max(map(max, heights)) or 1
    y = Axis(0, highest * 1.08, bottom, 10)
    lines = y.ticks(5)
    if figure.grid:
        step = Fraction(figure.grid)
        count = round(highest / step) + 1
        y = Axis(0, float(count * step), 10 + max(count * _GRID_SPACING, 110), 10)
        places = len(latex(step).partition(".")[2])
        lines = [(y(float(n * step)), decimal(n * step, places)) for n in range(count + 1)]
    if figure.bars:
        across = [index + 0.5 for index in range(len(figure.x))]
        x = Axis(0, len(across), 50, right)
    else:
        across = list(_spots([figure.x])[0])
        x = Axis(*_extents([(value,) for value in across], 0.04)[0], 50, right)
    curves = [[(x(a), y(b)) for a, b in zip(across, row, strict=True)] for row in heights]
    return templates.render(
        "figures/chart.svg.j2", figure=figure, x=x, y=y, lines=lines, curves=curves
    )


def _basins(figure: Basins, templates: Templates) -> str:
    low, high = _spots([[*corner, "0"][:2] for corner in figure.corners])
    width, flat = 300, len(figure.rows) == 1
    height = 40 if flat else 250
    x = Axis(low[0], high[0], 0, width)
    y = Axis(-1, 1, height, 0) if flat else Axis(low[1], high[1], height, 0)
    runs = []
    for up, row in enumerate(reversed(figure.rows)):
        along = 0
        for ending, cells in groupby(row):
            length = len(list(cells))
            runs.append((ending, along, up, length))
            along += length
    spots = _spots([[*point, "0"][:2] for point in [figure.fixed, *figure.points]])
    fixed, *points = [(x(a), y(b)) for a, b in spots]
    return templates.render(
        "figures/basins.svg.j2", figure=figure, x=x, y=y, runs=runs, fixed=fixed, points=points
    )
