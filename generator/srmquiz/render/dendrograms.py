"""Lays out a dendrogram: upright if the names fit side by side, and otherwise on its side."""

from fractions import Fraction

from srmquiz.quiz.figures import Dendrogram
from srmquiz.render.axis import Axis, room_beside
from srmquiz.render.lettering import shortened, widest
from srmquiz.render.templates import Templates

_WIDTH, _UPRIGHT_HEIGHT, _TALLEST, _NAME_ROOM = 470, 130, 620, 230
_FONT, _LINE_SPACING = 9, 1.2


def dendrogram_svg(figure: Dendrogram, templates: Templates) -> str:
    names = [figure.leaves[leaf] for leaf in figure.order()]
    heights = [float(Fraction(join.height)) for join in figure.joins]
    cut = None if figure.cut is None else float(Fraction(figure.cut))
    top = (max([*heights, cut or 0]) or 1) * 1.05

    axis = Axis(0, top, 8 + _UPRIGHT_HEIGHT, 8)
    ticks, font = axis.ticks(11), float(_FONT)
    start = 19 + room_beside(ticks)
    step = max(widest(names, font) + 3, min(26, 180 / len(names)))
    upright = start + step * len(names) <= _WIDTH
    if not upright:
        start, step = 4, min(13, _TALLEST / len(names))
        font = min(font, step / _LINE_SPACING)
        names = [shortened(name, font, _NAME_ROOM) for name in names]
        axis = Axis(0, top, round(8 + widest(names, font)), _WIDTH - 30)
        ticks = axis.ticks_across(11, 30)

    places = [round(start + step * (index + 0.5), 1) for index in range(len(names))]
    nodes = [(place, axis(0)) for _, place in sorted(zip(figure.order(), places, strict=True))]
    forks = []
    for join, height in zip(figure.joins, heights, strict=True):
        left, right = nodes[join.left], nodes[join.right]
        forks.append((*left, *right, axis(height)))
        nodes.append((round((left[0] + right[0]) / 2, 1), axis(height)))
    return templates.render(
        "figures/dendrogram.svg.j2",
        figure=figure,
        upright=upright,
        axis=axis,
        ticks=ticks,
        start=round(start),
        end=round(start + step * len(names)),
        font=round(font, 1),
        leaves=list(zip(places, names, strict=True)),
        forks=forks,
        cut=None if cut is None else axis(cut),
    )
