"""Works each key out again from its stored givens, with the engine and no topic's code."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Any

from srmquiz.authoring.topic import Topic
from srmquiz.exact.surd import Exact, sqrt
from srmquiz.kmeans import geometry, seeding
from srmquiz.kmeans.geometry import Points
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.partitions import clustering, optimum
from srmquiz.kmeans.stopping import Measure, Rule, Rules, combine
from srmquiz.quiz.givens import problem_of, rules_of
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.values import NUMERALS, Quantity, Value, groups, restore, restore_numbers


def agrees(topic: Topic, question: Question, part: Part) -> bool | None:
    """Whether the key is right; None if the part asks for something that is not known here."""
    case = _Case(topic, question.givens, part)
    fields = part.fields or (part,)
    if any(field.asks not in _ANSWERS for field in fields):
        return None
    key = restore(part, part.value)
    return all(map(case.confirms, fields, key if part.fields else (key,)))


@dataclass
class _Case:
    topic: Topic
    givens: Mapping[str, Any]
    part: Part

    def confirms(self, quantity: Quantity, key: Value) -> bool:
        value = _ANSWERS[quantity.asks](self)
        return bool(groups(value) == groups(key) if quantity.kind == "clusters" else value == key)

    def __getitem__(self, name: str) -> Value:
        return restore_numbers(self.givens[name])

    @property
    def t(self) -> int:
        return self.part.iteration or 0

    @cached_property
    def run(self) -> Run:
        problem = problem_of(self.givens)
        if "factor" not in self.givens:
            return Run(problem)
        points, centers = (
            tuple(tuple(x * self["factor"] for x in point) for point in each)
            for each in (problem.points, problem.centers or ())
        )
        return Run(replace(problem, points=points, centers=centers))

    @cached_property
    def landscape(self) -> Landscape:
        return Landscape(self["points"], 2)

    def under(self, measure: Measure) -> Run:
        return self.run.under(Rules(self["tol"], measure))

    def logged(self, row: Mapping[str, Any]) -> Exact:
        return combine(restore_numbers(row["movements"]), self.givens["measure"])

    def holding(self, row: Mapping[str, Any]) -> tuple[Rule, ...]:
        return rules_of(self.givens).holding(row["iteration"], not row["changed"], self.logged(row))

    def stop(self) -> tuple[Fraction, tuple[Rule, ...]]:
        if "log" not in self.givens:
            return Fraction(self.run.last.number), self.run.stopped_by
        row = next(filter(self.holding, self.givens["log"]))
        return Fraction(row["iteration"]), self.holding(row)

    def smallest(self) -> Points:
        return min(map(self.run[1].members, set(self.run[1].labels)), key=len)

    def distance_to_centroid(self) -> Exact:
        end, index = self.run.last, self.givens["observation"] - 1
        return sqrt(
            geometry.squared_distance(end.points[index], end.centers[end.labels[index] - 1])
        )

    def switching_value(self) -> Exact:
        """Its lean towards center 1 is linear in the unknown, so two trials find the zero."""

        def lean(a: int) -> Fraction:
            labels = (*self.givens["labels"], self.givens["unknown_in"])
            (first,), (second,) = geometry.means((*self["points"], (Fraction(a),)), labels)
            return first + second - 2 * a

        return lean(0) / (lean(0) - lean(1))

    def chosen_k(self) -> int:
        wcss = self["wcss_by_k"]
        return next(k for k in count(1) if wcss[k] > wcss[k - 1] * (1 - self["threshold"]))

    def statements(self) -> tuple[str, ...]:
        refuted = {claim.name for claim in self.topic.claims if claim.refuting_run}
        truths = [(name in refuted) == denied for name, denied in self.givens["statements"]]
        return tuple(
            n for n, true in zip(NUMERALS, truths, strict=False) if true == self.givens["sought"]
        )

    def only_fixed_option(self) -> Value:
        options = [tuple(choice.value) for choice in self.part.choices]
        runs = [Run(problem_of({**self.givens, "labels": labels})) for labels in options]
        fixed = [run.start.labels for run in runs if run[1].repeated]
        return fixed[0] if len(fixed) == 1 else ()

    def bad_ends(self) -> list[Fraction]:
        ends = [self.landscape.end((a, b)).wcss for a, b in self.landscape.starts if a < b]
        return [wcss for wcss in ends if wcss > self.landscape.optimum.wcss]

    def drawn(self, *orders: tuple[int, ...]) -> Fraction:
        starts = seeding.starts(seeding.squares_of(self["points"]), 2, self.givens["seeding"])
        return sum(
            (p for start, p in starts if (start[0] + 1, start[1] + 1) in orders), Fraction(0)
        )

    def rectangle(self, length: Fraction) -> Any:
        corners = tuple(
            (x, y) for x in (Fraction(0), length) for y in (Fraction(0), self["height"])
        )
        return Landscape(corners, 2).odds(self.givens["seeding"])

    def formula(self, field: str) -> Value:
        """The stored formula, if it agrees with full enumeration on several rectangles."""
        from srmquiz.exact.formulas import L, expression_of

        lengths = [self["height"] + extra for extra in (1, 2, 5, 11)]
        formula = expression_of(self.part.value)
        right = all(
            str(formula.subs(L, int(x))) == str(getattr(self.rectangle(x), field)) for x in lengths
        )
        return self.part.value if right else None

    def target_length(self) -> Value:
        """The stored length, if the seeding's weights at that length give the target."""
        length, short = restore_numbers(self.part.value), self["height"] ** 2
        long = length * length
        miss = seeding.next_center(
            [[Fraction(0)], [short], [long], [long + short]], (0,), "kmeans++", 2
        )[1]
        return length if miss == self["target"] else None


