"""One run in several parts: clusters, centers, movement, WCSS and a verdict.

The parts with values as options offer what comes of the same five clusterings, so any option of
one agrees with some option of each of the others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import product
from operator import eq
from random import Random
from typing import TypeAlias

import numpy as np

from srmquiz.authoring.options import Crossed, Frame
from srmquiz.authoring.ranges import Ranges, ends_from
from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic
from srmquiz.exact.points import Labels
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.own_runs import measuring, own_run
from srmquiz.kmeans.parts.clusters import centers_after, clusters_after, one_of
from srmquiz.kmeans.parts.data import RunAmong
from srmquiz.kmeans.parts.movement import movement_in, moves_unevenly
from srmquiz.kmeans.parts.stability import near_switchings
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.batches import Floats, Integers, as_points
from srmquiz.kmeans.sampling.starts import Neighbourhood, neighbourhoods, squares_to
from srmquiz.kmeans.stopping import Measure, Rules
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import compound

Verdict: TypeAlias = tuple[bool, tuple[int, ...]]

VERDICT = compound(quantities.TOLERANCE_MET, quantities.SWITCHING)
OUTCOMES = {
    (True, False): "stops, stable",
    (True, True): "stops, not stable",
    (False, False): "goes on, stable",
    (False, True): "goes on, not stable",
}
IN_THE_VERDICT = (
    *in_runs.IN_COMBINING,
    in_runs.SmallMoveMeansStable,
    in_runs.StaleCenters,
    in_runs.SquaredMove,
)
MEASURES: tuple[Measure, ...] = ("max", "total")
MOVEMENT_PART, WCSS_PART = 2, 3
LEAST_GAP = 0.1
PATIENCE = 35
"""After so many neighbourhoods, one close call fewer will do."""
WIDTHS: dict[Measure, Fraction] = {"max": Fraction(1, 2), "total": Fraction(1)}


@dataclass(frozen=True)
class Trace(RunAmong):
    measure: Measure
    ends: Sequence[Fraction] = ()
    """Of the ranges on offer for the movement, if the data were drawn to suit them."""


def sample(measure: Measure, draw: Draw) -> Iterator[Trace]:
    """The place of the WCSS picks the key among the five, and the movement's picks the start."""
    width, first = WIDTHS[measure], draw.rng.randint(2, 3) + (draw.slot.dim == 1)
    ends = ends_from(first * width, width)
    # With two or three of the ranges within the tolerance, neither verdict is the likelier.
    rules = Rules(ends[draw.rng.choice((2, 3))], measure)
    for tried, found in enumerate(neighbourhoods(draw)):
        points, five = found.points, list(found.starts)
        means, wcss, switching = _estimated(found)
        # Five verdicts can differ only if no more than two of them name the same observations.
        if max(map(switching.count, switching)) > 2 or np.diff(np.sort(wcss)).min() < LEAST_GAP:
            continue
        place = wcss.argsort()[draw.places[WCSS_PART]]
        starts = found.starts[five[place]]
        moves = np.linalg.norm(means - starts[:, None], axis=3)
        moves = moves.max(axis=2) if measure == "max" else moves.sum(axis=2)
        in_range = moves // float(width) == first + draw.places[MOVEMENT_PART]
        starts = starts[in_range[:, place] & (in_range.sum(axis=1) == 1)]
        in_doubt = _in_doubt(five[place], found, starts)
        if in_doubt.max(initial=0) >= max(3 - tried // PATIENCE, 1):
            run = Run(Problem(points, centers=as_points(starts[in_doubt.argmax()]), rules=rules))
            if moves_unevenly(run, 1) and not (run[2].tied or run[2].emptied):
                yield Trace(run, 1, measure, ends, neighbours=five)


def _estimated(found: Neighbourhood) -> tuple[Floats, Floats, list[list[bool]]]:
    """For each of the five: its means, its WCSS, and who would switch. They only propose."""
    points, labels = np.array(found.points, dtype=float), np.array(list(found.starts)) - 1
    members = labels[:, None] == np.arange(labels.max() + 1)[:, None]
    means = members @ points / members.sum(axis=2, keepdims=True)
    squares = ((means[:, :, None] - points) ** 2).sum(axis=3)
    return means, (squares * members).sum(axis=(1, 2)), (squares.argmin(axis=1) != labels).tolist()


def _in_doubt(key: Labels, found: Neighbourhood, starts: Integers) -> Integers:
    """For each of these starts, which make the key: how many of the others are close calls."""
    points, five = found.points, list(found.starts)
    squares = squares_to(points, starts)[:, np.arange(len(points)), np.array(five) - 1]
    close = squares[:, (np.array(five) != key).sum(axis=1) <= 2]
    least = float(in_runs.CLOSE_CALL[len(points[0])]) * close
    return np.asarray((squares[:, [five.index(key)]] >= least).all(axis=2).sum(axis=1) - 1)


def ask(data: Trace, rng: Random) -> Draft:
    run, t = data.run, data.t
    others = [Working(run.diverted(t, labels)) for labels in data.neighbours]
    movement, wcss = movement_in(run, t, data.measure), wcss_after(run, t)
    if others:
        wcss = replace(wcss, plan=Frame(sorted(w.wcss(t) for w in others)))
    if data.ends:
        movement = replace(movement, plan=Ranges(ends=data.ends))
    mistakes = (*IN_THE_VERDICT, *in_runs.IN_ASSIGNING)
    verdict = worked(
        VERDICT,
        run,
        lambda w: (w.tolerance_met(t), w.switching(t)),
        mistakes,
        t,
    )
    verdicts = _verdicts(verdict.value, [(w.tolerance_met(t), w.switching(t)) for w in others], rng)
    plan = one_of(verdicts) if others else Crossed((True, False), 0, near_switchings(run, t))
    return data.draft(
        OUTCOMES[verdict.value[0], bool(verdict.value[1])],
        clusters_after(data, rng),
        replace(centers_after(data, rng), follows="a"),
        replace(movement, follows="ab"),
        replace(wcss, follows="ab"),
        replace(verdict, plan=plan, follows="abc"),
        passes=t + 1,
        seconds=_work_beside_the_passes(run, t),
    )


def _verdicts(key: Verdict, own: list[Verdict], rng: Random) -> list[Verdict]:
    """Each clustering's own, but for the fewest changes that make the rule hold in two or three."""
    switching = [moving for _, moving in own]
    every = (
        list(zip(holds, switching, strict=True))
        for holds in product((True, False), repeat=len(switching))
    )
    fair = [
        five
        for five in every
        if key in five and len(set(five)) == len(five) and sum(met for met, _ in five) in (2, 3)
    ]
    rng.shuffle(fair)
    return max(fair, key=lambda five: sum(map(eq, five, own)), default=[])


def _work_beside_the_passes(run: Run, t: int) -> int:
    """The pass after iteration t only looks for changes, and needs no means."""
    unneeded = 0 if run[t + 1].repeated else work.averaging(run)
    return work.measuring(run) + work.summing(run) + work.TEST - unneeded


def adopt(measure: Measure, given: Given) -> Trace:
    own = own_run({"iteration": 1, **measuring(measure, given)}, "iteration")
    return Trace(own.run, own.iteration(), measure, is_own=True)


def _form(name: str, measure: Measure, dim: int, *difficulties: Difficulty) -> Form[Trace]:
    return Form(
        name, partial(sample, measure), ask, size, dim, difficulties, partial(adopt, measure)
    )


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return (7 if difficulty == "easy" else 8), 3
    return (7 if difficulty == "hard" else 5), 2


TOPIC = Topic(
    "trace",
    "One run in five parts: clusters, centers, movement, WCSS and a verdict",
    forms=[
        # Five parts are too much work for easy in the plane, and too little for hard on a line.
        *(_form(each, each, 2, "medium", "hard") for each in MEASURES),
        *(_form(f"{each}-on-a-line", each, 1, "easy", "medium") for each in MEASURES),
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
