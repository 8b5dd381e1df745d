"""A tolerance stops the run: would the next assignment change, and what is left to gain?"""

from collections.abc import Iterator

from srmquiz.authoring import mistakes, sampling, tolerances
from srmquiz.authoring.parts import wcss_and_stability
from srmquiz.authoring.quantities import givens_of, number
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic
from srmquiz.authoring.working import Working, worked
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.values import Value

SMALL_TOLERANCES = [tol for tol in tolerances.ROUND_FIGURES if tol <= 3]
TRAPS: mistakes.Mistakes = (
    mistakes.SmallMoveMeansStable,
    mistakes.MovedMeansUnstable,
    *mistakes.IN_COMBINING[:2],
)


def drafts(draw: Draw) -> Iterator[Draft]:
    rng, gain = draw.rng, draw.slot.form == "gain"
    t = rng.randint(1, draw.most_passes - (2 if gain else 1))
    # Nothing to gain is the least answer, so it belongs to the first rank.
    stable = draw.ranks[0] == 0 if gain else rng.choice((True, False))
    measure: Measure = rng.choice(("max", "max", "total"))
    settles = sampling.settling_at(t + 1) if stable else sampling.settling_after(t + 1)
    if gain and not stable:
        settles = sampling.settling_at(t + 2)
    for free in sampling.runs(draw, settles):
        window = tolerances.stopping_at(free, measure, t)
        tol = tolerances.pick(rng, window, among=SMALL_TOLERANCES)
        if tol and window.least != 0:
            run = free.under(Rules(tol, measure))
            ask = _gain(run) if gain else wcss_and_stability(run, TRAPS)
            yield Draft(
                "stable" if stable else "not stable",
                givens_of(run.problem),
                [ask],
                {"run": run, "t": t, "end": free.last.number},
                passes=free.last.number if gain else t + 1,
            )


def _gain(run: Run) -> Ask:
    def answer(w: Working) -> Value:
        last = w.stop_iteration()
        return w.fall(last, w.settled(max(last, 1)))

    traps: mistakes.Mistakes = (
        mistakes.SmallMoveMeansStable,
        mistakes.LevelForFall,
        mistakes.IterationEarly,
        *mistakes.IN_SUMMING[1:-1],
        *mistakes.IN_UPDATING,
    )
    return worked(number("wcss_left_to_gain"), run, answer, traps, run.last.number)


TOPIC = Topic(
    "early-stop",
    "After a tolerance stops a run: would the next assignment change, and what WCSS is left",
    forms=("next", "gain"),
    drafts=drafts,
    outcomes=("stable", "not stable"),
    group="stopping rules",
    position=7,
)
