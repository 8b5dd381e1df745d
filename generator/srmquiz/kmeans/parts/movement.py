"""Parts that ask how far the centers move."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.topic import Draw, PartDraft, UnsuitableData
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.lloyd import Iteration, Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_rules import CenterOverlooked
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.parts.data import MeasuredRun
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.estimates import Estimate
from srmquiz.kmeans.sampling.runs import settling_after
from srmquiz.kmeans.sampling.sizes import on_a_ladder, sized_runs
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


@dataclass(frozen=True)
class AmongOthers(MeasuredRun):
    others: tuple[Run, ...] = ()
    """The runs whose keys are the decoys, if the data were sampled."""

    @property
    def decoys(self) -> list[Exact]:
        return [other[self.t].measured(self.measure) for other in self.others]


def last_iteration(draw: Draw) -> int:
    """An iteration in the plane is about twice the work of one on a line."""
    return draw.by_difficulty(2, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 2, 2)


def among_others(
    draw: Draw, measure: Measure, trap: Estimate | None = None
) -> Iterator[AmongOthers]:
    """Runs whose `measure` takes the key's place among four others', and `trap` another place."""
    t = last_iteration(draw)

    def key(batch: Candidates) -> Floats:
        # A maximum and a total with the same decimals would stand out as a pair.
        rest = batch.last("total") - batch.last("max")
        return batch.last(measure) * (abs(rest - rest.round()) > 1e-6)

    candidates = sized_runs(draw, t, settling_after(t), key, trap)
    for rung in on_a_ladder(draw, candidates, power=2 if measure == "squared" else 1):
        if moves_unevenly(rung.run, t):
            yield AmongOthers(rung.run, t, measure, rung.others)
