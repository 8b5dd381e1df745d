"""What `landscape` reports on the user's own data."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import perm

from srmquiz.answers.clusters import by_first_appearance
from srmquiz.errors import UserError
from srmquiz.exact.numerals import working_places
from srmquiz.exact.points import Labels, Point
from srmquiz.exact.storage import Stored, store
from srmquiz.files.datasets import DataSet
from srmquiz.files.points import read_points
from srmquiz.kmeans.basins import BasinMap, basin_map
from srmquiz.kmeans.figures import clusterings_figure, headings, named, stored_points
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import State
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.seeding import SEEDINGS, Start
from srmquiz.kmeans.subsets import Split
from srmquiz.parallel import Tracker
from srmquiz.quiz.figures import Basins, Figure
from srmquiz.render.documents import Document
from srmquiz.render.filters import in_decimals
from srmquiz.render.templates import Templates

_DRAWN, _LISTED = 12, 20


@dataclass
class Ending:
    split: Split
    starts: list[Start] = field(default_factory=list)

    @property
    def labels(self) -> Labels:
        return self.split.labels

    @property
    def start_sets(self) -> list[tuple[list[int], bool]]:
        """Each set of starting observations, and whether it leads here in every order."""
        orders = Counter(tuple(sorted(start)) for start in self.starts)
        return [
            ([i + 1 for i in start], count == perm(len(start))) for start, count in orders.items()
        ]


class LandscapeSurvey:
    """Where every start ends, and what that means for each seeding."""

    def __init__(
        self, given: DataSet, k: int, restarts: int, fix: str | None, track: Tracker
    ) -> None:
        self.given, self.restarts = given, restarts
        self.landscape = landscape = Landscape(given.points, k)
        self.fixed = None if fix is None else _fixed_center(fix, landscape)
        reached: dict[Labels, list[Start]] = defaultdict(list)
        starts = landscape.starts
        for start in track(starts, len(starts), "Following every start"):
            reached[landscape.end(start).labels].append(start)
        self.endings = [Ending(split, reached.pop(split.labels, [])) for split in landscape.splits]
        self.empty_endings = [Ending(landscape.end(group[0]), group) for group in reached.values()]
        seedings = track(SEEDINGS, len(SEEDINGS), "Working out the odds")
        self.odds = {how: landscape.odds(how) for how in seedings}
        self.restarted = {how: odds.best_of(restarts) for how, odds in self.odds.items()}
        self.basins = None if self.fixed is None else basin_map(given.points, self.fixed)

    def kind(self, end: State) -> str:
        if len(set(end.labels)) < self.landscape.k:
            return "empty"
        return "optimum" if end.wcss == self.landscape.optimum.wcss else "bad"

    def basin_counts(self, basins: BasinMap) -> dict[str, int]:
        counts = Counter(self.kind(end) for row in basins.rows for end in row)
        return {kind: counts[kind] for kind in ("optimum", "bad", "empty")}

    def as_json(self) -> Stored:
        def described(ending: Ending) -> dict[str, object]:
            starts = [[index + 1 for index in start] for start in ending.starts]
            return {"labels": ending.labels, "wcss": ending.split.wcss, "starts": starts}

        seedings = {}
        for how, odds in self.odds.items():
            best = self.restarted[how]
            after = {"count": self.restarts, "miss": best.miss, "expected_wcss": best.expected_wcss}
            seedings[how] = {
                "miss": odds.miss,
                "expected_wcss": odds.expected_wcss,
                "restarts": after,
            }
        report = {
            "optimum": self.landscape.optimum.wcss,
            "fixed_points": [
                described(each) | {"centers": each.split.state.centers} for each in self.endings
            ],
            "empty_endings": list(map(described, self.empty_endings)),
            "seedings": seedings,
        }
        if self.basins:
            window = {"fixed": self.fixed, "low": self.basins.low, "high": self.basins.high}
            report["basins"] = window | self.basin_counts(self.basins)
        return store(self.given.source_json() | report)

    def document(self, templates: Templates) -> Document:
        figures: dict[str, Figure] = {}
        if len(self.landscape.points[0]) <= 2:
            states = [split.state for split in self.landscape.splits[:_DRAWN]]
            titles = [templates.caption("fixed_point", n) for n in range(1, len(states) + 1)]
            caption = templates.caption("fixed_points")
            figures["fixed-points.svg"] = named(
                clusterings_figure(states, titles, caption),
                self.given.columns,
                self.given.row_names,
            )
        if self.basins:
            figures["basins.svg"] = self._basin_figure(self.basins, templates)
        with in_decimals(working_places(self.given.points, [self.fixed] if self.fixed else [])):
            markdown = templates.render(
                "documents/landscape.md.j2",
                survey=self,
                given=self.given,
                figures=figures,
                drawn=_DRAWN,
                listed=_LISTED,
            )
        return Document.titled_by_heading(markdown, figures)

    def _basin_figure(self, basins: BasinMap, templates: Templates) -> Basins:
        numbers = {ending.labels: number for number, ending in enumerate(self.endings, 1)}
        empty = len(numbers) + 1
        names = {number: templates.caption("fixed_point", number) for number in numbers.values()}
        names[empty] = templates.caption("empty_ending")
        cells = [
            [numbers.get(by_first_appearance(end.labels), empty) for end in row]
            for row in basins.rows
        ]
        # The empty ending is common and dull, so it takes the lightest shade after the optimum.
        used = sorted({n for row in cells for n in row}, key=lambda n: (n != 1, n != empty, n))
        return Basins(
            templates.caption("basins"),
            stored_points(self.landscape.points),
            list(map(str, self.fixed or ())),
            stored_points((basins.low, basins.high)),
            [list(map(used.index, row)) for row in cells],
            [names[number] for number in used],
            headings(self.given.columns),
        )


def _fixed_center(text: str, landscape: Landscape) -> Point:
    centers = read_points(text, "center")
    if landscape.k != 2 or len(landscape.points[0]) > 2 or len(centers) != 1:
        raise UserError('--fix needs -k 2, data in 1-D or 2-D, and one center, as in "(1.5,0)".')
    Problem(landscape.points, centers)
    return centers[0]
