"""Parts that ask for clusters or centers."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

from srmquiz.answers.centers import Positions
from srmquiz.answers.clusters import by_first_appearance
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import PartDraft, WrongDraft
from srmquiz.exact.points import Labels
from srmquiz.kmeans import geometry, quantities
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, worked
from srmquiz.kmeans.parts.data import Misgrouping
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.runs import splits_of_a_line


def clusters_after(run: Run, t: int, rng: Random) -> PartDraft[Labels]:
    mistakes: Mistakes = (
        *in_runs.IN_COUNTING,
        *in_runs.IN_ASSIGNING,
        *in_runs.IN_UPDATING,
        in_runs.LargestGap,
        in_runs.EqualSizes,
    )
    return replace(
        worked(quantities.CLUSTERS, run, lambda w: w.labels(w.iteration(t)), mistakes, t),
        plausible=lambda labels: len(set(labels)) == run.problem.k,
        plan=Neighbours(other_clusterings(run.problem, rng)),
    )


def centers_after(
    run: Run, t: int, own: Mistakes = (), misgroupings: Sequence[Misgrouping] = ()
) -> PartDraft[Positions]:
    mistakes: Mistakes = (*own, *in_runs.IN_UPDATING, *in_runs.IN_COUNTING, *in_runs.IN_ASSIGNING)
    key = sorted(run.state(t).centers)
    return replace(
        worked(quantities.CENTERS, run, lambda w: w.centers(w.iteration(t)), mistakes, t),
        # The key in another order earns the marks, and unmoved centers fool nobody.
        plausible=lambda centers: sorted(centers) != key and centers != run.start.centers,
    ).led_by(*(WrongDraft(each.mistake, each.centers, each.facts) for each in misgroupings))


def other_clusterings(problem: Problem, rng: Random) -> list[Labels]:
    """Clusterings that some centers would give, so that none can be struck out by eye."""
    if problem.dim == 1:
        return splits_of_a_line(len(problem.points), problem.k)
    found = set()
    for _ in range(16):
        centers = tuple(
            tuple(x + Fraction(rng.randint(-9, 9), 4) for x in point)
            for point in rng.sample(problem.points, problem.k)
        )
        found.add(by_first_appearance(geometry.nearest(problem.points, centers)))
    return sorted(labels for labels in found if max(labels) == problem.k)


def other_switchers(run: Run) -> list[tuple[int, ...]]:
    """Sets of points that might change cluster. On a line, only inner neighbours can."""
    size = len(run.problem.points)
    if run.problem.dim == 1:
        inner = range(2, size)
        return [(), *((i,) for i in inner), *((i, i + 1) for i in inner[:-1])]
    numbers = range(1, size + 1)
    return [(), *combinations(numbers, 1), *combinations(numbers, 2)]
