"""ISLR's within-cluster variation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.ranges import Ranges, Shapes, for_any_data, shaped_ends
from srmquiz.authoring.topic import Draft, Draw, Form, Given, NotThisForm, Topic
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import work
from srmquiz.kmeans.mistakes import in_runs
from srmquiz.kmeans.mistakes.in_variation import IN_A_VARIATION, TOO_LITTLE, DoubledAgain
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


TYPED_ONLY = (DoubledAgain.name, in_runs.IterationLate.name)
MISPLACING = tuple(mistake.name for mistake in in_runs.MISPLACING)
LAYOUTS: dict[tuple[int, int], tuple[float, Shapes]] = {
    (0, 1): (0.45, ((2, 5, 12, 25, 50, 80), (4, 10, 25, 50, 80, 150))),
    (0, 2): (0.37, ((2, 4, 8, 12, 24, 40), (3, 6, 10, 20, 40, 60))),
    (1, 1): (0.52, ((4, 8, 15, 25, 50, 80), (8, 16, 30, 50, 100, 160))),
    (1, 2): (0.5, ((3, 6, 10, 15, 30, 50), (5, 10, 15, 30, 50, 80))),
}
"""By iteration and dimension: the middle range as a share of the usual key, and the ends' shapes.

The mistakes give from a tenth to five times the key, and these ends fall between them.
"""
PLACES_AT_THE_START = (2, 3, 4)
"""Before an iteration, only two mistakes give more than the key."""


@dataclass(frozen=True)
class Clustering(RunAt):
    plan: Ranges


def sieve(t: int, place: int) -> Sieve:
    """The less likely mistakes are offered only where the key's place needs them."""
    spare = [mistake.name for mistake in TOO_LITTLE[max(place, 2) :]]
    return Sieve(
        lambda batch: 2 * sums.wcss(batch, t),
        partial(sums.variation_mistakes, t=t),
        (*TYPED_ONLY, *spare[1:], *((*MISPLACING, sums.LOOSE_CALL) if place else ())),
        (*spare[:1], sums.LOOSE_CALL),
    )


def sample(t: int, draw: Draw) -> Iterator[Clustering]:
    place = draw.places[0] if t else draw.rng.choice(PLACES_AT_THE_START)
    share, shapes = LAYOUTS[t, draw.slot.dim]
    found = sieve(t, place).climbed(
        draw,
        settling_after(1),
        from_labels=True,
        lay_out=lambda usual: shaped_ends(share * usual, shapes),
        place=place,
    )
    return (Clustering(run, t, plan) for run, plan in found)


def ask(data: Clustering, rng: Random) -> Draft:
    def answer(w: Working) -> Exact:
        if w.iteration(data.t) == 0 and not data.run.problem.labels:
            raise LeadsNowhere("A start from centers has no clusters.")
        return w.variation(w.iteration(data.t))

    part = worked(VARIATION, data.run, answer, IN_A_VARIATION, data.t)
    part = replace(part, plan=for_any_data(data.plan))
    seconds = work.summing(data.run) + work.STEP
    return data.draft(data.stability if data.t else "initial", part, seconds=seconds)


def adopt_initial(given: Given) -> Clustering:
    own = OwnData(given).using("iteration")
    if "labels" not in own or given.get("iteration", 0) != 0:
        raise NotThisForm(
            "The initial clusters come from `labels`, before any `iteration`. "
            'For later ones, use form = "reassigned".'
        )
    return Clustering(own.started, 0, Ranges(typed_only=TYPED_ONLY))


def adopt_reassigned(given: Given) -> Clustering:
    own = OwnData(given).using("iteration")
    t = own.iteration()
    return Clustering(own.started, t, Ranges(typed_only=TYPED_ONLY))


def initial_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return (6, 2) if difficulty == "easy" else (11 if dim == 1 else 9, 3)


def reassigned_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    if dim == 1:
        return {"easy": (6, 2), "medium": (7, 2), "hard": (11, 3)}[difficulty]
    return {"easy": 4, "medium": 5, "hard": 7}[difficulty], 2


TOPIC = Topic(
    "variation",
    "The within-cluster variation of the textbook, which is twice the WCSS",
    forms=[
        Form(
            "initial",
            partial(sample, 0),
            ask,
            initial_size,
            difficulties=("easy", "medium"),
            adopt=adopt_initial,
        ),
        *[Form("reassigned", partial(sample, 1), ask, reassigned_size, adopt=adopt_reassigned)] * 3,
    ],
    quantities=[VARIATION],
    outcomes=("initial", "stable", "not stable"),
    with_any_k=("initial", "reassigned"),
    group="exam forms",
    position=13,
)
