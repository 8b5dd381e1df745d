"""Parts that ask how far the centers move."""

from collections.abc import Iterator
from dataclasses import replace

from srmquiz.authoring.decoys import Decoys
from srmquiz.authoring.topic import Draw, PartDraft
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.sampling.runs import runs, settling_after
from srmquiz.kmeans.stopping import Measure


def movement_in(run: Run, t: int, measure: Measure) -> PartDraft[Exact]:
    def answer(w: Working) -> Exact:
        return w.measured(w.iteration(t), measure)

    mistakes = (*in_runs.IN_MEASURING, *in_runs.IN_THE_PROCESS)
    part = worked(quantities.MOVEMENTS[measure], run, answer, mistakes, t, measure)
    return replace(part, plan=Decoys(), plausible=lambda value: value > 0)


def moves_unevenly(run: Run, t: int) -> bool:
    """Whether the maximum, the total and the smallest movement all differ."""
    return len({movement for movement in run[t].movements if movement != 0}) > 1


def moving_unevenly(draw: Draw, t: int) -> Iterator[RunAt]:
    return (RunAt(run, t) for run in runs(draw, settling_after(t)) if moves_unevenly(run, t))
