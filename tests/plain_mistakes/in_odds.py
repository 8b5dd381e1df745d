"""The mistakes in seeding odds: on listed points, over restarts, and on a rectangle."""

from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from math import ceil

from plain_kmeans import square
from plain_mistakes.in_choices import end_of
from plain_mistakes.reading import Plain, root
from plain_mistakes.student import clusterings, sum_of_squares

RUNS = range(1, 20_000)
LENGTHS = (Fraction(7), Fraction(11, 3), Fraction(1, 2), Fraction(29))
"""The values of L at which formulas are compared."""


class Seeder(Plain):
    ASKS = frozenset(
        {"pick_chance", "pair_chance", "miss", "expected_excess"}
        | {"all_miss", "some_hit", "fewest_restarts"}
    )
    seeding = None

    def weight(self, first, other):
        is_uniform = (self.seeding or self.givens["seeding"]) == "random"
        return Fraction(first != other) if is_uniform else square(first, other)

    def candidate(self, first, second):
        return self.weight(first, second) / sum(self.weight(first, p) for p in self.points)

    def second(self, first, second):
        if (self.seeding or self.givens["seeding"]) != "greedy":
            return self.candidate(first, second)

        def left(center):
            return sum(min(square(p, first), square(p, center)) for p in self.points)

        draws = product(self.points, repeat=2)
        winning = [two for two in draws if self.kept(*two, left) == second]
        return sum(self.candidate(first, a) * self.candidate(first, b) for a, b in winning)

    def kept(self, a, b, left):
        return min(a, b, key=left)

    def in_order(self, first, second):
        return self.second(first, second) / len(self.points)

    def pair(self, a, b):
        return self.in_order(a, b) + self.in_order(b, a)

    def drawn(self):
        return [self.points[i - 1] for i in self.givens["drawn"]]

    def pick_chance(self):
        *chosen, last = self.drawn()
        if len(chosen) == 1:
            return self.second(*chosen, last)
        others = [point for point in self.points if point not in chosen]
        return self.later_weight(chosen, last) / sum(self.later_weight(chosen, p) for p in others)

    def later_weight(self, chosen, point):
        return min(self.weight(center, point) for center in chosen)

    def pair_chance(self):
        return self.pair(*sorted(self.drawn(), key=self.points.index))

    @cached_property
    def best(self):
        return min(map(sum_of_squares, clusterings(self.points, 2)))

    @cached_property
    def bad_ends(self):
        ends = [(two, end_of(self.points, two)) for two in combinations(self.points, 2)]
        return [(two, wcss) for two, end in ends if (wcss := sum_of_squares(end)) > self.best]

    def miss(self):
        if "miss" in self.givens:
            return self.given("miss")
        return sum(self.pair(*two) for two, _ in self.bad_ends)

    def expected_excess(self):
        return self.miss() * (self.bad_ends[0][1] - self.best)

    def none_of(self, runs, miss):
        return miss**runs

    def all_miss(self):
        return self.none_of(int(self.given("runs")), self.miss())

    def some_hit(self):
        return 1 - self.all_miss()

    def fewest_restarts(self):
        miss, allowed = self.miss(), 1 - self.given("target")
        return next(runs for runs in RUNS if self.none_of(runs, miss) <= allowed)


def farthest_always(s, first, other):
    return Fraction(square(first, other) == max(square(first, p) for p in s.points))


def farthest_of_the_rest(s, chosen, point):
    def gap(p):
        return min(square(center, p) for center in chosen)

    return Fraction(gap(point) == max(map(gap, s.points)))


def farther_kept(s, a, b, left):
    return max(a, b, key=lambda candidate: square(s.drawn()[0], candidate))


def over_all_pairs(s, a, b):
    return square(a, b) / sum(square(*two) for two in combinations(s.points, 2))


def from_centers(combine):
    return {"later_weight": lambda s, chosen, p: combine([square(each, p) for each in chosen])}


def restarts_add(said, right):
    if right.asks == ["all_miss"]:
        return {"none_of": lambda s, runs, miss: runs * miss}
    return {"none_of": lambda s, runs, miss: 1 - runs * (1 - miss)}


def rounded_down(s):
    return next(runs for runs in RUNS if s.miss() ** (runs + 1) < 1 - s.given("target"))


