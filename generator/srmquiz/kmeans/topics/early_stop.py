"""A tolerance stops the run: would the next assignment change, and what is left to gain?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from random import Random

import numpy as np

from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import ONLY_BY_NAME, Draft, Draw, Form, Given, Topic, UnsuitableData
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import at_a_stop, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes, Working, worked
from srmquiz.kmeans.own_data import workable
from srmquiz.kmeans.own_runs import stopped_by
from srmquiz.kmeans.parts import switchers
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.moving import place_among
from srmquiz.kmeans.parts.stability import (
    CENTER_AND_STABILITY,
    Stopped,
    ask_center_and_stability,
    ask_wcss_and_stability,
    sample_stopped,
)
from srmquiz.kmeans.parts.switchers import AFTER_A_STOP, Switch
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling import endings, sums
from srmquiz.kmeans.sampling.batches import Candidates, Floats
from srmquiz.kmeans.sampling.in_ranges import shortfall
from srmquiz.kmeans.sampling.runs import settling_at
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity

GAIN = Quantity(
    "wcss_left_to_gain",
    NUMBER,
    from_run(lambda run, t: run.last.wcss - run.converged.wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE | {"from the stop"},
)
MEASURES: tuple[Measure, ...] = ("max", "max", "total")
TOLERANCES = {"max": (5, 6), "total": (7, 8)}
"""In halves. One is drawn before the data, so it says nothing of whether they are stable."""
LESSONS = (in_runs.SmallMoveMeansStable, in_runs.MovedMeansUnstable)
IN_THE_GAIN: Mistakes = (
    in_runs.SmallMoveMeansStable,
    in_runs.IterationEarly,
    at_a_stop.SummedBeforeUpdate,
    in_runs.ReassignedFirst,
    in_runs.UnsquaredWcss,
    in_runs.FactorTwo,
    in_runs.ClusterVariances,
    in_runs.AveragedWcss,
    in_runs.LevelForFall,
    in_runs.HigherLevelForFall,
)
TYPED_ONLY = (in_runs.ReassignedFirst.name, in_runs.AveragedWcss.name, in_runs.LevelForFall.name)
GAIN_ENDS = {2: (0, 8, 18, 30, 50, 100), 3: (0, 5, 12, 25, 40, 80)}
"""By K: ranges of which mistakes reach the most, whichever holds the gain."""


def _rules(draw: Draw) -> Rules:
    measure = draw.rng.choice(MEASURES)
    return Rules(Fraction(draw.rng.choice(TOLERANCES[measure]), 2), measure)


def sample(draw: Draw) -> Iterator[Stopped]:
    slot = draw.slot
    # Measuring the movements as well would take this one past its time.
    is_told = (slot.form, slot.dim, slot.difficulty) == ("next", 2, "medium")
    # A student who tests a movement has found a first center, so would not report an initial one.
    t = 2 if (slot.form, slot.dim) == ("center", 1) and slot.difficulty != "easy" else 1
    return (replace(each, is_told=is_told) for each in sample_stopped(draw, t, _rules(draw)))


def _own_mistakes(data: Stopped) -> Mistakes:
    return LESSONS if data.is_told else (*LESSONS, *in_runs.IN_COMBINING)


def ask_next(data: Stopped, rng: Random) -> Draft:
    return ask_wcss_and_stability(data, _own_mistakes(data))


def ask_center(data: Stopped, rng: Random) -> Draft:
    return ask_center_and_stability(data, _own_mistakes(data))


def sample_switch(draw: Draw) -> Iterator[Switch]:
    t = draw.by_difficulty(1, 2, 2) if draw.slot.dim == 1 else 1
    is_easy = draw.slot.difficulty == "easy"
    # Few of the easy runs have both a smaller move and enough close calls.
    rules = Rules(Fraction(3 if draw.slot.dim == 1 else 4), "max") if is_easy else _rules(draw)
    return (replace(each, is_told=is_easy) for each in switchers.sample_switch(draw, t, rules))


def ask_switch(data: Switch, rng: Random) -> Draft:
    draft = switchers.ask_switch(data, (in_runs.SmallMoveMeansStable,), AFTER_A_STOP)
    return replace(draft, seconds=draft.seconds + (0 if data.is_told else _testing(data)))


def _testing(data: RunAt) -> int:
    return data.t * (work.measuring(data.run) + work.TEST)


@dataclass(frozen=True)
class Gain(RunAt):
    plan: Ranges
    is_told = False


def _mistaken_gains(batch: Candidates) -> dict[str, Floats]:
    """For a run that stops after iteration 1, and would settle in the next."""
    stop, end = sums.wcss(batch, 1), sums.wcss(batch, 2)
    at_the_stop, at_the_end = (sums.wcss_mistakes(batch, t) for t in (1, 2))
    return {
        in_runs.SmallMoveMeansStable.name: np.zeros_like(end),
        in_runs.IterationEarly.name: sums.wcss(batch, 0) - end,
        at_a_stop.SummedBeforeUpdate.name: at_the_stop[in_runs.StaleCenters.name] - end,
        in_runs.ReassignedFirst.name: at_the_stop[in_runs.ReassignedFirst.name] - end,
        in_runs.LevelForFall.name: np.stack([stop, end]),
    } | {m.name: at_the_stop[m.name] - at_the_end[m.name] for m in in_runs.IN_THE_FORMULA}


def sample_gain(draw: Draw) -> Iterator[Gain]:
    rules = _rules(draw)
    # The first range is for those who expect no gain, and too few mistakes lie below the last.
    place = place_among(draw, "BCD")
    ends = list(map(Fraction, GAIN_ENDS[min(draw.slot.k, 3)]))

    def short(batch: Candidates) -> Floats:
        gains = batch.wcss[0] - batch.wcss[1]
        return shortfall(ends, place, gains, _mistaken_gains(batch), TYPED_ONLY)

    plan = Ranges(ends=ends, typed_only=TYPED_ONLY, place=place)
    found = endings.stopping(draw, 1, rules, settling_at(3), True, short)
    return (Gain(run, 1, plan) for run in found)


def ask_gain(data: Gain, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        last = w.stop_iteration()
        return w.fall(last, w.settled(max(last, 1)))

    run = data.run
    part = replace(worked(GAIN, run, answer, IN_THE_GAIN, data.t), plan=data.plan)
    seconds = _testing(data) + 2 * work.summing(run)
    return data.draft(data.stability, part, passes=run.converged.number, seconds=seconds)


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else (6 if difficulty == "hard" else 5, 2)


def switch_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else ({"easy": 5, "medium": 6, "hard": 7}[difficulty], 2)


def gain_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if difficulty == "hard" else (7, 2)


def adopt(given: Given, of_a_cluster: bool = False) -> Stopped:
    own = stopped_by("movement", given, of_a_cluster)
    return Stopped(own.run, own.t, own.cluster)


def adopt_switch(given: Given) -> Switch:
    own = adopt(given)
    return Switch(own.run, own.t)


def adopt_gain(given: Given) -> Gain:
    data = adopt(given)
    workable(data.run.converged.number)
    if data.run.last.wcss == data.run.converged.wcss:
        raise UnsuitableData(
            f"After iteration {data.t}, where the run stops, the WCSS would fall no further. "
            'Raise `tol`, or use form = "next".'
        )
    return Gain(data.run, data.t, Ranges(typed_only=TYPED_ONLY))


CENTER = Form("center", sample, ask_center, size, adopt=partial(adopt, of_a_cluster=True))
SWITCH = Form("switch", sample_switch, ask_switch, switch_size, adopt=adopt_switch)

TOPIC = Topic(
    "early-stop",
    "After a tolerance stops a run: would the next assignment change, and what WCSS is left",
    forms=[
        *[Form("next", sample, ask_next, size, None, ("medium", "hard"), adopt)] * 3,
        replace(CENTER, dim=1, difficulties=("easy", "medium")),
        replace(CENTER, dim=2, difficulties=ONLY_BY_NAME),
        Form("gain", sample_gain, ask_gain, gain_size, 1, ("medium", "hard"), adopt_gain),
        *switchers.mostly_in_the_plane(SWITCH),
    ],
    quantities=[quantities.WCSS_AND_STABILITY, CENTER_AND_STABILITY, GAIN, quantities.SWITCHING],
    outcomes=("not stable", *AFTER_A_STOP[:2]),
    lessons=("small-move-means-stable", "moved-means-unstable"),
    with_any_k=("next", "center", "gain", "switch"),
    group="stopping rules",
    position=7,
    resized=("gain",),
)
