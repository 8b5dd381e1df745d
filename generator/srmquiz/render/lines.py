"""Lays out clusters in one dimension: a line for each frame, over one axis."""

from itertools import pairwise

from srmquiz.quiz.figures import ClusterPlot
from srmquiz.render.axis import Axis, extents, spots_of
from srmquiz.render.frames import left_out, mark_scale, printed
from srmquiz.render.lettering import Lettering, shortened, widest
from srmquiz.render.templates import Templates

_ROWS_IN_A_STEP = 4
_NAME_FONT, _NAME_ROOM, _NAME_PITCH = 7, 80, 8.5


def line_svg(figure: ClusterPlot, templates: Templates, step: int | None) -> str:
    points, centers = spots_of(figure.points), [spots_of(each.centers) for each in figure.frames]
    (extent,) = extents(points + [spot for frame in centers for spot in frame], 0.04)
    is_small = figure.small and step is None
    left, right = (4, 160) if is_small else (86, 430) if step is None else (8, 330)
    x = Axis(*extent, left, right)
    shown = printed(figure) if step is None else list(range(step + 1))[-_ROWS_IN_A_STEP:]
    rows = []
    for index in shown:
        places = [x(spot[0]) for spot in centers[index]]
        # Heights count from the row of crosses.
        band = Lettering((left - 3, -5 if is_small else -10, right + 7, 5 if is_small else 10))
        rows.append(
            {
                "frame": figure.frames[index],
                "centers": places,
                "numbers": band.numbers([(at, 0) for at in places], []),
                "cuts": [x((a[0] + b[0]) / 2) for a, b in pairwise(sorted(centers[index]))],
            }
        )
    places = [x(spot[0]) for spot in points]
    names = _names_with_room(places, figure.names)
    return templates.render(
        "figures/small-line.svg.j2" if is_small else "figures/line.svg.j2",
        figure=figure,
        x=x,
        across=x.ticks_across(7 if is_small else 13, 4 if is_small else 8),
        titles=[shortened(name, 9, right - left) for name in figure.columns],
        rows=rows,
        points=places,
        scale=mark_scale(figure, 200),
        names=names,
        name_room=round(widest([name for _, name in names], _NAME_FONT)),
        gaps=left_out(figure, shown),
        beside=step is None,
    )


def _names_with_room(places: list[float], names: tuple[str, ...]) -> list[tuple[float, str]]:
    """They hang below their points."""
    kept: list[tuple[float, str]] = []
    for at, name in sorted(zip(places, names, strict=False)):
        if not kept or at - kept[-1][0] >= _NAME_PITCH:
            kept.append((at, shortened(name, _NAME_FONT, _NAME_ROOM)))
    return kept
