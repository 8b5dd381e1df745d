"""Lays out figures for the SVG templates. Floats place ink here, and decide nothing else."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby

from srmquiz.exact.printing import decimal, latex
from srmquiz.quiz.figures import Basins, Chart, ClusterPlot, Dendrogram, Figure
from srmquiz.render.axis import Axis, extents, room_beside, spots_of
from srmquiz.render.dendrograms import dendrogram_svg
from srmquiz.render.lettering import shortened
from srmquiz.render.lines import line_svg
from srmquiz.render.planes import plane_svg
from srmquiz.render.templates import Templates

_GRID_SPACING = 9


def svgs(figures: Mapping[str, Figure], templates: Templates) -> dict[str, str]:
    return {address: svg(figure, templates) for address, figure in figures.items()}


def svg(figure: Figure, templates: Templates, step: int | None = None) -> str:
    """`step` draws a run as it stands in that frame."""
    match figure:
        case ClusterPlot() if len(figure.points[0]) == 1:
            return line_svg(figure, templates, step)
        case ClusterPlot():
            return plane_svg(figure, templates, step)
        case Chart():
            return _chart(figure, templates)
        case Basins():
            return _basins(figure, templates)
        case Dendrogram():
            return dendrogram_svg(figure, templates)


def _chart(figure: Chart, templates: Templates) -> str:
    heights = spots_of([series.values for series in figure.series])
    width, bottom = (120, 90) if figure.small else (300, 150)
    highest = max(map(max, heights)) or 1
    y = Axis(0, highest * 1.08, bottom, 10)
    lines = y.ticks(5)
    if figure.grid:
        step = Fraction(figure.grid)
        count = round(highest / step) + 1
        y = Axis(0, float(count * step), 10 + max(count * _GRID_SPACING, 110), 10)
        places = len(latex(step).partition(".")[2])
        lines = [(y(float(n * step)), decimal(n * step, places)) for n in range(count + 1)]
    left = max(50, 16 + room_beside(lines))
    if figure.bars:
        across = [index + 0.5 for index in range(len(figure.x))]
        x = Axis(0, len(across), left, left + width)
    else:
        across = list(spots_of([figure.x])[0])
        x = Axis(*extents([(value,) for value in across], 0.04)[0], left, left + width)
    curves = [[(x(a), y(b)) for a, b in zip(across, row, strict=True)] for row in heights]
    return templates.render(
        "figures/chart.svg.j2", figure=figure, x=x, y=y, lines=lines, curves=curves
    )


def _basins(figure: Basins, templates: Templates) -> str:
    low, high = spots_of([[*corner, "0"][:2] for corner in figure.corners])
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
    spots = spots_of([[*point, "0"][:2] for point in [figure.fixed, *figure.points]])
    fixed, *points = [(x(a), y(b)) for a, b in spots]
    up_ticks = [] if flat else y.ticks(7)
    return templates.render(
        "figures/basins.svg.j2",
        figure=figure,
        x=x,
        y=y,
        across=x.ticks_across(8, 5),
        up=up_ticks,
        tick_room=room_beside(up_ticks),
        titles=[shortened(name, 9, 250) for name in figure.columns],
        is_stretched=not flat and not 0.8 <= x.scale / y.scale <= 1.25,
        runs=runs,
        fixed=fixed,
        points=points,
    )
