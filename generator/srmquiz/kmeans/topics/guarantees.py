"""Statements on what each stop establishes."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from srmquiz.authoring.statements import Claim, statement_topic
from srmquiz.kmeans import geometry
from srmquiz.kmeans.examples import CREEPING, SEPARATED, example, scaled
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.partitions import optimum
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.stopping import Measure, Rules

CAPPED = CREEPING.under(Rules(cap=1))
LOOSE = CREEPING.under(Rules(Fraction(3, 2)))
TRAPPED = example([0, 2, 10, 12, 20, 22], [0, 2, 16])


def free(run: Run) -> Run:
    return run.under(Rules())


def always(test: Callable[[Iteration], bool]) -> Callable[[Run], bool]:
    return lambda run: all(map(test, free(run).iterations))


def with_rules(run: Run, share: Fraction = Fraction(1), measure: Measure = "max") -> Iteration:
    """Where a share of the run's tolerance, and no cap, would stop it."""
    return run.under(Rules((run.problem.rules.tol or 0) * share, measure)).last


def same_next(run: Run) -> bool:
    return not run.switching(run.last.number)


def nothing_changes_later(run: Run) -> bool:
    end = free(run).last
    later = run[end.number + 2]
    return (later.labels, later.centers) == (end.labels, end.centers)


def all_nearest(run: Run) -> bool:
    end = free(run).last
    rows = run.distances(end.centers)
    return all(row[j - 1] == min(row) for row, j in zip(rows, end.labels, strict=True))


def near_the_end(run: Run) -> bool:
    gaps = map(geometry.squared_distance, with_rules(run).centers, free(run).last.centers)
    return max(gaps) <= (run.problem.rules.tol or 0) ** 2


def still_for_good(run: Run) -> bool:
    steps = pairwise(step.movements for step in free(run).iterations)
    return all(a != 0 or b == 0 for now, then in steps for a, b in zip(now, then, strict=True))


def move_shows_in_wcss(step: Iteration) -> bool:
    largest = step.measured("max")
    return step.number == 1 or step.before.wcss - step.wcss >= largest * largest


def resumes(run: Run) -> bool:
    restarted = Run(Problem(run.problem.points, run.last.centers))
    return restarted.last.labels == free(run).last.labels


def gains_diminish(run: Run) -> bool:
    gains = (step.before.wcss - step.wcss for step in free(run).iterations[1:])
    return all(now >= then for now, then in pairwise(gains))


