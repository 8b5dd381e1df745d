"""What questions on fixed points share: testing a clustering, and finding the optimum."""

from collections.abc import Iterator
from functools import partial

from srmquiz.answers.clusters import by_first_appearance, groups
from srmquiz.authoring.topic import WrongDraft
from srmquiz.exact.points import Labels
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry, work
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes.in_arithmetic import TELLING
from srmquiz.kmeans.problem import Problem


def clusters_of(state: State) -> Labels:
    return by_first_appearance(state.labels)


def is_clean(run: Run) -> bool:
    return not any(step.tied or step.emptied for step in run.iterations)


def taken_for_fixed(fixed: State, labels: Labels) -> Iterator[WrongDraft[Labels]]:
    """The mistake in taking these clusters for a fixed point, if they clearly are not one."""
    step = Run(Problem(fixed.points, labels=labels))[1]
    if not (step.repeated or step.tied):
        is_lower = step.before.wcss < fixed.wcss
        mistake = "low-wcss-means-fixed" if is_lower else "separated-means-fixed"
        facts = {"step": step, "moving": geometry.switched(labels, step.labels), "fixed": fixed}
        yield WrongDraft(mistake, labels, facts)


def doubled(difference: Exact) -> list[WrongDraft[Exact]]:
    """A second mistake, after one that gives this difference in WCSS."""
    return [WrongDraft("factor-two", 2 * difference)]


def left_out(higher: State, lower: State) -> Iterator[WrongDraft[Exact]]:
    """The difference in WCSS, when either sum lacks one cluster or its largest term."""
    difference = higher.wcss - lower.wcss
    for state, sign in ((higher, -1), (lower, 1)):
        own = [state.centers[label - 1] for label in state.labels]
        terms = list(map(geometry.squared_distance, state.points, own))
        pieces = [("cluster-left-out", numbers) for numbers in groups(state.labels)]
        pieces.append(("term-left-out", [terms.index(max(terms)) + 1]))
        for name, numbers in pieces:
            lost = sum(terms[i - 1] for i in numbers)
            value = difference + sign * lost
            if TELLING * difference <= lost < state.wcss and value > 0:
                facts = {"state": state, "numbers": numbers, "lost": lost}
                then = partial(doubled, value)
                # To set one observation apart gains a simple multiple of its term.
                is_multiple = (difference / value).denominator <= 2
                yield WrongDraft(name, value, facts, "left_out_of_a_split", is_multiple, then)


def seconds_to_find_the_optimum(run: Run) -> int:
    """Every cut of a line. In the plane a sketch leaves about as many splits worth trying."""
    return (len(run.problem.points) - 1) * (work.averaging(run) + work.summing(run))
