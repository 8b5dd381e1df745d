"""What the framework needs of k-means, beside its topics."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from srmquiz.authoring.catalogue import Subject
from srmquiz.exact.points import Points
from srmquiz.kmeans import figures, geometry, own_data, quantities
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.problem import Problem
from srmquiz.quiz.model import Question
from srmquiz.quiz.quantity import Quantity
from srmquiz.render.filters import as_given

MOST_POINTS, MOST_POINTS_ONE_PASS, MOST_CLUSTERS, MOST_PASSES, LARGEST_DENOMINATOR = 8, 12, 3, 4, 6


def _too_much_work(question: Question) -> Iterator[str]:
    givens = Givens(question.givens)
    most_points = MOST_POINTS if question.passes > 1 else MOST_POINTS_ONE_PASS
    if "points" in givens and len(givens.points) > most_points:
        yield "there are too many points to work by hand"
    if question.passes > MOST_PASSES:
        yield "there are too many iterations to work by hand"
    if "centers" in givens or "labels" in givens:
        if givens.run.problem.k > MOST_CLUSTERS:
            yield "there are too many clusters to work by hand"
        for step in (givens.run[t] for t in range(1, question.passes + 1)):
            if any(x.denominator > LARGEST_DENOMINATOR for center in step.centers for x in center):
                yield "a mean has an awkward denominator"
            if (step.tied and "ties" not in givens) or (step.emptied and "empty" not in givens):
                yield "a tie or an empty cluster occurs with no rule stated"


def rivals(points: Points, k: int) -> list[State]:
    from srmquiz.kmeans.partitions import best_few  # numpy is slow to import

    return best_few(points, k, 4)


def steps_of(run: Run, first: int, last: int) -> list[Iteration]:
    return [run[number] for number in range(first, last + 1)]


def midpoints(centers: Points) -> list[Fraction]:
    """The boundaries between clusters on a line, from left to right."""
    return [(left + right) / 2 for (left,), (right,) in pairwise(sorted(set(centers)))]


def is_long(problem: Problem) -> bool:
    """Whether a row of working with every observation in it would run off the page."""
    figures = [as_given(x) for point in problem.points for x in point]
    return problem.k > MOST_CLUSTERS or (
        len(problem.points) > MOST_POINTS_ONE_PASS
        or (max(map(len, figures)) > 2 and len(problem.points) * problem.dim > MOST_POINTS)
    )


_FILTERS = (
    is_long,
    geometry.squared_distance,
    geometry.sum_of_squares,
    geometry.switched,
    geometry.mean,
    rivals,
    steps_of,
    midpoints,
)
SUBJECT = Subject(
    shared_templates=("mistakes.md.j2",),
    definitions="conventions.md.j2",
    filters={function.__name__: function for function in _FILTERS},
    figures={
        "draw_run": figures.small(figures.run_figure),
        "draw_clusterings": figures.small(figures.clusterings_figure),
        "draw_curve": figures.small(figures.curve_figure),
    },
    too_much_work=_too_much_work,
    own_data=own_data.RULES,
    shared_quantities=[
        *(each for each in vars(quantities).values() if isinstance(each, Quantity)),
        *(each.erased() for each in quantities.MOVEMENTS.values()),
    ],
)