CLAIMS: tuple[Claim[Run], ...] = (
    Claim(
        "repeat_no_movement",
        "repeat-can-move",
        lambda run: free(run).last.measured("max") == 0,
        elementary=True,
    ),
    Claim("repeat_stays", "fixed-point-doubted", nothing_changes_later, elementary=True),
    Claim("repeat_nearest", "fixed-point-doubted", all_nearest, elementary=True),
    Claim(
        "repeat_meets_tolerance",
        "repeat-can-move",
        lambda run: (
            "movement" in run.under(Rules(Fraction(0))).rules_holding(free(run).last.number)
        ),
    ),
    Claim(
        "repeat_same_wcss",
        "repeat-can-move",
        always(lambda s: not s.repeated or s.wcss == s.before.wcss),
        elementary=True,
    ),
    Claim(
        "total_implies_max",
        "max-total-order",
        always(lambda s: s.measured("max") <= s.measured("total")),
        elementary=True,
    ),
    Claim(
        "max_bounds_total",
        "max-total-order",
        always(lambda s: s.measured("total") <= len(s.centers) * s.measured("max")),
        elementary=True,
    ),
    Claim(
        "max_no_later",
        "max-total-order",
        lambda run: with_rules(run).number <= with_rules(run, measure="total").number,
    ),
    Claim(
        "still_then_same",
        "fixed-point-doubted",
        lambda run: all(
            s.measured("max") != 0 or not run.switching(s.number) for s in run.iterations
        ),
        elementary=True,
    ),
    Claim(
        "centers_are_means",
        "stale-centers",
        lambda run: run.last.centers == geometry.means(run.problem.points, run.last.labels),
    ),
    Claim(
        "higher_cap_no_worse",
        "wcss-can-rise",
        always(lambda s: s.wcss <= s.before.wcss),
        elementary=True,
    ),
    Claim(
        "tighter_no_worse",
        "wcss-can-rise",
        lambda run: with_rules(run, Fraction(1, 2)).wcss <= with_rules(run).wcss,
        elementary=True,
    ),
    Claim(
        "always_ends",
        "can-cycle",
        lambda run: free(run).stopped_by == ("assignments",),
        elementary=True,
    ),
    Claim(
        "total_no_worse",
        "max-total-order",
        lambda run: with_rules(run, measure="total").wcss <= with_rules(run).wcss,
    ),
    Claim(
        "k_tolerances_no_later",
        "max-total-order",
        lambda run: (
            with_rules(run, Fraction(run.problem.k), "total").number <= with_rules(run).number
        ),
    ),
    Claim("move_shows_in_wcss", "move-without-gain", always(move_shows_in_wcss)),
    Claim("restart_resumes", "restart-loses-ground", resumes),
    Claim(
        "same_wcss_repeats",
        "can-cycle",
        always(lambda s: s.number == 1 or s.repeated or s.wcss < s.before.wcss),
    ),
    Claim(
        "zero_tolerance_converges",
        "fixed-point-doubted",
        lambda run: with_rules(run, Fraction(0)).labels == free(run).last.labels,
    ),
    Claim(
        "repeat_optimal",
        "stable-means-optimal",
        lambda run: free(run).last.wcss == optimum(run.problem.points, run.problem.k).wcss,
        TRAPPED,
        elementary=True,
    ),
    Claim("tolerance_stable", "small-move-means-stable", same_next, LOOSE),
    Claim("tolerance_near_end", "small-move-means-stable", near_the_end, LOOSE),
    Claim("cap_stable", "cap-means-converged", same_next, CAPPED, elementary=True),
    Claim(
        "cap_unstable",
        "cap-means-unstable",
        lambda run: run.stopped_by != ("cap",) or not same_next(run),
        SEPARATED.under(Rules(cap=1)),
    ),
    Claim(
        "max_implies_total",
        "max-for-total",
        lambda run: with_rules(run).measured("total") <= (run.problem.rules.tol or 0),
        LOOSE,
    ),
    Claim(
        "moved_then_changes",
        "moved-means-unstable",
        lambda run: all(s.measured("max") == 0 or run.switching(s.number) for s in run.iterations),
        SEPARATED,
    ),
    Claim(
        "movements_shrink",
        "movement-always-shrinks",
        lambda run: all(
            a.measured("max") >= b.measured("max") for a, b in pairwise(run.iterations)
        ),
        CREEPING,
    ),
    Claim(
        "zero_tolerance_same_stop",
        "stable-too-soon",
        lambda run: with_rules(run, Fraction(0)).number == free(run).last.number,
        example([0, 2, 10, 12], [1, 11]),
    ),
    Claim("gains_diminish", "movement-always-shrinks", gains_diminish, CREEPING),
    Claim(
        "tolerance_keeps_holding",
        "movement-always-shrinks",
        lambda run: "movement" in run.rules_holding(run.last.number + 1),
        LOOSE,
    ),
    Claim("still_for_good", "movement-always-shrinks", still_for_good, CREEPING),
    Claim(
        "one_rule",
        "one-rule-only",
        lambda run: len(run.stopped_by) == 1,
        SEPARATED.under(Rules(Fraction(1, 2))),
        elementary=True,
    ),
    Claim(
        "tighter_better",
        "tighter-means-better",
        lambda run: with_rules(run, Fraction(1, 2)).wcss < with_rules(run).wcss,
        SEPARATED.under(Rules(Fraction(1))),
        elementary=True,
    ),
    Claim(
        "cap_is_reached",
        "cap-is-a-target",
        lambda run: run.last.number == run.problem.rules.cap,
        SEPARATED.under(Rules(cap=10)),
        elementary=True,
    ),
    Claim(
        "units_no_effect",
        "scale-ignored",
        lambda run: scaled(run, Fraction(10)).last.number == run.last.number,
        LOOSE,
    ),
)

TOPIC = statement_topic(
    "guarantees",
    "Statements on what each kind of stop does and does not establish",
    CLAIMS,
    group="stopping rules",
    position=10,
    # Any claim then fits any place, so a paper on stopping rules goes longer without a repeat.
    words_freely=True,
)
