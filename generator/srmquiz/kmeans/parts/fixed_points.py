"""What questions on fixed points share: testing a clustering, and finding the optimum."""

from collections.abc import Iterator

from srmquiz.answers.clusters import by_first_appearance
from srmquiz.authoring.topic import WrongDraft
from srmquiz.exact.points import Labels
from srmquiz.kmeans import geometry, work
from srmquiz.kmeans.lloyd import Run, State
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


def seconds_to_find_the_optimum(run: Run) -> int:
    """Every cut of a line. In the plane a sketch leaves about as many splits worth trying."""
    return (len(run.problem.points) - 1) * (work.averaging(run) + work.summing(run))
