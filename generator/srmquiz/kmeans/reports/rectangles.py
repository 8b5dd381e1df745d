"""What `landscape --rectangle` reports."""

from fractions import Fraction

import sympy

from srmquiz.exact.formulas import Expression, L
from srmquiz.exact.storage import Stored
from srmquiz.kmeans import rectangle
from srmquiz.kmeans.reports.landscapes import check_restarts
from srmquiz.kmeans.seeding import SEEDINGS, Seeding
from srmquiz.quiz.figures import Chart, Series
from srmquiz.render.documents import Document
from srmquiz.render.templates import Templates

_PLOTTED = [Fraction(n, 20) for n in range(21, 101)]


def _odds(how: Seeding, restarts: int) -> dict[str, Expression]:
    """A run has only two ends, so the best of several is bad just when all are."""
    best, bad = (fixed.wcss for fixed in rectangle.fixed_points()[:2])
    miss = rectangle.odds(how)[0] ** restarts
    return {
        "miss": miss,
        "expected_wcss": best + sympy.Mul(bad - best, miss, evaluate=miss.is_number),
    }


def _bad_starts() -> list[list[int]]:
    best = min(rectangle.ends().values())
    return [[a + 1, b + 1] for (a, b), wcss in rectangle.ends().items() if a < b and wcss != best]


def rectangle_json(restarts: int) -> Stored:
    check_restarts(restarts)

    def spelt(how: Seeding, count: int) -> dict[str, object]:
        return {name: str(formula) for name, formula in _odds(how, count).items()}

    return {
        "optimum": str(rectangle.fixed_points()[0].wcss),
        "fixed_points": [
            {"labels": f.labels, "wcss": str(f.wcss), "for_L_below": f.below and str(f.below)}
            for f in rectangle.fixed_points()
        ],
        "one_cluster_wcss": str(rectangle.one_cluster_wcss()),
        "bad_starts": _bad_starts(),
        "seedings": {
            how: spelt(how, 1) | {"restarts": {"count": restarts} | spelt(how, restarts)}
            for how in SEEDINGS
        },
    }


def rectangle_document(restarts: int, words: Templates) -> Document:
    check_restarts(restarts)
    curves = [
        Series(how, [str(rectangle.odds(how)[0].subs(L, length)) for length in _PLOTTED])
        for how in SEEDINGS
    ]
    caption = "Each seeding's chance to miss in one run, against L."
    chart = Chart(caption, "L", "Chance to miss", list(map(str, _PLOTTED)), curves)
    markdown = words.render(
        "documents/rectangle.md.j2",
        fixed_points=rectangle.fixed_points(),
        one_cluster=rectangle.one_cluster_wcss(),
        bad_starts=_bad_starts(),
        odds={count: {how: _odds(how, count) for how in SEEDINGS} for count in (1, restarts)},
        latex=sympy.latex,
        chart=chart,
    )
    return Document("The L by 1 rectangle", markdown, {"miss.svg": chart})
