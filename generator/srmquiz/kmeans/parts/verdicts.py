"""A part that asks whether the movement rule holds, and who would change cluster next."""

from collections.abc import Sequence
from itertools import combinations, product
from random import Random
from typing import TypeAlias

import numpy as np

from srmquiz.authoring.topic import PartDraft
from srmquiz.kmeans import quantities
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_grouping import MISGROUPING
from srmquiz.kmeans.mistakes.working import Mistakes, Working, an_iteration_on, worked
from srmquiz.kmeans.sampling.four_others import off_rank
from srmquiz.quiz.model import LETTERS
from srmquiz.quiz.quantity import compound

Verdict: TypeAlias = tuple[bool, tuple[int, ...]]

VERDICT = compound(quantities.TOLERANCE_MET, quantities.SWITCHING)
_MOST_SETS, _FOR_A_SLIP, _FOR_A_MARK = 5, 9, 10


def verdict_after(run: Run, t: int) -> PartDraft[Verdict]:
    def answer(w: Working) -> Verdict:
        return w.tolerance_met(w.iteration(t)), w.switching(w.iteration(t))

    mistakes: Mistakes = (
        in_runs.SmallMoveMeansStable,
        *in_runs.IN_COMBINING,
        *an_iteration_on(in_runs.MISPLACING, 1),
        in_runs.StaleCenters,
        in_runs.Manhattan,
        in_runs.MoveFromStart,
        *([in_runs.IterationEarly] if t > 1 else []),
        *([in_runs.SquaredMove] if run.problem.dim > 1 else []),
        *MISGROUPING,
    )
    return worked(VERDICT, run, answer, mistakes, t)


def five_verdicts(
    part: PartDraft[Verdict], fillers: Sequence[tuple[int, ...]], rng: Random
) -> Sequence[Verdict]:
    """The key and four others, with the rule holding in two or three. Empty if there are too few.

    The key's ranks among them are drawn, so that what it shares with the others does not mark it.
    A slip is taken only where the mistakes' results alone would miss those ranks by far.
    """
    named = {wrong.value for wrong in part.telling}
    own = part.value[1]
    others = sorted({moving for _, moving in named} - {own})
    sets = [own, *rng.sample(others, min(len(others), _MOST_SETS))]
    sets += [each for each in fillers if each not in sets][: max(len(LETTERS) - len(sets), 0)]
    verdicts = [each for each in product((True, False), sets) if each != part.value]
    verdicts.insert(0, part.value)
    if len(verdicts) < len(LETTERS):
        return ()
    fives = np.array([(0, *four) for four in combinations(range(1, len(verdicts)), 4)])
    holds = np.array([holds for holds, _ in verdicts])[fives]
    apart = np.array([[len(set(a) ^ set(b)) for _, a in verdicts] for _, b in verdicts])
    apart = apart[fives[:, None], fives[..., None]]
    sizes = np.array([len(moving) for _, moving in verdicts])[fives]
    misses = off_rank(apart.sum(axis=2), rng.randrange(len(LETTERS)))
    misses += off_rank(sizes, rng.randrange(len(LETTERS)))
    in_majority = (holds[:, None] == holds[..., None]).sum(axis=2) > 2
    has_a_twin = (apart == 0).sum(axis=2) > 1
    for marked in (in_majority, has_a_twin):
        is_due = rng.randrange(len(LETTERS)) < marked.sum(axis=1)
        misses += _FOR_A_MARK * (marked[:, 0] != is_due)
    misses += _FOR_A_SLIP * np.array([each not in named for each in verdicts])[fives].sum(axis=1)
    fair = np.isin(holds.sum(axis=1), (2, 3))
    return [verdicts[at] for at in fives[fair][misses[fair].argmin()]]
