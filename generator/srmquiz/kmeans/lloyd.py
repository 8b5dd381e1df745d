"""Lloyd's algorithm, with every step kept."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.exact.points import Labels, Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry
from srmquiz.kmeans.geometry import Grid
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.stopping import Measure, Rule, Rules, combine


@dataclass(frozen=True)
class State:
    """A clustering and its centers: the start of a run, or the end of an iteration."""

    points: Points
    labels: Labels
    centers: Points

    @cached_property
    def wcss(self) -> Fraction:
        return geometry.wcss(self.points, self.labels, self.centers)

    @cached_property
    def variation(self) -> Fraction:
        return geometry.variation(self.points, self.labels)

    def members(self, cluster: int) -> Points:
        return geometry.members(self.points, self.labels, cluster)


@dataclass(frozen=True)
class Iteration(State):
    """One assignment and one update."""

    number: int
    before: State
    repeated: bool
    tied: tuple[int, ...] = ()
    """The numbers of the points with more than one nearest center."""
    emptied: tuple[int, ...] = ()
    """The clusters that no point was nearest to."""
    relocated: tuple[int, ...] = ()
    """The numbers of the points that those clusters took, under the policy `farthest`."""

    @cached_property
    def movements(self) -> tuple[Exact, ...]:
        return tuple(map(geometry.distance, self.before.centers, self.centers))

    @cached_property
    def _combined(self) -> dict[Measure, Exact]:
        return {}

    def measured(self, measure: Measure) -> Exact:
        if measure != "relative":
            if measure not in self._combined:
                self._combined[measure] = combine(self.movements, measure)
            return self._combined[measure]
        previous = self.before.wcss
        return (previous - self.wcss) / previous if previous else Fraction(0)

    @property
    def squared_distances(self) -> list[list[Fraction]]:
        """From each point to each center, as they stood when the points were assigned."""
        rows, denominator = geometry.distance_grid(self.points, self.before.centers)
        return [[Fraction(entry, denominator) for entry in row] for row in rows]


class Run:
    """A problem's iterations, worked on demand and as far as asked, whatever its rules say.

    >>> line = lambda *xs: tuple((Fraction(x),) for x in xs)
    >>> run = Run(Problem(line(0, 2, 3, 10), centers=line(0, 3), rules=Rules(cap=1)))
    >>> run.last.labels, run.last.wcss, run.stopped_by, run[2].labels
    ((1, 2, 2, 2), Fraction(38, 1), ('cap',), (1, 1, 2, 2))
    """

    def __init__(self, problem: Problem, worked: list[Iteration] | None = None) -> None:
        self.problem = problem
        self._worked = [] if worked is None else worked

    def under(self, rules: Rules) -> Run:
        """The same iterations under other rules, without working them again."""
        return type(self)(self.problem.under(rules), self._worked)

    def diverted(self, number: int, labels: Labels, centers: Points | None = None) -> Run:
        """The run in which one iteration gives these labels, and their means or these centers."""
        step = self[number]
        repeated = labels == step.before.labels and (number > 1 or self.problem.labels is not None)
        centers = centers or self.updated(labels, step.before.centers)
        instead = replace(step, labels=labels, centers=centers, repeated=repeated)
        return Run(self.problem, [*self._worked[: number - 1], instead])

    @cached_property
    def start(self) -> State:
        problem = self.problem
        if problem.labels is not None:
            # No initial cluster is empty, so no old center is ever used.
            means = self.updated(problem.labels, problem.points[:1] * problem.k)
            return State(problem.points, problem.labels, means)
        centers = problem.centers or ()
        labels = tuple(row.index(min(row)) + 1 for row in self.distances(centers))
        return State(problem.points, labels, centers)

    def __getitem__(self, number: int) -> Iteration:
        if number < 1:
            raise IndexError("Iterations count from 1.")
        while len(self._worked) < number:
            self._worked.append(self._advance())
        return self._worked[number - 1]

    def state(self, number: int) -> State:
        """Where the run stands after so many iterations; 0 is the start."""
        return self[number] if number else self.start

    def rules_holding(self, number: int) -> tuple[Rule, ...]:
        step, rules = self[number], self.problem.rules
        measured = Fraction(0) if rules.tol is None else step.measured(rules.measure)
        return rules.holding(number, step.repeated, measured)

    @cached_property
    def last(self) -> Iteration:
        """The iteration at which the rules stop the run."""
        for number in range(1, limits.ITERATIONS + 1):
            if self.rules_holding(number):
                return self[number]
        raise UserError(f"The run is still going after {limits.ITERATIONS} iterations. Give a cap.")

    @property
    def converged(self) -> Iteration:
        """The iteration whose labels first repeat, whatever the other rules say."""
        return self.under(Rules()).last

    @property
    def iterations(self) -> list[Iteration]:
        return self._worked[: self.last.number]

    @property
    def stopped_by(self) -> tuple[Rule, ...]:
        return self.rules_holding(self.last.number)

    def switching(self, number: int) -> tuple[int, ...]:
        """The numbers of the points that change cluster in the iteration after this one."""
        return geometry.switched(self[number].labels, self[number + 1].labels)

    def distances(self, centers: Points) -> Grid:
        """Numbers that order each point's distances to the centers."""
        return geometry.distances_from(*self.problem.grid, centers)[0]

    def updated(self, labels: Labels, old_centers: Points) -> Points:
        if known := self.problem.known_means.get(labels):
            return known
        grid, unit = self.problem.grid
        clusters: list[Grid] = [[] for _ in old_centers]
        for point, label in zip(grid, labels, strict=True):
            clusters[label - 1].append(point)
        means = tuple(
            geometry.mean_on_grid(members, unit) if members else old
            for members, old in zip(clusters, old_centers, strict=True)
        )
        if all(clusters):
            self.problem.known_means[labels] = means
        return means

    def _advance(self) -> Iteration:
        problem, done = self.problem, len(self._worked)
        before = self.state(done)
        # A start from centers has no earlier assignment to repeat or to stay in.
        previous = before.labels if done else problem.labels
        rows = self.distances(before.centers)
        labels, tied = [], []
        for row in rows:
            least = min(row)
            labels.append(row.index(least) + 1)
            if row.count(least) > 1:
                tied.append(len(labels))
                if problem.ties == "stay" and previous:
                    own = previous[len(labels) - 1]
                    labels[-1] = own if row[own - 1] == least else labels[-1]
        emptied = tuple([j for j in range(1, problem.k + 1) if j not in labels])
        relocated = _refill(labels, rows, emptied) if problem.empty == "farthest" else ()
        assigned = tuple(labels)
        return Iteration(
            problem.points,
            assigned,
            self.updated(assigned, before.centers),
            number=done + 1,
            before=before,
            repeated=assigned == previous,
            tied=tuple(tied),
            emptied=emptied,
            relocated=relocated,
        )


def _refill(labels: list[int], distances: Grid, emptied: tuple[int, ...]) -> tuple[int, ...]:
    """Gives each empty cluster the first point farthest from its own center, if not alone there."""
    taken = []
    for cluster in emptied:
        sizes = Counter(labels)
        spare = [index for index, label in enumerate(labels) if sizes[label] > 1]
        if spare:
            farthest = max(spare, key=lambda index: distances[index][labels[index] - 1])
            labels[farthest] = cluster
            taken.append(farthest + 1)
    return tuple(taken)
