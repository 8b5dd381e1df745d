"""What a question states, under the names of `solve`'s options: into a key, and back."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from msgspec import Struct, convert

from srmquiz.exact.points import Labels, Points
from srmquiz.exact.storage import Stored, restore_point, restore_points, restore_rational
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.problem import Empty, Problem, Ties
from srmquiz.kmeans.seeding import Seeding
from srmquiz.kmeans.stopping import Measure, Rule, Rules, combine


def givens_of(problem: Problem) -> dict[str, object]:
    """Leaving out what the question does not state."""
    rules = problem.rules
    givens = {
        "points": problem.points,
        "centers": problem.centers,
        "labels": problem.labels,
        "tol": rules.tol,
        "measure": None if rules.tol is None else rules.measure,
        "cap": rules.cap,
    }
    return {name: value for name, value in givens.items() if value is not None}


class _Settings(Struct):
    labels: Labels | None = None
    measure: Measure = "max"
    cap: int | None = None
    ties: Ties = "lowest"
    empty: Empty = "keep"
    seeding: Seeding = "random"
    drawn: tuple[int, ...] = ()


class LogRow(Struct):
    iteration: int
    changed: bool
    movements: list[str]

    @property
    def moved(self) -> tuple[Fraction, ...]:
        return restore_point(self.movements)


class Givens:
    """A stored question's givens, as exact values."""

    def __init__(self, stored: Mapping[str, Stored]) -> None:
        self.stored = stored
        self.settings = convert(stored, _Settings)

    def __contains__(self, name: str) -> bool:
        return name in self.stored

    def number(self, name: str) -> Fraction:
        return restore_rational(self.stored[name])

    def whole(self, name: str) -> int:
        return convert(self.stored[name], int)

    @property
    def points(self) -> Points:
        return restore_points(self.stored["points"])

    @property
    def rules(self) -> Rules:
        tol = self.number("tol") if "tol" in self else None
        return Rules(tol, self.settings.measure, self.settings.cap)

    @cached_property
    def run(self) -> Run:
        centers = restore_points(self.stored["centers"]) if "centers" in self else None
        labels, ties, empty = self.settings.labels, self.settings.ties, self.settings.empty
        return Run(Problem(self.points, centers, labels, self.rules, ties, empty))

    @property
    def log(self) -> list[LogRow]:
        return convert(self.stored["log"], list[LogRow])

    def holding(self, row: LogRow) -> tuple[Rule, ...]:
        measured = combine(row.moved, self.settings.measure)
        return self.rules.holding(row.iteration, not row.changed, measured)

    @property
    def stop(self) -> tuple[int, tuple[Rule, ...]]:
        """The last iteration and the rules that hold there, from the data or else from the log."""
        if "log" not in self:
            return self.run.last.number, self.run.stopped_by
        row = next(filter(self.holding, self.log))
        return row.iteration, self.holding(row)
