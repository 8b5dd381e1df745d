"""One run in several parts: clusters, centers, movement, WCSS and a verdict.

The parts with values as options offer what comes of the same five clusterings, so any option of
one agrees with some option of each of the others.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from heapq import nlargest
from itertools import chain, pairwise, product
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmquiz.authoring.options import Frame
from srmquiz.authoring.ranges import Ranges, ends_from
from srmquiz.authoring.topic import Draft, Draw, Form, OnDemand, PartDraft, Topic
from srmquiz.exact.points import Labels
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import geometry, quantities, work
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.at_boundaries import NEAR, misassigning
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.parts.clusters import centers_after, clusters_after, in_assigning, one_of
from srmquiz.kmeans.parts.data import RunAmong
from srmquiz.kmeans.parts.movement import movement_in, moves_unevenly
from srmquiz.kmeans.parts.wcss import wcss_after
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.sampling.batches import Integers, as_points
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
    *in_runs.IN_UPDATING,
)
MEASURES: tuple[Measure, ...] = ("max", "total")
MOVEMENT_PART, WCSS_PART = 2, 3
STARTS_TO_TRY, LEAST_GAP = 3, Fraction(1, 10)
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
    for found in neighbourhoods(draw):
        points, five = found.points, list(found.starts)
        means = {labels: geometry.means(points, labels) for labels in five}
        switching = [geometry.switched(c, geometry.nearest(points, means[c])) for c in five]
        # Five verdicts can differ only if no more than two of them name the same observations.
        if max(map(switching.count, switching)) > 2:
            continue
        wcss = {labels: geometry.wcss(points, labels, means[labels]) for labels in five}
        five.sort(key=wcss.__getitem__)
        if any(wcss[higher] - wcss[lower] < LEAST_GAP for lower, higher in pairwise(five)):
            continue
        key = five[draw.places[WCSS_PART]]
        moves, in_doubt = _by_start(key, found, measure)
        in_range = moves // float(width) == first + draw.places[MOVEMENT_PART]
        is_alone = in_range[:, list(found.starts).index(key)] & (in_range.sum(axis=1) == 1)
        for index in nlargest(STARTS_TO_TRY, np.flatnonzero(is_alone), key=in_doubt.item):
            run = Run(Problem(points, centers=as_points(found.starts[key][index]), rules=rules))
            if in_doubt[index] and moves_unevenly(run, 1) and not (run[2].tied or run[2].emptied):
                yield Trace(run, 1, measure, ends, neighbours=five)


def _by_start(
    key: Labels, found: Neighbourhood, measure: Measure
) -> tuple[NDArray[np.float64], Integers]:
    """For each start that makes the key: all five movements, and how many others are in doubt."""
    points, starts, five = found.points, found.starts[key], list(found.starts)
    means = np.array([geometry.means(points, labels) for labels in five], dtype=float)
    moves = np.linalg.norm(means - starts[:, None], axis=3)
    squares = squares_to(points, starts)[:, np.arange(len(points)), np.array(five) - 1]
    close = squares[:, (np.array(five) != key).sum(axis=1) <= 2]
    in_doubt = (squares[:, [five.index(key)]] >= float(NEAR) * close).all(axis=2).sum(axis=1) - 1
    return (moves.max(axis=2) if measure == "max" else moves.sum(axis=2)), in_doubt


def ask(data: Trace, rng: Random) -> Draft:
    run, t = data.run, data.t
    others = [Working(run.diverted(t, labels)) for labels in data.neighbours]
    movement, wcss = movement_in(run, t, data.measure), wcss_after(run, t)
    if others:
        movement = _with_neighbours(movement, data, lambda w: w.measured(t, data.measure))
        wcss = _with_neighbours(wcss, data, lambda w: w.wcss(t))
        wcss = replace(wcss, plan=Frame(sorted(w.wcss(t) for w in others)))
    if data.ends:
        movement = replace(movement, plan=Ranges(ends=data.ends))
    mistakes = (*IN_THE_VERDICT, *in_assigning(data))
    verdict = worked(
        VERDICT,
        run,
        lambda w: (w.tolerance_met(t), w.switching(t)),
        mistakes,
        t,
        then=in_runs.IN_COMBINING,
    )
    verdicts = _verdicts(verdict.value, [w.switching(t) for w in others], rng)
    return data.draft(
        OUTCOMES[verdict.value[0], bool(verdict.value[1])],
        clusters_after(data, rng),
        replace(centers_after(data, rng), follows="a"),
        replace(movement, follows="ab"),
        replace(wcss, follows="ab"),
        replace(verdict, plan=one_of(verdicts, _other_verdicts(run)), follows="abc"),
        passes=t + 1,
        seconds=_work_beside_the_passes(run, t),
    )


def _with_neighbours(
    part: PartDraft[Exact], data: Trace, answer: Callable[[Working], Exact]
) -> PartDraft[Exact]:
    """With the misassignments that lead to the neighbours, in place of the usual ones."""
    own = worked(part.quantity, data.run, answer, (misassigning(data.neighbours),), data.t).wrongs
    usual = (wrong for wrong in part.wrongs if wrong.mistake != in_runs.BorderlineMisassigned.name)
    return replace(part, wrongs=OnDemand(chain(usual, own)))


def _verdicts(key: Verdict, switching: list[tuple[int, ...]], rng: Random) -> list[Verdict]:
    """Each clustering's changes, with the rule holding in two or three whichever is the key."""
    every = (
        list(zip(holds, switching, strict=True))
        for holds in product((True, False), repeat=len(switching))
    )
    fair = [
        five
        for five in every
        if key in five and len(set(five)) == len(five) and sum(met for met, _ in five) in (2, 3)
    ]
    return rng.choice(fair) if fair else []


def _other_verdicts(run: Run) -> Iterator[Verdict]:
    for met in (True, False):
        yield met, ()
        yield from ((met, (number,)) for number in range(2, len(run.problem.points)))


def _work_beside_the_passes(run: Run, t: int) -> int:
    """The pass after iteration t only looks for changes, and needs no means."""
    unneeded = 0 if run[t + 1].repeated else work.averaging(run)
    return work.measuring(run) + work.summing(run) + work.TEST - unneeded


def size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return {"easy": (7, 2), "medium": (8, 2), "hard": (9, 3)}[difficulty]
    return (7 if difficulty == "hard" else 5), 2


TOPIC = Topic(
    "trace",
    "One run in five parts: clusters, centers, movement, WCSS and a verdict",
    forms=[
        *(
            Form(each, partial(sample, each), ask, size, difficulties=("medium", "hard"))
            for each in MEASURES
        ),
        # In the plane, five parts are never little enough work for an easy question.
        *(
            Form(f"{each}-on-a-line", partial(sample, each), ask, size, 1, ("easy",))
            for each in MEASURES
        ),
    ],
    quantities=[
        quantities.CLUSTERS,
        quantities.CENTERS,
        *quantities.MOVEMENTS.values(),
        quantities.WCSS,
        VERDICT,
    ],
    outcomes=tuple(OUTCOMES.values()),
    group="stopping rules",
    position=11,
    is_long=True,
)
