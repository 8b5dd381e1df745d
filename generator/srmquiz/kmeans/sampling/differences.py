"""One WCSS less another, and what mistakes make of it, on a batch. These floats only propose."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from srmquiz.exact.points import Labels
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.sampling.batches import ROUNDING, Floats, Integers
from srmquiz.kmeans.sampling.in_ranges import shortfall, unfitness
from srmquiz.kmeans.sampling.sums import own_sizes

RIVALS, NEARLY_AS_GOOD = 2, Fraction(4, 3)
"""How many of the next best splits could be taken for the best, and their most WCSS over its."""
_LESS_LIKELY = (in_runs.LevelForFall.name, in_runs.AveragedWcss.name)
"""A range that only these reach counts for less."""
_UNUSABLE = 10


class SplitSums:
    """The sums of squares of some splits, with a row for each data set."""

    def __init__(self, points: Integers, splits: Sequence[Labels]) -> None:
        labels = np.array(splits)
        self._sizes, self._rows = own_sizes(labels), np.arange(len(points))
        averaging = (labels[:, :, None] == labels[:, None]) / self._sizes[:, :, None]
        centering = (np.eye(labels.shape[1]) - averaging).reshape(-1, labels.shape[1])
        squares = sum((axis.T @ centering.T) ** 2 for axis in points.T)
        self._terms = np.reshape(squares, (len(points), *labels.shape))
        self.wcss: Floats = self._terms.sum(axis=2)
        order = self.wcss.argsort(axis=1)[:, : 1 + RIVALS]
        self.best: Integers = order[:, 0]
        ranked = np.take_along_axis(self.wcss, order, axis=1).T
        self.least: Floats = ranked[0]
        self.has_one_best = ranked[1] > self.least + ROUNDING
        is_near = ranked[1:] <= self.least * float(NEARLY_AS_GOOD) + ROUNDING
        self.rivals: Floats = np.where(is_near, ranked[1:], np.nan)
        """By rank and row: the WCSS of each split that could be taken for the best."""

    def of(self, split: Integers) -> Floats:
        return np.asarray(self.wcss[self._rows, split])

    def misworked(self, split: Integers) -> dict[str, Floats]:
        terms = self._terms[self._rows, split]
        return {
            in_runs.UnsquaredWcss.name: np.sqrt(terms).sum(axis=1),
            in_runs.AveragedWcss.name: terms.mean(axis=1),
            in_runs.FactorTwo.name: 2 * terms.sum(axis=1),
            in_runs.ClusterVariances.name: (terms / self._sizes[split]).sum(axis=1),
        }


def total_squares(points: Integers) -> Floats:
    return np.asarray(points.var(axis=1).sum(axis=1) * points.shape[1])


def in_subtracting(sums: SplitSums, split: Integers, lower: SplitSums) -> dict[str, Floats]:
    """The usual mistakes in taking the least WCSS of `lower` from that of this split."""
    minuends, subtrahends = sums.misworked(split), lower.misworked(lower.best)
    levels = {in_runs.LevelForFall.name: np.stack([sums.of(split), lower.least])}
    return levels | {name: minuends[name] - subtrahends[name] for name in minuends}


def short_of_ranges(
    ends: Sequence[Fraction],
    place: int,
    points: Integers,
    keys: Floats,
    mistaken: Mapping[str, Floats],
) -> Floats:
    """0 where the key is in its range, likely mistakes reach the others, and none is impossible."""
    impossible = np.maximum(1 - 2 * total_squares(points) / float(sum(ends[-2:])) + ROUNDING, 0)
    unfit = unfitness(ends, place, keys, mistaken) + impossible
    # A search over splits is short, so it first finds data that can be used at all.
    unusable = _UNUSABLE * (unfit + (unfit > 0))
    by_any, by_likely = (shortfall(ends, place, keys, mistaken, but) for but in ((), _LESS_LIKELY))
    return np.asarray(unusable + by_any + by_likely / 4)
