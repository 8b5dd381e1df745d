"""What the mistakes in a sum of squares would give on a whole batch. These floats only propose."""

import numpy as np

from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers
from srmquiz.kmeans.sampling.estimates import misplaced


def labels_after(batch: Candidates, t: int) -> Integers:
    """By run and observation. At the start they are the given ones, or else the nearest centers."""
    return batch.starts if t == 0 and batch.starts.ndim == 2 else batch.labels(max(t, 1))


def terms(batch: Candidates, labels: Integers, t: int) -> Floats:
    """By run and observation: the squared distance to its cluster's center after iteration t."""
    gaps = batch.points - batch.centers[t][np.arange(len(labels))[:, None], labels]
    return np.asarray(np.einsum("rid,rid->ri", gaps, gaps))


def own_sizes(labels: Integers) -> Integers:
    """By run and observation: the size of its cluster."""
    return np.asarray((labels[:, :, None] == labels[:, None]).sum(axis=2))


def wcss(batch: Candidates, t: int) -> Floats:
    if t == 0:
        return np.asarray(terms(batch, labels_after(batch, 0), 0).sum(axis=1))
    return np.asarray(batch.wcss[min(t, len(batch.sizes)) - 1])


def wcss_mistakes(batch: Candidates, t: int) -> dict[str, Floats]:
    """By name, for the WCSS after iteration t. Misplacements are those in that iteration."""
    labels = labels_after(batch, t)
    squares = terms(batch, labels, t)
    right = squares.sum(axis=1)
    spread = batch.points - batch.points.mean(axis=1, keepdims=True)
    figures = {
        in_runs.ReassignedFirst.name: batch.squares(t + 1).min(axis=2).sum(axis=1),
        in_runs.UnsquaredWcss.name: np.sqrt(squares).sum(axis=1),
        in_runs.AveragedWcss.name: right / labels.shape[1],
        in_runs.FactorTwo.name: 2 * right,
        in_runs.ClusterVariances.name: (squares / own_sizes(labels)).sum(axis=1),
        in_runs.GrandMean.name: np.einsum("rid,rid->r", spread, spread),
        in_runs.IterationLate.name: wcss(batch, t + 1),
    }
    if t:
        figures |= {
            in_runs.StaleCenters.name: terms(batch, labels, t - 1).sum(axis=1),
            in_runs.IterationEarly.name: wcss(batch, t - 1),
            in_runs.BorderlineMisassigned.name: misplaced(batch, t, lambda wrong: wrong.wcss[-1]),
        }
    return figures