_ANSWERS: dict[str, Callable[[_Case], Value]] = {
    "labels": lambda c: c.run.state(c.t).labels,
    "centers": lambda c: c.run.state(c.t).centers,
    "wcss": lambda c: c.run.state(c.t).wcss,
    "variation": lambda c: c.run.state(c.t).variation,
    "max_movement": lambda c: c.run[c.t].measured("max"),
    "total_movement": lambda c: c.run[c.t].measured("total"),
    "squared_movement": lambda c: c.run[c.t].measured("squared"),
    "relative_improvement": lambda c: c.run[c.t].measured("relative"),
    "stop_iteration": lambda c: c.stop()[0],
    "stopped_by": lambda c: c.stop()[1],
    "max_stop": lambda c: c.under("max").last.number,
    "total_stop": lambda c: c.under("total").last.number,
    "max_met": lambda c: "movement" in c.under("max").rules_holding(c.t),
    "total_met": lambda c: "movement" in c.under("total").rules_holding(c.t),
    "tolerance_met": lambda c: "movement" in c.run.rules_holding(c.t),
    "logged_max": lambda c: c.logged(c.givens["log"][0]),
    "logged_total": lambda c: c.logged(c.givens["log"][0]),
    "rules_holding": lambda c: c.holding(c.givens["log"][0]),
    "switching": lambda c: c.run.switching(c.t),
    "would_change": lambda c: bool(c.run.switching(c.run.last.number)),
    "final_center": lambda c: c.run.last.centers[c.givens["cluster"] - 1],
    "wcss_fall": lambda c: c.run[c.t].before.wcss - c.run[c.t].wcss,
    "wcss_left_to_gain": lambda c: c.run.last.wcss - c.run.under(Rules()).last.wcss,
    "statements": _Case.statements,
    "reassigned": lambda c: geometry.switched(c.run.start.labels, c.run[1].labels),
    "smallest_size": lambda c: len(c.smallest()),
    "smallest_centroid": lambda c: geometry.mean(c.smallest()),
    "distance_to_centroid": _Case.distance_to_centroid,
    "least_tolerance": lambda c: min(
        c.run[t + 1].measured(c.givens["measure"]) for t in range(c.t)
    ),
    "switching_value": _Case.switching_value,
    "scaled_movement": lambda c: c.run[c.t].measured("max"),
    "scaled_wcss": lambda c: (c.run[c.t] if c.t else c.run.last).wcss,
    "scaled_stop": lambda c: c.run.last.number,
    "chosen_k": _Case.chosen_k,
    "share_explained": lambda c: 1 - c["wcss_by_k"][c.chosen_k() - 1] / c["wcss_by_k"][0],
    "least_wcss_fall": lambda c: optimum(c["points"], 2).wcss - optimum(c["points"], 3).wcss,
    "fixed_point": _Case.only_fixed_option,
    "excess_wcss": lambda c: (
        clustering(c["points"], tuple(c.givens["labels"])).wcss - c.landscape.optimum.wcss
    ),
    "final_wcss": lambda c: c.run.last.wcss,
    "is_optimal": lambda c: c.run.last.wcss == c.landscape.optimum.wcss,
    "bad_starts": lambda c: len(c.bad_ends()),
    "bad_wcss": lambda c: min(c.bad_ends()) if len(set(c.bad_ends())) == 1 else None,
    "pick_chance": lambda c: len(c["points"]) * c.drawn(tuple(c.givens["drawn"])),
    "pair_chance": lambda c: c.drawn(tuple(c.givens["drawn"]), tuple(c.givens["drawn"][::-1])),
    "miss": lambda c: c.landscape.odds(c.givens["seeding"]).miss,
    "expected_wcss": lambda c: c.landscape.odds(c.givens["seeding"]).expected_wcss,
    "all_miss": lambda c: c["miss"] ** c["runs"],
    "some_hit": lambda c: 1 - c["miss"] ** c["runs"],
    "fewest_restarts": lambda c: next(r for r in count(1) if 1 - c["miss"] ** r >= c["target"]),
    "miss_formula": lambda c: c.formula("miss"),
    "expected_formula": lambda c: c.formula("expected_wcss"),
    "target_length": _Case.target_length,
}
