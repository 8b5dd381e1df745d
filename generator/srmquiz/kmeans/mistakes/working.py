"""A student's working, step by step. A named mistake is a subclass that gets one step wrong."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import compress
from typing import ClassVar, TypeAlias, TypeVar

from srmquiz.authoring.topic import OnDemand, PartDraft, UnsuitableData, WrongDraft, Wrongs
from srmquiz.exact.points import Labels, Point, Points
from srmquiz.exact.surd import ZERO, Exact
from srmquiz.kmeans import geometry
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.stopping import RULES, Measure, Rule, combine
from srmquiz.quiz.quantity import Quantity

V = TypeVar("V")
PATIENCE = 8
"""No student works more iterations than this."""


class LeadsNowhere(UnsuitableData):
    """The working has no definite result on this data."""


class Working:
    """Without a mistake, every step gives what the engine gives."""

    name: ClassVar[str] = ""
    points_to_key: ClassVar[bool] = False
    least_dim: ClassVar[int] = 1
    """With fewer dimensions than this, the mistake makes no difference."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.rules = run.problem.rules
        self.tests: dict[tuple[int, Measure], bool] = {}

    @classmethod
    def ways_to_make(cls, run: Run, t: int) -> Iterable["Working"]:
        """Each working with this mistake in it, for a question on iteration t."""
        return [cls(run)] if run.problem.dim >= cls.least_dim else []

    def step(self, t: int) -> Iteration:
        if t < 1:
            raise LeadsNowhere
        return self.run[t]

    def state(self, t: int) -> State:
        return self.step(t) if t else self.run.start

    def iteration(self, t: int) -> int:
        """The iteration that the student takes for iteration t."""
        return t

    def labels(self, t: int) -> Labels:
        return (self.state(t) if self.run.problem.labels else self.step(t)).labels

    def centers(self, t: int) -> Points:
        return self.state(t).centers

    def length(self, start: Point, end: Point) -> Exact:
        return geometry.distance(start, end)

    def movements(self, t: int) -> tuple[Exact, ...]:
        return self.step(t).movements

    def measured(self, t: int, measure: Measure) -> Exact:
        if measure == "relative":
            return self.fall(t - 1, t) / self.wcss(t - 1) if self.wcss(t - 1) else ZERO
        if type(self).movements is Working.movements:
            # The step remembers its measures, for all the workings that share it.
            return self.step(t).measured(measure)
        return combine(self.movements(t), measure)

    def within(self, measured: Exact, tol: Fraction) -> bool:
        return measured <= tol

    def tolerance_met(self, t: int, measure: Measure | None = None) -> bool:
        if self.rules.tol is None:
            return False
        test = (t, measure or self.rules.measure)
        if test not in self.tests:
            self.tests[test] = self.within(self.measured(*test), self.rules.tol)
        return self.tests[test]

    def repeated(self, t: int) -> bool:
        return self.step(t).repeated

    def holding(self, t: int, measure: Measure | None = None) -> tuple[Rule, ...]:
        capped = self.rules.cap is not None and t >= self.rules.cap
        return tuple(compress(RULES, (self.repeated(t), self.tolerance_met(t, measure), capped)))

    def stops(self, t: int, measure: Measure | None) -> bool:
        return bool(self.holding(t, measure))

    def last(self, measure: Measure | None = None) -> int:
        for t in range(1, max(PATIENCE, self.rules.cap or 0) + 1):
            if self.stops(t, measure):
                return t
        raise LeadsNowhere

    def stop_iteration(self, measure: Measure | None = None) -> int:
        return self.iteration(self.last(measure))

    def stopped_by(self) -> tuple[Rule, ...]:
        return self.holding(self.last())

    def switching(self, t: int) -> tuple[int, ...]:
        return geometry.switched(self.labels(t), self.labels(t + 1))

    def will_change(self, t: int) -> bool:
        return bool(self.switching(t))

    def settled(self, t: int) -> int:
        """The first iteration from t on after which no assignment changes."""
        for later in range(t, PATIENCE + 1):
            if not self.will_change(later):
                return later
        raise LeadsNowhere

    def wcss(self, t: int) -> Exact:
        return self.state(t).wcss

    def variation(self, t: int) -> Exact:
        return 2 * self.wcss(t)

    def fall(self, earlier: int, later: int) -> Exact:
        return self.wcss(earlier) - self.wcss(later)


class Remeasuring(Working):
    """A mistake in the length of a line."""

    def movements(self, t: int) -> tuple[Exact, ...]:
        step = self.step(t)
        return tuple(map(self.length, step.before.centers, step.centers))


class Reworking(Working):
    """A mistake in assigning or updating, which changes the whole run from there on."""

    class Altered(Run):
        pass

    def __init__(self, run: Run, altered: Run | None = None) -> None:
        super().__init__(altered or self.Altered(run.problem))
        self._right, self._checked = run, 0

    def step(self, t: int) -> Iteration:
        for earlier in range(self._checked + 1, t + 1):
            mine, right = self.run[earlier], self._right[earlier]
            # The question states no rule for a tie or an empty cluster that only a mistake meets.
            if (mine.tied and not right.tied) or (mine.emptied and not right.emptied):
                raise LeadsNowhere
            # No diagnosis says which observation an empty cluster takes after the mistake.
            if mine.relocated:
                raise LeadsNowhere
            self._checked = earlier
        return super().step(t)

    @property
    def departure(self) -> int:
        """The first iteration that comes out differently; 0 for the means of initial labels."""
        for t in range(0 if self.run.problem.labels else 1, PATIENCE + 1):
            mine, right = self.run.state(t), self._right.state(t)
            if (mine.labels, mine.centers) != (right.labels, right.centers):
                return t
        raise LeadsNowhere


Mistakes: TypeAlias = tuple[type[Working], ...]


def an_iteration_on(mistakes: Mistakes, by: int) -> Mistakes:
    """The same mistakes, made so many iterations after the one that the question is on."""

    class Shifted(Working):
        @classmethod
        def ways_to_make(cls, run: Run, t: int) -> Iterator[Working]:
            return (each for mistake in mistakes for each in mistake.ways_to_make(run, t + by))

    return (Shifted,)


def worked(
    quantity: Quantity[V],
    run: Run,
    answer: Callable[[Working], V],
    mistakes: Mistakes,
    t: int,
    measure: Measure | None = None,
) -> PartDraft[V]:
    """A part whose key is `answer` worked rightly, and whose wrong answers are it worked wrongly.

    Diagnoses quote iteration `t` and `measure`, unless a mistake first tells in another test.
    """

    def results_of(mistake: type[Working]) -> Iterator[WrongDraft[V]]:
        for wrong in mistake.ways_to_make(run, t):
            try:
                value = answer(wrong)
            except LeadsNowhere:
                continue
            if value == key:
                continue
            flipped = [
                test for test, met in wrong.tests.items() if met != right.tests.get(test, met)
            ]
            when, what = flipped[0] if flipped else (t, measure or right.rules.measure)
            facts = {"right": right, "wrong": wrong, "t": when, "measure": what, "key": key}
            facts |= {"flipped": bool(flipped), "tags": quantity.tags}
            yield WrongDraft(wrong.name, value, facts, "", wrong.points_to_key)

    right = Working(run)
    key = answer(right)
    groups = ((not each.points_to_key, OnDemand(results_of(each))) for each in mistakes)
    return PartDraft(quantity, key, Wrongs(groups), t)
