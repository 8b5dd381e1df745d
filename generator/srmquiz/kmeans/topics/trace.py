"""One run in several parts: clusters, centers, movement, WCSS and a verdict.

The same few mistakes are carried through every part, so that agreeing with an option of another
part does not mark an option as the key.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from random import Random

from srmquiz.authoring.options import Crossed, Frame
from srmquiz.authoring.topic import Draft, Draw, Form, Given, PartDraft, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_grouping import (
    MISGROUPING,
    RunnerUpForMax,
    miscounting_or_misgrouping,
)
from srmquiz.kmeans.mistakes.in_movements import IN_THE_COORDINATES
from srmquiz.kmeans.mistakes.working import worked
from srmquiz.kmeans.own_runs import measuring, own_run
from srmquiz.kmeans.parts.clusters import centers_after, clusters_after, one_of
from srmquiz.kmeans.parts.data import RunAmong
from srmquiz.kmeans.parts.movement import require_movement
from srmquiz.kmeans.parts.stability import near_switchings
from srmquiz.kmeans.parts.verdicts import VERDICT, Verdict, five_verdicts, verdict_after
from srmquiz.kmeans.parts.wcss import could_be_wcss
from srmquiz.kmeans.sampling.fives import fives
from srmquiz.kmeans.sampling.tolerances import ROUND_FIGURES, Window, pick
from srmquiz.kmeans.sampling.traces import Needs
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.model import Difficulty

OUTCOMES = {
    (True, False): "stops, stable",
    (True, True): "stops, not stable",
    (False, False): "goes on, stable",
    (False, True): "goes on, not stable",
}
MEASURES: tuple[Measure, ...] = ("max", "total")
MOVEMENT_PART, WCSS_PART = 2, 3
TOLERANCES = sorted({*ROUND_FIGURES, *(Fraction(quarters, 4) for quarters in range(1, 60))})


@dataclass(frozen=True)
class Trace(RunAmong):
    measure: Measure
    movements: Sequence[Exact] = ()
    sums: Sequence[Exact] = ()
    verdicts: Sequence[Verdict] = ()
    """The options of the last three parts, if the data were drawn to have them."""
    done: int = 0
    """The iterations that the stem works for the student."""


def sample(measure: Measure, draw: Draw) -> Iterator[Trace]:
    """One run, since the next would be much like it."""
    # Iteration 2 invites more mistakes: on a line, whole initial centers leave no close call.
    t = 2 if draw.slot.dim == 1 or draw.slot.difficulty == "hard" else 1
    done = int(draw.slot.dim == 1 and draw.slot.difficulty == "easy")
    needs = Needs.drawn(draw, t, measure, (MOVEMENT_PART, WCSS_PART))
    found = fives(draw, t, needs.shortfall, needs.wcss.place)
    for run, five in found:
        moves = needs.movement.fitted(_movement(run, t, measure), lambda r: r[t].measured(measure))
        sums = needs.wcss.fitted(_wcss(run, t), lambda other: other[t].wcss)
        if moves and sums and (tol := _tolerance_among(moves, draw.rng)):
            ruled = run.under(Rules(tol, measure))
            verdicts = five_verdicts(verdict_after(ruled, t), near_switchings(run, t), draw.rng)
            if verdicts and ruled.last.number >= t:
                yield Trace(ruled, t, measure, moves, sums, verdicts, done, neighbours=five)
                return


def _tolerance_among(moves: Sequence[Exact], rng: Random) -> Fraction | None:
    """With two or three of the options within it, neither verdict is the likelier."""
    windows = (Window(*moves[at : at + 2]) for at in rng.sample((1, 2), 2))
    return next(filter(None, (pick(rng, each, among=TOLERANCES) for each in windows)), None)


def _in_order(values: Sequence[Exact]) -> Frame[Exact] | None:
    return Frame(values) if values else None


def _movement(run: Run, t: int, measure: Measure) -> PartDraft[Exact]:
    require_movement(run, t)
    part = worked(
        quantities.MOVEMENTS[measure],
        run,
        lambda w: w.measured(w.iteration(t), measure),
        (
            *in_runs.IN_MEASURING,
            *(in_runs.IN_COUNTING if t > 1 else ()),
            *MISGROUPING,
            *IN_THE_COORDINATES,
            RunnerUpForMax,
        ),
        t,
        measure,
    )
    return replace(part, plausible=lambda value: value > 0)


def _wcss(run: Run, t: int) -> PartDraft[Exact]:
    mistakes = (*in_runs.IN_SUMMING, *miscounting_or_misgrouping(t))
    part = worked(quantities.WCSS, run, lambda w: w.wcss(w.iteration(t)), mistakes, t)
    return replace(part, plausible=partial(could_be_wcss, run))


def ask(data: Trace, rng: Random) -> Draft:
    run, t = data.run, data.t
    verdict = verdict_after(run, t)
    crossed = Crossed((True, False), 0, near_switchings(run, t))
    return data.draft(
        OUTCOMES[verdict.value[0], bool(verdict.value[1])],
        clusters_after(data, rng),
        replace(centers_after(data, rng), follows="a"),
        replace(_movement(run, t, data.measure), plan=_in_order(data.movements), follows="ab"),
        replace(_wcss(run, t), plan=_in_order(data.sums), follows="ab"),
        replace(verdict, plan=one_of(data.verdicts) if data.verdicts else crossed, follows="abc"),
        passes=t + 1,
        seconds=_work_beside_the_passes(run, t) - work.iterating(run, data.done),
    )


def _work_beside_the_passes(run: Run, t: int) -> int:
    """The pass after iteration t only looks for changes, and needs no means."""
    unneeded = 0 if run[t + 1].repeated else work.averaging(run)
    return work.measuring(run) + work.summing(run) + work.TEST - unneeded


def adopt(measure: Measure, given: Given) -> Trace:
    own = own_run({"iteration": 1, **measuring(measure, given)}, "iteration")
    return Trace(own.run, own.iteration(), measure)


def _form(name: str, measure: Measure, dim: int, *difficulties: Difficulty) -> Form[Trace]:
    return Form(
        name, partial(sample, measure), ask, size, dim, difficulties, partial(adopt, measure)
    )


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return (7 if difficulty == "easy" else 8), 3
    return 6, 2


TOPIC = Topic(
    "trace",
    "One run in five parts: clusters, centers, movement, WCSS and a verdict",
    forms=[
        # Five parts are too much work for easy in the plane, and a line leaves more slips.
        *(_form(each, each, 2, "medium", "hard") for each in MEASURES),
        *(_form(f"{each}-on-a-line", each, 1, "easy") for each in MEASURES),
    ],
    quantities=[
        quantities.CLUSTERS,
        quantities.CENTERS,
        *quantities.MOVEMENTS.values(),
        quantities.WCSS,
        VERDICT,
    ],
    outcomes=tuple(OUTCOMES.values()),
    with_any_k=("max", "total", "max-on-a-line", "total-on-a-line"),
    group="stopping rules",
    position=11,
    is_long=True,
)
