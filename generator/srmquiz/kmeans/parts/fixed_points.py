"""What questions on fixed points share: testing a clustering, and finding the optimum."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from srmquiz.answers.clusters import by_first_appearance
from srmquiz.authoring.topic import OnDemand, PartDraft, WrongDraft
from srmquiz.exact.points import Labels
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry, work
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes.in_runs import LevelForFall
from srmquiz.kmeans.parts.wcss import could_be_wcss, difference
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.differences import NEARLY_AS_GOOD
from srmquiz.quiz.quantity import Quantity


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


def near_rivals(ranked: Sequence[State]) -> list[State]:
    """Among the best few splits, those that could be taken for the first."""
    least = ranked[0].wcss
    return [each for each in ranked if least < each.wcss <= NEARLY_AS_GOOD * least]


def reduction(quantity: Quantity[Exact], higher: State, lower: State) -> PartDraft[Exact]:
    """From one clustering's WCSS to another's. To give either WCSS is the least likely mistake."""
    part, run = (
        difference(quantity, higher, lower),
        Run(Problem(higher.points, labels=higher.labels)),
    )

    def wrongs() -> Iterator[WrongDraft[Exact]]:
        yield from sorted(part.wrongs, key=lambda wrong: wrong.mistake == LevelForFall.name)

    return replace(part, wrongs=OnDemand(wrongs()), plausible=partial(could_be_wcss, run))


def seconds_to_find_the_optimum(run: Run) -> int:
    """Every cut of a line. In the plane a sketch leaves about as many splits worth trying."""
    return (len(run.problem.points) - 1) * (work.averaging(run) + work.summing(run))
