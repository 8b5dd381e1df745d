"""The mistakes in measuring a run, stopping it and summing its squares."""

import re
from fractions import Fraction

from plain_kmeans import mean, square
from plain_mistakes.in_runs import city_block
from plain_mistakes.reading import length, printed_as, root
from plain_mistakes.student import Student, clustering, sum_of_squares


def one_level(said, right):
    shown = said.cites(r"own, (\$.*?\$)")
    return {"fall": lambda s, *levels: next(each for each in levels if printed_as(each, shown))}


def taken_for_best(said, right):
    taken = clustering(right.points, said.labels())
    return {"best": lambda s, k: taken if k == len(taken.groups) else Student.best(s, k)}


def settled_when(believes):
    """Some diagnoses add that the movement is then taken for 0."""

    def habits(said, right):
        def met(s, t, *how):
            return believes(s, t) or Student.met(s, t, *how)

        still = {"met": met} if re.search("and the centers|movement as 0", said) else {}
        return still | {"repeated": lambda s, t: believes(s, t) or s.step(t).same}

    return habits


def cap_means_converged(said, right):
    def at_the_cap(s, t):
        return t == s.givens["cap"]

    unchanged = {"would_change": lambda s, t: not at_the_cap(s, t) and bool(s.switching(t))}
    return settled_when(at_the_cap)(said, right) | unchanged


def in_old_units(s, t):
    return s.wcss(t) / s.factor**2


def about_the_grand_mean(s, state):
    return sum(square(point, mean(s.points)) for point in s.points)


def with_earlier_totals(s, t, measure=None):
    return sum(
        Student.measured(s, n, measure) for n in range(1 if measure == "total" else t, t + 1)
    )


def answer_times(factor):
    return {"answer": lambda s, asks: factor * Student.answer(s, asks)}


def factor_two(said, right):
    """As the second of two mistakes, which has no text, it doubles what the first gives."""
    return {"sum_of": lambda s, state: 2 * sum_of_squares(state)} if said else answer_times(2)


MEASURING = {
    "total-for-max": {"max_as": "total"},
    "max-for-total": {"total_as": "max"},
    "squared-move": {"length": lambda s, a, b: square(a, b)},
    "manhattan": {"length": city_block},
    "move-from-start": {"moves": lambda s, t: list(map(length, s.centers(0), s.centers(t)))},
    "one-root-for-all": {"measured": lambda s, t, measure=None: root(s.squared_movement(t))},
    "moves-accumulated": {"measured": with_earlier_totals},
    "square-of-total": {"squared_movement": lambda s, t: sum(s.moves(t)) ** 2},
    "squares-left-out": {"squared_movement": lambda s, t: sum(s.moves(t))},
    "largest-square-only": {"squared_movement": lambda s, t: max(s.moves(t)) ** 2},
    "last-move-only": lambda said, right: {
        "least_tolerance": lambda s, measures: measures[said.whole("in iteration") - 1]
    },
    "every-move-within": {"least_tolerance": lambda s, measures: max(measures)},
}

STOPPING = {
    "strict-tolerance": {"within": lambda s, measured: measured < s.given("tol")},
    "tolerance-ignored": {"within": lambda s, measured: False},
    "repeat-overlooked": {"repeated": lambda s, t: False},
    "repeat-awaited": {"stops": lambda s, t: s.repeated(t) or s.capped(t)},
    "runs-to-the-cap": {"stops": lambda s, t: s.capped(t)},
    "cap-overrun": {"capped": lambda s, t: t > s.givens["cap"]},
    "one-rule-only": [{"named": lambda s, rules, i=i: [rules[i]]} for i in (0, -1)],
    "stable-too-soon": settled_when(lambda s, t: not s.would_change(t)),
    "cap-means-converged": cap_means_converged,
    "cap-means-unstable": {
        "would_change": lambda s, t: t == s.givens["cap"] or bool(s.switching(t))
    },
    "small-move-means-stable": {
        "repeated": lambda s, t: s.met(t) or s.step(t).same,
        "switching": lambda s, t: [] if s.met(t) else Student.switching(s, t),
    },
    "moved-means-unstable": {"would_change": lambda s, t: any(s.moves(t))},
}

SUMMING = {
    "reassigned-first": {"wcss": lambda s, t: s.sum_of(s.grouped(s.labels(t + 1), s.centers(t)))},
    "unsquared-wcss": {"sum_of": lambda s, state: sum_of_squares(state, length)},
    "averaged-wcss": {"sum_of": lambda s, state: sum_of_squares(state) / len(s.points)},
    "cluster-variances": {
        "sum_of": lambda s, state: sum(square(p, mean(g)) / len(g) for g in state.groups for p in g)
    },
    "factor-two": factor_two,
    "grand-mean": {"sum_of": about_the_grand_mean},
    "level-for-fall": one_level,
    "best-split-missed": taken_for_best,
    "optimum-overlooked": taken_for_best,
    "stable-means-optimal": {"best": lambda s, k: s.step(0)},
    "relative-to-new": {"relative_improvement": lambda s, t: s.wcss(t - 1) / s.wcss(t) - 1},
    "complement": {"relative_improvement": lambda s, t: s.wcss(t) / s.wcss(t - 1)},
    "wcss-scaled-linearly": {"scaled_wcss": lambda s, t: in_old_units(s, t) * s.factor},
    "scale-ignored": {"scaled_wcss": in_old_units},
    "converted-twice": {"scaled_wcss": lambda s, t: s.wcss(t) * s.factor**2},
    "size-not-divided": {"pair_term": lambda s, a, b, group: square(a, b)},
    "doubled-again": answer_times(2),
    ("variation", "factor-two"): answer_times(Fraction(1, 2)),
    ("variation", "unsquared-wcss"): {"pair_term": lambda s, a, b, g: length(a, b) / len(g)},
}
