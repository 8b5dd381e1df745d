"""Parts that ask how far the centers move."""

from dataclasses import replace
from functools import partial

from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.topic import PartDraft, UnsuitableData
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_rules import CenterOverlooked
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.stopping import Measure


def movement_in(run: Run, t: int, measure: Measure) -> PartDraft[Exact]:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(t), measure)

    require_movement(run, t)
    mistakes = (
        *in_runs.IN_MEASURING,
        CenterOverlooked,
        in_runs.OneRootForAll,
        *in_runs.IN_THE_PROCESS,
    )
    part = worked(quantities.MOVEMENTS[measure], run, answer, mistakes, t, measure)
    return replace(part, plan=Decoys(), plausible=partial(is_no_lesser_movement, run[t]))


def require_movement(run: Run, t: int) -> None:
    if run[t].measured("max") == 0:
        raise UnsuitableData(
            f"No center moves in iteration {t}, so there is nothing to measure. "
            "Ask about an earlier `iteration`, or start elsewhere."
        )


def is_no_lesser_movement(step: Iteration, value: Exact) -> bool:
    """Some slips hold one center still. What is left, the maximum and the total would add up."""
    return value > 0 and (value == step.measured("max") or value not in step.movements)


def moves_unevenly(run: Run, t: int) -> bool:
    """Whether the maximum, the total and the smallest movement all differ."""
    return len({movement for movement in run[t].movements if movement != 0}) > 1
