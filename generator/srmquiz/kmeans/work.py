"""The seconds that each step of k-means takes a practised student with a calculator."""

from srmquiz.kmeans.lloyd import Run

BOUNDARY, PLACING = 18, 3
"""On a line: a midpoint between two centers, and seeing which side an observation is on."""
WHOLE_SQUARE, OTHER_SQUARE = 8, 11
"""In the plane: a squared distance to a center with whole coordinates, and to any other."""
MEAN, TERM = 6, 2
"""For each coordinate of a mean, and for each term in it."""
TEST = 8
"""Holding one rule against its figure."""
STEP = 20
"""Any other line of arithmetic or algebra."""


def assigning(run: Run, t: int) -> int:
    problem, centers = run.problem, run.state(t - 1).centers
    if problem.dim == 1:
        return BOUNDARY * (problem.k - 1) + PLACING * len(problem.points)
    wholes = [all(x.denominator == 1 for x in center) for center in centers]
    return len(problem.points) * sum(WHOLE_SQUARE if whole else OTHER_SQUARE for whole in wholes)


def averaging(run: Run) -> int:
    problem = run.problem
    return problem.dim * (MEAN * problem.k + TERM * len(problem.points))


def iterating(run: Run, last: int) -> int:
    """From the start, means of initial labels included. Repeated labels need no new means."""
    steps = [run[t] for t in range(1, last + 1)]
    updates = sum(not step.repeated for step in steps) + (run.problem.labels is not None)
    return sum(assigning(run, step.number) for step in steps) + updates * averaging(run)


def measuring(run: Run) -> int:
    """Every center's movement in one iteration."""
    return run.problem.k * (9 if run.problem.dim == 1 else 21)


def summing(run: Run) -> int:
    """One WCSS, with the centers known."""
    return len(run.problem.points) * (12 if run.problem.dim == 1 else 15)
