"""A student who works a run, in steps small enough that a mistake replaces just one."""

import re
from fractions import Fraction
from functools import cached_property
from itertools import permutations, product
from types import SimpleNamespace

from plain_kmeans import NUMERALS, changed, cluster, mean, numbers, square
from plain_mistakes.reading import Plain, figures, length

ITERATIONS = range(1, 20)


def clustering(points, labels):
    groups = [cluster(points, labels, j + 1) for j in range(max(labels))]
    return SimpleNamespace(labels=list(labels), groups=groups, centers=list(map(mean, groups)))


def sum_of_squares(state, term=square):
    pairs = zip(state.groups, state.centers, strict=True)
    return sum(term(point, center) for group, center in pairs for point in group)


def clusterings(points, k):
    """Each one once, numbered in order of first appearance."""
    every = product(range(1, k + 1), repeat=len(points))
    in_order = list(range(1, k + 1))
    return [clustering(points, each) for each in every if list(dict.fromkeys(each)) == in_order]


class Student(Plain):
    misplaced = ()
    """(iteration, observation, cluster) for each observation that goes astray."""
    instead = table = policy = None
    """Another iteration, initial labels or empty-cluster policy than the question's."""
    miscount, first_tested = 0, 1
    max_as, total_as = "max", "total"

    def __init__(self, question, part, *habits):
        super().__init__(question, part, *habits)
        self.factor = Fraction(self.givens.get("factor", 1))
        self.points = self.in_the_units_asked(self.points)

    def in_the_units_asked(self, points):
        times = self.factor if "scaled_wcss" in self.asks else 1
        return [[x * times for x in point] for point in points]

    # Assigning and updating

    @cached_property
    def steps(self):
        if "log" in self.givens:
            return self.log()
        if "labels" in self.givens:
            start = clustering(self.points, self.table or self.givens["labels"])
            start.centers = list(map(self.mean, start.groups))
            return {0: start}
        centers = self.in_the_units_asked(self.given("centers"))
        return {0: self.grouped([self.nearest(point, centers) for point in self.points], centers)}

    def log(self):
        """The givens hold only what the key needs, so the rows are read from the paper."""
        rows = {}
        for t, state, cells in re.findall(r"^\| (Start|\d+) \|([^|]*)\|(.*)\|", self.stem, re.M):
            entries = [numbers(figures(cell)) for cell in cells.split("|")]
            row = SimpleNamespace(centers=entries, same="unchanged" in state)
            rows[0 if t == "Start" else int(t)] = row
        # A converged run stays where it is.
        return dict.fromkeys(range(max(rows), ITERATIONS.stop), row) | rows

    def gap(self, point, center):
        return square(point, center)

    def nearest(self, point, centers, own=None):
        gaps = [self.gap(point, center) for center in centers]
        stays = self.givens.get("ties") == "stay" and own and gaps[own - 1] == min(gaps)
        return own if stays else gaps.index(min(gaps)) + 1

    def assign(self, t, before):
        pairs = zip(self.points, before.labels, strict=True)
        return [self.nearest(point, before.centers, own) for point, own in pairs]

    def grouped(self, labels, centers):
        groups = [cluster(self.points, labels, j + 1) for j in range(len(centers))]
        return SimpleNamespace(labels=labels, groups=groups, centers=centers)

    def to_take(self, step, empty):
        pairs = zip(self.points, step.labels, strict=True)
        return max(pairs, key=lambda own: square(own[0], step.centers[own[1] - 1]))[0]

    def mean(self, group):
        return mean(group)

    def update(self, t, step):
        pairs = zip(step.groups, step.centers, strict=True)
        return [self.mean(group) if group else old for group, old in pairs]

    def step(self, t):
        assert t >= 0
        if t not in self.steps:
            before = self.step(t - 1)
            labels = self.assign(t, before)
            for at, i, j in self.misplaced:
                labels[i - 1] = j if at == t else labels[i - 1]
            for j in range(1, len(before.centers) + 1):
                if j not in labels and (self.policy or self.givens.get("empty")) == "farthest":
                    taken = self.to_take(self.grouped(labels, before.centers), j)
                    labels[self.points.index(taken)] = j
            step = self.steps[t] = self.grouped(labels, before.centers)
            step.centers = self.update(t, step)
            step.same = labels == before.labels and (t > 1 or "labels" in self.givens)
        return self.steps[t]

    def labels(self, t):
        return self.step(t).labels

    def centers(self, t):
        return self.step(t).centers

    def switching(self, t):
        return changed(self.labels(t), self.labels(t + 1))

    def would_change(self, t):
        return bool(self.switching(t))

    # Measuring and stopping

    def length(self, a, b):
        return length(a, b)

    def moves(self, t):
        if "Change in" in self.stem:
            return [abs(entry) for (entry,) in self.step(t).centers]
        return list(map(self.length, self.step(t - 1).centers, self.step(t).centers))

    def measured(self, t, measure=None):
        is_max = (measure or self.givens["measure"]) == "max"
        return {"max": max, "total": sum}[self.max_as if is_max else self.total_as](self.moves(t))

    def squared_movement(self, t):
        return sum(move**2 for move in self.moves(t))

    def within(self, measured):
        return measured <= self.given("tol")

    def met(self, t, measure=None, times=1):
        is_tested = "tol" in self.givens and t >= self.first_tested
        return is_tested and self.within(self.measured(t, measure) * times)

    def repeated(self, t):
        return self.step(t).same

    def capped(self, t):
        return t >= self.givens.get("cap", ITERATIONS.stop)

    def holding(self, t, *how):
        held = {"assignments": self.repeated(t), "movement": self.met(t, *how)}
        return [rule for rule, holds in (held | {"cap": self.capped(t)}).items() if holds]

    def named(self, rules):
        return rules

    def stops(self, t, *how):
        return bool(self.holding(t, *how))

    def stop(self, *how):
        return next(t for t in ITERATIONS if self.stops(t, *how)) + self.miscount

    def shrinks(self):
        return self.measured(2, "total") < self.measured(1, "total")

    def true_claim(self, t):
        """Each claim is judged by itself, so a mistake can make a second seem true."""
        seems_true = {
            "maximum-second": self.met(2, "max") and not self.met(1, "max"),
            "both-second": self.met(2, "max") and self.met(2, "total"),
            "shrinks": self.shrinks(),
            "one-switch": len(changed(self.labels(1), self.labels(2))) == 1,
            "stable": not self.switching(2),
        }
        return {
            n for n, name in zip(NUMERALS, self.givens["claims"], strict=True) if seems_true[name]
        }

    def least_tolerance(self, measures):
        return min(measures)

    # Summing squares

    def sum_of(self, state):
        return sum_of_squares(state)

    def wcss(self, t):
        return self.sum_of(self.step(t))

    def scaled_wcss(self, t):
        return self.wcss(t)

    def fall(self, higher, lower):
        return higher - lower

    def relative_improvement(self, t):
        return 1 - self.wcss(t) / self.wcss(t - 1)

    def pair_term(self, a, b, group):
        return square(a, b) / len(group)

    def variation(self, t):
        groups = self.step(t).groups
        return sum(self.pair_term(*two, each) for each in groups for two in permutations(each, 2))

    def best(self, k):
        return min(clusterings(self.points, k), key=sum_of_squares)

    # Answering

    def own_center(self, t, i):
        return self.centers(t)[self.labels(t)[i] - 1]

    def asked_iteration(self):
        if self.instead is not None:
            return self.instead
        # A part on the end of a run stores the right stop, which a mistake may move.
        at_the_end = {"would_change", "wcss_left_to_gain"} & set(self.asks)
        return self.stop() if at_the_end or self.t is None else self.t

    def answer(self, asks):
        if asks in ON_THE_WHOLE:
            return ON_THE_WHOLE[asks](self)
        t = self.asked_iteration()
        return AT_AN_ITERATION[asks](self, t) if asks in AT_AN_ITERATION else getattr(self, asks)(t)


