"""A small classifier: gradient-boosted trees on binned columns. It draws no random numbers."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.audit.number_clues import Floats

Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

_BINS, _TREES, _DEPTH = 16, 60, 4
_LEARNING_RATE = 0.2
_DAMPING = 4.0
"""Added to a leaf's weight, so that a leaf of few rows says little."""
_COLUMN_GROUPS = 3
"""Trees take the groups in turn, which is quicker and makes them differ."""


def binned(table: Floats) -> Indices:
    """Each value as the number of its column's cuts that lie below it."""
    columns = []
    for column in table.T:
        cuts = np.unique(column)
        if len(cuts) > _BINS:
            cuts = np.unique(np.quantile(column, np.arange(1, _BINS) / _BINS, method="lower"))
        columns.append(np.searchsorted(cuts, column))
    return np.stack(columns, axis=1)


def log_odds(bins: Indices, labels: Flags, unseen: Indices) -> Floats:
    """Learns from rows and their labels, and says how likely each unseen row is to be labelled."""
    rows, known = np.concatenate([bins, unseen]), len(bins)
    count = min(_COLUMN_GROUPS, rows.shape[1])
    groups = [np.ascontiguousarray(rows[:, start::count]) for start in range(count)]
    scores = np.full(len(rows), np.log((labels.sum() + 1) / ((~labels).sum() + 1)))
    for tree in range(_TREES):
        chances = 1 / (1 + np.exp(-scores[:known]))
        errors, weights = labels - chances, chances * (1 - chances)
        leaves = _leaves(groups[tree % count], errors, weights)
        error, weight = (np.bincount(leaves[:known], each, 2**_DEPTH) for each in (errors, weights))
        scores += _LEARNING_RATE * (error / (weight + _DAMPING))[leaves]
    return scores[known:]


def _leaves(rows: Indices, errors: Floats, weights: Floats) -> Indices:
    """Grows one tree on the first rows, which have errors, and finds the leaf of every row."""
    known, width = len(errors), rows.shape[1]
    cells = rows[:known] + np.arange(width) * _BINS
    amounts = np.repeat(errors, width), np.repeat(weights, width)
    nodes = np.zeros(len(rows), np.intp)
    for count in (2**level for level in range(_DEPTH)):
        places = (cells + nodes[:known, None] * (width * _BINS)).ravel()
        # By node, column and bin: the sums over the rows in that bin or a lower one.
        error, weight = (
            np.bincount(places, each, count * width * _BINS).reshape(count, width, _BINS).cumsum(2)
            for each in amounts
        )
        error_above, weight_above = error[..., -1:] - error, weight[..., -1:] - weight
        gains = error**2 / (weight + _DAMPING) + error_above**2 / (weight_above + _DAMPING)
        column, cut = np.divmod(gains.reshape(count, -1).argmax(axis=1), _BINS)
        nodes = 2 * nodes + (rows[np.arange(len(rows)), column[nodes]] > cut[nodes])
    return nodes
