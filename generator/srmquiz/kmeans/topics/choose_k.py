"""WCSS against k: the elbow, and why the least WCSS cannot choose k."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, pairwise
from random import Random

from srmquiz.answers.labels import Vocabulary
from srmquiz.authoring.topic import Draft, Draw, Form, PartDraft, Topic, WrongDraft
from srmquiz.exact.storage import restore_point
from srmquiz.exact.surd import Exact
from srmquiz.kmeans import quantities
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import State
from srmquiz.kmeans.partitions import fixed_points, optimum
from srmquiz.kmeans.parts.wcss import difference
from srmquiz.kmeans.quantities import CHANCE, COUNT, NUMBER, from_givens
from srmquiz.kmeans.sampling.runs import point_sets
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.quantity import Quantity, compound

LARGEST_K = 7


def _chosen_k(givens: Givens) -> int:
    wcss, kept = restore_point(givens.stored["wcss_by_k"]), 1 - givens.number("threshold")
    return next(k for k in count(1) if wcss[k] > wcss[k - 1] * kept)


def _share_explained(givens: Givens) -> Exact:
    wcss = restore_point(givens.stored["wcss_by_k"])
    return 1 - wcss[_chosen_k(givens) - 1] / wcss[0]


ELBOW = compound(
    Quantity(
        "chosen_k",
        COUNT,
        from_givens(lambda givens: Fraction(_chosen_k(givens))),
        Vocabulary("k", "clusters chosen choose"),
    ),
    Quantity(
        "share_explained",
        CHANCE,
        from_givens(_share_explained),
        Vocabulary("proportion|prop|share|removed|explained|reduction", "wcss"),
    ),
)
LEAST_FALL = Quantity(
    "least_wcss_fall",
    NUMBER,
    from_givens(lambda givens: optimum(givens.points, 2).wcss - optimum(givens.points, 3).wcss),
    quantities.OF_A_FALL,
    quantities.DIFFERENCE,
)


@dataclass(frozen=True)
class Elbow:
    wcss_by_k: tuple[Fraction, ...]
    threshold: Fraction

    @property
    def chosen(self) -> int:
        return self.first_small_fall(self.wcss_by_k)

    def first_small_fall(self, bases: Sequence[Fraction]) -> int:
        falls = enumerate(zip(pairwise(self.wcss_by_k), bases, strict=False), 1)
        return next((k for k, ((a, b), base) in falls if a - b < self.threshold * base), LARGEST_K)


def sample_elbow(draw: Draw) -> Iterator[Elbow]:
    rng = draw.rng
    k, percent = rng.randint(2, 5), rng.choice((15, 20, 25))
    while True:
        levels = [rng.randint(400, 2500)]
        for before in range(1, LARGEST_K):
            drop = rng.randint(percent + 3, 55) if before < k else rng.randint(5, percent - 2)
            levels.append(levels[-1] * (100 - drop) // 100)
        falls = [a - b for a, b in pairwise(levels)]
        elbow = Elbow(tuple(map(Fraction, levels)), Fraction(percent, 100))
        if falls == sorted(falls, reverse=True) and elbow.chosen == k:
            yield elbow


def ask_elbow(data: Elbow, rng: Random) -> Draft:
    wcss, k = data.wcss_by_k, data.chosen

    def choosing(chosen: int) -> tuple[Exact, Exact]:
        return Fraction(chosen), 1 - wcss[chosen - 1] / wcss[0]

    wrongs = [
        WrongDraft("elbow-one-late", choosing(k + 1)),
        WrongDraft("least-wcss-chooses-k", choosing(LARGEST_K)),
        WrongDraft("largest-fall", choosing(2)),
        WrongDraft("fall-over-total", choosing(data.first_small_fall(wcss[:1] * LARGEST_K))),
        WrongDraft("complement", (Fraction(k), wcss[k - 1] / wcss[0])),
        WrongDraft("last-fall-only", (Fraction(k), (wcss[k - 2] - wcss[k - 1]) / wcss[0])),
    ]
    part = PartDraft(
        ELBOW, choosing(k), wrongs, plausible=lambda v: 2 <= v[0] <= LARGEST_K and 0 < v[1] < 1
    )
    return Draft(f"elbow at {k}", {"wcss_by_k": wcss, "threshold": data.threshold}, [part])


@dataclass(frozen=True)
class Optima:
    two: State
    three: State


def sample_least(draw: Draw) -> Iterator[Optima]:
    for points in point_sets(draw):
        two, three = (fixed_points(points, k) for k in (2, 3))
        if all(len(found) == 1 or found[0].wcss < found[1].wcss for found in (two, three)):
            yield Optima(two[0], three[0])


def ask_least(data: Optima, rng: Random) -> Draft:
    part = difference(LEAST_FALL, data.two, data.three)
    return Draft("least", {"points": data.two.points}, [part])


def least_size(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return 6 if difficulty == "hard" else 5, 3


TOPIC = Topic(
    "choose-k",
    "WCSS against K: the elbow, and why the least WCSS cannot choose K",
    forms=[
        Form("elbow", sample_elbow, ask_elbow),
        Form("least", sample_least, ask_least, least_size, dim=1),
    ],
    quantities=[ELBOW, LEAST_FALL],
    outcomes=("least", *(f"elbow at {k}" for k in range(2, 6))),
    group="exam forms",
    position=19,
)
