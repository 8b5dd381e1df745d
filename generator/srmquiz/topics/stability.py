"""When the labels first repeat, and which points switch next."""

from collections.abc import Iterator
from fractions import Fraction

from srmquiz.authoring import mistakes, sampling
from srmquiz.authoring.quantities import (
    SWITCHING,
    compound,
    count,
    givens_of,
    other_switchers,
    point,
)
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic, usual_size
from srmquiz.authoring.working import Working, worked
from srmquiz.kmeans.lloyd import Run
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.values import Value

FIRST_REPEAT = compound(count("stop_iteration"), point("final_center"))
SWITCHERS = {"none switch": 0, "one switches": 1, "two switch": 2}
REWORKINGS = (*mistakes.IN_UPDATING, *mistakes.IN_ASSIGNING)


def drafts(draw: Draw) -> Iterator[Draft]:
    return switch(draw) if draw.slot.form == "switch" else first_repeat(draw)


def first_repeat(draw: Draw) -> Iterator[Draft]:
    t = draw.rng.randint(2, draw.most_passes)
    cluster = draw.rng.randint(1, draw.slot.k)
    for run in sampling.runs(draw, sampling.settling_at(t)):
        givens = givens_of(run.problem) | {"cluster": cluster}
        facts = {"run": run, "t": t, "cluster": cluster}
        outcome = "repeats at once" if t == 2 else "repeats later"
        yield Draft(outcome, givens, [_first_repeat(run, t, cluster)], facts, passes=t)


def _first_repeat(run: Run, t: int, cluster: int) -> Ask:
    def answer(w: Working) -> Value:
        last = w.stop_iteration()
        return Fraction(last), w.centers(last)[cluster - 1]

    return worked(
        FIRST_REPEAT,
        run,
        answer,
        (mistakes.StableTooSoon, mistakes.IterationLate, *REWORKINGS),
        t,
        iteration=None,
        plausible=lambda value: 2 <= value[0] <= 5,
    )


def switch(draw: Draw) -> Iterator[Draft]:
    t = draw.by_difficulty(1, 1, 2)
    outcome = draw.rng.choices(list(SWITCHERS), weights=(1, 2, 2))[0]
    for run in sampling.runs(draw, sampling.settling_after(t)):
        if len(run.switching(t)) == SWITCHERS[outcome]:
            ask = worked(
                SWITCHING,
                run,
                lambda w: w.switching(w.iteration(t)),
                (mistakes.StaleCenters, *mistakes.IN_COUNTING, *REWORKINGS),
                t,
                slips=other_switchers(run),
                ascending=False,
            )
            yield Draft(outcome, givens_of(run.problem), [ask], {"run": run, "t": t}, t + 1)


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    points, k = usual_size(difficulty, dim, form)
    return (points + 1 if form == "switch" else points), k


TOPIC = Topic(
    "stability",
    "When the assignments first repeat, and which observations switch next",
    forms=("first-repeat", "switch"),
    drafts=drafts,
    outcomes=("repeats at once", "repeats later", *SWITCHERS),
    group="stopping rules",
    position=5,
    size=size,
)
