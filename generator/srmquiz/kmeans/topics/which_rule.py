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
from srmquiz.kmeans.mistakes import at_a_stop, in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes
from srmquiz.kmeans.own_data import workable
from srmquiz.kmeans.own_runs import measuring, own_run
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stops import stop_and_rules, testing
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.doubts import drawn_key, tempting_runs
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

_SHORT_OF_THE_CAP = 0.15
"""The share of questions in which most options come before the cap."""


@dataclass(frozen=True)
class Resumed(RunAt):
    done: int = 0
    """The iterations that the stem works for the student. It tests the rules only in the first."""
    options: Sequence[Stop] = ()

    @property
    def seconds(self) -> int:
        passes = work.iterating(self.run, self.t) - work.iterating(self.run, self.done)
        return passes + testing(self.run, range(min(self.done, 1) + 1, self.t + 1)) + work.TEST


def sample(measure: Measure, draw: Draw) -> Iterator[Resumed]:
    """In each set of options some are never the key: mistakes do not lead from them to the rest."""
    rng, dim = draw.rng, draw.slot.dim
    done = draw.by_difficulty(1, 0, 0) if dim == 1 else draw.by_difficulty(2, 1, 0)
    last = draw.by_difficulty(3, 3, 4) if dim == 1 else 3
    if done < 2 and rng.random() < _SHORT_OF_THE_CAP:
        cap, options = 4, stops_short_of(4)
        sooner, _, *later = options
        key, excused = rng.choice(later if last == cap else [sooner, *later[:-1]]), 0
    else:
        cap, options = last, last_stops(last)
        moved, _, capped, *others = options
        # Few mistakes make a maximum smaller, and so meet the tolerance when only the cap holds.
        usual, rare = (moved, capped) if measure == "max" else (capped, moved)
        key, excused = drawn_key(rng, [usual, *others], rare, share=0.2)
    t, tol = floor(key[0]), tolerances.typical(draw, measure)
    settles = settling_at(t) if "assignments" in key[1] else settling_after(t)
    sieve = StopsOnOffer(tol, measure, cap, options, key, done)
    for run in tempting_runs(draw, settles, sieve, excused):
        if tolerances.is_clear_until(run, t, tol, measure):
            yield Resumed(run.under(Rules(tol, measure, cap)), t, done, options)


def sample_in_the_plane(draw: Draw) -> Iterator[Resumed]:
    is_hard = draw.slot.difficulty == "hard"
    found = sample(draw.rng.choice(("max", "total", "total", "total")), draw)
    return (data for data in found if not is_hard or READING + data.seconds in BANDS["hard"])


def ask(data: Resumed, rng: Random) -> Draft:
    run, by_hand = data.run, range(max(data.done, 1) + 1, data.t + 1)
    mistakes: Mistakes = (
        *in_runs.IN_COMBINING,
        in_rules.StillTooSoon,
        *in_rules.made_in(by_hand, at_a_stop.FalseRepeat),
        in_rules.FirstIterationUntested,
        in_rules.CapAlone,
        *in_rules.IN_THE_PLANE,
        in_rules.CountedFromZero,
        in_rules.SignsKept,
        in_rules.RoundedToTolerance,
        *in_rules.made_in(by_hand[-1:], *in_rules.NEAR_TIES),
        in_rules.StartCounted,
    )
    part = stop_and_rules(run, mistakes, Frame(data.options, False) if data.options else None)
    return replace(data.draft(outcome_of(run.stopped_by), part), seconds=data.seconds)


def adopt(given: Given) -> Resumed:
    run = own_run(given).run
    return Resumed(run, workable(run.last.number))


def adopt_by(measure: Measure, given: Given) -> Resumed:
    is_settled = "tol" not in given or given.get("measure") in ("squared", "relative")
    return adopt(given if is_settled and measure == "max" else measuring(measure, given))


def _on_a_line(measure: Measure) -> Form[Resumed]:
    size = sized((7, 3), (8, 3), (8, 3))
    return Form(measure, partial(sample, measure), ask, size, 1, adopt=partial(adopt_by, measure))


TOPIC = Topic(
    "which-rule",
    "All three stopping rules on one run: when it stops, and by which",
    forms=[
        replace(_on_a_line("max"), difficulties=("easy", "medium")),
        *[_on_a_line("total")] * 4,
        Form("plane", sample_in_the_plane, ask, sized((5, 2), (5, 2), (5, 2)), 2, ("hard",), adopt),
    ],
    quantities=[quantities.STOP_AND_RULES],
    outcomes=tuple(STOPS),
    lessons=("small-move-means-stable", "max-for-total"),
    with_any_k=("max", "total"),
    group="stopping rules",
    position=8,
)
