"""What a later part's answer would be, given the student's own earlier answers."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import permutations, product

from srmquiz.answers.centers import Unordered
from srmquiz.exact.surd import Exact, rounded, sqrt, total
from srmquiz.kmeans import geometry
from srmquiz.kmeans.geometry import Labels, Points
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import combine
from srmquiz.quiz.givens import problem_of
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.values import Quantity, Value

_FINEST_PLACES = 12


def followed(question: Question, part: Part, earlier: Mapping[str, Sequence[Value]]) -> list[Value]:
    """`earlier` holds, by what each part asks, the values that the student may have carried on."""
    if not part.iteration or "points" not in question.givens:
        return []
    run = Run(problem_of(question.givens))
    return list(_Carried(run, part.iteration, earlier).values(part))


class _Carried:
    def __init__(self, run: Run, t: int, earlier: Mapping[str, Sequence[Value]]) -> None:
        self.run, self.step, self.earlier = run, run[t], earlier
        self.old = self.step.before.centers

    def values(self, quantity: Quantity) -> Iterator[Value]:
        match quantity.asks:
            case "centers":
                yield from self.means()
            case "max_movement" | "total_movement":
                yield from self.measures(quantity.asks)
            case "wcss":
                for labels, centers in self.states():
                    yield geometry.wcss(self.step.points, labels, centers)
            case "tolerance_met":
                rules = self.run.problem.rules
                asks = f"{rules.measure}_movement"
                for measured in self.earlier.get(asks) or self.measures(asks):
                    if measured > 0:
                        yield rules.tol is not None and measured <= rules.tol
            case "switching":
                for labels, centers in self.states():
                    rows = self.run.distances(centers)
                    yield geometry.switched(labels, tuple(row.index(min(row)) + 1 for row in rows))
            case _ if quantity.fields:
                yield from product(*(list(self.values(field)) for field in quantity.fields))

    def clusterings(self) -> list[Labels]:
        given = self.earlier.get("labels") or [self.step.labels]
        return [labels for labels in given if len(set(labels)) == len(self.old)]

    def means(self) -> Iterator[Points]:
        for labels in self.clusterings():
            yield self.nearest_order(geometry.means(self.step.points, labels), self.old)

    def center_sets(self) -> Iterator[Points]:
        """Unmoved centers would make the rest trivial, so they carry nothing."""
        for given in self.earlier.get("centers") or list(self.means()):
            if [len(center) for center in given] != [len(center) for center in self.old]:
                continue
            centers = tuple(tuple(map(_rational, center)) for center in given)
            if all(not _rounds_to(order, self.old) for order in permutations(centers)):
                yield (
                    self.nearest_order(centers, self.old)
                    if isinstance(given, Unordered)
                    else centers
                )

    def measures(self, asks: str) -> Iterator[Exact]:
        for centers in self.center_sets():
            movements = [
                sqrt(square) for square in map(geometry.squared_distance, self.old, centers)
            ]
            yield combine(movements, "max" if asks == "max_movement" else "total")

    def states(self) -> Iterator[tuple[Labels, Points]]:
        """The student's clusters, each with the one of their centers that it is nearest to."""
        for labels, centers in product(self.clusterings(), list(self.center_sets())):
            yield labels, self.nearest_order(centers, geometry.means(self.step.points, labels))

    @staticmethod
    def nearest_order(centers: Points, others: Points) -> Points:
        return min(
            permutations(centers),
            key=lambda order: total(map(geometry.squared_distance, order, others)),
        )


def _rational(value: Exact) -> Fraction:
    return value if isinstance(value, Fraction) else rounded(value, _FINEST_PLACES)


def _rounds_to(centers: Points, others: Points) -> bool:
    pairs = zip(centers, others, strict=True)
    return all(rounded(x, 2) == rounded(y, 2) for a, b in pairs for x, y in zip(a, b, strict=True))
