"""The WCSS after an iteration, or its fall."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from srmquiz.authoring.ranges import Ranges, for_any_data
from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.working import Working, worked
from srmquiz.kmeans.own_runs import own_run
from srmquiz.kmeans.parts.wcss import (
    IN_A_WCSS,
    LESS_LIKELY,
    TYPED_ONLY,
    InRanges,
    level_iteration,
    wcss_after,
)
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling import sums
from srmquiz.kmeans.sampling.in_ranges import Sieve
from srmquiz.kmeans.sampling.runs import settling_after, usual_size
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity

FALL = Quantity(
    "wcss_fall",
    NUMBER,
    from_run(lambda run, t: run[t].before.wcss - run[t].wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE | quantities.OVER_AN_ITERATION,
)


def sample_level(draw: Draw) -> Iterator[InRanges]:
    t = level_iteration(draw)
    sieve = Sieve(
        partial(sums.wcss, t=t), partial(sums.wcss_mistakes, t=t), TYPED_ONLY, LESS_LIKELY
    )
    return (InRanges(run, t, plan.ends) for run, plan in sieve.climbed(draw, settling_after(t)))


def ask_level(data: InRanges, rng: Random) -> Draft:
    part = replace(
        wcss_after(data.run, data.t),
        plan=for_any_data(Ranges(ends=data.ends, typed_only=TYPED_ONLY)),
    )
    return data.draft(data.stability, part, seconds=work.summing(data.run))


def sample_fall(draw: Draw) -> Iterator[InRanges]:
    sieve = Sieve(
        lambda b: b.wcss[0] - b.wcss[1], partial(sums.fall_mistakes, t=2), TYPED_ONLY, LESS_LIKELY
    )
    return (InRanges(run, 2, plan.ends) for run, plan in sieve.climbed(draw, settling_after(2)))


def ask_fall(data: InRanges, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        return w.fall(w.iteration(data.t) - 1, w.iteration(data.t))

    mistakes = (*IN_A_WCSS, in_runs.LevelForFall, in_runs.HigherLevelForFall)
    part = worked(FALL, data.run, answer, mistakes, data.t)
    part = replace(part, plan=for_any_data(Ranges(ends=data.ends, typed_only=TYPED_ONLY)))
    return data.draft("fall", part, seconds=2 * work.summing(data.run))


def adopt(first: int, given: Given) -> InRanges:
    own = own_run(given, "iteration")
    return InRanges(own.started, own.iteration(first))


def level_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    """Two clusters on a line leave too few mistakes below the key."""
    return (7, 3) if (difficulty, dim) == ("easy", 1) else usual_size(difficulty, dim)


def fall_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if difficulty == "hard":
        return (8, 3) if dim == 1 else (6, 2)
    return (7 if dim == 1 else 4), 2


TOPIC = Topic(
    "wcss",
    "The within-cluster sum of squares after an iteration, or its fall",
    forms=[
        *[Form("level", sample_level, ask_level, level_size, adopt=partial(adopt, 1))] * 2,
        Form(
            "fall",
            sample_fall,
            ask_fall,
            fall_size,
            difficulties=("medium", "hard"),
            adopt=partial(adopt, 2),
        ),
    ],
    quantities=[quantities.WCSS, FALL],
    outcomes=("stable", "not stable", "fall"),
    with_any_k=("level", "fall"),
    group="stopping rules",
    position=9,
)
