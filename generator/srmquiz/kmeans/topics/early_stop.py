"""A tolerance stops the run: would the next assignment change, and what is left to gain?"""

from collections.abc import Iterator
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.wcss import wcss_and_stability
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.runs import most_passes, runs, settling_after, settling_at, usual_size
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.quantity import Quantity

GAIN = Quantity(
    "wcss_left_to_gain",
    NUMBER,
    from_run(lambda run, t: run.last.wcss - run.under(Rules()).last.wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE | {"from the stop"},
)
SMALL_TOLERANCES = [tol for tol in tolerances.ROUND_FIGURES if tol <= 3]


class EarlyStop(RunAt):
    @property
    def end(self) -> int:
        return self.run.under(Rules()).last.number


def _stopped_at(draw: Draw, t: int, settles: range) -> Iterator[EarlyStop]:
    measure: Measure = draw.rng.choice(("max", "max", "total"))
    for run in runs(draw, settles):
        window = tolerances.stopping_at(run, measure, t)
        tol = tolerances.pick(draw.rng, window, among=SMALL_TOLERANCES)
        if tol and window.least != 0:
            yield EarlyStop(run.under(Rules(tol, measure)), t)


def sample_next(draw: Draw) -> Iterator[EarlyStop]:
    t, stable = draw.rng.randint(1, most_passes(draw) - 1), draw.rng.choice((True, False))
    return _stopped_at(draw, t, settling_at(t + 1) if stable else settling_after(t + 1))


def ask_next(data: EarlyStop, rng: Random) -> Draft:
    lessons = (in_runs.SmallMoveMeansStable, in_runs.MovedMeansUnstable)
    part = wcss_and_stability(data.run, (*lessons, in_runs.TotalForMax, in_runs.MaxForTotal))
    return data.draft(data.stability, part, passes=data.t + 1)


def sample_gain(draw: Draw) -> Iterator[EarlyStop]:
    t = draw.rng.randint(1, most_passes(draw) - 2)
    # Nothing to gain is the least answer, so it belongs to the first rank.
    return _stopped_at(draw, t, settling_at(t + 1 if draw.places[0] == 0 else t + 2))


def ask_gain(data: EarlyStop, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        last = w.stop_iteration()
        return w.fall(last, w.settled(max(last, 1)))

    mistakes: Mistakes = (
        in_runs.SmallMoveMeansStable,
        in_runs.LevelForFall,
        in_runs.IterationEarly,
        in_runs.ReassignedFirst,
        *in_runs.IN_THE_FORMULA,
        *in_runs.IN_UPDATING,
    )
    part = worked(GAIN, data.run, answer, mistakes, data.t)
    return data.draft(data.stability, part, passes=data.end)


TOPIC = Topic(
    "early-stop",
    "After a tolerance stops a run: would the next assignment change, and what WCSS is left",
    forms=[
        Form("next", sample_next, ask_next, usual_size),
        Form("gain", sample_gain, ask_gain, usual_size),
    ],
    quantities=[quantities.WCSS_AND_STABILITY, GAIN],
    outcomes=("stable", "not stable"),
    group="stopping rules",
    position=7,
)
