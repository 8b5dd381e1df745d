"""All three rules on one run: when it stops, and by which."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import floor
from random import Random

from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic, sized
from srmquiz.authoring.work import BANDS, READING
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes
from srmquiz.kmeans.own_data import workable
from srmquiz.kmeans.own_runs import measuring, own_run
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stops import stop_and_rules, testing
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.doubts import tempting_runs
from srmquiz.kmeans.sampling.runs import settling_after, settling_at
from srmquiz.kmeans.sampling.stops import (
    STOPS,
    Stop,
    StopsOnOffer,
    last_stops,
    outcome_of,
    stops_short_of,
)
from srmquiz.kmeans.stopping import Measure, Rules

MISTAKES: Mistakes = (
    in_rules.StillTooSoon,
    *in_runs.IN_COMBINING,
    *in_rules.IN_THE_COORDINATES,
    in_rules.FirstIterationUntested,
    in_runs.MoveFromStart,
)


@dataclass(frozen=True)
class Resumed(RunAt):
    done: int = 0
    """The iterations that the stem works for the student."""
    options: Sequence[Stop] = ()

    @property
    def seconds(self) -> int:
        passes = work.iterating(self.run, self.t) - work.iterating(self.run, self.done)
        return passes + testing(self.run, range(self.done + 1, self.t + 1)) + work.TEST


def sample(measure: Measure, draw: Draw, done: int = 0) -> Iterator[Resumed]:
    """In each set of options one is never the key: mistakes do not lead from it to the rest."""
    last = draw.by_difficulty(3, 3, 4) if draw.slot.dim == 1 else 3
    # Few mistakes make a maximum smaller, and so stop a run sooner than its cap.
    if measure == "total" and draw.rng.random() < 2 / 3:
        cap, options, odds = last, last_stops(last), (1, 0, 1, 1, 1)
    else:
        cap, options, odds = last + 1, stops_short_of(last + 1), (4, 3, 4, 4, 0)
    (key,) = draw.rng.choices(options, odds)
    t, tol = floor(key[0]), tolerances.typical(draw, measure)
    settles = settling_at(t) if "assignments" in key[1] else settling_after(t)
    for run in tempting_runs(draw, settles, StopsOnOffer(tol, measure, cap, options, key, done)):
        if tolerances.is_clear_until(run, t, tol, measure):
            yield Resumed(run.under(Rules(tol, measure, cap)), t, done, options)


def sample_in_the_plane(draw: Draw) -> Iterator[Resumed]:
    is_hard = draw.slot.difficulty == "hard"
    found = sample(draw.rng.choice(("max", "total")), draw, done=0 if is_hard else 1)
    return (data for data in found if not is_hard or READING + data.seconds in BANDS["hard"])


def ask(data: Resumed, rng: Random) -> Draft:
    run, close_calls = data.run, in_rules.close_calls_after(data.done)
    mistakes = (*MISTAKES, *close_calls, in_rules.CentersNotRenewed, in_rules.StopConfirmed)
    part = stop_and_rules(run, mistakes, Frame(data.options, False) if data.options else None)
    return replace(data.draft(outcome_of(run.stopped_by), part), seconds=data.seconds)


def adopt(given: Given) -> Resumed:
    run = own_run(given).run
    return Resumed(run, workable(run.last.number))


def adopt_by(measure: Measure, given: Given) -> Resumed:
    is_settled = "tol" not in given or given.get("measure") in ("squared", "relative")
    return adopt(given if is_settled and measure == "max" else measuring(measure, given))


def _on_a_line(measure: Measure) -> Form[Resumed]:
    size = sized((6, 2), (8, 3), (8, 3))
    return Form(measure, partial(sample, measure), ask, size, 1, adopt=partial(adopt_by, measure))


TOPIC = Topic(
    "which-rule",
    "All three stopping rules on one run: when it stops, and by which",
    forms=[
        _on_a_line("max"),
        *[_on_a_line("total")] * 2,
        Form("plane", sample_in_the_plane, ask, sized((5, 2), (5, 2), (5, 2)), 2, ("hard",), adopt),
    ],
    quantities=[quantities.STOP_AND_RULES],
    outcomes=tuple(STOPS),
    lessons=("small-move-means-stable", "cap-means-converged"),
    with_any_k=("max", "total"),
    group="stopping rules",
    position=8,
)