IN_SEEDING = {
    "distance-not-squared": {"weight": lambda s, a, b: root(square(a, b))},
    "uniform-for-weighted": {"seeding": "random"},
    "weighted-for-uniform": {"seeding": "kmeans++"},
    "greedy-as-plain": {"seeding": "kmeans++"},
    "farthest-always": {
        "weight": farthest_always,
        "later_weight": farthest_of_the_rest,
        "seeding": "kmeans++",
    },
    "with-replacement": {"weight": lambda s, a, b: Fraction(1)},
    "both-candidates-needed": {"second": lambda s, a, b: s.candidate(a, b) ** 2},
    "one-candidate-enough": {"second": lambda s, a, b: 1 - (1 - s.candidate(a, b)) ** 2},
    "first-center-only": from_centers(lambda squares: squares[0]),
    "latest-center-only": from_centers(lambda squares: squares[-1]),
    "both-centers-added": from_centers(sum),
    "farther-center": from_centers(max),
    "first-taken-as-given": {"pair": lambda s, a, b: s.second(a, b)},
    "first-draw-counted": {"pick_chance": lambda s: s.in_order(*s.drawn())},
    "first-draw-forgotten": {"in_order": lambda s, a, b: s.second(a, b)},
    "one-order-only": {"pair": lambda s, a, b: s.in_order(a, b)},
    "one-order-doubled": {"pair": lambda s, a, b: 2 * s.in_order(a, b)},
    "over-all-pairs": {"pair": over_all_pairs},
    "farther-candidate-kept": {"kept": farther_kept},
    "one-candidate-order": {"kept": lambda s, a, b, left: a if left(a) <= left(b) else None},
    "repeat-left-out": {"kept": lambda s, a, b, left: None if a == b else min(a, b, key=left)},
    "orders-counted": {"pair": lambda s, a, b: 2 * Seeder.pair(s, a, b)},
    "complement": {"miss": lambda s: 1 - Seeder.miss(s)},
    "unweighted-average": {"miss": lambda s: Fraction(1, 2)},
    "level-for-fall": {"expected_excess": lambda s: s.best + Seeder.expected_excess(s)},
    "whole-wcss-weighted": {"expected_excess": lambda s: s.miss() * s.bad_ends[0][1]},
}
IN_RESTARTING = {
    ("restarts", "complement"): {"all_miss": lambda s: 1 - Seeder.all_miss(s)},
    "hit-for-miss": {"miss": lambda s: 1 - Seeder.miss(s)},
    "restarts-add": restarts_add,
    "any-for-all": {"none_of": lambda s, runs, miss: 1 - (1 - miss) ** runs},
    "exactly-one": {"none_of": lambda s, runs, miss: 1 - runs * (1 - miss) * miss ** (runs - 1)},
    "one-run-short": {"none_of": lambda s, runs, miss: miss ** (runs - 1)},
    "one-run-only": {"none_of": lambda s, runs, miss: miss},
    "mean-wait": {"fewest_restarts": lambda s: ceil(1 / (1 - s.miss()))},
    "rounded-down": {"fewest_restarts": rounded_down},
}
SEEDED = Seeder, IN_SEEDING | IN_RESTARTING


class OnARectangle(Plain):
    """A run misses if its second center is the near corner. Sides are held as their squares."""

    ASKS = frozenset({"miss_formula", "hit_formula", "expected_formula", "target_length"})
    is_uniform = candidates = None
    is_swapped = False

    def squared_height(self):
        return self.given("height") ** 2

    def sides(self, length):
        sides = self.squared_height(), length**2
        return sides[::-1] if ("narrow" in self.givens) != self.is_swapped else sides

    def weights(self, short, long):
        is_uniform = (
            self.givens["seeding"] == "random" if self.is_uniform is None else self.is_uniform
        )
        return [Fraction(1)] * 3 if is_uniform else [short, long, short + long]

    def shares(self, length):
        weights = self.weights(*self.sides(length))
        return [weight / sum(weights) for weight in weights]

    def chance(self, length):
        candidates = self.candidates or (2 if self.givens["seeding"] == "greedy" else 1)
        return self.shares(length)[0] ** candidates

    def miss(self, length):
        return self.chance(length)

    def expected(self, miss, short, long):
        return miss * long + (1 - miss) * short

    def miss_formula(self):
        return [self.miss(length) for length in LENGTHS]

    def hit_formula(self):
        return [1 - self.miss(length) for length in LENGTHS]

    def expected_formula(self):
        return [self.expected(self.miss(length), *self.sides(length)) for length in LENGTHS]

    def target_length(self):
        length, step = Fraction(0), Fraction(2**16)
        for _ in range(60):
            step /= 2
            length += step * (self.miss(length + step) >= self.given("target"))
        return length


ON_A_RECTANGLE = {
    "sides-swapped": {"is_swapped": True},
    "uniform-for-weighted": {"is_uniform": True, "candidates": 1},
    "weighted-for-uniform": {"is_uniform": False},
    "greedy-as-plain": {"candidates": 1},
    "either-candidate-misses": {"candidates": 1, "miss": lambda s, x: 1 - (1 - s.chance(x)) ** 2},
    "factor-two": {"expected": lambda *facts: 2 * OnARectangle.expected(*facts)},
    "cluster-variances": {"expected": lambda *facts: OnARectangle.expected(*facts) / 2},
    "candidates-add": {"candidates": 1, "miss": lambda s, length: 2 * s.chance(length)},
    "greedy-never-misses": {"miss": lambda s, length: Fraction(0)},
    "stable-means-optimal": {"miss": lambda s, length: Fraction(0)},
    "distance-not-squared": {"weights": lambda s, a, b: [root(a), root(b), root(a + b)]},
    "diagonal-forgotten": {"weights": lambda s, short, long: [short, long]},
    "farthest-always": {"weights": lambda s, short, long: [0, 0, short + long]},
    "with-replacement": {"weights": lambda s, short, long: [Fraction(1)] * 4},
    "one-order-only": {"miss": lambda s, length: s.chance(length) / 2},
    "diagonal-misses": {"miss": lambda s, length: 1 - s.shares(length)[1]},
    "both-neighbours-miss": {"miss": lambda s, length: sum(s.shares(length)[:2])},
    "one-corner-only": {"miss": lambda s, length: s.chance(length) / 4},
    "first-draw-forgotten": {"miss": lambda s, length: 4 * s.chance(length)},
    "complement": {"miss": lambda s, length: 1 - s.chance(length)},
    "unweighted-average": {"miss": lambda s, length: Fraction(1, 2)},
    "optimum-left-out": {"expected": lambda s, miss, short, long: miss * long},
    "height-not-squared": {"squared_height": lambda s: s.given("height")},
    "height-ignored": {"squared_height": lambda s: Fraction(1)},
    "root-forgotten": {"target_length": lambda s: OnARectangle.target_length(s) ** 2},
}
RECTANGLE = OnARectangle, ON_A_RECTANGLE
