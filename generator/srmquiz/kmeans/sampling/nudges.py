"""Points with a fixed point on either side of a split, and moves of a center that give a split."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import factorial, log
from random import Random

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans.lloyd import Run, State
from srmquiz.kmeans.mistakes.in_runs import CLOSE_CALL
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling import landscapes
from srmquiz.kmeans.sampling.batches import COORDINATES, Floats, Integers, as_points
from srmquiz.kmeans.sampling.differences import NEARLY_AS_GOOD, SplitSums
from srmquiz.kmeans.sampling.rare_points import meeting

_ROUNDS, _REACH = 20, 9
"""Of the search for points, and the longest move of a center along an axis."""


def with_two_ends(draw: Draw, three: Sequence[Labels], is_optimal: bool) -> Iterator[Points]:
    """`is_optimal` is said of the first of the three splits."""
    return meeting(draw, partial(_shortfall, three, is_optimal), _ROUNDS)


def _shortfall(three: Sequence[Labels], is_optimal: bool, points: Integers) -> Floats:
    """0 where the outer splits are fixed and about as good, and the middle leads to the first."""
    should_move = np.zeros((len(three), points.shape[1]), dtype=bool)
    should_move[1] = np.not_equal(three[0], three[1])
    pulls = landscapes.Survey(points, three).pulls
    astray = np.maximum(np.where(should_move, -pulls, pulls) + landscapes.CLEAR, 0).sum(axis=(1, 2))
    # The move from the middle is one that a student could miss.
    astray += np.maximum(
        pulls.max(axis=(1, 2)) - landscapes.pull_at(CLOSE_CALL[points.shape[2]]), 0
    )
    splits = landscapes.every_split(*points.shape[1:])
    logs = np.log(SplitSums(points, splits).wcss)
    end, other = (logs[:, splits.index(labels)] for labels in three[::2])
    lead = np.delete(logs, splits.index(three[0]), axis=1).min(axis=1) - end
    misplaced = np.maximum(landscapes.CLEAR - (lead if is_optimal else -lead), 0)
    return np.asarray(astray + misplaced + np.maximum(abs(end - other) - log(NEARLY_AS_GOOD), 0))


def nudges_to(old: State, labels: Labels, nearly: Labels, rng: Random) -> Iterator[tuple[int, Run]]:
    """In no order, the moves of one center to a grid point that give these labels with no tie.

    The observation that `nearly` has in the other cluster is a close call.
    """
    axis, unit = COORDINATES[len(old.points[0])], factorial(len(old.points))
    cells = np.array(list(product(axis, repeat=len(old.points[0]))))
    points, centers = (
        np.array([[int(x * unit) for x in each] for each in rows])
        for rows in (old.points, old.centers)
    )
    to_centers, to_cells = (
        landscapes.squares_to(points[None], each[None])[0] for each in (centers, cells * unit)
    )
    (doubtful,) = np.flatnonzero(np.not_equal(labels, nearly))
    top, bottom = CLOSE_CALL[len(old.points[0])].as_integer_ratio()
    moves: list[tuple[int, int]] = []
    for j in (0, 1):
        leads = (to_centers[1 - j] - to_cells) * np.where(np.array(labels) == j + 1, 1, -1)
        lengths = abs(cells * unit - centers[j]).max(axis=1)
        fits = (leads > 0).all(axis=1) & (unit <= lengths) & (lengths <= _REACH * unit)
        squares = to_cells[:, doubtful], to_centers[1 - j, doubtful]
        fits &= bottom * np.minimum(*squares) >= top * np.maximum(*squares)
        moves += product([j], np.flatnonzero(fits).tolist())
    for j, cell in rng.sample(moves, len(moves)):
        start = (*old.centers[:j], *as_points(cells[[cell]]), *old.centers[j + 1 :])
        yield j + 1, Run(Problem(old.points, start))
