"""Two initial clusters with four observations near a tie, at most one of which changes cluster.

Each of the four gives an option, and so do the initial clusters. The four are placed first, and
the other observations then decide which is the key, so the options do not point to it.
"""

from collections.abc import Iterator

import numpy as np

from srmquiz.authoring.topic import Draw
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.sampling.batches import Flags, Floats, Integers, as_run
from srmquiz.kmeans.sampling.passes import HAIR, NEAR_A_TIE
from srmquiz.kmeans.sampling.runs import CELLS

_GRID = CELLS[2]
_FRAMES, _FILLINGS, _FILLINGS_FOR_A_TIE = 400, 36, 90
_ORDERS = 8
_NEAR_THE_LINE, _FAR_ALONG_IT, _BESIDE_IT = 1.2, 2, 4
WIDEST_LEAD = 2
"""Squared distances that differ by this much are not misjudged, however large they are."""
_POSSIBLE_KEYS = 2
"""A frame in which fewer of the four can be the one that moves would give the key away."""


def close_starts(
    draw: Draw, *, with_a_tie: bool, any_moves: bool, moves_late: bool = False
) -> Iterator[Run]:
    """A tied observation is in cluster 2, and counts as the one that moves if no other does.

    Whoever finds the one that moves looks no further, so `moves_late` lists it third or last of
    the four. That would show in options that name observations.
    """
    if (draw.slot.dim, draw.slot.k) != (2, 2):
        return
    rng = np.random.default_rng(draw.rng.getrandbits(64))
    for _ in range(_FRAMES):
        clusters = _clusters(draw, rng, _FILLINGS_FOR_A_TIE if with_a_tie else _FILLINGS)
        cells, labels, leads = _paired(clusters, with_a_tie)
        moves, ties = leads < -HAIR, abs(leads) < HAIR
        movers: Flags = np.where(moves.any(axis=0), moves, ties)
        possible = np.flatnonzero(movers.any(axis=1))
        if len(possible) < _POSSIBLE_KEYS:
            continue
        fit = np.flatnonzero(movers[rng.choice(possible)] if any_moves else ~moves.any(axis=0))
        # Options that name observations are in order, so one order may not suit the key's place.
        for at in rng.choice(fit, _ORDERS) if len(fit) else ():
            order = rng.permutation(len(labels))
            if moves_late and movers[:, at].any():
                last_two = np.flatnonzero(np.isin(order, _calls(clusters)))[-2:]
                swap = [movers[order, at].argmax(), rng.choice(last_two)]
                order[swap] = order[swap[::-1]]
            is_swapped = not labels[ties[:, at]].all() if with_a_tie else rng.integers(2)
            yield as_run(_GRID[cells[order, at]], labels[order] ^ is_swapped)


def _clusters(draw: Draw, rng: np.random.Generator, count: int) -> list[Integers]:
    """For each, its cells by member and filling. The first two are at the two ends of a line."""
    angle = rng.uniform(0, 2 * np.pi)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    across, along = ((_GRID - _GRID.mean()) @ turn).T
    pairs = []
    for end in (along, -along):
        (near,) = ((abs(across) < _NEAR_THE_LINE) & (end > _FAR_ALONG_IT)).nonzero()
        pairs.append(sorted(draw.rng.sample(near.tolist(), 2), key=lambda cell: across[cell]))
    clusters = []
    for j, side in enumerate((-across, across)):
        (beside,) = ((side > 0) & (side < _BESIDE_IT)).nonzero()
        cells = beside[rng.integers(len(beside), size=((draw.slot.size + j) // 2, count))]
        cells[0], cells[1] = pairs[0][j], pairs[1][j]
        clusters.append(cells)
    return clusters


def _calls(clusters: list[Integers]) -> list[int]:
    """Where the four are among the observations."""
    return [0, 1, len(clusters[0]), len(clusters[0]) + 1]


def _paired(clusters: list[Integers], with_a_tie: bool) -> tuple[Integers, Integers, Floats]:
    """The pairs of fillings that will do: their cells, the labels, and by how much each stays.

    The tables are by observation and pair. A lead is a difference of two squared distances.
    """
    labels = np.repeat([0, 1], list(map(len, clusters)))
    calls, signs = _calls(clusters), 1 - 2 * labels[:, None]
    means = [_GRID[cells].mean(axis=0) for cells in clusters]
    # Whole centroids are less work than the difficulty promises.
    first, second = (
        np.where((each % 1).any(axis=1), ((_GRID[:, None] - each) ** 2).sum(axis=2), np.nan)
        for each in means
    )
    four = np.concatenate([cells[:2, 0] for cells in clusters])
    ratios = first[four, :, None] / (second[four, None] + HAIR**2)
    is_fit = ((ratios > NEAR_A_TIE[2]) & (ratios < 1 / NEAR_A_TIE[2])).all(axis=0)
    ones, others = np.nonzero(is_fit)
    cells = np.concatenate([clusters[0][:, ones], clusters[1][:, others]])
    leads = signs * (second[cells, others] - first[cells, ones])
    is_fit = (np.delete(leads, calls, axis=0) > HAIR).all(axis=0)
    is_fit &= ((leads < -HAIR).sum(axis=0) <= 1) & ((abs(leads) < HAIR).sum(axis=0) == with_a_tie)
    # Means that leave an exact tie are too rare to be chosen among.
    is_fit &= with_a_tie | (abs(leads[calls]) < WIDEST_LEAD).all(axis=0)
    is_fit &= np.diff(np.sort(cells, axis=0), axis=0).all(axis=0)
    return cells[:, is_fit], labels, leads[:, is_fit]
