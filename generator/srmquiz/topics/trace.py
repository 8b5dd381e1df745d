"""One run in several parts: clusters, centers, movement, WCSS and a verdict."""

from collections.abc import Iterator
from dataclasses import replace

from srmquiz.authoring import mistakes, parts, sampling, tolerances
from srmquiz.authoring.quantities import SWITCHING, compound, givens_of, other_switchers, verdict
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, usual_size
from srmquiz.authoring.working import worked
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.model import Difficulty

OUTCOMES = {
    "stops, stable": (True, False),
    "stops, not stable": (True, True),
    "goes on, stable": (False, False),
    "goes on, not stable": (False, True),
}
TRAPS = (
    *mistakes.IN_COMBINING,
    mistakes.SmallMoveMeansStable,
    mistakes.StaleCenters,
    mistakes.SquaredMove,
    *mistakes.IN_UPDATING,
    *mistakes.IN_ASSIGNING,
)


def drafts(draw: Draw) -> Iterator[Draft]:
    t = draw.by_difficulty(1, 1, 2)
    measure: Measure = "max" if draw.slot.form == "max" else "total"
    outcome = draw.rng.choices(list(OUTCOMES), weights=(1, 3, 1, 3))[0]
    stops, changes = OUTCOMES[outcome]
    settles = sampling.settling_after(t + 1) if changes else sampling.settling_at(t + 1)
    fitted = tolerances.stopping_at if stops else tolerances.going_after
    for free in sampling.runs_with_a_fair_split(draw, settles, t):
        tol = tolerances.pick(draw.rng, fitted(free, measure, t))
        if tol and parts.moves_unevenly(free, t):
            run = free.under(Rules(tol, measure))
            asks = [
                parts.clusters_after(draw, run, t),
                replace(parts.centers_after(run, t), follows="a"),
                replace(parts.movement_in(run, t, measure), follows="ab"),
                replace(parts.wcss_after(run, t), follows="ab"),
                _verdict(run, t),
            ]
            facts = {"run": run, "t": t, "measure": measure}
            yield Draft(outcome, givens_of(run.problem), asks, facts, passes=t + 1)


def _verdict(run: Run, t: int) -> Ask:
    return worked(
        compound(verdict("tolerance_met"), SWITCHING),
        run,
        lambda w: (w.tolerance_met(t), w.switching(t)),
        TRAPS,
        t,
        slips=[(met, points) for met in (True, False) for points in other_switchers(run)],
        ascending=False,
        follows="abc",
    )


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    points, _ = usual_size(difficulty, dim, form)
    # Seven points on a line, since five splits of six would each put an end point alone too often.
    return (7 if dim == 1 else max(points, 5)), 2


TOPIC = Topic(
    "trace",
    "One run in five parts: clusters, centers, movement, WCSS and a verdict",
    forms=("max", "total"),
    drafts=drafts,
    outcomes=tuple(OUTCOMES),
    group="stopping rules",
    position=11,
    size=size,
)
