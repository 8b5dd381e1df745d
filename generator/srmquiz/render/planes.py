"""Lays out clusters in the plane: a square panel for each frame, all with the same axes."""

from itertools import combinations

from srmquiz.quiz.figures import ClusterPlot
from srmquiz.render.axis import Axis, Spot, extents, room_beside, spots_of
from srmquiz.render.frames import left_out, mark_scale, printed
from srmquiz.render.lettering import Lettering, Place, around, shortened, widest
from srmquiz.render.templates import Templates

_SMALL_PANEL, _PANEL, _ROOMY_PANEL, _LARGE_PANEL = 88, 118, 180, 250
_MARGIN, _OVERHANG = 0.11, 5
_FEW, _NAME_FONT, _NAME_ROOM = 12, 7, 80
_AREA_TO_NAME = 780
"""For each point. In a denser panel nobody could tell whose name is whose."""
_FLATTEST, _FLATTEST_BY_HAND = 4, 40
"""How many times as wide as tall the data may be on equal axes. A few bare points are an
exercise in distances, so they keep equal axes for longer."""


def plane_svg(figure: ClusterPlot, templates: Templates, step: int | None) -> str:
    points, centers = spots_of(figure.points), [spots_of(each.centers) for each in figure.frames]
    is_small = figure.small and step is None
    if step is not None:
        shown, size = [step], _LARGE_PANEL
        gaps = left_out(figure, [max(step - 1, 0), step])
    elif is_small and figure.paths:
        shown, size, gaps = [len(centers) - 1], _PANEL, left_out(figure, range(len(centers)))
    else:
        shown = printed(figure)
        size, gaps = _side(len(shown), is_small), left_out(figure, shown)

    spots = points + [spot for frame in centers for spot in frame]
    is_stretched = _is_strip(spots, figure)
    if is_stretched:
        across, up = (extents([spot[i : i + 1] for spot in spots], _MARGIN)[0] for i in (0, 1))
    else:
        across, up = extents(spots, _MARGIN)
    x, y = Axis(*across, 0, size), Axis(*up, size, 0)
    dots = [(x(a), y(b)) for a, b in points]
    placed = [[(x(a), y(b)) for a, b in frame] for frame in centers]
    scale = mark_scale(figure, size)
    marks = around(dots, 3.5 * scale)

    panels = []
    for index in shown:
        lettering = Lettering((0, 0, size, size))
        panels.append(
            {
                "frame": figure.frames[index],
                "centers": placed[index],
                "numbers": lettering.numbers(placed[index], marks),
                "names": _names(figure, lettering, dots, placed[index], scale),
                "paths": list(zip(*placed[: index + 1], strict=True))
                if figure.paths and index
                else [],
                "edges": _edges(centers[index], x, y) if figure.boundaries else [],
            }
        )
    ticks_up = y.ticks(7)
    return templates.render(
        "figures/plane.svg.j2",
        figure=figure,
        x=x,
        y=y,
        across=x.ticks_across(7, _OVERHANG),
        up=ticks_up,
        tick_room=room_beside(ticks_up),
        titles=[shortened(name, 9, size + 24) for name in figure.columns],
        is_stretched=is_stretched,
        gaps=gaps,
        size=size,
        small=is_small,
        panels=panels,
        columns=2 if len(panels) == 4 else min(len(panels), 3),
        points=dots,
        scale=scale,
    )


def _side(panels: int, is_small: bool) -> int:
    if is_small:
        return _PANEL if panels == 1 else _SMALL_PANEL
    return {1: _LARGE_PANEL, 2: _ROOMY_PANEL, 4: _ROOMY_PANEL}.get(panels, _PANEL)


def _is_strip(spots: list[Spot], figure: ClusterPlot) -> bool:
    spans: list[float] = [max(axis) - min(axis) for axis in zip(*spots, strict=True)]
    is_by_hand = len(figure.points) <= _FEW and not figure.columns
    return 0 < min(spans) * (_FLATTEST_BY_HAND if is_by_hand else _FLATTEST) < max(spans)


def _names(
    figure: ClusterPlot, lettering: Lettering, dots: list[Place], centers: list[Place], scale: float
) -> list[tuple[Place, int, str]]:
    """A row's name where there is room, or else, among a few points, just its number."""
    is_few = len(dots) <= _FEW
    if not (is_few or (figure.names and len(dots) * _AREA_TO_NAME <= lettering.bounds[2] ** 2)):
        return []
    marks = around(dots, 3.5 * scale) + around(centers, 4)
    found, gaps = [], [1.5 + 3.5 * scale, 6.5, *([10] if is_few else [])]
    for number, dot in enumerate(dots, 1):
        name = shortened(figure.names[number - 1], _NAME_FONT, _NAME_ROOM) if figure.names else ""
        if name and (
            place := lettering.place(dot, widest([name], _NAME_FONT), _NAME_FONT, gaps, marks)
        ):
            found.append((place, number, name))
        elif is_few:
            width, font = widest([f"x{number}"], _NAME_FONT - 0.5), _NAME_FONT + 1.5
            if place := lettering.place(dot, width, font, gaps, marks) or lettering.place(
                dot, width, font, gaps, []
            ):
                found.append((place, number, ""))
    return found


def _edges(spots: list[Spot], x: Axis, y: Axis) -> list[Spot]:
    """The parts of each pair's bisector that are in the panel and nearer to no third center.

    They are found in the data's units, as a right angle is none on axes that differ in scale.
    """
    centers = sorted({(a - x.low, b - y.low) for a, b in spots})
    # Each limit (p, q, r) keeps the side where p x + q y <= r.
    sides: list[Spot] = [(-1, 0, 0), (1, 0, x.high - x.low), (0, -1, 0), (0, 1, y.high - y.low)]
    edges: list[Spot] = []
    for (ax, ay), (bx, by) in combinations(centers, 2):
        mx, my, dx, dy = (ax + bx) / 2, (ay + by) / 2, ay - by, bx - ax
        limits = sides + [
            (cx - ax, cy - ay, (cx * cx + cy * cy - ax * ax - ay * ay) / 2)
            for cx, cy in centers
            if (cx, cy) not in ((ax, ay), (bx, by))
        ]
        slopes = [(p * dx + q * dy, r - p * mx - q * my) for p, q, r in limits]
        first = max(room / rate for rate, room in slopes if rate < 0)
        last = min(room / rate for rate, room in slopes if rate > 0)
        if first < last and all(room >= 0 for rate, room in slopes if rate == 0):
            a, b = ((x(x.low + mx + t * dx), y(y.low + my + t * dy)) for t in (first, last))
            edges.append((*a, *b))
    return edges
