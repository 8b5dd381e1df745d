"""ISLR's within-cluster variation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.ranges import Ranges, Shapes, shaped_ends
from srmquiz.authoring.topic import Draft, Draw, Form, Given, NotThisForm, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_variation import (
    IN_A_VARIATION,
    AveragedOverAll,
    AveragedOverPairs,
    DividedAgain,
    DoubledAgain,
    PairsAdded,
)
from srmquiz.kmeans.mistakes.working import LeadsNowhere, Working, worked
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.quantities import NUMBER, from_run
from srmquiz.kmeans.sampling import sums
from srmquiz.kmeans.sampling.in_ranges import Sieve
from srmquiz.kmeans.sampling.runs import settling_after
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity

VARIATION = Quantity(
    "variation",
    NUMBER,
    from_run(lambda run, t: run.state(t).variation),
    Vocabulary("variation|w|t?wcv", "total within cluster"),
    frozenset({"doubled"}),
)


TYPED_ONLY_AT_THE_START = (DoubledAgain.name, in_runs.IterationLate.name)
TYPED_ONLY_LATER = (DoubledAgain.name, PairsAdded.name)
"""After an iteration, likelier mistakes than adding up the pairs give more than the key."""
LESS_LIKELY = (DividedAgain.name, AveragedOverPairs.name, AveragedOverAll.name, sums.LOOSE_CALL)
FAR_APART: Shapes = ((3, 6, 10, 15, 25, 50), (5, 10, 15, 25, 40, 80), (8, 15, 25, 40, 60, 120))
"""At the start every mistake is in the formula, and gives from a tenth to four times the key."""
PLACES_AT_THE_START = (2, 3, 4)
"""Only two of those mistakes give more than the key."""


@dataclass(frozen=True)
class Clustering(RunAt):
    plan: Ranges


def typed_only(t: int) -> tuple[str, ...]:
    return TYPED_ONLY_LATER if t else TYPED_ONLY_AT_THE_START


def sieve(t: int) -> Sieve:
    return Sieve(
        lambda batch: 2 * sums.wcss(batch, t),
        partial(sums.variation_mistakes, t=t),
        typed_only(t),
        LESS_LIKELY if t else (),
    )


def sample_initial(draw: Draw) -> Iterator[Clustering]:
    found = sieve(0).climbed(
        draw,
        settling_after(1),
        from_labels=True,
        # Random clusters are about as spread out as any can be, so the usual key is the last.
        lay_out=lambda usual: shaped_ends(usual * draw.rng.uniform(0.35, 0.55), FAR_APART),
        place=draw.rng.choice(PLACES_AT_THE_START),
    )
    return (Clustering(run, 0, plan) for run, plan in found)


def sample_reassigned(draw: Draw) -> Iterator[Clustering]:
    found = sieve(1).climbed(draw, settling_after(1), from_labels=True)
    return (Clustering(run, 1, plan) for run, plan in found)


def ask(data: Clustering, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        if w.iteration(data.t) == 0 and not data.run.problem.labels:
            raise LeadsNowhere("A start from centers has no clusters.")
        return w.variation(w.iteration(data.t))

    part = worked(VARIATION, data.run, answer, IN_A_VARIATION, data.t)
    part = replace(part, plan=data.plan)
    seconds = work.summing(data.run) + work.STEP
    return data.draft(data.stability if data.t else "initial", part, seconds=seconds)


def adopt_initial(given: Given) -> Clustering:
    own = OwnData(given).using("iteration")
    if "labels" not in own or given.get("iteration", 0) != 0:
        raise NotThisForm(
            "The initial clusters come from `labels`, before any `iteration`. "
            'For later ones, use form = "reassigned".'
        )
    return Clustering(own.started, 0, Ranges(typed_only=typed_only(0)))


def adopt_reassigned(given: Given) -> Clustering:
    own = OwnData(given).using("iteration")
    t = own.iteration()
    return Clustering(own.started, t, Ranges(typed_only=typed_only(t)))


def initial_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (6, 2) if difficulty == "easy" else (11 if dim == 1 else 9, 3)


def reassigned_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return {"easy": (6, 2), "medium": (9, 3), "hard": (12, 3)}[difficulty]
    return {"easy": 4, "medium": 5, "hard": 7}[difficulty], 2


TOPIC = Topic(
    "variation",
    "The within-cluster variation of the textbook, which is twice the WCSS",
    forms=[
        Form(
            "initial",
            sample_initial,
            ask,
            initial_size,
            difficulties=("easy", "medium"),
            adopt=adopt_initial,
        ),
        *[Form("reassigned", sample_reassigned, ask, reassigned_size, adopt=adopt_reassigned)] * 3,
    ],
    quantities=[VARIATION],
    outcomes=("initial", "stable", "not stable"),
    with_any_k=("initial", "reassigned"),
    group="exam forms",
    position=13,
)
