"""One iteration as a student has it, given their own clusters and centers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, permutations, product

from srmquiz.answers.centers import Positions, Unordered
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.surd import Exact, rounded, sqrt, total
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Iteration
from srmquiz.kmeans.stopping import Measure, combine

_FINEST_PLACES = 12


class StudentsIteration:
    """Each method yields a result for every way in which their answers may have been meant."""

    def __init__(
        self, step: Iteration, labels: Sequence[Labels], centers: Sequence[Positions]
    ) -> None:
        self.points, self.old, self.given_centers = step.points, step.before.centers, centers
        self.labels = [each for each in labels or [step.labels] if len(set(each)) == len(self.old)]

    def means(self) -> Iterator[Points]:
        for labels in self.labels:
            yield _nearest_order(geometry.means(self.points, labels), self.old)

    def measured(self, measure: Measure) -> Iterator[Exact]:
        for centers in self._centers():
            squares = map(geometry.squared_distance, self.old, centers)
            yield combine(list(map(sqrt, squares)), measure)

    def wcss(self) -> Iterator[Exact]:
        return (geometry.wcss(self.points, labels, centers) for labels, centers in self._states())

    def switching(self) -> Iterator[tuple[int, ...]]:
        for labels, centers in self._states():
            yield geometry.switched(labels, geometry.nearest(self.points, centers))

    def _centers(self) -> Iterator[Points]:
        """Unmoved centers would make the rest trivial, so they carry nothing."""
        for given in self.given_centers or list(self.means()):
            centers = tuple(tuple(map(_rational, center)) for center in given)
            if not any(_rounds_to(order, self.old) for order in permutations(centers)):
                yield _nearest_order(centers, self.old) if isinstance(given, Unordered) else centers

    def _states(self) -> Iterator[tuple[Labels, Points]]:
        """Their clusters, each with the one of their centers that it is nearest to."""
        for labels, centers in product(self.labels, self._centers()):
            yield labels, _nearest_order(centers, geometry.means(self.points, labels))


def _nearest_order(centers: Points, others: Points) -> Points:
    return min(
        permutations(centers),
        key=lambda order: total(map(geometry.squared_distance, order, others)),
    )


def _rational(value: Exact) -> Fraction:
    return value if isinstance(value, Fraction) else rounded(value, _FINEST_PLACES)


def _rounds_to(centers: Points, others: Points) -> bool:
    pairs = zip(chain(*centers), chain(*others), strict=True)
    return all(rounded(x, 2) == rounded(y, 2) for x, y in pairs)
