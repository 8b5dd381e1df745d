"""What a run needs for a question in several parts. It is drawn first, and the floats only propose.

Five rungs are laid out for the movement, and five for the WCSS. The key should be near the one at
its place and some mistake near each other, so that neither its size nor its gaps mark it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import log

import numpy as np

from srmquiz.authoring.topic import APART, Draw, PartDraft
from srmquiz.exact.surd import Exact, rounded
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes.in_grouping import NEARLY_AS_FAR
from srmquiz.kmeans.sampling.batches import Candidates, Floats, Integers, as_run
from srmquiz.kmeans.sampling.fives import first_batch
from srmquiz.kmeans.sampling.misgroupings import Groupings
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import LETTERS

_STEPS_OF_MOVEMENT, _STEPS_OF_WCSS = (1.1, 1.4), (1.05, 1.3)
"""The least and the greatest ratio between neighbouring rungs."""
_SWITCHERS = (0, 0, 1, 1, 2, 2)
"""About as in the wrong options."""
_FOR_A_STEP, _FOR_AN_OPTION, _FOR_A_SWITCHER = 2, 3, 12
_STEPS_FOR_A_SLIP, _USUAL_RUNS = 3, 100
_APART, _TINY = 0.02, 1e-3


@dataclass(frozen=True)
class Ladder:
    rungs: Floats
    """Their logarithms."""
    place: int
    usual: Candidates
    """Other runs, whose keys fill the rungs that no mistake comes near."""
    keys: Floats

    @classmethod
    def drawn(
        cls, draw: Draw, part: int, usual: Candidates, keys: Floats, ratios: tuple[float, float]
    ) -> "Ladder":
        rungs = np.log([draw.rng.uniform(*ratios) for _ in LETTERS]).cumsum()
        return cls(rungs - rungs.mean() + np.log(np.median(keys)), draw.places[part], usual, keys)

    @cached_property
    def gaps(self) -> Floats:
        """From the key's rung to each."""
        return np.asarray(self.rungs - self.rungs[self.place])

    def shortfall(
        self, keys: Floats, of_each_run: Iterable[Floats], rows: Integers, values: Floats
    ) -> Floats:
        """For each run, from its key and its mistakes' results."""
        for each in of_each_run:
            rows, values = np.append(rows, np.arange(len(keys))), np.append(values, each)
        logs = np.log(np.fmax(keys, _TINY))
        gaps = np.log(np.fmax(values, _TINY)) - logs[rows]
        step = np.diff(self.rungs).mean()
        off = abs(logs - self.rungs[self.place]) / step
        for wanted in np.delete(self.gaps, self.place):
            nearest, is_beside = np.full(len(keys), 2.0), gaps * np.sign(wanted) > _APART
            np.minimum.at(nearest, rows[is_beside], abs(gaps[is_beside] - wanted) / step)
            off += nearest
        return np.asarray(_FOR_A_STEP * off)

    def fitted(self, part: PartDraft[Exact], key_of: Callable[[Run], Exact]) -> list[Exact]:
        """The five values that fit best, with the key at its place. Empty if there are none."""
        named = [wrong.value for wrong in part.telling if not wrong.points_to_key]
        wanted = _size(part.value) + np.delete(self.gaps, self.place)
        rows = abs(np.log(self.keys) - wanted[:, None]).argmin(axis=1)
        decoys = map(key_of, map(as_run, self.usual.points[rows], self.usual.starts[rows]))
        values = [part.value]
        for value in filter(part.plausible, (*named, *decoys)):
            if not any(part.quantity.kind.close(value, each, APART) for each in values):
                values.append(value)
        gaps = np.array([_size(value) for value in values]) - _size(part.value)
        every = combinations(gaps.argsort().tolist(), len(LETTERS))
        fives = np.array([five for five in every if five[self.place] == 0])
        if not len(fives):
            return []
        off = abs(gaps[fives] - self.gaps).sum(axis=1) / np.diff(self.rungs).mean()
        slips = np.array([value not in named for value in values])[fives].sum(axis=1)
        return [values[at] for at in fives[(off + _STEPS_FOR_A_SLIP * slips).argmin()]]


def _size(value: Exact) -> float:
    return log(rounded(value, 4))


@dataclass(frozen=True)
class Needs:
    measure: Measure
    movement: Ladder
    wcss: Ladder
    switchers: int

    @classmethod
    def drawn(cls, draw: Draw, t: int, measure: Measure, parts: tuple[int, int]) -> "Needs":
        usual = first_batch(draw, t, _USUAL_RUNS)
        moves, sums = usual.measured(measure)[t - 1] + _TINY, usual.wcss[t - 1] + _TINY
        return cls(
            measure,
            Ladder.drawn(draw, parts[0], usual, moves, _STEPS_OF_MOVEMENT),
            Ladder.drawn(draw, parts[1], usual, sums, _STEPS_OF_WCSS),
            draw.rng.choice(_SWITCHERS),
        )

    def shortfall(self, key: Groupings, wrong: Groupings) -> Floats:
        missummed = key.wcss_about(key.before, key.labels), key.wcss_about(key.centers)
        in_wcss = self.wcss.shortfall(key.wcss, missummed, wrong.rows, wrong.wcss)
        return self._in_movement(key, wrong) + in_wcss + self._in_verdict(key, wrong)

    def _in_movement(self, key: Groupings, wrong: Groupings) -> Floats:
        def measured(shifts: Floats, measure: Measure = self.measure, norm: int = 2) -> Floats:
            lengths = np.linalg.norm(shifts, norm, axis=2)
            return np.asarray(lengths.max(axis=1) if measure == "max" else lengths.sum(axis=1))

        shifts = key.centers - key.before
        *_, second, largest = np.sort(np.linalg.norm(shifts, axis=2)).T
        mismeasured = (
            second * (self.measure == "max") * (second >= float(NEARLY_AS_FAR) * largest),
            measured(shifts, "total" if self.measure == "max" else "max"),
            measured(shifts, norm=1),
            abs(shifts).max(axis=(1, 2)) * (self.measure == "max"),
            measured(key.centers - key.batch.centers[0]),
        )
        regrouped = measured(wrong.centers - wrong.before)
        return self.movement.shortfall(measured(shifts), mismeasured, wrong.rows, regrouped)

    def _in_verdict(self, key: Groupings, wrong: Groupings) -> Floats:
        """Each option is to have its own set of observations that seem to switch."""
        own, span = key.switching, 2 ** key.labels.shape[1]
        codes = [key.rows * span + own, key.rows * span, wrong.rows * span + wrong.switching]
        lacking = (len(LETTERS) - np.bincount(np.unique(np.concatenate(codes)) // span)).clip(0)
        astray = abs(np.bitwise_count(own).astype(int) - self.switchers)
        return np.asarray(_FOR_AN_OPTION * lacking + _FOR_A_SWITCHER * astray, dtype=float)
