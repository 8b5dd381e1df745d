"""More mistakes in a run: verdicts."""

import re

from plain_mistakes.in_figures import STOPPING
from plain_mistakes.in_runs import misassigned
from plain_mistakes.student import ITERATIONS, Student


def summed_before_update(s, t):
    return s.sum_of(s.grouped(s.labels(t), s.centers(t - 1)))


def settled(s):
    return next(t for t in ITERATIONS if t >= s.stop() and not s.switching(t))


def false_repeat(said, right):
    def would_change(s, t):
        return not s.repeated(t) and Student.would_change(s, t)

    return misassigned(said, right) | {"would_change": would_change}


def run_to_convergence(said, right):
    return {"instead": settled(right)}


def fall_between(higher, lower):
    return {"answer": lambda s, asks: higher(s, s.stop()) - lower(s, settled(s))}


def before_the_update(said, right):
    gain = fall_between(summed_before_update, Student.wcss)
    return {"wcss": summed_before_update} | (gain if "wcss_left_to_gain" in right.asks else {})


def cap_means_converged(said, right):
    habits = STOPPING["cap-means-converged"](said, right)
    return habits | {"switching": lambda s, t: [] if s.capped(t) else Student.switching(s, t)}


def named_first(said):
    return [int(i) for i in re.findall(r"x_\{?(\d+)", said.split(" changes cluster")[0])]


def one_of_two_found(said, right):
    return {
        "switching": lambda s, t: [i for i in Student.switching(s, t) if i in named_first(said)]
    }


HABITS = {
    "false-repeat": false_repeat,
    "look-ahead-kept": {
        "centers": lambda s, t: Student.centers(s, t + 1),
        "wcss": lambda s, t: Student.wcss(s, t + 1),
        "moves": lambda s, t: list(map(s.length, s.step(t - 1).centers, s.step(t).centers)),
    },
    "run-to-convergence": run_to_convergence,
    "summed-before-update": before_the_update,
    "last-table-read": {
        "wcss": summed_before_update,
        "would_change": lambda s, t: not s.repeated(t),
    },
    "last-update-skipped": {"centers": lambda s, t: Student.centers(s, t - 2)},
    "one-of-two-found": one_of_two_found,
    ("cap", "cap-means-converged"): cap_means_converged,
}
