"""What a capped run returns, and whether it is stable."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic
from srmquiz.kmeans import quantities
from srmquiz.kmeans.mistakes import at_a_stop, in_runs
from srmquiz.kmeans.own_runs import stopped_by
from srmquiz.kmeans.parts import switchers
from srmquiz.kmeans.parts.stability import (
    CENTER_AND_STABILITY,
    Stopped,
    ask_center_and_stability,
    ask_wcss_and_stability,
    sample_stopped,
)
from srmquiz.kmeans.parts.switchers import AFTER_A_STOP, Switch, switch_size
from srmquiz.kmeans.stopping import Rules
from srmquiz.quiz.model import Difficulty

LESSONS = (in_runs.CapMeansConverged, in_runs.CapMeansUnstable)


def sample(draw: Draw) -> Iterator[Stopped]:
    cap = draw.by_difficulty(1, 2, 2) if draw.slot.dim == 1 else 1
    return sample_stopped(draw, cap, Rules(cap=cap))


def ask_wcss(data: Stopped, rng: Random) -> Draft:
    return ask_wcss_and_stability(data, LESSONS)


def ask_center(data: Stopped, rng: Random) -> Draft:
    return ask_center_and_stability(data, LESSONS)


def sample_switch(draw: Draw) -> Iterator[Switch]:
    cap = draw.by_difficulty(1, 2, 3) if draw.slot.dim == 1 else draw.by_difficulty(1, 1, 2)
    return switchers.sample_switch(draw, cap, Rules(cap=cap))


def ask_switch(data: Switch, rng: Random) -> Draft:
    return switchers.ask_switch(data, (at_a_stop.NoneSwitchAtTheCap,), AFTER_A_STOP)


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (8, 3) if dim == 1 else (6 if difficulty == "hard" else 5, 2)


def adopt(given: Given, of_a_cluster: bool = False) -> Stopped:
    own = stopped_by("cap", given, of_a_cluster)
    return Stopped(own.run, own.t, own.cluster)


def adopt_switch(given: Given) -> Switch:
    own = adopt(given)
    return Switch(own.run, own.t)


CENTER = Form("center", sample, ask_center, size, adopt=partial(adopt, of_a_cluster=True))
SWITCH = Form("switch", sample_switch, ask_switch, switch_size, adopt=adopt_switch)

TOPIC = Topic(
    "cap",
    "What a capped run returns, and whether it is stable",
    forms=[
        *[Form("wcss", sample, ask_wcss, size, None, ("medium", "hard"), adopt)] * 3,
        replace(CENTER, dim=1, difficulties=("easy",)),
        replace(CENTER, difficulties=("medium",)),
        *switchers.mostly_in_the_plane(SWITCH),
    ],
    quantities=[quantities.WCSS_AND_STABILITY, CENTER_AND_STABILITY, quantities.SWITCHING],
    outcomes=("not stable", *AFTER_A_STOP[:2]),
    lessons=("cap-means-converged", "cap-means-unstable"),
    with_any_k=("wcss", "center", "switch"),
    group="stopping rules",
    position=6,
)
