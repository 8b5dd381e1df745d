"""What `landscape --rectangle` reports."""

from dataclasses import dataclass
from fractions import Fraction

import sympy

from srmquiz.exact.formulas import Expression, L
from srmquiz.exact.storage import Stored
from srmquiz.kmeans import rectangle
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


@dataclass(frozen=True)
class RectangleSurvey:
    restarts: int

    def as_json(self) -> Stored:
        def spelt(how: Seeding, count: int) -> dict[str, object]:
            return {name: str(formula) for name, formula in _odds(how, count).items()}

        count = self.restarts
        return {
            "optimum": str(rectangle.fixed_points()[0].wcss),
            "fixed_points": [
                {"labels": f.labels, "wcss": str(f.wcss), "for_L_below": f.below and str(f.below)}
                for f in rectangle.fixed_points()
            ],
            "one_cluster_wcss": str(rectangle.one_cluster_wcss()),
            "bad_starts": _bad_starts(),
            "seedings": {
                how: spelt(how, 1) | {"restarts": {"count": count} | spelt(how, count)}
                for how in SEEDINGS
            },
        }

    def document(self, templates: Templates) -> Document:
        curves = [
            Series(how, [str(rectangle.odds(how)[0].subs(L, length)) for length in _PLOTTED])
            for how in SEEDINGS
        ]
        caption, y_title = templates.caption("miss_curves"), templates.caption("miss_axis")
        chart = Chart(caption, "L", y_title, list(map(str, _PLOTTED)), curves)
        markdown = templates.render(
            "documents/rectangle.md.j2",
            fixed_points=rectangle.fixed_points(),
            one_cluster=rectangle.one_cluster_wcss(),
            bad_starts=_bad_starts(),
            odds={n: {how: _odds(how, n) for how in SEEDINGS} for n in (1, self.restarts)},
            latex=sympy.latex,
            chart=chart,
        )
        return Document.titled_by_heading(markdown, {"miss.svg": chart})
