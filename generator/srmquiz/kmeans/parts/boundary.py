"""The value at which an observation on a line would change cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from random import Random
from statistics import mean
from typing import TypeVar

import numpy as np

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.ranges import CLEAR_OF_ENDS, Ranges, ends_from
from srmquiz.authoring.topic import Draft, Draw, Given, PartDraft, UnsuitableData, WrongDraft
from srmquiz.exact.points import Points
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry, work
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.quantities import NUMBER, from_givens
from srmquiz.kmeans.sampling.batches import Floats
from srmquiz.kmeans.sampling.in_ranges import shortfall
from srmquiz.quiz.quantity import Quantity

N = TypeVar("N", Fraction, Floats)
"""One data set's figure, or a whole batch's."""
_WIDTH = Fraction(1)
"""Of a range: about the error of leaving the moving observation out of its mean."""
_BATCH, _BATCHES, _HIGH_SPREAD = 1500, 12, 20
_PLACES = {1: (2, 3, 3, 4, 4), 2: (0, 0, 1, 1, 2)}
"""Of the key, by cluster: two mistakes always put the boundary nearer to that cluster."""
_SELDOM_MADE = ("in-both-means",)


def _switching_value(givens: Givens) -> Exact:
    """Its lean towards center 1 is linear in the unknown, so two trials find the zero."""

    def lean(a: int) -> Fraction:
        labels = (*givens.run.start.labels, givens.whole("unknown_in"))
        (first,), (second,) = geometry.means((*givens.points, (Fraction(a),)), labels)
        return first + second - 2 * a

    return lean(0) / (lean(0) - lean(1))


SWITCHING_VALUE = Quantity(
    "switching_value", NUMBER, from_givens(_switching_value), Vocabulary("b|threshold|boundary")
)


@dataclass(frozen=True)
class Unknown:
    """An observation at the inner end of `cluster`, which drags its own center along."""

    low: list[Fraction]
    high: list[Fraction]
    cluster: int
    ends: Sequence[Fraction] = ()
    """Those of the ranges, if the data were sampled."""
    place: int | None = None
    """The key's, among them."""
    points: Points = ()
    """In the instructor's order, if they were not."""

    @property
    def known(self) -> list[Fraction]:
        return self.low if self.cluster == 1 else self.high

    @property
    def other(self) -> list[Fraction]:
        return self.high if self.cluster == 1 else self.low

    @property
    def far(self) -> Fraction:
        return mean(self.other)

    @property
    def key(self) -> Fraction:
        return _midway(self.known, self.other)


def _sum(values: Sequence[N]) -> N:
    return sum(values[1:], values[0])


def _midway(own: Sequence[N], other: Sequence[N]) -> N:
    """The `a` midway between the mean of `other`, and the mean of `own` and `a`."""
    size = len(own) + 1
    return (size * _sum(other) / len(other) + _sum(own)) / (2 * size - 1)


def _mistaken(low: Sequence[N], high: Sequence[N], cluster: int) -> dict[str, N]:
    known, other = (low, high) if cluster == 1 else (high, low)
    m, n = len(low) + 1, len(high) + 1
    return {
        "center-held-fixed": (_sum(low) / len(low) + _sum(high) / len(high)) / 2,
        "midway-between-neighbours": (low[-1] + high[0]) / 2,
        "wrong-cluster-mean": _midway(other, known),
        "grand-mean": (_sum(low) + _sum(high)) / (m + n - 2),
        "in-both-means": (n * _sum(low) + m * _sum(high)) / (2 * m * n - m - n),
    }


def sample_switch(draw: Draw) -> Iterator[Unknown]:
    """From each batch, the data whose mistakes come nearest to filling the ranges."""
    rng, cluster = np.random.default_rng(draw.rng.getrandbits(64)), draw.rng.choice((1, 2))
    place = draw.rng.choice(_PLACES[cluster])
    ends = ends_from(draw.rng.randrange(14, 22) * _WIDTH, _WIDTH)
    middle, leeway = float(ends[place] + _WIDTH / 2), float(_WIDTH / 2 - _WIDTH * CLEAR_OF_ENDS)
    for _ in range(_BATCHES):
        cut, above = draw.rng.randint(2, draw.slot.size - 2), ceil(ends[-1])
        lows = np.sort(rng.integers(1, floor(ends[0]) + 1, (cut, _BATCH)), axis=0)
        highs = np.sort(above + rng.integers(_HIGH_SPREAD, size=(draw.slot.size - cut, _BATCH)), 0)
        low, high = list(lows.astype(float)), list(highs.astype(float))
        known, other = (low, high) if cluster == 1 else (high, low)
        keys = _midway(known, other)
        short = shortfall(ends, place, keys, _mistaken(low, high, cluster), _SELDOM_MADE)
        is_fit = (abs(keys - middle) < leeway) & np.diff([*low, *high], axis=0).all(axis=0)
        if is_fit[row := np.where(is_fit, short, np.inf).argmin()]:
            below, beyond = (list(map(Fraction, each[:, row].tolist())) for each in (lows, highs))
            yield Unknown(below, beyond, cluster, ends, place)


def ask_switch(data: Unknown, rng: Random) -> Draft:
    low, high, facts = data.low, data.high, {"near": mean(data.known)}
    if not low[-1] < data.key < high[0]:
        raise UnsuitableData(
            "No value between the two clusters is midway between their centers. "
            "Widen the gap between them."
        )
    part = PartDraft(
        SWITCHING_VALUE,
        data.key,
        [WrongDraft(name, b, facts) for name, b in _mistaken(low, high, data.cluster).items()],
        plan=Ranges(ends=data.ends, typed_only=_SELDOM_MADE, place=data.place),
        plausible=lambda b: low[-1] < b < high[0],
    )
    points, labels = [(x,) for x in low + high], [1] * len(low) + [2] * len(high)
    givens = {"points": points, "labels": labels, "unknown_in": data.cluster}
    # Two means, and then the equation is set up, cleared of fractions, collected and solved.
    seconds = 2 * work.MEAN + (len(points) + 1) * work.TERM + 4 * work.STEP
    return Draft(f"in cluster {data.cluster}", givens, [part], seconds=seconds)


def adopt_switch(given: Given) -> Unknown:
    own = OwnData(given).using("cluster")
    if "labels" in own and own.run.problem.dim == 1 and own.run.problem.k == 2:
        low, high = (sorted(x for (x,) in own.run.start.members(j)) for j in (1, 2))
        if low[-1] < high[0] and given.get("cluster") in (1, 2):
            return Unknown(low, high, own.whole("cluster"), points=own.points)
    raise UnsuitableData(
        "This question needs points on a line, `labels` that put the lower ones in cluster 1 and "
        "the rest in cluster 2, and the `cluster`, 1 or 2, that also holds the unknown value."
    )
