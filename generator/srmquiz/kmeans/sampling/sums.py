"""What the mistakes in a sum of squares would give on a whole batch. These floats only propose."""

import numpy as np
from numpy.typing import NDArray

from srmquiz.kmeans.mistakes import in_runs, in_variation
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers
from srmquiz.kmeans.sampling.estimates import misplaced

LOOSE_CALL = "loose-call"
"""Stands for the misplacements that are a long way from a tie."""
_NEAR_A_TIE = {1: 0.8, 2: 0.87}
"""By dimension, the least ratio of the squared distances that is not."""
_NEAR_A_SWITCH = {1: 0.7, 2: 0.8}
"""The same for an observation that is left where it was."""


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


def formula_mistakes(squares: Floats, labels: Integers) -> dict[str, Floats]:
    """By name, from the terms of a WCSS."""
    right = squares.sum(axis=1)
    return {
        in_runs.UnsquaredWcss.name: np.sqrt(squares).sum(axis=1),
        in_runs.AveragedWcss.name: right / labels.shape[1],
        in_runs.FactorTwo.name: 2 * right,
        in_runs.ClusterVariances.name: (squares / own_sizes(labels)).sum(axis=1),
    }


def process_mistakes(batch: Candidates, t: int) -> dict[str, Floats]:
    """By name, the WCSS of a neighbouring working. Misplacements are those in iteration t."""
    figures = {in_runs.IterationLate.name: wcss(batch, t + 1)}
    if t:
        astray = misplaced(batch, t, lambda wrong: wrong.wcss[-1])
        is_near = _is_near_a_tie(batch, t).T
        figures |= {
            in_runs.IterationEarly.name: wcss(batch, t - 1),
            in_runs.BorderlineMisassigned.name: np.where(is_near, astray, np.nan),
            LOOSE_CALL: astray,
        }
    return figures


def _is_near_a_tie(batch: Candidates, t: int) -> NDArray[np.bool_]:
    """By run and observation."""
    squares = batch.squares(t)
    near, far = np.sort(squares, axis=2).transpose(2, 0, 1)[:2]
    switches = squares.argmin(axis=2) != labels_after(batch, t - 1)
    dim = batch.points.shape[2]
    return np.asarray(near >= np.where(switches, _NEAR_A_SWITCH[dim], _NEAR_A_TIE[dim]) * far)


def wcss_mistakes(batch: Candidates, t: int) -> dict[str, Floats]:
    """By name, for the WCSS after iteration t."""
    labels = labels_after(batch, t)
    spread = batch.points - batch.points.mean(axis=1, keepdims=True)
    return {
        **formula_mistakes(terms(batch, labels, t), labels),
        **process_mistakes(batch, t),
        in_runs.StaleCenters.name: terms(batch, labels, t - 1).sum(axis=1),
        in_runs.ReassignedFirst.name: batch.squares(t + 1).min(axis=2).sum(axis=1),
        in_runs.GrandMean.name: np.einsum("rid,rid->r", spread, spread),
    }


def variation_mistakes(batch: Candidates, t: int) -> dict[str, Floats]:
    """By name, for the total within-cluster variation after iteration t."""
    labels = labels_after(batch, t)
    squares, sizes = terms(batch, labels, t), own_sizes(labels)
    weights: dict[type[in_variation.Reweighted], int | Integers | Floats] = {
        in_variation.UnorderedPairs: 1,
        in_variation.SizeNotDivided: 2 * sizes,
        in_variation.PairsAdded: sizes,
        in_variation.VariancesAdded: 1 / sizes,
        in_variation.DividedAgain: 2 / sizes,
        in_variation.DoubledAgain: 4,
    }
    figures = {each.name: (weight * squares).sum(axis=1) for each, weight in weights.items()}
    gaps = batch.points[:, :, None] - batch.points[:, None]
    lengths = np.sqrt(np.einsum("rijd,rijd->rij", gaps, gaps))
    shares = (labels[:, :, None] == labels[:, None]) / sizes[:, None]
    figures[in_variation.UnsquaredPairs.name] = np.einsum("rij,rij->r", lengths, shares)
    return figures | {name: 2 * each for name, each in process_mistakes(batch, t).items()}


def fall_mistakes(batch: Candidates, t: int) -> dict[str, Floats]:
    """By name, for the WCSS after iteration t - 1 less that after iteration t."""
    labels = labels_after(batch, t - 1)
    before, after = wcss(batch, t - 1), wcss_mistakes(batch, t)
    earlier = formula_mistakes(terms(batch, labels, t - 1), labels) | {
        in_runs.StaleCenters.name: terms(batch, labels, t - 2).sum(axis=1),
        in_runs.ReassignedFirst.name: after[in_runs.StaleCenters.name],
        in_runs.IterationEarly.name: wcss(batch, t - 2),
        in_runs.IterationLate.name: wcss(batch, t),
        in_runs.BorderlineMisassigned.name: before,
        LOOSE_CALL: before,
    }
    levels = {in_runs.LevelForFall.name: np.array([before, wcss(batch, t)])}
    return {name: figures - after[name] for name, figures in earlier.items()} | levels
