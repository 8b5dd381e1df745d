"""Ways to choose the four wrong clusterings for each run of a batch, so that none marks the key.

What each wants is drawn before there are any data. These floats only propose.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from srmquiz.kmeans.sampling.batches import Floats, Integers
from srmquiz.kmeans.sampling.misgroupings import Groupings
from srmquiz.kmeans.sampling.splits import Splits
from srmquiz.quiz.model import LETTERS

UNUSABLE = 1000
"""A run that misses by this much has no five."""
_WRONG = len(LETTERS) - 1
_FOURS_OF_A_RUN = 3
_FOR_NEARNESS, _FOR_EVENNESS, _FOR_STRAIN, _FOR_A_SLIP = 3, 1, 80, 15
"""Against 1 for the rank in tightness."""


class Lineups(NamedTuple):
    misses: Floats
    """By run: how far it is from what is wanted."""
    labels: Integers
    """By run, option and observation. The run's own come first."""


@dataclass(frozen=True)
class ByRanks:
    """Any four mistakes' results among which the key has these ranks.

    Left to itself, it is the tightest, the most even, and the nearest to all the others in both
    its members and its centers.
    """

    tightness: int
    nearness: int
    evenness: int
    rng: np.random.Generator

    def lineups(self, key: Groupings, wrong: Groupings, strains: Floats) -> Lineups:
        _, distinct = np.unique(wrong.codes, return_index=True)
        rows = wrong.rows[distinct]
        counts = np.bincount(rows, minlength=len(key.rows))
        (full,) = (counts >= _WRONG).nonzero()
        shuffled = distinct[(rows + self.rng.random((_FOURS_OF_A_RUN, len(rows)))).argsort()]
        tried = shuffled[:, rows.searchsorted(full)[:, None] + np.arange(_WRONG)]
        off = self._off(key, wrong, tried.reshape(-1, _WRONG)).reshape(_FOURS_OF_A_RUN, -1)
        off += _FOR_STRAIN * strains[tried].sum(axis=2)
        misses = ((_WRONG - counts) * UNUSABLE).astype(np.float64)
        labels = key.labels[:, None].repeat(len(LETTERS), axis=1)
        misses[full] = off.min(axis=0)
        labels[full, 1:] = wrong.labels[tried[off.argmin(axis=0), np.arange(len(full))]]
        return Lineups(misses, labels)

    def _off(self, key: Groupings, wrong: Groupings, fours: Integers) -> Floats:
        rows = wrong.rows[fours[:, :1]]
        members = np.hstack([key.members[rows], wrong.members[fours]])
        apart = -np.einsum("foki,fki->fo", members, members.sum(axis=1))
        wcss = np.hstack([key.wcss[rows], wrong.wcss[fours]])
        uneven = (np.hstack([key.sizes[rows], wrong.sizes[fours]]) ** 2).sum(axis=2)
        centers = np.hstack([key.centers[rows], wrong.centers[fours]])
        outlying = abs(centers - centers.mean(axis=1, keepdims=True)).sum(axis=(2, 3))
        return (
            _FOR_NEARNESS * (off_rank(apart, self.nearness) + off_rank(outlying, self.nearness))
            + off_rank(wcss, self.tightness)
            + _FOR_EVENNESS * off_rank(uneven, self.evenness)
        )


@dataclass(frozen=True)
class BySplits:
    """A pattern of cuts, even if some option is then a slip.

    Mistakes alone cut a line in so few patterns that a student could learn the key to each.
    """

    tightness: int
    pattern: Splits

    def lineups(self, key: Groupings, wrong: Groupings, strains: Floats) -> Lineups:
        five = np.array(sorted(self.pattern.splits, key=lambda e: e != self.pattern.key)) - 1
        rows, labels = key.rows.repeat(len(five)), np.tile(five, (len(key.rows), 1))
        options = Groupings(key.batch, rows, labels, key.before[rows])
        slips = _WRONG - np.isin(options.codes, wrong.codes[strains == 0]).reshape(
            -1, len(five)
        ).sum(axis=1)
        misses = off_rank(options.wcss.reshape(-1, len(five)), self.tightness)
        misses += _FOR_A_SLIP * slips.clip(0) + UNUSABLE * (key.labels != five[0]).sum(axis=1)
        return Lineups(misses, labels.reshape(-1, *five.shape))


def off_rank(figures: Floats, wanted: int) -> Floats:
    """How far the first of each row is from this rank, squared. Equals share a middle rank."""
    signs = np.sign((figures[:, :1] - figures[:, 1:]).round(6))
    return np.asarray(((signs.sum(axis=1) + _WRONG) / 2 - wanted) ** 2)