def smallest(s, t):
    return min(set(s.labels(t)), key=s.labels(t).count)


def distance_to_centroid(s, t):
    i = s.givens["observation"] - 1
    return s.length(s.points[i], s.own_center(t, i))


def left_to_gain(s, t):
    settled = next(later for later in ITERATIONS if later >= t and not s.would_change(later))
    return s.fall(s.wcss(t), s.wcss(settled))


ON_THE_WHOLE = {
    "stop_iteration": lambda s: s.stop(),
    "stopped_by": lambda s: s.named(s.holding(s.stop() - s.miscount)),
    "max_stop": lambda s: s.stop("max"),
    "total_stop": lambda s: s.stop("total"),
    "excess_wcss": lambda s: s.fall(s.wcss(0), s.sum_of(s.best(2))),
    "least_wcss_fall": lambda s: s.fall(s.sum_of(s.best(2)), s.sum_of(s.best(3))),
}
AT_AN_ITERATION = {
    "max_movement": lambda s, t: s.measured(t, "max"),
    "total_movement": lambda s, t: s.measured(t, "total"),
    "logged_max": lambda s, t: s.measured(t, "max"),
    "logged_total": lambda s, t: s.measured(t, "total"),
    "rules_holding": lambda s, t: s.named(s.holding(t)),
    "tolerance_met": lambda s, t: s.met(t),
    "max_met": lambda s, t: s.met(t, "max"),
    "total_met": lambda s, t: s.met(t, "total"),
    "least_tolerance": lambda s, t: s.least_tolerance([s.measured(n + 1) for n in range(t)]),
    "final_center": lambda s, t: s.centers(t)[s.givens["cluster"] - 1],
    "reassigned": lambda s, t: changed(s.labels(0), s.labels(t)),
    "taken": lambda s, t: changed([s.nearest(p, s.centers(t - 1)) for p in s.points], s.labels(t)),
    "smallest_size": lambda s, t: s.labels(t).count(smallest(s, t)),
    "smallest_centroid": lambda s, t: s.centers(t)[smallest(s, t) - 1],
    "distance_to_centroid": distance_to_centroid,
    "wcss_fall": lambda s, t: s.fall(s.wcss(t - 1), s.wcss(t)),
    "wcss_left_to_gain": left_to_gain,
}
